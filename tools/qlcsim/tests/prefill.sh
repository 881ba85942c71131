#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What is written before the jobs start.

QLCSIM_DIR=tests
. "$(dirname "$0")/lib.bash"

# prefilled OPTION...: the KiB written beforehand, and the KiB that the last job found unwritten.
prefilled()
{
	"$QLCSIM" --scale=256 --json "$@" 2>/dev/null |
		jq -r '"\(.prefilled_bytes / 1024) \(.jobs[-1].stats.unmapped_read_bytes / 1024)"'
}

WRITER=(--size=1m --name=w --rw=write)
READER=(--name=r --stonewall --rw=read)

tap_equal "ranges to be read are written, once" "$(prefilled --name=a --size=1028k --name=b \
	--offset=1m --size=1m --name=c --offset=9m --size=1m)" "3072 0"
tap_equal "also those of a job after a stonewall" \
	"$(prefilled "${WRITER[@]}" "${READER[@]}" --offset=768k)" "768 0"
tap_equal "but not what an earlier job writes" "$(prefilled "${WRITER[@]}" "${READER[@]}")" "0 0"
tap_equal "or one that it waits for" "$(prefilled "${WRITER[@]}" --name=r --wait_for=w)" "0 0"
tap_equal "or writes well within its runtime" \
	"$(prefilled "${WRITER[@]}" --runtime=60 "${READER[@]}")" "0 0"
tap_equal "a writer whose time runs out is not relied on" \
	"$(prefilled "${WRITER[@]}" --runtime=1ms "${READER[@]}")" "1024 0"
tap_equal "nor one that stops early" "$(prefilled "${WRITER[@]}" --number_ios=64 "${READER[@]}")" "768 0"
tap_equal "nor one that leaves holes" "$(prefilled "${WRITER[@]}" --rw=randwrite "${READER[@]}")" "1024 0"
tap_equal "with a random map it leaves none" \
	"$(prefilled "${WRITER[@]}" --rw=randwrite --norandommap=0 "${READER[@]}")" "0 0"
tap_match "reads of nothing draw a warning" "$("$QLCSIM" --size=1m --prefill=none 2>&1)" \
	'100 % of the reads found nothing'

printf '1,%s,0\n' R,0,8192 W,65536,4096 R,65536,8192 W,0,4096 >"$TMP/trace"
tap_equal "for a trace, what it reads before it writes" "$(prefilled --trace=- <"$TMP/trace")" "12 0"
tap_equal "that lies in QLC" "$(job .slc_read_pct --trace=<(head -n 1 "$TMP/trace"))" 0
tap_equal "a job's data lies in the cache, unless it is folded" \
	"$(job .slc_read_pct --size=1m) $(job .slc_read_pct --size=1m --prefill=folded)" "100 0"
tap_match "the report says both" "$("$QLCSIM" --size=64m)" '0.062 GiB were written.*from SLC: 100 %'

UNIT=--set=map/unit_bytes=16K
tap_equal "whole units of the map are written" "$(prefilled $UNIT --trace=- <"$TMP/trace")" "16 0"
tap_match "the report counts the writes that are not" \
	"$("$QLCSIM" $UNIT --rw=write --bs=16k --size=48k --name=whole --name=off --stonewall --offset=4k)" \
	'partial writes: 0 of 3 .*partial writes: 3 of 3 \(100 %\) .* 16 KiB'

QLCSIM=${QLCSIM%/tests/*}/bin/qlcsim
in_64_mib() { (ulimit -d 65536; "$QLCSIM" "$@"); }
tap_fails "a prefill too large for the memory is refused at once" 'reads takes .* try --scale=32' \
	in_64_mib --rw=randread
tap_fails "so is a precondition" 'preconditioning takes' in_64_mib --precondition=random --size=4k
tap_near "the prefill leaves no heat" "$(job .end.temperature_c --size=20g --number_ios=1)" \
	"$(job .end.temperature_c --size=4k)" 1

tap_done
