#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# scripts/vm must return what the guest did, and fail when the guest does.

cd "$(dirname "$0")/../.." || exit
. selftests/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

vm()
{
	scripts/vm --timeout 120 "$@"
	echo "status $?"
	false
}

tap_fails "an unknown kernel is refused" "unknown kernel '5.4'.*125" vm --kernel 5.4 -- true
tap_fails "a bad size is refused" '--memory takes.*125' vm --memory lots -- true
tap_fails "a missing program is refused" 'absent: no such.*125' vm --quick --with absent -- true

mkdir -p "$work/tree/include/generated"
echo '#define UTS_RELEASE "6.12.0"' >"$work/tree/include/generated/utsrelease.h"
printf 'CONFIG_%s\n' 64BIT=y MODULES=y BLOCK=y >"$work/tree/.config"
tap_fails "a tree's missing options are named" 'lacks CONFIG_MODULE_UNLOAD CONFIG_HIGH_RES' \
	vm --kernel "$work/tree" -- true

text=$'two  words, \'$(quoted)\'\n"and" a line'
# shellcheck disable=SC2016 # the guest expands these
tap_fails "output and status come back" '^brd.*status 3$' \
	vm --timed --with module:brd --results "$work/results" -- bash -c \
	'modprobe brd && lsmod | grep brd; echo "$1" >"$RESULTS/a b"; sleep inf & exit 3' - "$text"
tap_equal "arguments and results pass unchanged" "$(cat "$work/results/a b")" "$text"

tap_fails "a kernel report fails a command that succeeds" 'Call Trace.*reported a fault.*125' \
	vm --timed -- bash -c 'dmesg -n 8; echo l >/proc/sysrq-trigger'
tap_fails "a guest that dies fails" '^alive.*guest died.*125' \
	vm --quick -- bash -c 'echo alive >/dev/ttyS1; reboot -f'
tap_fails "a guest that hangs times out" 'timed out.*124' vm --quick --timeout 1 -- sleep inf
tap_done
