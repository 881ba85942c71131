#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: nvme smartctl blkdiscard mkfs.btrfs btrfs module:btrfs
#
# Injected errors, delays, timeouts and corruption, and a drive that is worn out.

# shellcheck source=../lib/nvme.sh
. "${BASH_SOURCE[0]%/*}/../lib/nvme.sh"

TIMEOUT=/sys/block/qlc0n1/queue/io_timeout

settle()
{
	[[ ! -S /run/udev/control ]] || udevadm settle
}

# The offsets at which the start of the drive differs from the data file.
differences()
{
	read_at 0 $((64 * KIB)) | cmp -l -n $((64 * KIB)) - "$WORK/data" | awk '{ print $1 - 1 }' | xargs
}

last_error()
{
	nvme_json '.errors[0] | "\(.status_field) \(.lba)"' error-log $CTRL
}

# refuses RULE PATTERN
refuses()
{
	local reason=''

	exec 3<>/dev/qlc-control
	echo "qlc0/faults/add $1" >&3 2>/dev/null || read -r reason <&3
	exec 3>&-
	tap_match "'$1' is refused" "$reason" "$2"
}

# start_hung_read: sets reader.
start_hung_read()
{
	local before

	before=$(<"$SYS/faults/injected")
	put faults/add effect=timeout,op=read,sector=2048
	read_at "$MIB" 512 >/dev/null 2>&1 &
	reader=$!
	wait_for 20 above faults/injected "$before"
}

load scale=512
# udev would read the disk after each write, and so use up the rules.
mkdir -p /run/udev/rules.d
echo 'KERNEL=="qlc*", OPTIONS:="nowatch"' >/run/udev/rules.d/99-qlcemu-test.rules
[[ ! -S /run/udev/control ]] || { udevadm control --reload && udevadm trigger "$DEV"; }
settle
random_file "$WORK/data" 1
write_at 0 "$MIB" "$WORK/data"

put faults/add $' Effect=Error, op=READ,sector=17 ,count=2\r'
refuses op=read '^effect: expected'
refuses effect=error,size=1 '^size: expected effect'
refuses effect=error,op=trim '^op: expected'
refuses effect=error,count=1,count=2 '^count: given twice'
refuses effect=error,count=0 '^count: expected a number from 1'
refuses effect=error,sector=-1 '^sector: expected'
refuses "effect=error,sector=$(($(</sys/block/qlc0n1/size) - 1)),sectors=2" '^sectors: .* to 1$'
refuses effect=delay '^delay_ms: .*needs'
refuses effect=timeout,delay_ms=5 'io_timeout'
refuses effect=corrupt,op=flush 'data to corrupt'
refuses effect=error,op=flush,sector=0 'no sectors'
tap_file 'and only the good rule is listed' faults/list \
	effect=error,op=read,sector=17,sectors=1,count=2

tap_ok 'a rule spares other sectors' reads_as 0 $((17 * 512)) "$WORK/data"
tap_ok 'on both sides' reads_as $((18 * 512)) 512 <(tail -c +$((18 * 512 + 1)) "$WORK/data")
tap_ok 'and other operations' write_at 0 "$MIB" "$WORK/data"
tap_fails 'a read of its sector has a medium error' 'No data available' read_at 8192 4096
tap_equal 'which the error log has' "$(last_error)" "$((0x4281)) 17"
tap_file 'the count goes down' faults/list effect=error,op=read,sector=17,sectors=1,count=1
read_at 8192 4096 >/dev/null 2>&1
tap_ok 'and a spent rule is gone' reads_as 0 "$MIB" "$WORK/data"
tap_equal 'SMART counts the errors' \
	"$(nvme_json .media_errors smart-log $CTRL) $(<"$SYS/faults/injected")" '2 2'

put faults/add effect=error,op=write
tap_fails 'a write can fail' 'No data available' write_at 0 4096 /dev/zero
put faults/add effect=error,op=flush
tap_fails 'and a flush' 'No data available' sync "$DEV"
put faults/clear 1
tap_equal 'the failed write changed nothing' "$(differences)" ''

put faults/add effect=corrupt,op=read,sector=3,sectors=2,count=1
tap_equal 'a corrupt read succeeds, with those sectors damaged' "$(differences)" '1536 2048'
tap_equal 'and the next is right' "$(differences)" ''
put faults/add effect=corrupt,op=write,sector=9,count=1
write_at 0 $((64 * KIB)) "$WORK/data"
tap_equal 'a corrupt write stays wrong' "$(differences) $(differences)" '4608 4608'
put faults/add effect=corrupt,op=write,count=1
write_at $((2 * MIB)) 4096 /dev/zero
tap_fails 'also one of zeros' differ reads_as $((2 * MIB)) 4096 /dev/zero
write_at 0 "$MIB" "$WORK/data"

