#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Everything that can change on a live drive changes, at random, under verified I/O.
# needs: nvme

. "${0%/*}/../lib/soak.sh"

declare -A VALUES=(
	[realtime]='0 1'
	[slowdown]='1 1 2 7'
	[precondition]='sequential random cache stop stop stop'
	[write_cache]='0 1 1'
	[slc/static_bytes]='0 4K 1M 5M auto'
	[slc/dynamic_max_bytes]='0 64K 8M 100M auto'
	[slc/fold]='start stop'
	[slc/fold_idle_ms]='0 1 5000'
	[gc/idle_ms]='0 1 5000'
	[trim/mode]='blocking background free'
	[trim/us_per_gib]='0 190000 9000000'
	[trim/us_per_command]='0 200 20000'
	[thermal/ambient_c]='0 25 100'
	[stats/reset]='1'
	[rest_ms]='0 1 60000'
	[exported]='0 1'
	[outage/loss]='untracked none model random all'
	[outage/seed]='1 2'
	[outage/limit_bytes]='0 64K 4M'
	[outage/power]='on'
	[outage/after_requests]='0'
	[outage/after_flushes]='0'
	[media/add_age_days]='0 30 3650'
	[media/add_cycles]='0 10'
	[spread]='0 1'
	[controller/apst]='0 1'
	[nand/active_dies]='0 1 3 1024'
	[map/host_lends_bytes]='0 8M 32M 128M'
	[map/host_buffer_ns]='0 2000'
	[controller/pause_every_ms]='200 5000'
)
DISTURBANCES=(switch_scheduler replug_cpu reset_controller kill_submitter)
QUEUE=/sys/block/qlc0n1/queue

# Faults would fail the verification, and have a soak of their own.
writable_files()
{
	find $SYS/ -type f -perm -200 -printf '%P\n' | grep -vE '^(uevent|power/|qlc|faults/)' | sort
}

# Every other time and rate of the hardware is halved, doubled or put back.
add_tunables()
{
	local key value

	for key in $(writable_files | grep -E '^(nand|controller|media)/.*_(ns|us|mbps|pct)$'); do
		value=$(<"$SYS/$key")
		VALUES[$key]="$((value / 2)) $value"
		# A rate of 100,000 MB/s is the most, and stands for no limit.
		[[ $key == *_pct || $key=$value == *_mbps=100000 ]] || VALUES[$key]+=" $((value * 2))"
	done
}

turn_knob()
{
	local knob

	pick "${!VALUES[@]}"
	knob=$picked
	# shellcheck disable=SC2086 # a list
	pick ${VALUES[$knob]}
	put "$knob" "$picked"
}

switch_scheduler()
{
	pick none mq-deadline kyber
	put $QUEUE/scheduler "$picked"
}

replug_cpu()
{
	put /sys/devices/system/cpu/cpu1/online 0 && put /sys/devices/system/cpu/cpu1/online 1
}

reset_controller()
{
	nvme reset /dev/qlc0
}

kill_submitter()
{
	dd if=$DEV of=/dev/null bs=1M iflag=direct status=none &
	sleep 0.2
	kill -KILL $! 2>/dev/null
	wait $! 2>/dev/null || true
}

# meddle_with SETTINGS
meddle_with()
{
	local action rounds=0 refused='' fio

	fresh_drive "$1,ballast=90,full_size/idle_gc_bytes=1G"
	tap_diag "$1"
	add_tunables
	tap_equal 'every writable file of the drive is meddled with' "$(writable_files)" \
		"$(printf '%s\n' "${!VALUES[@]}" | sort)"

	run_fio --time_based --runtime="$(amount 6 30)" --randseed="$SEED" --iodepth=16 --size=8M \
		--bsrange=4k-64k --name=discards --rw=randtrim --offset=16M --iodepth=2 \
		--name=interrupts --rw=randwrite --verify=crc32c --verify_backlog=64 --fsync=100 \
		--name=polled --rw=randwrite --verify=crc32c --verify_backlog=64 --offset=8M --hipri \
		>"$WORK/log" 2>&1 &
	fio=$!
	wait_for 120 above stats/requests 100

	while [[ -d /proc/$fio ]] || ((rounds < 4)); do
		for action in turn_knob{,,,,,,,,,} "${DISTURBANCES[rounds++ % 4]}"; do
			$action || refused+=" $action"
		done
		verdict=$(</sys/kernel/debug/qlcemu/qlc0/check)
		[[ $verdict == ok ]] || break
	done
	tap_job "the data is right after $rounds rounds" $fio "$WORK/log"
	tap_equal 'every change was accepted' "$refused" ''
	tap_equal 'the invariants held throughout' "$verdict" ok
	put exported 0
}

load nr_drives=0
choose "${DRIVES[@]}"
for drive in "${chosen[@]}"; do
	meddle_with "$drive"
done
unload
tap_done
