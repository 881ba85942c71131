# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Helpers for the soak. SOAK is "full" or "short", and SOAK_SEED seeds every choice.

# shellcheck source=../lib/drive.sh
. "${BASH_SOURCE[0]%/*}/drive.sh"

# One of each kind: with DRAM, with borrowed memory, and with a large unit and no cache.
# shellcheck disable=SC2034 # for the tests
DRIVES=('profile=660p-512g,scale=1024' 'profile=p3plus-2t,scale=2048' 'profile=p5336-61t,scale=65536')

SEED=${SOAK_SEED:-1}
RANDOM=$SEED
[[ -d /sys/kernel/debug/block ]] || mount -t debugfs none /sys/kernel/debug

# amount SHORT FULL
amount()
{
	if [[ ${SOAK:-short} == full ]]; then
		echo "$2"
	else
		echo "$1"
	fi
}

# pick WORD...: sets picked. A subshell would not advance the seeded RANDOM.
pick()
{
	shift $((RANDOM % $#))
	# shellcheck disable=SC2034 # for the caller
	picked=$1
}

# choose WORD...: sets chosen to all of them in the full soak, and otherwise to one.
choose()
{
	pick "$@"
	[[ ${SOAK:-short} == full ]] || set -- "$picked"
	# shellcheck disable=SC2034 # for the caller
	chosen=("$@")
}

# watch_model PID: checks drive 0's invariants until that process ends, and sets verdict.
watch_model()
{
	verdict=ok
	while [[ $verdict == ok && -d /proc/$1 ]]; do
		# The check holds up I/O, for half a second on a full drive.
		sleep "$(amount 0.5 3)"
		verdict=$(</sys/kernel/debug/qlcemu/qlc0/check)
	done
}

# tap_job DESCRIPTION PID LOG: a background job succeeds.
tap_job()
{
	if wait "$2"; then
		tap_pass "$1"
	else
		tap_fail "$1" "$(tail -n 20 "$3")"
	fi
}
