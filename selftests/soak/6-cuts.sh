#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The power is cut under overlapping writes and discards from several CPUs,
# some of which a fault holds.

. "${0%/*}/../lib/soak.sh"

CUTS=$(amount 4 100)

# Nothing is flushed, so every change to the first 2 MiB may be lost. Ends at the cut.
scribble()
{
	run_fio --time_based --runtime=600 --randseed="$RANDOM" --iodepth=8 --size=2M --norandommap \
		--bsrange=512-96k --name=interrupts --rw=randwrite --name=polled --rw=randrw --hipri \
		--name=discards --rw=randtrim --iodepth=1 >/dev/null 2>&1
}

# one_cut LOSS
one_cut()
{
	write_at 0 $((3 * MIB)) "$WORK/flushed" && sync $DEV || return
	put outage/loss "$1"
	put outage/seed "$RANDOM"
	put outage/after_requests $((1 + RANDOM % 300))
	put faults/add "effect=delay,delay_ms=$((1 + RANDOM % 50)),sector=$((RANDOM % 4000)),sectors=64"
	scribble
	put faults/clear 1
	holds outage/power off && put outage/power on || return

	[[ $(</sys/kernel/debug/qlcemu/qlc0/check) == ok ]] || return
	read_at $((2 * MIB)) $MIB | cmp - "$WORK/flushed" 0 $((2 * MIB)) || return
	[[ $1 != all ]] || { reads_as 0 $((3 * MIB)) "$WORK/flushed" && holds mapped_bytes $((3 * MIB)); }
}

random_file "$WORK/flushed" 3
load nr_drives=0
failed=''
for ((cut = 0; cut < CUTS; cut++)); do
	((cut % 2)) || { pick 4K 16K; fresh_drive "scale=256,ballast=90,map/unit_bytes=$picked"; }
	picked=all
	((cut % 2)) || pick none model random
	one_cut "$picked" || failed+=" $cut:$picked"
done
tap_equal "$CUTS cuts keep the model sound and all flushed data" "$failed" ''
tap_ok 'and lose the rest' above stats/lost_bytes 0
unload
tap_done
