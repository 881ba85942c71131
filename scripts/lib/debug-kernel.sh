# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Builds the kernel that has KUnit, KASAN, UBSAN and lockdep.

KERNEL_SOURCE=$CACHE/linux-source-6.12
DEBUG_CONFIG=$ROOT/scripts/debug-kernel.config

# Code that never touches the driver's memory is left without sanitizers,
# which shortens both the build and every boot.
UNSANITIZED='fs/xfs fs/btrfs fs/f2fs fs/ext4 fs/jbd2 fs/9p fs/netfs fs/overlayfs
	net% crypto% lib/zstd% lib/raid6 lib/crypto kernel/trace kernel/bpf kernel/events
	arch/x86/events% drivers/acpi% drivers/pci% drivers/tty% drivers/virtio drivers/input%'

fetch_kernel_source()
{
	local dir=$1

	say "downloading Debian's linux-source-6.12"
	apt_open bookworm "$dir"
	apt_unpack "$APT_STATE/unpacked" linux-source-6.12
	tar -C "$dir" --strip-components=1 -I 'xz -T0' \
		-xf "$APT_STATE/unpacked/usr/src/linux-source-6.12.tar.xz"
	apt_close
}

need_kernel_source()
{
	cached "${KERNEL_SOURCE##*/}" fetch_kernel_source
}

debug_options()
{
	grep '^CONFIG_' "$DEBUG_CONFIG" | LC_ALL=C sort
}

# Names the cache entry after everything that decides what is built.
debug_kernel_name()
{
	local key

	key=$({
		debug_options
		xargs <<<"$UNSANITIZED"
		sed -n '/^SUBLEVEL/p' "$KERNEL_SOURCE/Makefile"
		gcc -dumpfullversion
	} | sha256sum)
	echo "debug-${key:0:12}"
}

build_debug_kernel()
{
	local dir=$1 dropped flags
	local make=(make -C "$KERNEL_SOURCE" O="$dir" -j"$(nproc)")

	say "building the debug kernel in $dir (once; about a quarter of an hour on two cores)"
	logged "$dir/build.log" "${make[@]}" KCONFIG_ALLCONFIG="$DEBUG_CONFIG" allnoconfig
	dropped=$(debug_options | grep -vxFf "$dir/.config") &&
		die "Kconfig dropped these options: ${dropped//$'\n'/ }"

	# Kbuild expands $(obj) anew in each directory.
	flags=$(echo -fno-sanitize={undefined,bounds-strict} \
		--param=asan-{instrument-reads,instrument-writes,stack,globals}=0)
	flags="\$(if \$(filter $(xargs <<<"$UNSANITIZED"),\$(obj)),$flags)"
	make+=(CFLAGS_KERNEL="$flags" CFLAGS_MODULE="$flags")
	logged "$dir/build.log" "${make[@]}" bzImage modules
}
