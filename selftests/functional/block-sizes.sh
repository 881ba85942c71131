#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: nvme
#
# What a drive says of its unit, its atomic writes and its cache, in Identify and to Linux.

# shellcheck source=../lib/nvme.sh
. "${BASH_SOURCE[0]%/*}/../lib/nvme.sh"

QUEUE=/sys/block/qlc0n1/queue
BASE=profile=670p-2t,scale=4096,realtime=0

# limits FILE...: of the queue, on one line.
limits()
{
	local file values=()

	for file; do
		values+=("$(<"$QUEUE/$file")")
	done
	echo "${values[*]}"
}

# tap_sizes DESCRIPTION IDENTIFY SIZES ATOMIC_SIZES
tap_sizes()
{
	tap_equal "$1: Identify" "$(nvme_json '[.nsfeat, .npwg, .npwa, .npdg, .npda, .nows,
		.nawun, .nawupf, .nabsn, .nabspf, .nabo] | map(. // 0) | join(" ")' id-ns $GENERIC)" "$2"
	tap_equal "$1: the queue" "$(limits {logical,physical}_block_size {minimum,optimal}_io_size \
		discard_granularity)" "$3"
	if [[ -e $QUEUE/atomic_write_max_bytes ]]; then
		tap_equal "$1: atomic writes" \
			"$(limits atomic_write_{unit_min,unit_max,max,boundary}_bytes)" "$4"
	else
		tap_skip "$1: atomic writes" 'the kernel has none'
	fi
}

load nr_drives=0
fresh_drive $BASE
tap_sizes 'a client drive' '0 0 0 0 0 0 0 0 0 0 0' '512 512 512 0 4096' '0 0 0 0'
tap_equal 'it has a volatile cache' "$(limits write_cache fua) $(nvme_json .vwc id-ctrl $CTRL)" \
	'write back 1 7'

fresh_drive $BASE,map/unit_bytes=64K,controller/atomic_bytes=4K
tap_sizes 'a unit larger than is atomic' '18 127 127 127 127 127 7 7 7 7 0' \
	'512 4096 65536 65536 65536' '512 4096 4096 4096'

fresh_drive $BASE,map/unit_bytes=16K,controller/atomic_bytes=16K,controller/power_loss_protection=1
tap_sizes 'an atomic unit' '18 31 31 31 31 31 31 31 31 31 0' \
	'512 16384 16384 16384 16384' '512 16384 16384 16384'
tap_ok 'a reader never sees part of an atomic write' nvmetest atomicity 0
if [[ -e $QUEUE/atomic_write_max_bytes ]]; then
	tap_ok 'RWF_ATOMIC works up to that size' nvmetest atomic-flag 0
else
	tap_skip 'RWF_ATOMIC' 'the kernel has none'
fi

tap_equal 'with power-loss protection there is no volatile cache' \
	"$(limits write_cache fua) $(nvme_json .vwc id-ctrl $CTRL)" 'write through 0 6'
tap_fails 'nor a feature for it' 'Invalid Field' nvme get-feature $CTRL -f 6
tap_fails 'to be set' 'Invalid Field' nvme set-feature $CTRL -f 6 --value=1
dd if=/dev/zero of="$DEV" bs=16k count=1 oflag=direct,dsync conv=fsync status=none
tap_file 'Linux sends it no flush' stats/flush_commands 0
tap_ok 'but it accepts one' nvme flush "$DEV"

[[ ! -S /run/udev/control ]] || udevadm settle
nvme format "$DEV" --lbaf=1 --force >/dev/null
tap_sizes 'with sectors of 4 KiB' '18 3 3 3 3 3 3 3 3 3 0' \
	'4096 16384 16384 16384 16384' '4096 16384 16384 16384'
unload
tap_done
