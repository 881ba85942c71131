#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# qlcsim as the host: its time, and what the block layer does to flushes.

QLCSIM_DIR=tests
. "$(dirname "$0")/lib.bash"

NO_HOST=(--host_latency=0 --host_cpu=0)

first_write_ns() { job .write.latency_ns.mean --scale=256 --rw=write --size=4k "$@"; }
tap_equal "a typical host adds 5 us" $(($(first_write_ns) - $(first_write_ns "${NO_HOST[@]}"))) 5000
tap_equal "each command of a split request takes CPU time" \
	$(($(first_write_ns --bs=512k --size=512k) - $(first_write_ns --bs=512k --size=512k --host_cpu=0))) \
	8000

deep() { job .read.iops --scale=256 --rw=randread --size=64m --iodepth=64 "$@"; }
tap_near "CPU time limits the rate of a job" "$(deep --host_cpu=50us)" 20000 1
tap_near "each copy has a CPU of its own" "$(deep --host_cpu=50us --numjobs=2)" 40000 1
tap_near "latency overlaps" "$(deep --host_cpu=0 --host_latency=10ms)" 6400 3

flushes()
{
	job '"\(.flush.requests) \(.stats.flush_commands)"' --scale=256 --rw=write --size=4k --fsync=1 \
		--set=controller/flush_ns=5000000 "$@"
}
tap_equal "flushes that wait for the same one are sent as one" "$(flushes --numjobs=8)" "8 2"
tap_equal "but not across hardware queues" "$(flushes --numjobs=8 --set=queues=8)" "8 8"
tap_range "and none ends with a flush that was sent before it" \
	"$(job .flush.latency_ns.p50 --scale=256 --rw=write --size=4k --fsync=1 --numjobs=8 \
		--set=controller/flush_ns=5000000,spread=0)" 9500000 -

# synced OPTION...: the flushes that reach the drive for four O_SYNC writes.
synced() { job .stats.flush_commands --scale=256 --rw=write --size=16k "$@"; }
tap_equal "SATA gets a flush in place of FUA" "$(synced --fua --set=controller/interface=sata)" 4
tap_equal "O_SYNC on a device: FUA, and write() flushes too" \
	"$(synced --sync=1 --ioengine=psync) $(synced --sync=1 --ioengine=libaio)" "4 0"
tap_equal "on a file, O_DSYNC needs only FUA" \
	"$(synced --sync=dsync --filename=f) $(synced --sync=1 --filename=f)" "0 4"

PROTECTED=--set=controller/power_loss_protection=1
tap_equal "a drive that writes through is sent no flush" \
	"$(flushes $PROTECTED) $(synced $PROTECTED --fua --set=controller/interface=sata)" "1 0 0"

tap_done
