# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# The rows about what a request costs.

# peak_iops DEVICE READ WRITE BLOCK_SIZE [OPTION...]: of filling, reading and overwriting.
# The fill is larger than the rest, as fio times it in whole milliseconds.
peak_iops()
{
	run_fio "$1" "${QD64[@]}" --bs="$4" "${@:5}" "${FILL[@]}" --size=256M \
		--name=read --stonewall --rw="$2" "${TIMED[@]}" \
		--name=write --stonewall --rw="$3" "${TIMED[@]}"
	job_iops
}

# race READ WRITE BLOCK_SIZE [OPTION...]: sets the arrays qlc, null and brd from peak_iops.
race()
{
	local all

	new_rivals
	all=$(for device in "$QLC" "$NULLB" "$BRD"; do peak_iops "$device" "$@"; done)
	{ read -ra qlc; read -ra null; read -ra brd; } <<<"$all"
	unload null_blk brd
}

# standings INDEX DIVISOR
standings()
{
	local ours=${qlc[$1]}

	echo "$((ours / $2)), null_blk $((null[$1] / $2)) ($(calc 2 "$ours / ${null[$1]}") x)," \
		"brd $((brd[$1] / $2)) ($(calc 2 "$ours / ${brd[$1]}") x)"
}

row_iops()
{
	local i names=([1]=read [2]=write)

	heading "4 KiB random, QD64, thousand IOPS"
	race randread randwrite 4k
	for i in 1 2; do
		report "${names[i]}" "$(standings $i 1000)"
	done
}

row_bandwidth()
{
	local i names=('first write' read write)

	heading "128 KiB sequential, QD64, MiB/s"
	race read write 128k
	for i in 1 2 0; do
		report "${names[i]}" "$(standings $i 8)"
	done
}

# compare_cost WHAT LARGE_IOPS SMALL_IOPS
compare_cost()
{
	report "$1" "$((10 ** 9 / $2)) against $((10 ** 9 / $3)) ($(calc 2 "$3 / $2") x)"
}

# The same 64 MiB, and then writes all over the drive, which make its map grow.
iops_at_scale()
{
	local near

	new_drive "profile=660p-2t,scale=$1,realtime=0"
	near=$(peak_iops "$QLC" randread randwrite 4k)
	run_fio "$QLC" "${QD64[@]}" --name=far --rw=randwrite --size=100% --io_size=64M \
		--random_generator=tausworthe64
	echo "$near $(job_iops)"
}

row_size()
{
	local large small all

	heading "ns a request, 2 TB against 8 GB"
	all=$(iops_at_scale 1; iops_at_scale 256)
	{ read -ra large; read -ra small; } <<<"$all"
	compare_cost read "${large[1]}" "${small[1]}"
	compare_cost write "${large[2]}" "${small[2]}"
	compare_cost 'scattered first write' "${large[3]}" "${small[3]}"
}

# iops_of PROFILE: of reads, writes and larger writes, over the same 64 MiB.
iops_of()
{
	new_drive "profile=$1,scale=1,realtime=0"
	run_fio "$QLC" "${QD64[@]}" "${FILL[@]}" \
		--name=read --stonewall --rw=randread "${TIMED[@]}" \
		--name=write --stonewall --rw=randwrite "${TIMED[@]}" \
		--name=unit --stonewall --rw=randwrite --bs=16k "${TIMED[@]}"
	job_iops
}

row_p5336()
{
	local large small all

	heading "ns a request, p5336-61t against 660p-2t, at full size"
	all=$(iops_of p5336-61t; iops_of 660p-2t)
	{ read -ra large; read -ra small; } <<<"$all"
	compare_cost '4 KiB read' "${large[1]}" "${small[1]}"
	compare_cost '4 KiB write' "${large[2]}" "${small[2]}"
	compare_cost '16 KiB write' "${large[3]}" "${small[3]}"
}

# time_in FUNCTION FIO_OPTION...: prints the ns spent in it, and the number of calls.
time_in()
{
	echo "$1" >"$TRACE/set_ftrace_filter"
	echo function_graph >"$TRACE/current_tracer"
	echo 1 >"$SYS/stats/reset"
	echo 1 >"$TRACE/tracing_on"
	run_fio "$QLC" "${QD64[@]}" --name=traced --number_ios=2000 "${@:2}"
	echo 0 >"$TRACE/tracing_on"
	awk -v name="$1" '
		$0 ~ name ".*;" && match($0, /[0-9.]+ us/) {
			ns += 1000 * substr($0, RSTART, RLENGTH - 3)
			calls++
		}
		END { printf "%.0f %d\n", ns, calls }' "$TRACE/trace"
	echo nop >"$TRACE/current_tracer"
}

# Every step of the model is taken inside qlc_runner_submit() when realtime is 0.
# locked_ns FIO_OPTION...
locked_ns()
{
	local ns calls

	read -r ns calls < <(time_in qlc_runner_submit "$@")
	echo $(((ns - calls * tracer_ns) / $(<"$SYS/stats/requests")))
}

# report_lock WHAT FIO_OPTION...
report_lock()
{
	local batched_ns alone_ns

	batched_ns=$(locked_ns "${@:2}")
	alone_ns=$(locked_ns "${@:2}" --iodepth_batch_submit=1 --randseed=2)
	report "$1" "$batched_ns in a batch, $alone_ns alone"
}

row_lock()
{
	local ns calls tracer_ns

	heading "ns under the model's lock, for each request"
	new_trace
	# Before Linux 6.10, only the main buffer has it.
	has_tracer function_graph || { report skipped "no function_graph tracer"; return; }
	new_drive scale=256,realtime=0
	run_fio "$QLC" "${FILL[@]}"
	# A function of a few instructions shows what the tracer itself adds.
	read -r ns calls < <(time_in qlc_chunks_balance --rw=randread)
	tracer_ns=$((ns / calls))
	report_lock '4 KiB read' --rw=randread
	report_lock '4 KiB write' --rw=randwrite
	aged_drive realtime=0
	# This fills the SLC cache.
	run_fio "$QLC" "${QD64[@]}" --name=warm --rw=randwrite --size=100% --io_size=32M --randseed=3
	report_lock '4 KiB write, with GC' --rw=randwrite --size=100%
}

row_jobs()
{
	local jobs

	heading "4 KiB random, QD64 a job, thousand IOPS"
	(($(nproc) > 1)) || { report skipped "one CPU"; return; }
	for ((jobs = 1; jobs <= $(nproc); jobs *= 2)); do
		race randread randwrite 4k --numjobs=$jobs --group_reporting
		report "read, $jobs job(s)" "$(standings 1 1000)"
		report "write, $jobs job(s)" "$(standings 2 1000)"
	done
}
