#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.f2fs module:ext4 module:xfs module:btrfs module:f2fs
#
# qlcbench crash passes sound filesystems and programs, and catches unsound ones.
# CUTS says how many cuts each sound one gets, and SEED where they fall.

. "$(dirname "$0")/../lib/tap.sh"

insmod "$QLCEMU_KO" nr_drives=0 || tap_bail "the module does not load"
out=$(mktemp -d -p "$RESULTS")
CUTS=${CUTS:-3}
lossy=0

# crash NAME OPTION...: prints the report and the status.
crash()
{
	qlcbench crash -o "$out/$1" --seed "${SEED:-1}" "${@:2}" 2> >(grep -v '^\[')
	echo "status $?"
}

# survives DESCRIPTION OPTION...
survives()
{
	local report start_us=${EPOCHREALTIME/./}

	report=$(crash "sound$TAP_COUNT" --cuts "$CUTS" "${@:2}")
	tap_match "$1" "$report" 'survived .* after [1-9][0-9]* promises.*status 0$'
	[[ ! $report =~ ([0-9]+)\ of\ them ]] || lossy=$((lossy + BASH_REMATCH[1]))
	tap_diag "${report%%$'\n'*}"
	[[ $QLCEMU_GUEST != timed ]] ||
		tap_range 'ms for a cycle' $(((${EPOCHREALTIME/./} - start_us) / 1000 / (CUTS + 1))) 1 1000
}

# The drives are small to save time. XFS needs 300 MB.
for fs in ext4 btrfs f2fs; do
	survives "$fs keeps every synced file" --fs $fs --scale 3072
done
survives "xfs keeps every synced file" --fs xfs --scale 1536
survives "SQLite with synchronous=FULL keeps every row" --example sqlite --scale 3072
tap_range "many of those $((5 * CUTS)) cuts lost unflushed data" $lossy $((2 * CUTS)) -

tap_match "SQLite with synchronous=OFF is caught" "$(crash off --example sqlite-off)" \
	'FAILED.*the check failed.*status 1$'
tap_match "a rename without fsync is caught on XFS" \
	"$(crash rename --fs xfs --example files-no-fsync)" \
	'FAILED.*file[0-9] has .*status 1$'
tap_match "ext4 with nobarrier is caught" "$(crash barrier --mount-options nobarrier --loss all)" \
	"FAILED.*is missing.*$out/barrier/ext4/recheck.status 1\$"
tap_fails "the image that it keeps fails again" 'ext4: FAILED.*is missing' "$out/barrier/ext4/recheck"

tap_match "but not on a drive with power-loss protection" \
	"$(crash safe --profile p5336-61t --mount-options nobarrier --loss all --cuts 2)" \
	'survived .* after [1-9][0-9]* promises.*status 0$'

tap_match "a check that fails without a cut is the user's error" \
	"$(crash wrong --command true --check 'echo no; false')" 'even without a power cut.*no.status 2$'
tap_equal "no drive or mount is left" \
	"$(find /sys/class/qlc -name 'qlc[0-9]*'; grep qlcbench- /proc/mounts)" ''

rm -rf "$out"/{off,rename,barrier}
tap_done
