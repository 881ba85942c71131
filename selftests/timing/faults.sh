#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Injected delays and timeouts last as long as they are told to, and old data is slow.

. "${0%/*}/../lib/drive.sh"

# The mean time of some reads, whether or not they succeed.
read_ms()
{
	run_fio --name=read --ioengine=psync --rw=read --size=20k --continue_on_error=all \
		--output-format=json 2>/dev/null | jq '.jobs[0].job_runtime / 5'
}

# The mean time of a small read of the first MiB.
read_ns()
{
	run_fio --name=read --ioengine=psync --rw=randread --size=1M --io_size=2M --norandommap \
		--output-format=json | jq '.jobs[0].read.clat_ns.mean | floor'
}

write_and_fold()
{
	write_at 0 $MIB /dev/zero && put slc/fold start && put rest_ms 60000
}

load scale=512 data=none
write_and_fold
fresh_ns=$(read_ns)
put media/add_age_days 730
tap_range 'two years slow a read down, in percent' $((100 * $(read_ns) / fresh_ns - 100)) 15 100
tap_ok 'for which retries get the blame' above stats/time_retry_ns 0
write_and_fold
tap_near 'a rewrite cures that' "$(read_ns)" "$fresh_ns" 3
sense_ns=$(<$SYS/nand/dense_read_ns)
put nand/dense_read_ns $((2 * sense_ns))
tap_near 'a NAND time changes on the live drive' $(($(read_ns) - fresh_ns)) "$sense_ns" 10

put faults/add effect=delay,op=read,delay_ms=50
tap_near 'a delayed read takes delay_ms' "$(read_ms)" 50 2
put slowdown 10
tap_near 'which slowdown does not stretch' "$(read_ms)" 50 4
put faults/clear 1
tap_range 'without the rule it is quick again' "$(read_ms)" 0 2

put /sys/block/qlc0n1/queue/io_timeout 5000
put faults/add effect=timeout,count=1
start_us=${EPOCHREALTIME/./}
read_at 0 512 2>/dev/null
# The block layer rounds its timer up to a whole second.
tap_range 'a timeout takes io_timeout' $(((${EPOCHREALTIME/./} - start_us) / 1000)) 5000 6500
unload
tap_done
