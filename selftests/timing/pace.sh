#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# A change of pace reaches the requests that wait, and leaves polled ones to their poller.

. "${0%/*}/../lib/drive.sh"

TRACING=/sys/kernel/tracing

# ms_after KNOB VALUE: how much longer a discard of 20 s then takes. It has its deadline.
ms_after()
{
	local start_us

	fresh_drive scale=1024,data=none,slowdown=200,trim/us_per_command=100000
	blkdiscard --force --length 4K $DEV 2>/dev/null &
	wait_for 5 above stats/trim_commands 0
	start_us=${EPOCHREALTIME/./}
	put "$1" "$2"
	wait $!
	echo $(((${EPOCHREALTIME/./} - start_us) / 1000))
}

load nr_drives=0
tap_range 'ms left after slowdown=10' "$(ms_after slowdown 10)" 900 1100
tap_range 'ms left after realtime=0' "$(ms_after realtime 0)" - 100

[[ -d $TRACING/events ]] || mount -t tracefs none $TRACING
fresh_drive scale=1024,data=none,slowdown=100
write_at 0 $((4 * MIB)) /dev/zero
put $TRACING/trace ''
put $TRACING/events/workqueue/workqueue_queue_work/enable 1
put stats/reset 1
run_fio --name=polled --rw=randread --size=4M --iodepth=8 --hipri --number_ios=200 >/dev/null &
wait_for 60 above stats/requests 20
put thermal/ambient_c 30
tap_range 'polled requests done when a setting changes' "$(<$SYS/stats/requests)" 20 150
wait $!
put $TRACING/events/workqueue/workqueue_queue_work/enable 0
tap_range 'times that the worker then stands in for the poller' \
	"$(grep -c complete_in_worker $TRACING/trace)" - 2
put $TRACING/trace ''
unload
tap_done
