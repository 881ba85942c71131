#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# selftests/run and the TAP helpers must never let a broken test pass.

cd "$(dirname "$0")/../.." || exit
. selftests/lib/tap.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

run_script()
{
	printf '%s\n' '. selftests/lib/tap.sh' "$@" >"$work/case.sh"
	selftests/run "$work"
}

# rejects DESCRIPTION LINE...
rejects()
{
	tap_fails "$1 fails" 'not ok [0-9]+ - case' run_script "${@:2}"
}

tap_fails "a directory with no test fails" 'no tests' selftests/run "$work"
tap_fails "a missing test fails" 'does not exist' selftests/run "$work/absent.sh"
tap_ok "true checks pass" run_script 'tap_ok a true' 'tap_equal b 1 1' 'tap_range c 10 9 10' \
	'tap_range d -1.5 - 0' 'tap_near e 104 100 5' 'tap_fails f absent cat /absent' tap_done

rejects "a script that stops before its plan" 'tap_pass a'
rejects "a script that checks nothing" tap_done
rejects "a plan that is not kept" 'tap_pass a' 'echo 1..2'
rejects "a bad status after the plan" 'tap_pass a' 'echo 1..1' 'exit 4'
rejects "a failed check in a subshell" 'tap_pass a' '(tap_fail b)' tap_done
rejects "a failing command" 'tap_ok a false' tap_done
rejects "an unexpected success" 'tap_fails a "" true' tap_done
rejects "a failure for another reason" 'tap_fails a denied cat /absent' tap_done
rejects "a different value" 'tap_equal a 1 "*"' tap_done
rejects "a value above its range" 'tap_range a 10 1 9' tap_done
rejects "an empty value in a range around 0" 'tap_range a "" -1 1' tap_done
rejects "an empty bound" 'tap_range a 1 "" 2' tap_done
rejects "a value just out of tolerance" 'tap_near a 94.9 100 5' tap_done

printf '# needs: mkfs.xfs  module:xfs\r\n# needs: mkfs.xfs\n' >"$work/case.sh"
tap_equal "needs are gathered" "$(selftests/run --needs "$work" | xargs)" 'mkfs.xfs module:xfs'
tap_done
