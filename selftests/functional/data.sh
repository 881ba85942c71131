#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What is written is what is read. A file in RAM takes the same changes as the
# drive, and serves as the reference.
# needs: sfdisk

. "${0%/*}/../lib/drive.sh"

SPAN=$((4 * MIB))
REFERENCE=$WORK/reference

# mirror OFFSET LENGTH SOURCE
mirror()
{
	dd if="$3" of="$REFERENCE" bs=1M seek="$1" count="$2" status=none conv=notrunc \
		iflag=count_bytes oflag=seek_bytes
}

# write_both OFFSET LENGTH SOURCE [OUTPUT_FLAGS]
write_both()
{
	write_at "$@" && mirror "$@"
}

# erase_both OFFSET LENGTH [BLKDISCARD_OPTION]
erase_both()
{
	blkdiscard -f -o "$1" -l "$2" "${@:3}" $DEV 2>/dev/null && mirror "$1" "$2" /dev/zero
}

tap_same()
{
	tap_ok "$1" reads_as 0 $SPAN "$REFERENCE"
}

load scale=1024
random_file "$WORK/a" 4
random_file "$WORK/b" 1
truncate -s $SPAN "$REFERENCE"
tap_same 'a new drive reads as zeros'

write_both 512 512 "$WORK/b"
write_both $((128 * KIB - 1536)) $((9 * KIB)) "$WORK/b"
write_both $((MIB - 512)) $((600 * KIB)) "$WORK/b"
tap_same 'unaligned writes to holes leave zeros around them'

# Runs of 1, 3, 7 and 21 pages, and holes between them.
for run in 1 3 7 21; do
	head -c $((run * 4096)) "$WORK/a"
	head -c 4096 /dev/zero
done >"$WORK/runs"
write_both $((3 * MIB + 512)) $((144 * KIB)) "$WORK/runs"
write_both $((3 * MIB + 100 * KIB)) $((144 * KIB)) "$WORK/runs"
tap_same 'so do writes with holes of their own, and partly over data'

write_both 0 $SPAN "$WORK/a"
write_both 3584 1024 "$WORK/b"
write_both $((512 * KIB - 512)) $((300 * KIB)) "$WORK/b"
write_both $((2 * MIB + 512)) $((20 * KIB)) /dev/zero
tap_same 'unaligned overwrites, and zeros, change only their own sectors'

erase_both $((8 * KIB + 512)) 1024
erase_both $((20 * KIB - 512)) $((13 * KIB))
erase_both $((MIB - 4608)) $((MIB + 10 * KIB))
tap_same 'discards zero exactly their sectors'
erase_both $((3 * MIB - 1024)) $((530 * KIB)) --zeroout
tap_same 'so does write-zeroes'
write_both $((MIB + 1536)) $((70 * KIB)) "$WORK/b"
tap_same 'discarded space can be written again'

last=$(($(<$SYS/capacity_bytes) - 512))
write_at $last 512 "$WORK/b"
tap_ok 'the last sector keeps its data' reads_as $last 512 "$WORK/b"
tap_fails 'there is none after it' 'No space left' write_at $((last + 512)) 512 "$WORK/b"

# Nothing reaches NAND by itself for a day, unless it fills a program unit.
fresh_drive scale=1024,buffer/linger_ms=86400000
write_at 0 4096 "$WORK/a"
tap_file 'a small write stays in the buffer' stats/nand_write_bytes 0
sync $DEV
flushed=$(<$SYS/stats/nand_write_bytes)
tap_range 'a flush sends it to NAND' "$flushed" 4096 -
write_at 4096 4096 "$WORK/b" dsync
tap_range 'so does FUA' "$(<$SYS/stats/nand_write_bytes)" $((flushed + 4096)) -
tap_ok 'and keeps the data' reads_as 4096 4096 "$WORK/b"

printf 'start=2049,size=4096\nstart=8192,size=4096\n' | sfdisk -q --no-reread $DEV
tap_ok 'a partition table gives partitions' wait_for 30 test -b ${DEV}p2
DEV=${DEV}p1 write_at 0 $MIB "$WORK/b"
tap_ok 'a partition starts where its table says' reads_as $((2049 * 512)) $MIB "$WORK/b"

# A cache of 1 MiB puts these writers behind folding, so most are pending in the model.
# Linux 6.1 retries for ever a polled request that it would have to split.
fresh_drive scale=1024,slc/static_bytes=1M,slc/dynamic_max_bytes=0
tap_ok 'parallel writers of all sizes verify, by timer and by polling' \
	run_fio --rw=randwrite --bsrange=512-256k --iodepth=16 --size=4M --verify=crc32c \
	--name=batched --iodepth_batch_submit=8 \
	--name=polled --offset=8M --hipri --bsrange=512-128k \
	--name=odd-buffers --offset=16M --ioengine=libaio --iomem_align=516 --fsync=16
tap_range 'they ran into folding' "$(<$SYS/stats/time_fold_ns)" 1 -
tap_model_sound 'the model is sound after them'

fresh_drive scale=1024,sector_bytes=4096,realtime=0
tap_equal 'sector_bytes sets the logical block size' "$(blockdev --getss $DEV)" 4096
write_at 4096 $SPAN "$WORK/a"
tap_ok 'such a drive keeps its data, with realtime=0 too' reads_as 4096 $SPAN "$WORK/a"
unload
tap_done
