#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# fio on the driver and qlcsim, given the same job file, send the same mix of
# requests, and agree within 3 % on rates and on the 99th percentile.

. "$(dirname "$0")/../lib/tap.sh"
. "$(dirname "$0")/../lib/measure.sh"

# Each scale gives about 2 GiB.
DRIVES=('660p-512g 256' '665p-1t 512' '670p-2t 1024' 'p1-1t 512' '860qvo-1t 512'
	'960evo-500g 256' '545s-512g 256' '540s-480g 256')
GLOBAL=('[global]' "filename=$DISK" direct=1 ioengine=libaio thread stonewall group_reporting
	lat_percentiles=1)

# fio times a job's last requests only when all have ended, so each job is long enough
# to keep those out of the 99th percentile. A job named "settle" is not compared: here
# it outlasts the folding that the cliff leaves under way.
printf '%s\n' "${GLOBAL[@]}" \
	'[single-write]' rw=write size=4m end_fsync=1 \
	'[single-read]' rw=randread size=4m \
	'[scatter]' rw=randwrite iodepth=8 offset=400m size=64m io_size=20m end_fsync=1 \
	'[cliff]' rw=write bs=128k iodepth=4 size=384m end_fsync=1 \
	'[settle]' rw=read size=1m \
	'[stream]' rw=read bs=128k iodepth=4 size=384m >/tmp/basics.fio

# What else shapes a load. Writes of odd sizes count only in the bytes that reach the drive.
printf '%s\n' "${GLOBAL[@]}" size=32m norandommap \
	'[settle]' rw=write bs=128k iodepth=8 end_fsync=1 \
	'[deep]' rw=randread iodepth=8 time_based runtime=200ms \
	'[sizes]' rw=randread bssplit=4k/75:64k/25 ioengine=psync iodepth=8 time_based runtime=1500ms \
	'[paced]' rw=randread rate_iops=3000 time_based runtime=2 \
	'[think]' rw=randread iodepth=4 thinktime=1ms thinktime_blocks=8 number_ios=4000 \
	'[mix]' rw=randrw rate=8m,2m time_based runtime=1 \
	'[commit]' rw=write bs=8k ioengine=sync fdatasync=1 numjobs=4 offset_increment=8m size=8m \
	'[batch]' rw=write iodepth=8 fsync=16 size=32m \
	'[dsync]' rw=write ioengine=psync sync=dsync size=8m \
	'[buffered]' rw=write direct=0 ioengine=sync fdatasync=1 size=8m \
	'[settle]' rw=write direct=0 ioengine=sync bs=2300 fdatasync=1 size=2300000 >/tmp/shapes.fio

# run_both JOB_FILE PROFILE SCALE: leaves fio's JSON from both.
run_both()
{
	reload nr_drives=0 || tap_bail "the module does not load"
	echo "id=0,profile=$2,scale=$3,data=none,slowdown=$SLOWDOWN,$SETTINGS" >/sys/class/qlc/add ||
		tap_bail "$2 cannot be added"
	SIM=(qlcsim --profile="$2" --scale="$3" --set="$SETTINGS" "${HOST[@]}" "$1")
	"${SIM[@]}" --output-format=json >/tmp/qlcsim.json || tap_bail "qlcsim failed"
	fio --output-format=json "$1" | sed -n '/^{/,$p' >/tmp/fio.json
}

# compare TAILS JOB_FILE PROFILE SCALE: TAILS matches the jobs whose p99 is compared.
compare()
{
	local what ratio_pct before=$TAP_COUNT

	run_both "${@:2}"
	while IFS=$'\t' read -r what ratio_pct; do
		tap_near "$3 $what, fio's in % of qlcsim's" "$ratio_pct" 100 3
	done < <(jq -rs --argjson slowdown "$SLOWDOWN" --arg tails "$1" '
		def ratio(what; figure; factor): select(any(figure > 1)) |
			"\(.[0].jobname): \(what)\t" +
			"\(1000 * factor * (.[0] | figure) / (.[1] | figure) | round / 10)";
		def p99: [.read, .write | .lat_ns.percentile."99.000000"] | max;
		map(.jobs) | transpose[] | select(.[0].jobname != "settle") |
		ratio("IOPS"; .read.iops + .write.iops; $slowdown),
		ratio("syncs"; .sync.lat_ns.N; 1),
		(select(.[0].jobname | test($tails)) | ratio("p99"; p99; 1 / $slowdown))
		' /tmp/fio.json /tmp/qlcsim.json)
	tap_range "$3: figures compared" $((TAP_COUNT - before)) 10 -
}

# First the drives alone: slowdown makes the guest as good as infinitely fast.
# Without the random spread of times, short jobs give a steady percentile.
SETTINGS=spread=0
SLOWDOWN=50
HOST=(--host_latency=0 --host_cpu=0)
for drive in "${DRIVES[@]}"; do
	compare . /tmp/basics.fio "${drive% *}" "${drive#* }"
done

# Then with the guest's own time, as measured on reads that touch no NAND, and
# with the spread. The firmware's rare pauses would fall in different jobs, as fio
# rests between them. Only the readers send enough requests for a steady percentile.
SETTINGS=controller/pause_ns=0
SLOWDOWN=1
HOST+=(--prefill=none)
printf '%s\n' "${GLOBAL[@]}" '[host]' rw=randread size=16m >/tmp/host.fio
run_both /tmp/host.fio 660p-512g 256 2>/dev/null
host_ns=$(jq -s 'map(1e9 / .jobs[0].read.iops) | .[0] - .[1] | round' /tmp/fio.json /tmp/qlcsim.json)
tap_range "the guest's time for a request, in ns" "$host_ns" 500 10000
HOST=(--host_latency=0 --host_cpu="${host_ns}ns")

# On SATA, over two synced writers settle into two flushes a round or three, by the
# microsecond at which each starts. Both are right, and fio's start cannot be chosen.
for drive in '660p-512g 4' '545s-512g 2'; do
	profile=${drive% *}
	sed -i "s/^numjobs=.*/numjobs=${drive#* }/" /tmp/shapes.fio
	compare 'deep|sizes|paced' /tmp/shapes.fio "$profile" 16
	"${SIM[@]}" --json >/tmp/counts.json
	for counter in host_write_bytes flush_commands; do
		tap_near "$profile: the drive's $counter" "$(<$KNOBS/stats/$counter)" \
			"$(jq "[.jobs[].stats.$counter] | add" /tmp/counts.json)" 3
	done
done

tap_done