put $TIMEOUT 200
put faults/add effect=timeout,op=discard,count=1
tap_fails 'a discard that hangs becomes an I/O error' 'Input/output error' blkdiscard -f -l 1M "$DEV"
tap_equal 'it was aborted, and discarded nothing' "$(last_error) $(differences)" '7 0 '
put faults/add effect=delay,delay_ms=600000,count=1
tap_fails 'so does a delay beyond the timeout' 'Input/output error' read_at 0 512
tap_ok 'commands get the statuses of NVMe' nvmetest injected 0

put $TIMEOUT 3600000
start_hung_read
put faults/clear 1
wait $reader
tap_equal 'clearing the rules fails a request that hangs' "$? $(<"$SYS/faults/list")" '1 '
# With pm_test at "freezer", a suspend freezes all tasks and then thaws them.
if [[ -w /sys/power/pm_test ]]; then
	put /sys/power/pm_test freezer
	put /sys/module/suspend/parameters/pm_test_delay 0
	start_hung_read
	tap_ok 'the system can suspend while one hangs' put /sys/power/state freeze
	put /sys/power/pm_test none
	put faults/clear 1
	wait $reader
else
	tap_skip 'the system can suspend while one hangs' 'no CONFIG_PM_DEBUG'
fi
put outage/loss none
put faults/add effect=delay,op=write,delay_ms=600000,count=1
before=$(<"$SYS/faults/injected")
write_at $((4 * MIB)) 4096 "$WORK/data" 2>/dev/null &
writer=$!
wait_for 20 above faults/injected "$before"
put outage/power off
wait $writer
tap_equal 'a power cut fails a delayed write' $? 1
wait_for 20 put outage/power on
tap_ok 'which never takes effect' reads_as $((4 * MIB)) 4096 /dev/zero
tap_equal 'SMART counts the cut' \
	"$(nvme_json '"\(.unsafe_shutdowns) \(.power_cycles)"' smart-log $CTRL)" '1 2'
put outage/loss untracked
settle

for i in {1..32}; do
	put faults/add "effect=error,sector=$((1000000 + i))"
done
refuses effect=error 'at most 32'
tap_equal 'the list has them all' "$(wc -l <"$SYS/faults/list")" 32
put faults/clear 1

nvme write-uncor "$DEV" -s 10 -c 3 >/dev/null
tap_fails 'write-uncor makes sectors unreadable' 'No data available' read_at $((13 * 512)) 512
write_at $((12 * 512)) 1024 /dev/zero
tap_file 'until they are rewritten' faults/unreadable_sectors 2
tap_ok 'at random, they agree with a plain copy' nvmetest unreadable 0
tap_model_sound 'the model is sound'
start_hung_read
tap_equal 'after a suspend and a cut, requests hang again' "$(xargs </sys/block/qlc0n1/inflight)" '1 0'
tap_ok 'and do not hold up removal' put "$CLASS/remove" 0
wait $reader

fresh_drive scale=2048,memory_limit=256M
put "$CLASS/add" id=1,scale=2048,memory_limit=256M
modprobe btrfs
mkfs.btrfs -qf -d raid1 -m raid1 "$DEV" /dev/qlc1n1 >/dev/null
mkdir "$WORK/mnt"
mount -t btrfs -o device=/dev/qlc1n1 "$DEV" "$WORK/mnt" || tap_bail 'cannot mount the mirror'
{ echo 'a file to heal'; cat "$WORK/data"; } >"$WORK/file"
cp "$WORK/file" "$WORK/mnt/"
sync -f "$WORK/mnt"
offset=$(read_at 0 $((128 * MIB)) | grep -m 1 -abo 'a file to heal')
nvme write-uncor "$DEV" -s $((${offset%%:*} / 512)) -c 7 >/dev/null
tap_file 'one copy of a file on a btrfs mirror is unreadable' faults/unreadable_sectors 8
btrfs scrub start -B "$WORK/mnt" >/dev/null 2>&1
tap_file 'a scrub rewrites it' faults/unreadable_sectors 0
tap_ok 'with the right data' reads_as "${offset%%:*}" 4096 "$WORK/file"
umount "$WORK/mnt"
settle

tap_match 'a young drive passes' "$(smartctl -d nvme -H $CTRL)" PASSED
put media/add_cycles 100000
tap_match 'a drive past its life fails' "$(smartctl -d nvme -H $CTRL)" 'FAILED.*reliability'

rm /run/udev/rules.d/99-qlcemu-test.rules
unload
tap_done
