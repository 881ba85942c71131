#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Power cuts: what survives, what fails, and what the drive is like afterwards.
# needs: nvme mkfs.ext4 e2fsck module:ext4

. "${0%/*}/../lib/drive.sh"

# cycle LOSS: cuts the power, and restores it.
cycle()
{
	put outage/loss "$1" && put outage/power off && put outage/power on
}

# Leaves "old" flushed in the first MiB, and "new" unflushed over it.
old_then_new()
{
	write_at 0 $MIB "$WORK/old" && sync $DEV && write_at 0 $MIB "$WORK/new"
}

random_file "$WORK/old" 1
random_file "$WORK/new" 1
load scale=1024
tap_fails 'an untracked drive refuses a cut' Invalid put outage/power off
tap_fails 'also a later one' Invalid put outage/after_requests 5

fresh_drive scale=1024,outage/loss=all
old_then_new
# Through passthrough, since the kernel follows an O_DSYNC write with a flush.
nvme write $DEV --start-block=4096 --block-count=7 --data-size=4096 --data="$WORK/new" \
	--force-unit-access &>/dev/null
write_at $((4 * MIB)) $MIB "$WORK/new"
put outage/power off
tap_fails 'without power a read fails' 'Input/output' read_at 0 4096
tap_fails 'and a write' 'Input/output' write_at 0 4096 "$WORK/new"
tap_fails 'and one through passthrough' 'Internal Error' \
	nvme write $DEV --block-count=0 --data-size=512 --data="$WORK/new"
tap_fails 'and a format' 'Internal Error' nvme format --force $DEV
tap_fails 'and tracking cannot end' busy put outage/loss untracked
put outage/power on
tap_ok 'flushed data is back, though a FUA write came after the lost one' \
	reads_as 0 $MIB "$WORK/old"
tap_ok 'the FUA write has survived' reads_as $((2 * MIB)) 4096 "$WORK/new"
tap_equal 'the loss is counted, and the FTL maps what is left' \
	"$(<$SYS/stats/lost_bytes) $(<$SYS/mapped_bytes)" "$((2 * MIB)) $((MIB + 4096))"
blkdiscard -f $DEV 2>/dev/null
cycle all
tap_ok 'an unflushed discard comes undone' reads_as 0 $MIB "$WORK/old"
tap_file 'in the FTL too' mapped_bytes $((MIB + 4096))

blkdiscard -f -z -o 512 -l 8K $DEV 2>/dev/null && cycle all
tap_ok 'and so does a write of zeroes to parts of pages' reads_as 0 $MIB "$WORK/old"
blkdiscard -f $DEV 2>/dev/null && cycle model
tap_ok 'and a discard under loss=model, with no program after it' reads_as 0 $MIB "$WORK/old"
old_then_new && nvme format --force $DEV >/dev/null && cycle all
tap_ok 'but erased data never returns' reads_as 0 $MIB /dev/zero

old_then_new && cycle none
tap_ok 'loss=none keeps everything' reads_as 0 $MIB "$WORK/new"
old_then_new && put rest_ms 1000 && cycle model
tap_ok 'loss=model keeps what has been programmed' reads_as 0 $MIB "$WORK/new"
put slowdown 1000
write_at 0 4096 "$WORK/old" && cycle model
put slowdown 1
tap_ok 'and loses what is still in the buffer' reads_as 0 $MIB "$WORK/new"
put write_cache 0
old_then_new && cycle all
tap_ok 'without a write cache nothing is lost' reads_as 0 $MIB "$WORK/new"
put write_cache 1

sums=()
put stats/reset 1
for seed in 7 7 8; do
	put outage/seed $seed
	old_then_new && cycle random
	sums+=("$(read_at 0 $MIB | cksum)")
done
tap_range 'loss=random loses about half' "$(<$SYS/stats/lost_bytes)" $MIB $((2 * MIB))
tap_ok 'the same for the same seed' test "${sums[0]}" = "${sums[1]}" -a "${sums[0]}" != "${sums[2]}"

put outage/limit_bytes 512K
put stats/reset 1
write_at 0 $MIB "$WORK/new" && cycle all
tap_ok 'past the limit the oldest changes survive' reads_as 0 $((512 * KIB)) "$WORK/new"
tap_equal 'and are counted' $(($(<$SYS/stats/spilled_bytes) + $(<$SYS/stats/lost_bytes))) $MIB
put outage/limit_bytes 64M

