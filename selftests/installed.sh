#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# An installed qlcemu works with no checkout in sight. scripts/test-packages
# prepares the roots under $INSTALLED_ROOTS, and gives the $VERSION to expect.

. "$(dirname "$0")/lib/tap.sh"

inside()
{
	chroot "$root" /usr/bin/env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin \
		SYSTEMD_IGNORE_CHROOT=1 "$@"
}

check_files()
{
	local file

	for file in include/linux/qlcemu.h share/bash-completion/completions/qlcctl \
		share/man/man8/qlcctl.8 share/man/man1/qlcbench.1 share/qlcemu/fio/cliff.fio; do
		tap_ok "$name: $file is there" compgen -G "$root$prefix/$file*"
	done
}

check_versions()
{
	local tool

	tap_equal "$name: the module's version" "$(</sys/module/qlcemu/version)" "$VERSION"
	for tool in qlcctl qlcsim qlcbench qlcvm; do
		tap_equal "$name: $tool's version" "$(inside "$tool" --version)" "$tool $VERSION"
	done
}

check_udev()
{
	inside /usr/lib/systemd/systemd-udevd --daemon
	tap_ok "$name: qlcctl adds a drive" inside qlcctl add scale=512
	inside udevadm settle
	tap_match "$name: udev names it" "$(inside udevadm info --query=symlink /dev/qlc0n1)" \
		disk/by-id/nvme-
	tap_ok "$name: qlcctl removes it" inside qlcctl remove qlc0
	inside udevadm control --exit
}

check_qlcbench()
{
	tap_ok "$name: qlcbench runs" inside qlcbench fs --fs ext4 --workload write --size 16M \
		--output /tmp/run
	tap_range "$name: the drive saw its writes" \
		"$(jq '.cells[0].counters.host_write_bytes' "$root/tmp/run/results.json")" $((16 << 20)) -
}

# Follows the manual, and loads what modules-load.d lists as a boot would.
check_boot()
{
	printf '%s\n' 'base = 670p-1t' 'name = mine' 'scale = 1024' >"$root/etc/mine.profile"
	mkdir -p "$root"/etc/{modprobe,modules-load}.d
	inside sh -c "$(zcat -f "$root$prefix"/share/doc/qlcemu/profiles.rst* |
		sed -n '/^At boot/,/^If no drive/s/^    //p')"
	inside xargs -a /etc/modules-load.d/qlcemu.conf modprobe
	tap_equal "$name: a profile file makes the drive at boot" "$(cat /sys/class/qlc/*/name)" mine
	inside modprobe -r qlcemu
	rm "$root"/etc/{mine.profile,{modprobe,modules-load}.d/qlcemu.conf}
}

# check_root NAME PREFIX
check_root()
{
	local name=$1 prefix=$2 root=$INSTALLED_ROOTS/$1 dir

	for dir in dev proc sys; do
		mount --rbind "/$dir" "$root/$dir" || tap_bail "cannot mount $root/$dir"
	done
	mount -t tmpfs run "$root/run"

	check_files
	tap_ok "$name: modprobe loads the module" inside modprobe qlcemu nr_drives=0
	check_versions
	check_udev
	check_qlcbench
	tap_ok "$name: modprobe unloads it" inside modprobe -r qlcemu
	check_boot
}

# Each root runs its own udev, with its own rules.
udevadm control --exit
check_root debs /usr
check_root clone /usr/local
tap_done
