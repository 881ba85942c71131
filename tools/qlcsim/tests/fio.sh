#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# qlcsim against fio itself: the same job file makes the same requests, and the
# same JSON. fio runs on a scratch file, or on its null engine.

QLCSIM_DIR=tests
. "$(dirname "$0")/lib.bash"

command -v fio >/dev/null || tap_bail "fio is not installed; run scripts/setup"
cd "$TMP" || exit

# both OPTION...: leaves each program's requests, as "OP OFFSET BYTES", in a file of its name.
both()
{
	printf '%s\n' '[job]' "$@" >job.fio
	rm -f log
	fio --ioengine=null --write_iolog=log job.fio &>/dev/null
	awk '$3 ~ /sync/ { print "flush 0 0" } $3 ~ /^(read|write|trim)$/ { print $3, $4, $5 }' log >fio
	"$QLCSIM" --scale=256 --direct=1 --request-log=- job.fio | tail -n +2 | cut -d, -f2-4 | tr , ' ' >qlcsim
	[[ -s fio && -s qlcsim ]] || tap_bail "no requests for $*"
}

# same DESCRIPTION OPTION...
same()
{
	both "${@:2}"
	tap_equal "$1" "$(xargs <qlcsim)" "$(xargs <fio)"
}

# alike DESCRIPTION PERCENT COMMAND...: COMMAND makes a number of a list of requests.
alike()
{
	tap_near "$1" "$("${@:3}" <qlcsim)" "$("${@:3}" <fio)" "$2"
}

# share CONDITION: in percent.
share() { awk "$1"' { n++ } END { print 100 * n / NR }'; }
# hottest N: the percentage of the requests that go to that many blocks.
hottest() { sort | uniq -c | sort -nr | awk -v n="$1" '{ all += $1 } NR <= n { top += $1 }
	END { print 100 * top / all }'; }
distinct() { sort -u | wc -l; }

same "units and aliases" readwrite=write blocksize=4ki size=0x4000 fileoffset=1MB
same "loops" size=16k loops=3
same "io_size" size=16k io_size=40k
same "number_ios" size=64k number_ios=3 loops=2
same "a stride" rw=write:8k size=48k
same "trimwrite" rw=trimwrite size=12k
same "a size for each direction" rw=write bs=4k,8k size=32k
same "fsync and fdatasync count apart" rw=write size=28k fsync=2 fdatasync=3

both rw=randwrite size=4000k
tap_equal "the random map visits each block once" "$(sort qlcsim | cksum)" "$(sort fio | cksum)"
# shellcheck disable=SC2016 # for awk to expand
alike "in no order" 100 awk '$2 == last + 4096 { n++ } { last = $2 } END { print n + 10 }'
both rw=randread size=16m norandommap
alike "norandommap repeats some" 3 distinct

MANY=(size=16m io_size=80m norandommap)
both rw=randrw rwmixwrite=30 "${MANY[@]}"
alike "rwmixwrite" 5 share '/^write/'
both rw=randread bssplit=4k/75:16k/25 "${MANY[@]}"
alike "bssplit" 5 share '/ 16384$/'
both rw=randread bsrange=4k-16k "${MANY[@]}"
alike "bsrange" 3 awk 'END { print NR }'
both rw=randread blockalign=1k "${MANY[@]}"
# shellcheck disable=SC2016 # for awk to expand
alike "blockalign" 3 share '$2 % 4096'
both rw=randread percentage_random=40 "${MANY[@]}"
# shellcheck disable=SC2016
alike "percentage_random" 5 share '{ next_to = $2 == last + 4096; last = $2 } next_to'
both rw=randread random_distribution=zoned:60/10:40/ "${MANY[@]}"
# shellcheck disable=SC2016
alike "zoned" 3 share '$2 < 1677721'
for distribution in zipf:1.2 zipf:0.8 pareto:0.2 pareto:0.9; do
	both rw=randread random_distribution=$distribution "${MANY[@]}"
	alike "$distribution: the 200 hottest blocks" 5 hottest 200
	alike "$distribution: the blocks touched" 5 distinct
done

# json FILTER OPTION...: from both programs, for two jobs.
json()
{
	printf '%s\n' '[global]' size=256k rw=rw fsync=8 "${@:3}" '[a]' numjobs=2 '[b]' '[c]' stonewall >job.fio
	tap_equal "$1" "$("$QLCSIM" --scale=256 --direct=1 --output-format=json job.fio | jq -c "$2")" \
		"$(fio --output-format=json job.fio | jq -c "$2")"
}
FIELDS='[.jobs[] | del(."job options") | paths | join(".")] | unique'
ENTRIES='[.jobs[] | [.jobname, .groupid, .read.io_bytes + .write.io_bytes]]'
json "JSON: the fields" "$FIELDS"
json "JSON: with percentile_list" "$FIELDS" percentile_list=50:99.999
json "JSON: an entry for each copy" "$ENTRIES"
json "JSON: the options" '[."global options".rw, .jobs[0]."job options"]'
json "JSON: group_reporting" "$ENTRIES" group_reporting
json "JSON: unified_rw_reporting" '[.jobs[] | .mixed.io_bytes, .read]' unified_rw_reporting=1

"$QLCSIM" --rw=randread --size=16m --rate_iops=2000 --time_based --runtime=2 --numjobs=2 --group_reporting \
	--output-format=json --output=json
tap_equal "JSON: the units" "$(jq -r '.jobs[0].read | [.iops, .iops_mean, .bw, .bw_bytes / 4096, .runtime] |
	map(. / 100 | round) | join(" ")' json)" '40 40 160 40 20'

# In fio, "profile" names a built-in workload.
for option in $(fio --cmdhelp | awk '$1 != "profile" { sub(/:.*/, ""); print $1 }'); do
	grep -rqF "\"$option\"" "$ROOT/tools/qlcsim/options" || unknown+=" $option"
done
[[ $(fio --version) != fio-3.33 ]] || tap_equal "every option of fio 3.33 has an answer" "${unknown:-}" ""

tap_done
