# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# shellcheck disable=SC2034 # the tests use the variables
#
# Helpers for tests of drive 0's NVMe interface.

# shellcheck source=drive.sh
. "${BASH_SOURCE[0]%/*}/drive.sh"

CTRL=/dev/qlc0
GENERIC=/dev/qlcg0n1

# nvme_json FILTER ARGUMENT...: what jq picks from nvme-cli's answer.
nvme_json()
{
	nvme "${@:2}" -o json | jq -r "$1"
}

# log_number LOG OFFSET BYTES: a little-endian field, which lies within one aligned 8 bytes.
log_number()
{
	local number

	number=$(nvme get-log $CTRL --log-id="$1" --lpo=$(($2 & ~7)) --log-len=8 -b |
		od -An -j $(($2 & 7)) -N "$3" -t "u$3")
	echo $((number))
}
