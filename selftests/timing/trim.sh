#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The TRIM stall, and the fresh drive that TRIM leaves.

. "$(dirname "$0")/../lib/tap.sh"
. "$(dirname "$0")/../lib/measure.sh"

LOG=/tmp/requests

for drive in '256 ram 1' '1 none 2'; do
	read -r scale data gib <<<"$drive"
	reload scale="$scale" data="$data" memory_limit=1200M ||
		tap_bail "the module does not load"
	empty_bytes=$(<$KNOBS/stats/memory_bytes)
	echo 0 >$KNOBS/realtime
	write_sequentially $LOG 0 $((64 + gib * 1024))
	echo 1 >$KNOBS/realtime
	sleep 1

	read_beside_discard $LOG 64 $((gib * 1024)) $((350 + gib * 250))
	find_stall $LOG
	tap_near "scale $scale: ms of stall a GiB" "$(calc "$stall_ms / $gib")" 190 15
	tap_range "scale $scale: percent of the usual read rate" "$rate_pct" - 5
	tap_range "scale $scale: times the usual $usual_us us" "$longest_times" 500 2000

	blkdiscard $DISK
	sleep 1
	tap_range "scale $scale: bytes of memory still held after discarding all" \
		$(($(<$KNOBS/stats/memory_bytes) - empty_bytes)) - $((256 << 10))
done

start_us=${EPOCHREALTIME/./}
blkdiscard $DISK
tap_range "ms to discard 512 GB that was never written" \
	$(((${EPOCHREALTIME/./} - start_us) / 1000)) - 100

reload scale=256 data=none
echo 0 >$KNOBS/realtime
write_sequentially $LOG 0 1700
echo 1 >$KNOBS/realtime
blkdiscard $DISK
write_sequentially $LOG 0 320
find_cliff $LOG
tap_near "a filled drive, discarded: MiB before the cliff" "$burst_mib" 280 5
tap_range "a filled drive, discarded: MiB/s" "$fast_mibps" 855 997.5

tap_done
