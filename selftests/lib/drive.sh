# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# shellcheck disable=SC2034 # the tests use the variables
#
# Helpers for tests of the driver. Starting a process is slow in an emulated
# guest, so these stick to the shell's own commands where they can.

# shellcheck source=tap.sh
. "${BASH_SOURCE[0]%/*}/tap.sh"

[[ ${QLCEMU_KO:-} ]] || { echo 'Bail out! run this through scripts/vm'; exit 4; }

export LC_ALL=C
KIB=1024 MIB=$((1 << 20)) GIB=$((1 << 30))
CLASS=/sys/class/qlc
# Drive 0.
SYS=$CLASS/qlc0
DEV=/dev/qlc0n1
WORK=$(mktemp -d)

# A test that gives up must not leave requests stalled, or the next could not start.
clean_up()
{
	[[ ! -d $SYS ]] || put realtime 0
	rm -rf "$WORK"
}
trap clean_up EXIT

# wait_for SECONDS COMMAND...: until the command succeeds.
wait_for()
{
	local end=$((SECONDS + $1))

	until "${@:2}"; do
		((SECONDS <= end)) || return 1
		sleep 0.05
	done
}

# load [PARAMETER...]
load()
{
	insmod "$QLCEMU_KO" "$@" || tap_bail "cannot load the module with '$*'"
}

# udev and io_uring may hold a disk open for a moment after a test is done with it.
unload()
{
	wait_for 30 holds /sys/module/qlcemu/refcnt 0
	rmmod qlcemu || tap_bail 'cannot unload the module'
}

# put FILE TEXT: in one write. A relative name is a file of drive 0.
put()
{
	local file=$1

	[[ $file == /* ]] || file=$SYS/$file
	printf '%s\n' "$2" >"$file"
}

# holds FILE TEXT
holds()
{
	local file=$1 text

	[[ $file == /* ]] || file=$SYS/$file
	read -r text <"$file" && [[ $text == "$2" ]]
}

# below FILE NUMBER and above FILE NUMBER, for files of drive 0.
below()
{
	(($(<"$SYS/$1") < $2))
}

above()
{
	(($(<"$SYS/$1") > $2))
}

# tap_file DESCRIPTION FILE EXPECTED, for a file of drive 0.
tap_file()
{
	tap_equal "$1" "$(<"$SYS/$2")" "$3"
}

# fresh_drive SETTINGS: replaces drive 0.
fresh_drive()
{
	[[ ! -d $SYS ]] || put $CLASS/remove 0 || tap_bail 'cannot remove drive 0'
	put $CLASS/add "id=0,$1" || tap_bail "cannot add a drive with '$1'"
}

# random_file FILE MIB: of bytes that no two places share.
random_file()
{
	head -c $(($2 * MIB)) /dev/urandom >"$1"
}

# write_at OFFSET LENGTH SOURCE [OUTPUT_FLAGS]: from the start of SOURCE, past the page cache.
write_at()
{
	# For a short last block, dd would fall back on the page cache and fsync.
	dd if="$3" of=$DEV bs=$(($2 % MIB ? $2 : MIB)) seek="$1" count="$2" status=none conv=notrunc \
		iflag=count_bytes,fullblock oflag="direct,seek_bytes${4:+,$4}"
}

# read_at OFFSET LENGTH
read_at()
{
	dd if=$DEV bs=1M skip="$1" count="$2" status=none iflag=direct,skip_bytes,count_bytes
}

# reads_as OFFSET LENGTH FILE
reads_as()
{
	read_at "$1" "$2" | cmp -n "$2" - "$3"
}

# run_fio OPTION...: on drive 0. Options before the first --name are for all jobs.
run_fio()
{
	fio --filename=$DEV --direct=1 --ioengine=io_uring --verify_state_save=0 \
		--verify_fatal=1 "$@"
}

# tap_model_sound DESCRIPTION: drive 0's model keeps its invariants.
tap_model_sound()
{
	[[ -d /sys/kernel/debug/qlcemu ]] || mount -t debugfs none /sys/kernel/debug
	tap_equal "$1" "$(</sys/kernel/debug/qlcemu/qlc0/check)" ok
}

# Prints what the driver has logged since the last call, and clears the kernel's log.
new_log_lines()
{
	local line

	while IFS= read -r line; do
		[[ $line != qlc* || $line == *@(taint|'were late')* ]] || echo "$line"
	done < <(dmesg -c -t)
}
