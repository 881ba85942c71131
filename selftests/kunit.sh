#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs the KUnit suites, and reports each of their cases as a check.

. "$(dirname "$0")/lib/tap.sh"

shopt -s nullglob
module=${QLCEMU_KO%/*}/qlcemu_test.ko

# report_suite NAME: reads KTAP, where cases are indented once and suites not at all.
report_suite()
{
	local line before=$TAP_COUNT verdict=missing remarks=''

	while IFS= read -r line; do
		case $line in
		'    ok '*'# SKIP'*) line=${line#    ok * }; tap_skip "$1.${line%% *}" "${line#*SKIP }" ;;
		'    ok '*) tap_pass "$1.${line#    ok * }" ;;
		'    not ok '*) tap_fail "$1.${line#    not ok * }" "$remarks" ;;
		'ok '*) verdict=ok ;;
		'not ok '*) verdict=failed ;;
		*) remarks+=$line$'\n'; continue ;;
		esac
		remarks=''
	done
	((TAP_COUNT > before)) || verdict=empty
	[[ $verdict == ok ]] || tap_fail "suite $1" "its result is: $verdict"
}

[[ -e $module ]] || tap_bail "$module was not built: this kernel needs CONFIG_KUNIT"
if [[ $(modinfo -F depends "$module") == *qlcemu* ]]; then
	insmod "$QLCEMU_KO" nr_drives=0 || tap_bail "qlcemu does not load"
fi
insmod "$module" || tap_bail "qlcemu_test does not load"

suites=(/sys/kernel/debug/kunit/*/)
((${#suites[@]})) || tap_fail "some suite ran"
for suite in "${suites[@]%/}"; do
	report_suite "${suite##*/}" < <(cat "$suite/results")
done
tap_done
