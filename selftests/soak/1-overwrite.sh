#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Each profile, completely full, is overwritten again and again and keeps every byte.

. "${0%/*}/../lib/soak.sh"

# smallest_drive PROFILE: the guest moves data slowly, so take the largest scale that works.
smallest_drive()
{
	local scale

	for scale in 262144 131072 65536 32768 16384 12288 8192 6144 4096 3072 2048 1024; do
		put $CLASS/add "id=0,profile=$1,scale=$scale,ballast=$(amount 96 0),realtime=0" \
			2>/dev/null && return
	done
	tap_bail "cannot add a $1"
}

# add_pass NAME OPTION...: two jobs that cover the drive between them, at the same time.
add_pass()
{
	local half=$((size / 2 & -4096))

	jobs+=(--name="$1-low" --stonewall --size="$half" "${@:2}"
	       --name="$1-high" --offset="$half" --size=$((size - half)) "${@:2}")
}

# erase_somewhere [BLKDISCARD_OPTION]: some unaligned sectors turn to zeros, and no others.
erase_somewhere()
{
	local start=$((RANDOM * 4096 % (size - MIB))) skip=$((1 + RANDOM % 999)) count=301

	read_at $start "$MIB" >"$WORK/expected" &&
		dd if=/dev/zero of="$WORK/expected" bs=512 seek=$skip count=$count conv=notrunc &&
		blkdiscard -f -o $((start + skip * 512)) -l $((count * 512)) "$@" $DEV &&
		reads_as $start "$MIB" "$WORK/expected"
}

fill()
{
	local jobs=()

	add_pass fill --rw=write --bsrange=4k-256k
	run_fio --iodepth=8 --verify=crc32c "${jobs[@]}" >/dev/null
}

# Requests are multiples of an odd number of sectors, so few line up with a page. Unlike
# --blockalign, that keeps fio's map: a pass writes each block once, and verifies them all.
overwrite()
{
	local pass sectors=(7 61 15 31 45) jobs=()

	erase_somewhere && erase_somewhere --zeroout || return
	for ((pass = 0; pass < $(amount 2 5); pass++)); do
		jobs+=(--name=discard --stonewall --rw=randtrim --bs=33280 --number_ios=16 --verify=0
		       --randseed="$RANDOM")
		add_pass "pass$pass" --rw=randwrite --bsrange=$((sectors[pass] * 512))-256k \
			--randseed="$RANDOM"
	done
	run_fio --iodepth=8 --verify=crc32c "${jobs[@]}" >/dev/null &&
		erase_somewhere && erase_somewhere --zeroout
}

# tap_watched DESCRIPTION FUNCTION: it succeeds, and the invariants hold while it runs.
tap_watched()
{
	local seed=$RANDOM

	{ RANDOM=$seed && $2; } >"$WORK/log" 2>&1 &
	watch_model $!
	tap_job "$1: the data is right" $! "$WORK/log"
	tap_equal "$1: the invariants held throughout" "$verdict" ok
}

load nr_drives=0
mapfile -t profiles <$CLASS/profiles
choose "${profiles[@]}"

for profile in "${chosen[@]}"; do
	smallest_drive "$profile"
	size=$(<$SYS/capacity_bytes)
	tap_watched "$profile, filling $((size / MIB)) MiB" fill
	tap_file "$profile: it is full" mapped_bytes "$size"
	tap_watched "$profile, overwriting" overwrite
	[[ ${SOAK:-} != full ]] || tap_range "$profile: bytes collected" "$(<$SYS/stats/gc_bytes)" 1 -
	put $CLASS/remove 0
done
unload
tap_done
