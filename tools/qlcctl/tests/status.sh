#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What "qlcctl status" makes of known readings.

. "$(dirname "$0")/mock.sh"

DRIVE=$CLASS/qlc0

# mounts LINE...
mounts()
{
	put "$QLCCTL_SYSROOT" "proc/self/mounts=$(printf '%s ext4 rw 0 0\n' "$@")"
}

untrimmed_mib()
{
	qlcctl status --json | jq ".drives[0].untrimmed_bytes / $MIB"
}

# next_sample CLOCK_NS FILE=VALUE...: a sample reads its traffic after the clock, here a pipe.
# shellcheck disable=SC2094 # the open pipe is replaced by the next one
next_sample()
{
	{
		rm "$DRIVE/clock_ns"
		mkfifo "$DRIVE/clock_ns"
		put "$DRIVE" "${@:2}"
		echo "$1"
	} >"$DRIVE/clock_ns"
}

# watch_second BUSY_NS OPTION...: a second in which 2 MiB are written, then an idle one.
watch_second()
{
	rm "$DRIVE/clock_ns"
	mkfifo "$DRIVE/clock_ns"
	{
		next_sample 1000000000 stats/{host_write_bytes=$GIB,busy_ns=5000}
		next_sample 2000000000 stats/{host_write_bytes=$((GIB + 2 * MIB)),busy_ns=$((5000 + $1))}
		next_sample 3000000000
	} >/dev/null &
	qlcctl status --interval 10 --count 2 "${@:2}" || kill $!
}

mock_machine
put "$CLASS/qlc0" mapped_bytes=$GIB slc/{used_bytes=$((384 * MIB)),fold_progress=40} \
	slc/peak_bytes=$((500 * MIB)) stats/cache_fills=2 \
	'activity=fold gc' thermal/{temperature_mc=78500,throttle_pct=20} \
	stats/{host_write_bytes=$GIB,nand_write_bytes=$((3 * GIB / 2))} \
	stats/{time_fold_ns=3000000000,time_nand_ns=1000000000,requests=1000,late_requests=5}
status=$(squeezed status)
for line in 'Now folding \(40%\), collecting garbage' 'Fill #{6}\.{18} 25% 1.00 GiB of 4.00 GiB' \
	'SLC cache #{18}\.{6} 75% 384 MiB of 512 MiB' 'amp. 1.50' '78.5 C, throttled by 20%' \
	'5 of 1000 requests \(0.5%\)' 'Cache peak 500 MiB; ran full 2 times' \
	'nand [#.]+ 25% 1.00 s fold [#.]+ 75% 3.00 s Most went on folding'; do
	tap_match "status shows $line" "$status" "$line"
done
tap_equal "JSON has every counter" \
	"$(qlcctl status --json | jq -c '.drives[0] | [.slc_peak_bytes, .cache_fills, .map_misses]')" \
	"[$((500 * MIB)),2,0]"
tap_equal "watching as JSON gives a line an update" \
	"$(qlcctl status --json --count 3 --interval 10 | grep -c '^{.*"fold":3000000000.*}$')" 3

mock_machine
tap_match "the miniature is explained, and a cache of the usual size is not" "$(squeezed status)" \
	'100 MiB here is 12.5 GiB on the real drive.* of 512 MiB Cache peak'
put "$DRIVE" scale=1
tap_equal "a drive of full size is no miniature" "$(qlcctl status | grep -c 'here is')" 0
put "$DRIVE" scale=128 mapped_bytes=$((2 * GIB)) ballast=60 slc/size_bytes=$((64 * MIB))
tap_match "a cache that the fill has shrunk" "$(squeezed status)" \
	'of 64.0 MiB Shrunk from 512 MiB, because the drive is 80% full with its ballast'
put "$DRIVE" slc/dynamic_max_bytes=0
tap_match "a cache that was set small" "$(squeezed status)" \
	'of 64.0 MiB Set to at most 64.0 MiB .*the profile gives 512 MiB. Cache peak'

mock_machine
tap_equal "a drive with DRAM and a small unit says nothing of either" \
	"$(qlcctl status | grep -cE 'Partial|Map cache')" 0
put "$DRIVE" map/{unit_bytes=16384,host_buffer_preferred_bytes=$((64 * MIB))} \
	stats/{write_commands=400,partial_writes=100}
tap_match "partial writes and borrowed memory" "$(squeezed status)" \
	'lends 64.0 MiB of the 64.0 MiB.*Partial 100 of 400 writes \(25%\) cover part of a 16 KiB unit'

mock_machine
export FAKE_FS_MIB=2000 FAKE_FREE_MIB=1500
put "$DRIVE" mapped_bytes=$((3 * GIB))
mounts '/dev/qlc0n1p1 /mnt/my\040files' '/dev/qlc0n1p1 /bound' '/dev/qlc10n1 /other'
tap_match "deleted space that was never trimmed" "$(squeezed status)" \
	'At least 476 MiB .*never trimmed.*fstrim /mnt/my files SLC'
tap_match "the doctor notes it too" "$(squeezed doctor)" 'note untrimmed At least 476 MiB'
tap_equal "a little of it is not mentioned" "$(FAKE_FREE_MIB=1100 qlcctl status | grep -c fstrim)" 0
tap_equal "nor a filesystem on several devices" "$(FAKE_FS_MIB=8000 untrimmed_mib)" 0
mounts '/dev/qlc0n1p1 /a' '/dev/qlc0n1p2 /b'
tap_equal "partitions add up" "$(untrimmed_mib)" 1976
mounts '/dev/qlc0n1p1 /a' 'tmpfs /a'
tap_equal "a mount that another hides is left out" "$(untrimmed_mib)" 0

mock_machine
tap_match "a short burst shows at its own rate, and stays" "$(watch_second 2118335 | tr -s ' \n' ' ')" \
	'writing 2.10 MB/s Last burst 2.12 ms busy: wrote 2.00 MiB at 990 MB/s .*idle Last burst'
tap_equal "the same as JSON" \
	"$(watch_second 2097152 --json | jq -s '.[0].drives[0].last_burst.write_bytes_per_s')" 1000000000
tap_equal "steady writing is no burst" "$(watch_second 990000000 | grep -c burst)" 0
tap_done
