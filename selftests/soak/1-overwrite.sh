#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Each profile, completely full, is overwritten again and again and keeps every byte.

. "${0%/*}/../lib/soak.sh"

overwrite()
{
	local pass size offset jobs=(--name=fill --rw=write --bs=128k)

	size=$(<$SYS/capacity_bytes)
	for ((pass = 1; pass <= $(amount 2 5); pass++)); do
		offset=$((RANDOM * 512 % (size / 2)))
		jobs+=(--name=discard --stonewall --rw=trim --offset="$offset" --bs=33280 --size=99840
		       --verify=0
		       --name="pass$pass" --stonewall --rw=randwrite --randseed=$((SEED * 100 + pass))
		       --bsrange=$((3584 + pass % 2 * 4096))-160k --blockalign=512
		       --serialize_overlap=1)
	done
	run_fio --iodepth=8 --verify=crc32c "${jobs[@]}" || return

	offset=$((RANDOM * 512 % (size / 2)))
	read_at 0 "$size" >"$WORK/expected"
	dd if=/dev/zero of="$WORK/expected" bs=512 seek=$((offset / 512)) count=301 conv=notrunc
	blkdiscard --zeroout --force --offset $offset --length $((301 * 512)) $DEV &&
		reads_as 0 "$size" "$WORK/expected"
}

load nr_drives=0
mapfile -t profiles <$CLASS/profiles
pick "${profiles[@]}"
read -ra profiles < <(amount "$picked" "${profiles[*]}")

for profile in "${profiles[@]}"; do
	case $profile in
	*-2t) scale=4096 ;;
	*-1t) scale=2048 ;;
	*) scale=1024 ;;
	esac
	# Ballast fills most of the drive, since the guest moves real data slowly. It must leave
	# more than the spare area, which is large on the 540s, or GC would have nothing to move.
	ballast=96
	[[ $profile != 540s-* ]] || ballast=85
	fresh_drive "profile=$profile,scale=$scale,ballast=$(amount 99 $ballast),realtime=0"
	overwrite >"$WORK/log" 2>&1 &
	watch_model $!
	tap_job "$profile: the data is right" $! "$WORK/log"
	tap_equal "$profile: the invariants held throughout" "$verdict" ok
	[[ ${SOAK:-} != full ]] || tap_range "$profile: bytes collected" "$(<$SYS/stats/gc_bytes)" 1 -
done
unload
tap_done
