#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# qlcctl against the driver. tools/qlcctl/tests has what needs no driver.

. "$(dirname "$0")/../lib/tap.sh"

KNOBS=/sys/class/qlc/qlc0

as_nobody()
{
	setpriv --reuid 65534 --regid 65534 --clear-groups qlcctl "$@"
}

# cancels KEY COMMAND...
cancels()
{
	local pid status=0

	qlcctl "${@:2}" 2>/tmp/qlcctl.err &
	pid=$!
	while [[ $(<"$KNOBS/$1") != running && -d /proc/$pid ]]; do
		sleep 0.05
	done
	kill -INT $pid
	wait $pid || status=$?
	tap_match "Ctrl-C cancels $2" "$status $(<"$KNOBS/$1") $(</tmp/qlcctl.err)" \
		'^130 idle qlcctl: stopped .* at [0-9]{1,2}%'
}

insmod "$QLCEMU_KO" nr_drives=0 || tap_bail "the module does not load"
printf 'base = 660p-512g\r\nname = 1234\r\nscale = 2048\r\nslc/fold_idle_ms = 0\r\n' >/tmp/qlcctl.profile
tap_match "add makes a drive from a file" "$(qlcctl add /tmp/qlcctl.profile)" \
	'qlc0 +/dev/qlc0n1 +1234 +2048 +238 MiB'
tap_fails "the driver's own reason is passed on" 'memory_limit: at most this machine' \
	qlcctl add memory_limit=60T
tap_fails "a setting is refused for the drive's size" 'the NAND cannot hold' \
	qlcctl set slowdown=7 slc/static_bytes=1T
tap_equal "and the one before it is undone" "$(<$KNOBS/slowdown)" 1

dd if=/dev/zero of=/dev/qlc0n1 bs=1M count=8 oflag=direct conv=fsync status=none
{
	as_nobody list --json
	as_nobody get --json
	as_nobody status --json
	as_nobody doctor --json
} >/tmp/qlcctl.json
# shellcheck disable=SC2016 # for jq to expand
tap_equal "anyone can read, and the reports agree" "$(jq -sc '
	. as [{drives: [$list]}, $get, {drives: [$status]}, $doctor] | [
		$list.mapped_bytes, $get["stats/host_write_bytes"], $status.host_write_bytes,
		$get.name, $status.time_by_cause_ns.buffer == $get["stats/time_buffer_ns"],
		($status.time_by_cause_ns | keys) ==
			[$get | keys[] | capture("^stats/time_(?<cause>.*)_ns").cause],
		($doctor.findings[] | select(.check == "scheduler").verdict)]' /tmp/qlcctl.json)" \
	'[8388608,8388608,8388608,"1234",true,true,"ok"]'
tap_fails "only root can change a drive" 'needs root' as_nobody fold

qlcctl set slowdown=1000 stats/reset=1
tap_equal "set changes and resets" "$(<$KNOBS/slowdown) $(<$KNOBS/stats/host_write_bytes)" '1000 0'
cancels slc/fold fold
qlcctl set slowdown=1
qlcctl fold >/tmp/qlcctl.out
tap_match "fold waits for an empty cache" "$(<$KNOBS/slc/used_bytes) $(</tmp/qlcctl.out)" '^0 .*is empty'
tap_match "precondition waits for a full drive" "$(qlcctl precondition sequential)" '100% full'

tap_ok "remove takes a device node" qlcctl remove /dev/qlc0n1

tap_match "a new drive takes the free id" "$(qlcctl add scale=8 data=none naming=nvme)" \
	'qlc0 +/dev/nvme900n1'
cancels precondition precondition random
tap_done
