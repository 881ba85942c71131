#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The model against results that hold for any drive, and against itself.

. "$(dirname "$0")/../../qlcsim/tests/lib.bash"

NO_CACHE=--set=slc/static_bytes=0,slc/dynamic_max_bytes=0
STEADY=(--rw=randwrite --iodepth=32)

# Under uniform random writes, greedy GC's victims hold the share u of valid data
# that solves u = exp(-a (1 - u)), where a is the NAND in use over the data in it.
greedy_amplification()
{
	awk -v a="$1" 'BEGIN { for (i = 0; i < 10000; i++) u = exp(-a * (1 - u)); print 1 / (1 - u) }'
}

for spare_pct in 10 25 50; do
	read -r measured in_use < <(job '"\(.write_amplification) \(pow(2; 31) - .end.free_bytes)"' \
		--scale=256 $NO_CACHE,map/write_back=0 --precondition=random "${STEADY[@]}" \
		--set=full_size/capacity_bytes=$(((512 << 30) * 100 / (100 + spare_pct))))
	expected=$(greedy_amplification "$(calc "$in_use / 2^31 * (100 + $spare_pct) / 100")")
	tap_near "$spare_pct % spare: write amplification is the curve's $expected" "$measured" \
		"$expected" 3
done

for load in 'randread 4k 1' 'randread 4k 32' 'randwrite 4k 64' 'write 128k 8'; do
	read -r rw bs depth <<<"$load"
	tap_near "Little's law: $load" "$(job ".${rw#rand} | .iops * .latency_ns.mean / 1e9" \
		--scale=64 --rw="$rw" --bs="$bs" --iodepth="$depth" --size=2g)" "$depth" 0.5
done

for rw in randread randwrite; do
	load=(".${rw#rand}.iops" --profile=660p-1t --rw="$rw" --size=1g --time_based --runtime=1)
	tap_near "$rw: four jobs at QD16 equal one at QD64" \
		"$(job "${load[@]}" --numjobs=4 --iodepth=16)" "$(job "${load[@]}" --iodepth=64)" 1
done

read_ns()
{
	job .read.latency_ns.p50 --rw=randread --size=256m --set=spread=0,nand/slc_read_ns="$1"
}
tap_near "doubling a read time of 40 us adds as much to a read" \
	$(($(read_ns 80000) - $(read_ns 40000))) 40000 2

longest_read_ns()
{
	job .read.latency_ns.max --scale="$1" --time_based --runtime=2 --size=256m \
		--name=writes --rw=write --bs=128k --rate_iops=2000 --name=reads --rw=randread --offset=1g
}
tap_near "the longest read beside writes at scale 64 is that at full size" \
	"$(longest_read_ns 64)" "$(longest_read_ns 1)" 25

# Each of four dies takes 64 KiB over its 667 MB/s channel, then programs it.
for program_us in 2000 4000; do
	tap_near "a program time of $program_us us sets the MB/s without a cache" \
		"$(job '.write.bytes_per_s / 1e6' $NO_CACHE --rw=write --bs=128k --iodepth=8 \
			--size=2g --set=nand/channel_mbps=667,nand/dense_program_ns=${program_us}000)" \
		"$(calc "4 * 65536 / ($program_us + 65536 / 667)")" 1
done

# wide_over_narrow PROFILE: the rate of reads over a whole drive, against a 16th of it.
wide_over_narrow()
{
	local reads=(.read.iops --profile="$1" --scale=64 --prefill=folded --rw=randread --runtime=2)

	calc "$(job "${reads[@]}") / $(job "${reads[@]}" --size=6%)"
}
tap_range "a map larger than DRAM slows wide reads" "$(wide_over_narrow 660p-1t)" 0.6 0.9
tap_near "a map that fits does not" "$(wide_over_narrow p1-1t)" 1 2

# range_iops GIB OPTION...: random reads of a P3 Plus, at 1/16 of their size.
range_iops()
{
	job .read.iops --profile=p3plus-2t --scale=16 --prefill=written --rw=randread --runtime=1 \
		--size=$(($1 * 64))m "${@:2}"
}
narrow=$(range_iops 4)
tap_range "a map larger than the host's buffer slows wide reads" \
	"$(calc "$(range_iops 400) / $narrow")" 0.5 0.8
tap_range "and narrow ones, if the host lends nothing" \
	"$(calc "$(range_iops 4 --set=map/host_lends_bytes=0) / $narrow")" 0.5 0.8

# The steady state of a drive whose dies limit it follows from its spare area.
read -r amplification rate < <(job '"\(.write_amplification) \(.write.bytes_per_s)"' \
	--profile=p5336-61t --scale=8192 --precondition=random "${STEADY[@]}" --bs=16k --io_size=50%)
tap_near "the P5336 amplifies as the curve has it for 64 TiB of NAND" "$amplification" \
	"$(greedy_amplification "$(calc '2^46 / 61.45e12')")" 8
tap_near "and its rate is the sequential one over that, less GC's reads" \
	"$(calc "$rate * $amplification")" "$(job .write.bytes_per_s --profile=p5336-61t --rw=write \
		--bs=128k --iodepth=32 --size=8g)" 15

aged=$(job .write_amplification --scale=64 --precondition=random "${STEADY[@]}" --io_size=10%)
tap_near "8 GiB: precondition amplifies writes as real ageing does" "$aged" \
	"$(job .write_amplification --scale=64 --prefill=written "${STEADY[@]}" --stonewall \
		--name=age --io_size=150% --randseed=7 --name=measure --io_size=10%)" 10
tap_near "2 GiB: write amplification is that of 8 GiB" \
	"$(job .write_amplification --scale=256 --precondition=random "${STEADY[@]}" --io_size=25%)" \
	"$aged" 5

# scale_for PROFILE MIB: the power of two that brings it just under that size.
scale_for()
{
	local bytes scale=1

	bytes=$(setting "$1" full_size/capacity_bytes)
	while ((bytes / scale > $2 << 20)); do
		scale=$((scale * 2))
	done
	echo $scale
}

# cliff PROFILE MIB: after 30 % of the drive, the share of it in the cache, and the rate.
cliff()
{
	"$QLCSIM" --json --profile="$1" --scale="$(scale_for "$@")" --rw=write --bs=128k --iodepth=8 \
		--stonewall --name=burst --size=20% --name=after --offset=20% --size=10% | jq -r '
		"\(.jobs[0].end.slc_used_bytes / .namespace_bytes) \(.jobs[1].write.bytes_per_s / 1e6)"'
}

for profile in $("$QLCSIM" --list-profiles); do
	read -r share rate < <(cliff "$profile" 2048)
	read -r large_share large_rate < <(cliff "$profile" 65536)
	(($(setting "$profile" full_size/slc_static_bytes))) &&
		tap_near "$profile at 2 GiB: the cache's share is that at 64 GiB" "$share" \
			"$large_share" 5
	tap_near "$profile at 2 GiB: MB/s after the cliff, likewise" "$rate" "$large_rate" 5
	tap_range "$profile at 512 MiB: overwritten twice, writes amplify" \
		"$(job .write_amplification --profile="$profile" --scale="$(scale_for "$profile" 512)" \
			--prefill=written "${STEADY[@]}" --io_size=200%)" 3 40
done

tap_done