put outage/after_requests 3
write_at 0 4096 "$WORK/old" && read_at 0 4096 >/dev/null && sync $DEV
tap_file 'writes and flushes count down to a cut, but reads do not' outage/after_requests 1
tap_fails 'the next one fails' 'Input/output' write_at 0 4096 "$WORK/new"
tap_file 'and the power is off' outage/power off
put outage/power on
tap_ok 'it has changed nothing' reads_as 0 4096 "$WORK/old"

put outage/after_flushes 2
old_then_new
tap_file 'a countdown can be of flushes alone' outage/after_flushes 1
tap_fails 'and the last one fails' 'Input/output' sync $DEV
put outage/power on
tap_ok 'without saving anything' reads_as 0 $MIB "$WORK/old"

put /sys/block/qlc0n1/queue/io_timeout 600000
put faults/add effect=delay,op=flush,delay_ms=600000
write_at 0 4096 "$WORK/new"
nvme flush $DEV >/dev/null &
wait_for 30 above faults/injected 0
write_at 4096 4096 "$WORK/new"
put faults/clear 1
wait $!
cycle all
tap_ok 'a slow flush covers what had completed when it came, and no more' \
	cmp <(read_at 0 8192) <(head -c 4096 "$WORK/new"; head -c 8192 "$WORK/old" | tail -c 4096)
write_at 0 4096 "$WORK/old" && sync $DEV

# The kernel may write the page back first; the cut then has to undo that write.
exec {disk}<>$DEV
head -c 4096 "$WORK/new" >&"$disk"
cycle all
exec {disk}>&-
tap_ok 'dirty pages do not outlive a cut' cmp -n 4096 $DEV "$WORK/old"

put slowdown 1000
put trim/us_per_command 1000000
put stats/reset 1
blkdiscard -f -l 4K $DEV 2>/dev/null &
wait_for 30 above stats/trim_commands 0
put outage/power off
wait $!
tap_equal 'a request in flight fails at once' $? 1
put outage/power on
tap_model_sound 'the model is sound after it all'

fresh_drive scale=1024,outage/loss=all,controller/power_loss_protection=1
old_then_new && blkdiscard -f -o 512K -l 512K $DEV 2>/dev/null && cycle all
tap_ok 'a protected drive keeps writes and discards that were never flushed' \
	cmp <(read_at 0 $MIB) <(head -c 512K "$WORK/new"; head -c 512K /dev/zero)

# pieces BYTES: the kinds of piece of that size in the first MiB, such as "n no o".
pieces()
{
	read_at 0 $MIB | fold -b -w "$1" | tr -s no | sort -u | xargs
}

tr '\0' o </dev/zero | head -c $MIB >"$WORK/o"
tr o n <"$WORK/o" >"$WORK/n"
for unit in 4096 16384 65536; do
	fresh_drive scale=256,ballast=90,outage/loss=all,map/unit_bytes=$unit,controller/atomic_bytes=$unit
	write_at 0 $MIB "$WORK/o" && sync $DEV && write_at 0 $MIB "$WORK/n" && cycle random
	tap_match "a write tears between units of $unit bytes, and never inside one" \
		"$(pieces $unit) / $(pieces $((2 * unit)))" '^n o / .*(no|on)'
done

modprobe ext4
fresh_drive scale=1024,outage/loss=all,realtime=0
mkdir "$WORK/mnt"
mkfs.ext4 -q $DEV 16M >/dev/null
mount $DEV "$WORK/mnt"
cp "$WORK/old" "$WORK/mnt/synced" && sync "$WORK/mnt/synced"
put outage/power off
cp "$WORK/new" "$WORK/mnt/late" 2>/dev/null
tap_fails 'power does not return under a mounted filesystem' busy put outage/power on
umount "$WORK/mnt"
put outage/power on
tap_ok 'which afterwards needs only its journal replayed' e2fsck -p $DEV
mount $DEV "$WORK/mnt"
tap_ok 'and has the synced file' cmp "$WORK/old" "$WORK/mnt/synced"
umount "$WORK/mnt"

put slc/fold start
put rest_ms 60000
put media/add_age_days 3650
put media/add_cycles 500
put stats/reset 1
read_at 0 $((16 * MIB)) >/dev/null
tap_ok 'old data needs read retries' above stats/read_retries 0
tap_ok 'and added cycles count as wear' above wear/used_ppm 100000
put outage/power off
tap_ok 'a drive can be removed without power' put $CLASS/remove 0
unload
tap_done
