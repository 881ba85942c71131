#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: nvme mkfs.xfs module:xfs
#
# A drive of 61 TB: at full size and its far end, with ballast, and as it comes by default.

# shellcheck source=../lib/nvme.sh
. "${BASH_SOURCE[0]%/*}/../lib/nvme.sh"

# new_p5336 [SETTINGS]: sets size, and last to where its last MiB starts.
new_p5336()
{
	fresh_drive "profile=p5336-61t,realtime=0${1:+,$1}"
	size=$(blockdev --getsize64 "$DEV")
	last=$((size - MIB))
}

keeps_last_mib()
{
	write_at "$last" "$MIB" "$WORK/data" && reads_as "$last" "$MIB" "$WORK/data"
}

# Where the last MiB would be if its page or its sector were counted in 32 bits.
wraps_nowhere()
{
	reads_as $((last % (1 << 44))) "$MIB" /dev/zero && reads_as $((last % (1 << 41))) "$MIB" /dev/zero
}

keeps_a_file()
{
	mkfs.xfs -qf -l size=64m "$DEV" && mount -t xfs "$DEV" "$WORK/mnt" || return
	cp "$WORK/data" "$WORK/mnt" && umount "$WORK/mnt" && mount -t xfs "$DEV" "$WORK/mnt" || return
	cmp "$WORK/data" "$WORK/mnt/data" && umount "$WORK/mnt"
}

random_file "$WORK/data" 1
mkdir "$WORK/mnt"
modprobe xfs
load nr_drives=0

new_p5336 scale=1
tap_near 'at full size it has 61.44 TB' "$size" 61.44e12 0.1
tap_range 'and holds at most 32 MiB' "$(<"$SYS/stats/memory_bytes")" 1 $((32 * MIB))
tap_fails 'the whole map does not fit' 'No space left' put precondition sequential
tap_ok 'but there is no cache to fill, so that order is taken' put precondition cache
wait_for 30 holds precondition idle
tap_ok 'its last MiB keeps data' keeps_last_mib
tap_ok 'which appears nowhere else' wraps_nowhere
tap_equal 'Identify has the size, and what is in use' \
	"$(nvme_json '"\(.nsze) \(.nuse)"' id-ns $GENERIC)" "$((size / 512)) 2048"
nvme read "$DEV" -s $((last / 512)) -c 7 -z 4096 -d "$WORK/read" >/dev/null 2>&1
tap_ok 'a command reads there' cmp -n 4096 "$WORK/read" "$WORK/data"
tap_fails 'but not past the end' 'LBA Out of Range' nvme read "$DEV" -s $((size / 512 - 1)) -c 1 -z 1024

put faults/add "effect=error,op=read,sector=$((size / 512 - 8)),sectors=8,count=1"
tap_fails 'a fault can be put there' 'Unrecovered Read' \
	nvme read "$DEV" -s $((size / 512 - 8)) -c 7 -z 4096
put outage/loss all
put outage/power off
put outage/power on
put outage/loss untracked
tap_ok 'a cut spares the data' reads_as "$last" "$MIB" "$WORK/data"

blkdiscard -f -o $((size - 4 * KIB)) "$DEV" 2>/dev/null
tap_ok 'a discard of part of a unit zeroes that' reads_as $((size - 4 * KIB)) 4096 /dev/zero
tap_ok 'and nothing else' reads_as "$last" $((MIB - 4 * KIB)) "$WORK/data"
blkdiscard -f "$DEV" 2>/dev/null
tap_file 'a discard of everything unmaps it' mapped_bytes 0
tap_ok 'XFS keeps a file' keeps_a_file
tap_model_sound 'the model is sound'

write_at "$last" "$MIB" "$WORK/data"
[[ ! -S /run/udev/control ]] || udevadm settle
tap_ok 'it can be formatted' nvme format "$DEV" --lbaf=1 --ses=1 --force
tap_ok 'which erases the far end' reads_as "$last" "$MIB" /dev/zero
tap_ok 'and gives the memory back' wait_for 30 below stats/memory_bytes $((32 * MIB))
tap_equal 'SMART has what was written, the cut and the fault' \
	"$(nvme_json '[.data_units_written, .unsafe_shutdowns, .media_errors, .percent_used] |
		join(" ")' smart-log $CTRL)" \
	"$((($(<"$SYS/stats/host_write_bytes") + 511999) / 512000)) 1 1 0"

new_p5336 scale=1,ballast=99
tap_near 'ballast=99 leaves a hundredth' "$size" 61.44e10 0.1
tap_ok 'which keeps data' keeps_last_mib

new_p5336
tap_range 'by default it is scaled until it can be filled' "$size" \
	$(($(<"$SYS/memory_limit") * 49 / 100)) "$(<"$SYS/memory_limit")"
tap_ok 'and keeps data' keeps_last_mib
tap_model_sound 'with a sound model'
unload
tap_done
