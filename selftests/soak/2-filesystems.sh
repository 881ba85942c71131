#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Filesystems under stress with online discard, and a mirror of two different drives.
# needs: mkfs.ext4 e2fsck mkfs.xfs xfs_repair mkfs.btrfs btrfs mkfs.f2fs fsck.f2fs
# needs: stress-ng mdadm module:ext4 module:xfs module:btrfs module:f2fs module:raid1
# needs: module:crc32c_generic module:crc32_generic

. "${0%/*}/../lib/soak.sh"

MNT=$WORK/mnt

make_ext4() { mkfs.ext4 -q -N 4096 "$1"; }
make_xfs() { mkfs.xfs -q "$1"; }
make_btrfs() { mkfs.btrfs -q "$1"; }
make_f2fs() { mkfs.f2fs -q "$1"; }
check_ext4() { e2fsck -fn "$1"; }
check_xfs() { xfs_repair -n "$1"; }
check_btrfs() { btrfs check --check-data-csum "$1"; }
check_f2fs() { fsck.f2fs -f --dry-run "$1"; }

# stress TYPE NODE: stress-ng mostly verifies the page cache, so a file is also read back
# after a remount.
stress()
{
	local status

	modprobe "$1" && "make_$1" "$2" && mount -t "$1" -o discard "$2" "$MNT" &&
		cp "$WORK/kept" "$MNT" || return
	stress-ng --temp-path "$MNT" --timeout "$(amount 2 10)" --seed "$SEED" --verify \
		--hdd 1 --hdd-bytes 8M --hdd-opts wr-rnd,rd-seq,fsync --iomix 1 --iomix-bytes 4M \
		--fallocate 1 --fallocate-bytes 4M --dentry 1 --dentries 64 --rename 1
	status=$?
	umount "$MNT" && "check_$1" "$2" && mount -t "$1" -o ro "$2" "$MNT" || return
	cmp "$WORK/kept" "$MNT/kept" || status=1
	umount "$MNT" && return $status
}

mkdir "$MNT"
random_file "$WORK/kept" 2
modprobe -a crc32c_generic crc32_generic
load nr_drives=0
choose ext4 xfs btrfs f2fs
turn=$RANDOM
for type in "${chosen[@]}"; do
	fresh_drive "${DRIVES[turn++ % ${#DRIVES[@]}]},slc/fold_idle_ms=10"
	tap_ok "$type on $(<$SYS/profile) survives stress and fsck" stress "$type" $DEV
	tap_range "$type: discards" "$(<$SYS/stats/trim_commands)" 1 -
	tap_model_sound "$type: the model is sound"
done

if [[ ${SOAK:-} == full ]]; then
	fresh_drive scale=1024,ballast=80
	put $CLASS/add id=1,profile=545s-512g,scale=1024,ballast=80
	modprobe raid1
	export MDADM_NO_UDEV=1
	tap_ok 'a mirror can be made' mdadm --create /dev/md0 --run --level=1 --assume-clean \
		--metadata=1.2 --raid-devices=2 $DEV /dev/qlc1n1
	tap_ok 'ext4 on it survives stress and fsck' stress ext4 /dev/md0
	mdadm --wait /dev/md0
	put /sys/block/md0/md/sync_action check
	wait_for 300 holds /sys/block/md0/md/last_sync_action check
	wait_for 300 holds /sys/block/md0/md/sync_action idle
	tap_equal 'its halves agree' "$(</sys/block/md0/md/mismatch_cnt)" 0
	mdadm --stop /dev/md0
fi
unload
tap_done
