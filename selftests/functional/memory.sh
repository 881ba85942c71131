#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What a drive costs, and what happens at its memory limit.

. "${0%/*}/../lib/drive.sh"

memory()
{
	echo $(($(<$SYS/stats/memory_bytes) - ${1:-0}))
}

discard()
{
	blkdiscard -f "$@" $DEV 2>/dev/null
}

# Other processes move the kernel's count of free pages too, so this is rough.
free_bytes()
{
	awk '$1 == "nr_free_pages" { pages += $2 } $1 == "count:" { pages += $2 }
		END { printf "%.0f", pages * size }' size="$PAGE_BYTES" /proc/zoneinfo
}

read -r _ page_kib _ < <(grep -m 1 KernelPageSize /proc/self/smaps)
PAGE_BYTES=$((page_kib * KIB))
random_file "$WORK/data" 2
for _ in {1..16}; do echo "$WORK/data"; done | xargs cat >"$WORK/32m"

load scale=1 options=realtime=0
empty=$(memory)
tap_range 'an empty full-size drive holds under 8 MiB' "$empty" 1 $((8 * MIB))
write_at 0 $((32 * MIB)) "$WORK/32m"
tap_range 'data costs at most 1.02 bytes a byte' "$(memory "$empty")" \
	$((32 * MIB)) $((32 * MIB * 102 / 100))
write_at 0 $((16 * MIB)) /dev/zero
tap_ok 'zeros written over data free it' \
	wait_for 30 below stats/memory_bytes $((empty + 17 * MIB))
write_at $GIB $((16 * MIB)) /dev/zero
tap_range 'and take nothing elsewhere' "$(memory "$empty")" - $((17 * MIB))
free_before=$(free_bytes)
discard
tap_ok 'discarding everything gives it all back' \
	wait_for 30 below stats/memory_bytes $((empty + 256 * KIB))
tap_range 'to the kernel too' $(($(free_bytes) - free_before)) $((8 * MIB)) -

fresh_drive scale=1,realtime=0
empty=$(memory)
run_fio --name=apart --rw=write:508k --size=128M --io_size=1M >/dev/null
tap_range 'a page that is alone in its part of the drive costs under 1 KiB more' \
	"$(memory "$empty")" $((256 * PAGE_BYTES)) $((256 * (PAGE_BYTES + KIB)))

fresh_drive scale=1,data=none,realtime=0
empty=$(memory)
write_at 0 $((32 * MIB)) "$WORK/32m"
tap_ok 'data=none reads zeros' reads_as 0 $MIB /dev/zero
tap_file 'but keeps the map' mapped_bytes $((32 * MIB))
run_fio --name=fill --rw=write --bs=4M --size=1G >/dev/null
tap_range 'which takes under 9 bytes for each 4 KiB' "$(memory "$empty")" 1 $((9 * GIB / 4096))
capacity=$(<$SYS/capacity_bytes)
cache=$(<$SYS/slc/size_bytes)

fresh_drive scale=1,ballast=90
tap_near 'ballast=90 leaves a tenth of the namespace' "$(blockdev --getsize64 $DEV)" \
	$((capacity / 10)) 0.01
tap_range 'and costs no memory' "$(memory)" 1 "$empty"
discard
tap_range 'it keeps the cache small, even after a discard' "$(<$SYS/slc/size_bytes)" \
	1 $((cache / 10))

fresh_drive scale=1,memory_limit=24M,realtime=0
tap_fails 'a write past memory_limit gets ENOSPC' 'No space left' \
	write_at 0 $((32 * MIB)) "$WORK/32m"
tap_range 'the drive is near its limit and within it' "$(memory)" $((22 * MIB)) $((24 * MIB))
tap_ok 'earlier data is intact' reads_as 0 $((16 * MIB)) "$WORK/32m"
discard -o 4M -l 64K
# Page by page, since a larger write is refused while there is room for a part of it.
dd if="$WORK/32m" of=$DEV bs="$PAGE_BYTES" seek=$GIB oflag=direct,seek_bytes 2>/dev/null
read_at $((4 * MIB - 64 * KIB)) $((128 * KIB)) >"$WORK/old"
tap_fails 'a write over both data and a hole fails' 'No space left' \
	write_at $((4 * MIB - 64 * KIB)) $((128 * KIB)) "$WORK/data"
tap_ok 'and changes neither' reads_as $((4 * MIB - 64 * KIB)) $((128 * KIB)) "$WORK/old"
tap_ok 'stored data can still be overwritten' write_at $MIB $MIB "$WORK/data"
discard -l 4M
tap_ok 'a discard makes room at once' write_at $((2 * GIB)) $((2 * MIB)) "$WORK/data"
tap_model_sound 'the model is sound at the limit'

# Each of these writes needs new chunks in the map.
fresh_drive scale=1,data=none,memory_limit=4M,realtime=0
tap_fails 'the map alone can reach the limit' 'No space left' \
	run_fio --name=sparse --rw=write:64M --iodepth=32 --number_ios=4000
tap_range 'and stays within it' "$(memory)" $((3 * MIB)) $((4 * MIB))

# The tables of the full drive come to nearly 1,000 MiB.
fresh_drive scale=1,memory_limit=1010M,realtime=0
put precondition sequential
tap_fails 'data cannot take the room that preconditioning needs' 'No space left' \
	write_at 0 $((32 * MIB)) "$WORK/32m"
put precondition stop
tap_ok 'until that is stopped' write_at 0 $((32 * MIB)) "$WORK/32m"

# With ballast, so that the namespace is small enough to fill quickly.
fresh_drive ballast=95,memory_limit=40M,realtime=0
capacity=$(<$SYS/capacity_bytes)
tap_range 'scale=auto chooses the largest drive that fits' "$capacity" $((20 * MIB)) $((40 * MIB))
tap_ok 'which can be written from end to end' write_at 0 "$capacity" "$WORK/32m"
unload
tap_done
