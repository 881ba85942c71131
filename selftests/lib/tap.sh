# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Helpers for tests that print TAP. Each check takes its description first,
# and returns 0 whatever it finds, so that a script under "set -e" goes on.
# A script ends with tap_done; one that stops before that has failed.
# Checks count in the calling shell, so keep them out of pipelines.

TAP_COUNT=0
TAP_FAILED=0

# tap_diag TEXT...: a remark, of any number of lines.
tap_diag()
{
	local line

	while IFS= read -r line; do
		echo "# $line"
	done <<<"$*"
}

# tap_pass DESCRIPTION
tap_pass()
{
	echo "ok $((++TAP_COUNT)) - ${1//[#$'\n']/ }"
}

# tap_fail DESCRIPTION [REASON...]
tap_fail()
{
	echo "not ok $((++TAP_COUNT)) - ${1//[#$'\n']/ }"
	TAP_FAILED=$((TAP_FAILED + 1))
	(($# < 2)) || tap_diag "${@:2}"
}

# tap_skip DESCRIPTION REASON: for a feature that this kernel does not have.
tap_skip()
{
	echo "ok $((++TAP_COUNT)) - $1 # SKIP $2"
}

# tap_ok DESCRIPTION COMMAND...: the command, run in a subshell, succeeds.
tap_ok()
{
	local output

	if output=$("${@:2}" 2>&1); then
		tap_pass "$1"
	else
		tap_fail "$1" "status $? from: ${*:2}${output:+$'\n'}$output"
	fi
}

# tap_fails DESCRIPTION PATTERN COMMAND...: the command fails, and its output
# matches the extended regular expression, so that it fails for that reason.
tap_fails()
{
	local output

	if output=$("${@:3}" 2>&1); then
		tap_fail "$1" "unexpected success of: ${*:3}"
	else
		tap_match "$1" "$output" "$2"
	fi
}

# tap_equal DESCRIPTION ACTUAL EXPECTED
tap_equal()
{
	if [[ $2 == "$3" ]]; then
		tap_pass "$1"
	else
		tap_fail "$1" "got '$2', expected '$3'"
	fi
}

# tap_match DESCRIPTION TEXT PATTERN: an extended regular expression.
tap_match()
{
	if [[ $2 =~ $3 ]]; then
		tap_pass "$1"
	else
		tap_fail "$1" "got '$2', expected a match for '$3'"
	fi
}

# tap_range DESCRIPTION VALUE MIN MAX: inclusive; decimals are allowed, and
# "-" leaves an end open. The value is shown even when it passes.
tap_range()
{
	local number='^-?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$'

	if [[ $2 =~ $number && ($3 == - || $3 =~ $number) && ($4 == - || $4 =~ $number) ]] &&
		awk -v x="$2" -v min="$3" -v max="$4" \
			'BEGIN { exit !((min == "-" || x >= min) && (max == "-" || x <= max)) }'; then
		tap_pass "$1: $2"
	else
		tap_fail "$1" "got '$2', expected '$3' to '$4'"
	fi
}

# tap_near DESCRIPTION VALUE EXPECTED PERCENT: for a positive expected value.
tap_near()
{
	local min max

	read -r min max < <(awk -v x="$3" -v percent="$4" \
		'BEGIN { if (x + 0 > 0) printf "%.15g %.15g", x * (100 - percent) / 100,
			x * (100 + percent) / 100; print "" }')
	tap_range "$1" "$2" "$min" "$max"
}

# tap_bail REASON: gives up, when the remaining checks would mean nothing.
tap_bail()
{
	echo "Bail out! $*"
	exit 1
}

# Prints the plan and exits.
tap_done()
{
	echo "1..$TAP_COUNT"
	exit $((TAP_FAILED > 0))
}
