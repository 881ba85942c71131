#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The guest's half of scripts/demo: leaves fio's logs and figures in $RESULTS.

set -e
. selftests/lib/measure.sh

SCALE=128

# figures NAME...
figures()
{
	local name

	for name; do
		echo "$name=${!name}"
	done >>"$RESULTS/figures"
}

reload scale=$SCALE data=none

echo 'Writing to an empty drive, until well past its cache'
write_sequentially "$RESULTS/cliff" 0 640
find_cliff "$RESULTS/cliff"
figures SCALE burst_mib fast_mibps slow_mibps

echo 'Folding the cache, and writing again'
fold_cache
write_sequentially "$RESULTS/recovery" 640 640
find_cliff "$RESULTS/recovery"
echo "again_mib=$burst_mib again_mibps=$fast_mibps" >>"$RESULTS/figures"

echo 'Discarding 1 GiB under a reader'
fold_cache
read_beside_discard "$RESULTS/trim" 64 1024 600
find_stall "$RESULTS/trim"
figures fold_ms stall_ms longest_times rate_pct
