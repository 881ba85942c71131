#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: mkfs.ext4 module:ext4
#
# qlcbench measures the drive and not the page cache, and leaves nothing behind.

. "$(dirname "$0")/../lib/tap.sh"

insmod "$QLCEMU_KO" nr_drives=0 || tap_bail "the module does not load"
out=$(mktemp -d)

# figure RUN WORKLOAD FILTER
figure()
{
	jq -r "first(.cells[] | select(.workload == \"$2\")) | $3" "$out/$1/results.json"
}

system_state()
{
	ls /sys/class/qlc /sys/fs/cgroup/*/cgroup.procs /tmp/qlcbench-* 2>/dev/null
	cat /proc/sys/vm/dirty_{,background_}{bytes,ratio} /sys/fs/cgroup/cgroup.subtree_control \
		/proc/mounts
}

before=$(system_state)

tap_ok "review runs" qlcbench review --quick --suite cliff,trim --scale 238 \
	--ballast 0 -o "$out/review"
tap_range "the burst, in MiB/s" "$(figure review cliff .metrics.burst_mibps)" 880 970
tap_near "the cliff, in GiB" "$(figure review cliff .metrics.cache_full_gib)" 70.8 5
tap_range "past it, in MiB/s" "$(figure review cliff .metrics.sustained_mibps)" 50 65
tap_near "the TRIM stall, in s" "$(figure review trim .metrics.stall_full_s)" 6 10
tap_equal "nothing unwritten is read" "$(figure review trim .counters.unmapped_read_bytes)" 0
tap_match "assumed parameters are marked" "$(figure review trim .marks.assumed)" us_per_command

# The command writes more than twice --size and 256 MiB. Its data is not zeros,
# which would take no memory.
# shellcheck disable=SC2016 # for the workload's shell to expand
workload='fio --name=file --rw=write --bs=1M --size=400M --direct=1 --output=/dev/null
	cp "/sys/fs/cgroup$(cut -d : -f 3 /proc/self/cgroup)"/memory.max "$OUT"
	cp /proc/sys/vm/dirty_ratio "$OUT"
	echo orders_per_s=12.5 >"$QLCBENCH_FIGURES"
	echo "all is well"
	sleep 1000 &'
printf '%s\n' '[job]' rw=write bs=1M size=32M direct=1 ramp_time=200ms runtime=200ms time_based \
	unified_rw_reporting=1 percentile_list=50 >"$out/job.fio"
echo 30 >/proc/sys/vm/dirty_ratio
OUT=$out tap_ok "fs runs" qlcbench fs --fs ext4 --size 32M --workload write,delete-discard \
	--set full_size/slc_static_bytes=1G --set full_size/slc_dynamic_max_bytes=0 \
	--command "$workload" --job "$out/job.fio" -o "$out/fs"
echo 20 >/proc/sys/vm/dirty_ratio
tap_range "a buffered write goes at the drive's pace, in MiB/s" \
	"$(figure fs write .metrics.throughput_mibps)" 50 90
tap_range "its time is put down to folding" \
	"$(figure fs write '.metrics | .stall_s / .elapsed_s')" 0.7 1
tap_near "the filesystem's write amplification" "$(figure fs write .metrics.fs_wa)" 1 3
tap_near "the drive's" "$(figure fs write .metrics.drive_wa)" 2 5
tap_near "deleting trims the files, in MiB" "$(figure fs delete-discard .metrics.trimmed_mib)" 32 5
tap_match "and is marked" "$(figure fs delete-discard '.marks | keys[]')" timers
tap_equal "the user's own workloads get full size" "$(jq -c '[.cells[].scale]' "$out/fs/results.json")" \
	'[238,238,1,1]'
tap_range "and the real drive's speed, in MiB/s" "$(figure fs command .metrics.throughput_mibps)" 500 1000
tap_equal "and the whole memory" "$(<"$out/memory.max")" $((8 << 30))
tap_equal "the machine's dirty ratio is left alone" "$(<"$out/dirty_ratio")" 30
tap_equal "a command's output and figures are kept" \
	"$(figure fs command '"\(.metrics.own_orders_per_s) \(.output)"')" "12.5 all is well"
tap_range "a ramp does not halve a job's speed" "$(figure fs job .metrics.throughput_mibps)" 800 1000
tap_near "nor double its amplification" "$(figure fs job .metrics.fs_wa)" 1 3
tap_equal "the guest's speed is recorded" "$(jq .system.cpu_speed "$out/fs/results.json")" \
	"$QLCEMU_CPU_SPEED"
tap_equal "all is restored" "$(system_state)" "$before"

tap_ok "a sweep runs" qlcbench fs --fs ext4 --size 32M --workload burst --repeat 1 --rest 600 \
	--set slc/dynamic_max_bytes=0 --sweep slc/static_bytes=0,4M,16M -o "$out/sweep"
swept()
{
	jq -c "[.cells[] | $1]" "$out/sweep/results.json"
}
tap_equal "only the largest cache absorbs the bursts" \
	"$(swept '.metrics.slowest_burst_mibps > 500')" '[false,false,true]'
tap_near "no cache does not lengthen the drive's life" \
	"$(swept .metrics.life_tb | jq '.[0] / .[2]')" 1.1 15
tap_equal "and its slow writes have their own cause" \
	"$(swept '.counters | .time_direct_ns > .time_buffer_ns')" '[true,false,false]'

printf '%s\n' 'base = 660p-512g' 'scale = 8' 'controller/write_mbps = 400' >"$out/Slow.profile"
tap_match "a profile file runs, without its scale" "$(qlcbench review --quick --suite cliff --ballast 0 \
	--scale 1024 --profile "$out/Slow.profile" --sweep spread=0 -o "$out/file" 2>&1)" \
	'ignoring scale.*Slow.profile spread=0'
tap_near "at its own speed, in MiB/s" "$(figure file cliff .metrics.burst_mibps)" 381 3

# The command is the last cell, and interrupts the run as Ctrl-C would.
# shellcheck disable=SC2016
qlcbench fs --fs ext4 --size 16M --workload write --command 'kill -INT $PPID; sleep 1000' \
	-o "$out/cut" >/dev/null 2>&1
tap_equal "an interrupted run says so" "$? $(jq .complete "$out/cut/results.json")" '130 false'
tap_equal "and keeps its finished cells" "$(jq -c '[.cells[].workload]' "$out/cut/results.json")" \
	'["write"]'
tap_equal "and restores all" "$(system_state)" "$before"

tap_fails "too little memory is reported" 'too little memory' \
	qlcbench fs --fs ext4 --scale 1 --size 100G -o "$out/none"
tap_fails "the driver's refusal is quoted" 'trim/mode: "fast" is not valid' \
	qlcbench review --set trim/mode=fast -o "$out/none"
tap_ok "neither starts anything" test ! -e "$out/none"

rm -r "$out"
tap_done
