# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# What stock fio sees of the first drive, for the timing selftests and the demo.
# A log has a line for each request: its end in ms, and its latency in ns.

DISK=/dev/qlc0n1
KNOBS=/sys/class/qlc/qlc0
WRITES_PER_MIB=8

# reload PARAMETER...: the module, for a fresh drive.
reload()
{
	[[ ! -d /sys/module/qlcemu ]] || rmmod qlcemu
	insmod "$QLCEMU_KO" "$@"
}

# logged_fio LOG OPTION...: the options may go on to name further, unlogged jobs.
logged_fio()
{
	fio --filename=$DISK --direct=1 --output=/dev/null --name=logged \
		--write_lat_log=/tmp/fio "${@:2}" &&
		awk -F, '{ print $1, $2 + 0 }' /tmp/fio_lat.1.log >"$1"
}

# write_sequentially LOG OFFSET_MIB SIZE_MIB
write_sequentially()
{
	logged_fio "$1" --rw=write --bs=128k --ioengine=libaio --iodepth=4 \
		--offset="$2M" --size="$3M"
}

# read_randomly LOG SPAN_MIB OPTION...
read_randomly()
{
	logged_fio "$1" --rw=randread --bs=4k --size="$2M" --norandommap "${@:3}"
}

# read_beside_discard LOG OFFSET_MIB SIZE_MIB RUNTIME_MS: the reader has the
# first 64 MiB, and the discard comes after 100 ms.
read_beside_discard()
{
	read_randomly "$1" 64 --time_based --runtime="$4ms" \
		--name=discard --rw=trim --offset="$2M" --size="$3M" --bs="$3M" --startdelay=100ms
}

# find_cliff LOG: sets burst_mib, fast_mibps and slow_mibps. The cliff is where
# the writes were furthest ahead of their average pace.
find_cliff()
{
	# shellcheck disable=SC2034 # for the caller
	read -r burst_mib fast_mibps slow_mibps < <(awk -v per_mib=$WRITES_PER_MIB '
		{ ms[NR] = $1 }
		END {
			for (i = 1; i <= NR; i++) {
				lead = i - NR * ms[i] / ms[NR]
				if (lead > best) {
					best = lead
					at = i
				}
			}
			printf "%.1f %.1f %.1f\n", at / per_mib, at / per_mib * 1000 / ms[at],
				(NR - at) / per_mib * 1000 / (ms[NR] - ms[at])
		}' "$1")
}

# find_stall LOG: sets usual_us, stall_ms, longest_times (the usual latency)
# and rate_pct (of the usual rate, during the stall). A read is stalled from
# 10 ms on: the other fio job, on the same CPU, can delay one by a few.
find_stall()
{
	# shellcheck disable=SC2034 # for the caller
	read -r usual_us stall_ms longest_times rate_pct < <(awk '
		$2 < 1e7 { usual_ns += $2; usual++; next }
		!first { first = NR; start_ms = $1 - $2 / 1e6 }
		{ last = NR; stall_ms = $1 - start_ms; if ($2 > longest_ns) longest_ns = $2 }
		END {
			usual_ns /= usual
			printf "%.1f %.1f %.0f %.2f\n", usual_ns / 1000, stall_ms,
				longest_ns / usual_ns,
				first ? (last - first + 1) * usual_ns / stall_ms / 1e4 : 100
		}' "$1")
}

# mean_us LOG
mean_us()
{
	awk '{ ns += $2 } END { printf "%.1f\n", ns / NR / 1000 }' "$1"
}

# calc EXPRESSION
calc()
{
	awk "BEGIN { printf \"%.2f\n\", $1 }"
}

# Folds the cache on command, and sets fold_ms.
fold_cache()
{
	local start_us=${EPOCHREALTIME/./}

	echo start >$KNOBS/slc/fold
	while [[ $(<$KNOBS/slc/fold) == running ]]; do
		sleep 0.05
	done
	# shellcheck disable=SC2034 # for the caller
	fold_ms=$(((${EPOCHREALTIME/./} - start_us) / 1000))
}
