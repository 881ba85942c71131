# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# A made-up machine for qlcctl to look at, so that no test sees the real one.

cd "$(dirname "$0")/../../.." || exit
. selftests/lib/tap.sh

PROGRAM=${QLCEMU_BUILD:-build}/tests/qlcctl
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# A name that a pattern would misread.
export QLCCTL_SYSROOT="$WORK/root [1]"
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
CLASS=$QLCCTL_SYSROOT/sys/class/qlc
MIB=$((1 << 20))
GIB=$((1 << 30))
mapfile -t COUNTERS < <(sed -En 's|^QLC_COUNTER\((\w+),.*|stats/\1=0|p
	s|^QLC_CAUSE\(\w+, (\w+),.*|stats/time_\1_ns=0|p' drivers/block/qlcemu/model/lib/*.h)

qlcctl()
{
	"$PROGRAM" "$@"
}

squeezed()
{
	qlcctl "$@" | tr -s ' \n' ' '
}

# put DIRECTORY FILE=VALUE...
put()
{
	local pair file

	for pair in "${@:2}"; do
		file=$1/${pair%%=*}
		[[ -d ${file%/*} ]] || mkdir -p "${file%/*}"
		echo "${pair#*=}" >"$file"
	done
}

# mock_drive ID [DISK]: empty, of 4 GiB, with a cache of 512 MiB.
mock_drive()
{
	put "$CLASS/qlc$1" {profile,name}=660p-512g serial=0123 firmware_rev=1.0 data=ram scale=128 \
		ballast=0 slowdown=1 realtime=1 activity=idle capacity_bytes=$((4 * GIB)) \
		memory_limit=$((8 * GIB)) slc/size_bytes=$((512 * MIB)) slc/fold=idle \
		slc/{static_bytes=$((64 * MIB)),dynamic_max_bytes=$((448 * MIB))} stats/{reset=,lost_bytes=0} \
		outage/{loss=untracked,power=on,after_{requests,flushes}=0} faults/list= \
		full_size/slc_{static_bytes=$((8 * GIB)),dynamic_max_bytes=$((56 * GIB))} \
		precondition=idle {slc/fold,precondition}_progress=100 trim/mode=blocking \
		{clock_ns,mapped_bytes,slc/used_bytes,wear/used_ppm,thermal/throttle_pct}=0 \
		map/{unit_bytes=4096,host_buffer_{preferred,min}_bytes=0,host_lends_bytes=$GIB} \
		thermal/temperature_mc=33000 stats/{,late_}requests=0 \
		{stats/memory,slc/peak}_bytes=0 "${COUNTERS[@]}" \
		"${2:-qlc$1n1}/queue/scheduler=[none] mq-deadline"
	chmod a-w "$CLASS/qlc$1/mapped_bytes"
}

# Nothing is wrong with this one.
mock_machine()
{
	rm -rf "$QLCCTL_SYSROOT"
	put "$QLCCTL_SYSROOT" "proc/meminfo=MemAvailable: $((16 * GIB / 1024)) kB" \
		"proc/vmstat=nr_dirty_threshold $((256 * MIB / $(getconf PAGESIZE)))" \
		sys/devices/system/clocksource/clocksource0/current_clocksource=tsc
	put "$QLCCTL_SYSROOT" dev/qlc-control=
	mock_drive 0
}
