#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: mkfs.xfs module:xfs mkfs.ext4 module:ext4 mkfs.f2fs module:f2fs
#
# qlcbench on a drive with a 16 KiB unit, no SLC cache and no flushes.

. "$(dirname "$0")/../lib/tap.sh"

insmod "$QLCEMU_KO" nr_drives=0 || tap_bail "the module does not load"
out=$(mktemp -d)

# figures RUN FILTER
figures()
{
	jq -c "[.cells[] | $2]" "$out/$1/results.json"
}

tap_ok "review runs" qlcbench review --profile p5336-61t --quick --scale 4096 --ballast 0 \
	--suite cliff,recovery -o "$out/review"
tap_equal "and looks for neither a cliff nor a recovery" "$(figures review '.metrics | keys[]')" \
	'["burst_mibps"]'

tap_ok "a command runs at full size, on filesystems that cannot span it" \
	qlcbench fs --profile p5336-61t --fs ext4,f2fs --cache full --command 'echo a >a' -o "$out/own"

if [[ $(uname -r) == 6.1.* ]]; then
	tap_skip "XFS with large blocks" "it needs Linux 6.12"
	tap_done
fi
tap_ok "fs runs" qlcbench fs --profile p5336-61t --fs xfs,xfs-16k --workload write,fsync --size 16M \
	--repeat 1 -o "$out/fs"
tap_near "what a sync leaves in the write buffer is counted" \
	"$(figures fs .metrics.drive_wa | jq first)" 1 1
tap_range "with 4 KiB blocks, commits are partial writes, in percent" \
	"$(figures fs .metrics.partial_pct | jq '.[2]')" 90 100
tap_range "with 16 KiB blocks they are not" "$(figures fs .metrics.partial_pct | jq '.[3]')" 0 1

rm -r "$out"
tap_done
