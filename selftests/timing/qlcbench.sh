#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: python3 mkfs.ext4 module:ext4 module:crc32c_generic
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

echo 50000000 >/proc/sys/vm/dirty_bytes
before=$(system_state)

tap_ok "review runs" qlcbench review --quick --suite cliff,trim --ballast 0 -o "$out/review"
tap_range "the burst, in MiB/s" "$(figure review cliff .metrics.burst_mibps)" 880 970
tap_near "the cliff, in GiB" "$(figure review cliff .metrics.cache_full_gib)" 70.8 5
tap_range "past it, in MiB/s" "$(figure review cliff .metrics.sustained_mibps)" 50 65
tap_near "the TRIM stall, in s" "$(figure review trim .metrics.stall_full_s)" 6 10
tap_equal "nothing unwritten is read" "$(figure review trim .counters.unmapped_read_bytes)" 0
tap_match "assumed parameters are marked" "$(figure review trim .marks.assumed)" us_per_command

# The write would fit in the page cache, and is under the limit for dirty data
# of the guest as a whole.
# shellcheck disable=SC2016 # for the workload's shell to expand
workload='dd if=/dev/zero of=file bs=1M count=48 status=none
	cp "/sys/fs/cgroup$(cut -d : -f 3 /proc/self/cgroup)"/memory.max "$OUT"
	cat /sys/class/qlc/qlc0/stats/host_write_bytes >"$OUT/written"
	sleep 1000 &'
OUT=$out tap_ok "fs runs" qlcbench fs --fs ext4 --size 32M --workload write,delete-discard \
	--set full_size/slc_static_bytes=1G --set full_size/slc_dynamic_max_bytes=0 \
	--command "$workload" -o "$out/fs"
tap_range "a buffered write goes at the drive's pace, in MiB/s" \
	"$(figure fs write .metrics.throughput_mibps)" 50 90
tap_range "its time is put down to folding" \
	"$(figure fs write '.metrics | .stall_s / .elapsed_s')" 0.7 1
tap_near "the filesystem's write amplification" "$(figure fs write .metrics.fs_wa)" 1 3
tap_near "the drive's" "$(figure fs write .metrics.drive_wa)" 2 5
tap_near "deleting trims the files, in MiB" "$(figure fs delete-discard .metrics.trimmed_mib)" 32 5
tap_match "and is marked" "$(figure fs delete-discard '.marks | keys[]')" timers
tap_equal "a command runs in the scaled memory" "$(<"$out/memory.max")" $((64 << 20))
tap_range "its dirty data is limited, so writing starts early" "$(<"$out/written")" $((32 << 20)) -
tap_equal "all is restored" "$(system_state)" "$before"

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

echo 20 >/proc/sys/vm/dirty_ratio
rm -r "$out"
tap_done
