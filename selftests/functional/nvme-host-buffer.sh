#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: nvme
#
# The host memory that a DRAM-less drive borrows.

# shellcheck source=../lib/nvme.sh
. "${BASH_SOURCE[0]%/*}/../lib/nvme.sh"

BASE=profile=670p-2t,scale=4096
WANTS=map/host_buffer_preferred_bytes=64M,map/host_buffer_min_bytes=8M

# tap_lent DESCRIPTION STATE PAGES
tap_lent()
{
	tap_match "$1" "$(nvme get-feature $CTRL -f 13 -H)" "EHM\): $2.*HSIZE\): $3\b"
}

# lend ENABLE [PAGES]: with a list at an address that nothing may touch.
lend()
{
	nvme admin-passthru $CTRL --opcode=9 --cdw10=13 --cdw11="$1" --cdw12="${2:-0}" \
		--cdw13=16 --cdw15=1
}

load nr_drives=0
fresh_drive $BASE
tap_equal 'a drive with DRAM asks for nothing' \
	"$(nvme_json '"\(.hmpre) \(.hmmin)"' id-ctrl $CTRL)" '0 0'
tap_fails 'and lacks the feature' 'Invalid Field' nvme get-feature $CTRL -f 13

fresh_drive $BASE,$WANTS
tap_equal 'one without asks for the full-size amounts' \
	"$(nvme_json '"\(.hmpre) \(.hmmin)"' id-ctrl $CTRL)" '16384 2048'
tap_lent 'and gets what it prefers' Enabled 16384
tap_fails 'it cannot be lent more while it has some' 'Command Sequence Error' lend 1 4096
tap_ok 'the host can take it back' nvme set-feature $CTRL -f 13 --value=0
tap_file 'which the setting shows' map/host_lends_bytes 0
tap_lent 'and the feature' Disabled 0
tap_fails 'less than the minimum is refused' 'Invalid Field' lend 1 2047
tap_ok 'the minimum is taken' lend 1 2048
tap_file 'as the setting' map/host_lends_bytes $((8 * MIB))
put map/host_lends_bytes 4M
tap_lent 'a host that has less to lend lends nothing' Disabled 0
tap_ok 'the feature can be enabled with no size' nvme set-feature $CTRL -f 13 --value=1
tap_lent 'which lends the preferred one' Enabled 16384
lend 0 >/dev/null 2>&1
nvme reset $CTRL
tap_file 'after a reset the host lends as it did at first' map/host_lends_bytes $((128 * MIB))
unload
tap_done
