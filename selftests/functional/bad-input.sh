#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Bad input gets its errno and one log line that names the setting, and changes nothing.

. "${0%/*}/../lib/drive.sh"

EINVAL='Invalid (argument|parameters)'
ERANGE='out of range'

# tap_refused DESCRIPTION ERROR NAME COMMAND...
tap_refused()
{
	local error log

	if "${@:4}" 2>"$WORK/error"; then
		tap_fail "$1 is refused" 'it was accepted'
		return
	fi
	read -r error <"$WORK/error"
	log=$(new_log_lines)
	if [[ $error =~ $2 && $log == *"$3"* && $log != *$'\n'* ]]; then
		tap_pass "$1 is refused"
	else
		tap_fail "$1 is refused" "error: $error"$'\n'"log: $log"
	fi
}

# bad_load PARAMETERS ERROR NAME
bad_load()
{
	local parameters

	read -ra parameters <<<"$1"
	tap_refused "insmod $1" "$2" "$3" insmod "$QLCEMU_KO" "${parameters[@]}"
}

# bad_add SETTINGS ERROR NAME
bad_add()
{
	tap_refused "add $1" "$2" "$3" put $CLASS/add "$1"
}

# bad_write FILE VALUE ERROR
bad_write()
{
	tap_refused "$1=$2" "$3" "$1" put "$1" "$2"
}

# write_raw FILE FORMAT: in one write, whatever bytes it holds.
write_raw()
{
	# shellcheck disable=SC2059 # the format is the input
	printf "$2" >"$WORK/raw"
	dd if="$WORK/raw" of="$1" bs=64k status=none
}

settings()
{
	(cd $SYS && find . -maxdepth 2 -perm 644 -type f ! -path './qlc*' ! -path './power/*' \
		-exec grep -H . {} +)
	echo $CLASS/*
}

new_log_lines >/dev/null
bad_load profile=nonesuch "$EINVAL" profile
bad_load ballast=100 "$ERANGE" ballast
bad_load nr_drives=65 "$ERANGE" nr_drives
bad_load 'nr_drives=2 options=id=3' "$EINVAL" id
bad_load 'nr_drives=0 options=colour=red' "$EINVAL" colour
bad_load memory_limit=2M "$ERANGE" memory_limit
tap_ok 'a refused load leaves nothing behind' test ! -e /sys/module/qlcemu -a ! -e $CLASS

load scale=1024
before=$(settings)
new_log_lines >/dev/null

bad_add profile=nonesuch "$EINVAL" profile
bad_add colour=red "$EINVAL" colour
bad_add scale "$EINVAL" scale
bad_add scale=0 "$ERANGE" scale
bad_add scale=0x10 "$EINVAL" scale
bad_add scale=65536 "$ERANGE" scale
bad_add data=disk "$EINVAL" data
bad_add id=0 'File exists' id
bad_add id=64 "$ERANGE" id
bad_add sector_bytes=1024 "$EINVAL" sector_bytes
bad_add memory_limit=18446744073709551616 "$ERANGE" memory_limit
bad_add memory_limit=32T "$ERANGE" memory_limit
bad_add scale=1,memory_limit=1M "$ERANGE" memory_limit
bad_add slc/static_bytes=1T "$ERANGE" slc/static_bytes
bad_add scale=1,memory_limit=64M,precondition=random 'No space' precondition
tap_refused 'a NUL in add' "$EINVAL" NUL write_raw $CLASS/add 'scale=1024\0,colour=red'
tap_refused 'a list that sysfs would cut' "$EINVAL" 'at most' \
	write_raw $CLASS/add 'scale=1024%5000s,colour=red'

tap_refused 'removing an absent drive' 'No such device' id put $CLASS/remove 5
tap_refused 'removing a word' "$EINVAL" id put $CLASS/remove qlc0
tap_refused 'removing auto' "$EINVAL" id put $CLASS/remove auto

bad_write slowdown 1001 "$ERANGE"
bad_write slowdown -1 "$EINVAL"
bad_write slowdown '' "$EINVAL"
bad_write realtime 2 "$ERANGE"
bad_write trim/mode sometimes "$EINVAL"
bad_write slc/static_bytes 1G "$ERANGE"
bad_write slc/dynamic_max_bytes 16777216T "$ERANGE"
bad_write slc/fold now "$EINVAL"
bad_write stats/reset yes "$EINVAL"
tap_fails 'a setting that is not live cannot be written' 'Permission denied' put scale 2
tap_equal 'none of it changed a setting or the set of drives' "$(settings)" "$before"

fresh_drive scale=1,memory_limit=64M
new_log_lines >/dev/null
bad_write precondition sequential 'No space'
tap_file 'and did not start' precondition idle

write_raw $CLASS/add ' ID = 1 , Scale=01024 ,trim/mode=FREE,\r\n'
tap_equal 'case, spaces and CRLF do not matter' \
	"$(<$CLASS/qlc1/scale) $(<$CLASS/qlc1/trim/mode)" '1024 free'
unload
tap_done
