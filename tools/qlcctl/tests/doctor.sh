#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The doctor's judgement, on either side of each of its thresholds.

. "$(dirname "$0")/mock.sh"

CPU=$QLCCTL_SYSROOT/sys/devices/system/cpu/cpu1
DRIVE=$CLASS/qlc0

# judges DESCRIPTION VERDICT CHECK [PATTERN]: it warns of nothing else.
judges()
{
	local report status=0 ending='No warnings. 0'

	report=$(qlcctl doctor 2>&1) || status=$?
	[[ $2 != warning ]] || ending='1 warning. 3'
	tap_match "$1" "$(tr -s ' \n' ' ' <<<"$report")$status" " $2 $3 .*${4:-}.* $ending\$"
}

mock_machine
judges "a sound machine gets no warning" ok timers
FAKE_TIMER_NS=4000000 judges "timers that only tick" warning timers '4.00 ms.*HIGH_RES_TIMERS'
put "$QLCCTL_SYSROOT" sys/devices/system/clocksource/clocksource0/current_clocksource=hpet
judges "a slow clock source" warning clock hpet

mock_machine
put "$CPU" cpuidle/state1/{name=C1E,latency=20,disable=0} power/pm_qos_resume_latency_us=0
judges "a shallow idle state" ok idle-states
put "$CPU" cpuidle/state2/{name=C6,latency=133,disable=0}
judges "a deep idle state" warning idle-states '133 us to wake from C6.*idle-set -D 21'
for limit in 100 n/a; do
	put "$CPU" power/pm_qos_resume_latency_us=$limit
	judges "one that a latency limit of $limit rules out" ok idle-states
done
put "$CPU" power/pm_qos_resume_latency_us=0
printf '\0\0\0\0' >"$QLCCTL_SYSROOT/dev/cpu_dma_latency"
judges "one that a program holds off" ok idle-states
rm "$QLCCTL_SYSROOT/dev/cpu_dma_latency"
put "$CPU" cpuidle/state2/disable=1
judges "one that is disabled" ok idle-states

put "$QLCCTL_SYSROOT" "proc/meminfo=MemAvailable: $((3 * GIB / 1024)) kB"
judges "less memory than the drive can take" warning memory '4.01 GiB more.*3.00 GiB'
put "$DRIVE" stats/memory_bytes=$((2 * GIB))
judges "memory that the drive already holds" ok memory
tap_equal "a page cache smaller than the drive" "$(qlcctl doctor | grep -c page-cache)" 0
mock_drive 1
put "$CLASS/qlc1" data=none
judges "a second drive that keeps no data" ok memory
put "$CLASS/qlc1" data=ram memory_limit=$((2 * GIB))
judges "two drives that fit only one at a time" warning memory

mock_machine
judges "a page cache larger than the drive" note page-cache
put "$DRIVE" memory_limit=$GIB
judges "a thin drive" note memory-limit
put "$DRIVE" stats/memory_bytes=$((950 * MIB))
judges "a thin drive near its limit" warning memory-limit '950 MiB.*1.00 GiB'

mock_machine
put "$DRIVE" capacity_bytes=$GIB
judges "a small drive" note size
put "$DRIVE" slowdown=10
judges "a slowed drive" note pace '10 times'
put "$DRIVE" realtime=0
judges "a drive that does not wait" warning pace 'set qlc0 realtime=1'

mock_machine
put "$DRIVE" 'qlc0n1/queue/scheduler=none [bfq] kyber'
judges "an I/O scheduler" warning scheduler 'bfq .*/sys/block/qlc0n1/queue/scheduler'
tap_match "the same as JSON" "$(qlcctl doctor --json | tr -s ' \n' ' ')" \
	'"check": "scheduler", "drive": "qlc0", "verdict": "warning", .*"command": "echo none.*"warnings": 1'

mock_machine
put "$DRIVE" slc/size_bytes=$((256 * MIB))
judges "a dirty limit equal to the cache" ok dirty-limit
put "$DRIVE" slc/size_bytes=$((64 * MIB)) qlc0n1/bdi/{max_ratio_fine=125000,strict_limit=0}
judges "a dirty limit above the cache" warning dirty-limit '256 MiB.*64.0 MiB'
put "$DRIVE" qlc0n1/bdi/max_ratio_fine=10000 qlc0n1/bdi/strict_limit=1
judges "a limit of the disk's own that starves it" warning dirty-limit 'only 2.56 MiB.*bdi/max_ratio'
put "$DRIVE" qlc0n1/bdi/max_ratio_fine=125000
judges "one that suits it" ok dirty-limit '32.0 MiB'
rm "$DRIVE"/qlc0n1/bdi/*
put "$DRIVE" qlc0n1/bdi/max_ratio=50
judges "one above the cache, as Linux 6.1 shows it" note dirty-limit '128 MiB'

put "$DRIVE" stats/{host,unmapped}_read_bytes=$((4 * MIB))
judges "the reads that probe a new disk" ok unwritten
put "$DRIVE" stats/{host_read_bytes=$((8 * GIB)),unmapped_read_bytes=$((64 * MIB))}
judges "a few reads of unwritten space" ok unwritten
put "$DRIVE" stats/unmapped_read_bytes=$((2 * GIB))
judges "many reads of unwritten space" warning unwritten '25%.*precondition qlc0 sequential'

mock_machine
put "$DRIVE" stats/{,late_}requests=3
judges "too few requests to judge" ok lateness
put "$DRIVE" stats/{requests=100000,late_requests=1000}
judges "one request in a hundred late" ok lateness
put "$DRIVE" stats/late_requests=5000
judges "more than that" warning lateness '5.0% of 100000.*slowdown=4'

mock_machine
put "$DRIVE" map/unit_bytes=16384 stats/{write_commands=2000,partial_writes=199}
judges "a few partial writes" ok partial
put "$DRIVE" stats/partial_writes=200
judges "one in ten" note partial '10% of 2000 .* 16 KiB'
put "$DRIVE" map/{host_buffer_{preferred_bytes=$((64 * MIB)),min_bytes=$((8 * MIB))},host_lends_bytes=$MIB}
judges "a host that lends too little to use" note host-buffer 'lends 0 B of the 64.0 MiB'

tap_equal "the manual lists every check" \
	"$(sed -n '/^.SH DOCTOR/,/^.SH JSON/{s/\\//; s/^\.B //p}' tools/qlcctl/qlcctl.8)" \
	"$(sed -nE 's/.*(check = |\{ )"([a-z-]+)"[;,].*/\2/p' tools/qlcctl/doctor/{system,drive}_checks.c)"

rm -r "$CLASS"
judges "without the driver, the machine is still checked" note driver 'not loaded.*ok timers'
tap_done
