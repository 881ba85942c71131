# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Builds the small kernel in which `make bench` times how long interrupts and
# preemption stay off.

TRACER_CONFIG=$ROOT/scripts/tracer-kernel.config

tracer_options()
{
	grep '^CONFIG_' "$TRACER_CONFIG" | LC_ALL=C sort
}

tracer_kernel_name()
{
	local key

	key=$({
		tracer_options
		sed -n '/^SUBLEVEL/p' "$KERNEL_SOURCE/Makefile"
		gcc -dumpfullversion
	} | sha256sum)
	echo "tracer-${key:0:12}"
}

build_tracer_kernel()
{
	local dir=$1 dropped
	local make=(make -C "$KERNEL_SOURCE" O="$dir" -j"$JOBS")

	say "building the tracer kernel in $dir (once; some minutes)"
	logged "$dir/build.log" "${make[@]}" KCONFIG_ALLCONFIG="$TRACER_CONFIG" allnoconfig
	dropped=$(tracer_options | grep -vxFf "$dir/.config") &&
		die "Kconfig dropped these options: ${dropped//$'\n'/ }"
	logged "$dir/build.log" "${make[@]}" bzImage modules
}
