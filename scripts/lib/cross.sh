# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Linux 6.12 for other processors, prepared only as far as compiling needs.

# Helpers that a compiler calls for wide division and floating point, and the
# kernel's markers for an access of the wrong size. No kernel exports them.
UNEXPORTED='^__(aeabi_(u?ldivmod|[df].*|.*2[df])|u?(div|mod|divmod)[dt]i[34]|.*_bad|bad_.*)$'

cross_options()
{
	printf 'CONFIG_%s=y\n' MODULES MODULE_UNLOAD MMU SMP HIGH_RES_TIMERS DEBUG_FS FTRACE \
		ENABLE_DEFAULT_TRACERS
	case $1 in
	arm) printf 'CONFIG_%s=y\n' ARCH_MULTIPLATFORM ARCH_MULTI_V7 AEABI HIGHMEM ;;
	arm64) printf 'CONFIG_%s=y\n' ARM64_64K_PAGES COMPAT EXPERT ;;
	esac
	printf 'CONFIG_%s=y\n' BLOCK IO_URING SYSFS PRINTK BUG
}

# prepare_cross_tree ARCH DIR
prepare_cross_tree()
{
	say "preparing Linux 6.12 for $1"
	cross_options "$1" >"$2/options"
	configure_kernel "$2" "$2/options" ARCH="$1" LLVM=1
	make_kernel "$2" ARCH="$1" LLVM=1 modules_prepare
}

# With no vmlinux there is no list of exports, so look for what cannot be on it.
check_cross_symbols()
{
	local symbols

	symbols=$(llvm-nm --undefined-only --just-symbol-name "$MODULE_DIR/qlcemu.o") || return
	grep -qE "$UNEXPORTED" <<<"$symbols" || return 0
	echo "The kernel does not export these. Divide 64-bit numbers with div64_u64() or the like."
	find "$MODULE_DIR/drivers" -name '*.o' -exec llvm-nm -A --undefined-only {} + |
		awk -v pattern="$UNEXPORTED" '$NF ~ pattern { print $1, $NF }'
	return 1
}
