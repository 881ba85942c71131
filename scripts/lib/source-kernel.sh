# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Kernels built from source: "debug" has KUnit, KASAN, UBSAN and lockdep, and
# "tracer" can time how long interrupts and preemption stay off.

KERNEL_SOURCE=$CACHE/linux-source-6.12
DEBUG_CONFIG=$ROOT/scripts/debug-kernel.config
TRACER_CONFIG=$ROOT/scripts/tracer-kernel.config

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

config_options()
{
	grep '^CONFIG_' "$1" | LC_ALL=C sort
}

# built_kernel_name KIND CONFIG [WORD...]: names a cache entry after all that decides its content.
built_kernel_name()
{
	local key

	key=$({
		config_options "$2"
		(($# < 3)) || echo "${@:3}"
		sed -n '/^SUBLEVEL/p' "$KERNEL_SOURCE/Makefile"
		gcc -dumpfullversion
	} | sha256sum)
	echo "$1-${key:0:12}"
}

# make_kernel DIR ARGUMENT...
make_kernel()
{
	logged "$1/build.log" make -C "$KERNEL_SOURCE" O="$1" -j"$(nproc)" "${@:2}"
}

# configure_kernel DIR CONFIG [ARGUMENT...]: allnoconfig, and the options in that file.
configure_kernel()
{
	local dropped

	make_kernel "$1" "${@:3}" KCONFIG_ALLCONFIG="$2" allnoconfig
	dropped=$(config_options "$2" | grep -vxFf "$1/.config") || return 0
	die "Kconfig dropped these options: ${dropped//$'\n'/ }"
}

debug_kernel_name()
{
	built_kernel_name debug "$DEBUG_CONFIG" "$(xargs <<<"$UNSANITIZED")"
}

tracer_kernel_name()
{
	built_kernel_name tracer "$TRACER_CONFIG"
}

build_tracer_kernel()
{
	say "building the tracer kernel in $1 (once; some minutes)"
	configure_kernel "$1" "$TRACER_CONFIG"
	make_kernel "$1" bzImage modules
}

build_debug_kernel()
{
	local dir=$1 flags

	say "building the debug kernel in $dir (once; about a quarter of an hour on two cores)"
	configure_kernel "$dir" "$DEBUG_CONFIG"

	# Kbuild expands $(obj) anew in each directory.
	flags=$(echo -fno-sanitize={undefined,bounds-strict} \
		--param=asan-{instrument-reads,instrument-writes,stack,globals}=0)
	flags="\$(if \$(filter $(xargs <<<"$UNSANITIZED"),\$(obj)),$flags)"
	make_kernel "$dir" CFLAGS_KERNEL="$flags" CFLAGS_MODULE="$flags" bzImage modules
}
