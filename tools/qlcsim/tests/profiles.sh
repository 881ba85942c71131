#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Profile files. The text in "stored" must read the same in every version.

QLCSIM_DIR=tests
. "$(dirname "$0")/lib.bash"

# values PROFILE: its settings, without comments.
values()
{
	"$QLCSIM" --profile="$1" --print-profile | sed -n 's/ *#.*//; /=/p'
}

# bad_file DESCRIPTION PATTERN LINE...
bad_file()
{
	printf '%s\n' "${@:3}" >"$TMP/bad"
	refused "$1" "$2" --profile="$TMP/bad" --print-profile
}

tap_equal "there are 21 built-in drives" "$("$QLCSIM" --list-profiles | sort -u | wc -l)" 21
for profile in $("$QLCSIM" --list-profiles); do
	"$QLCSIM" --profile="$profile" --print-profile | sed 's/^base = .*/base = p1-1t/' >"$TMP/printed"
	tap_equal "$profile reads back as printed, on any base" "$(values "$TMP/printed" | tail -n +2)" \
		"$(values "$profile" | tail -n +2)"
done
tap_match "values say where they come from" "$("$QLCSIM" --print-profile --set=nand/planes=2)" \
	'dies = 4 +# published.*planes = 2 +# changed.*slc_read_ns = [0-9]+ +# fitted'
tap_equal "--describe says so as data" "$("$QLCSIM" --describe --set=nand/planes=2 | jq -r '.settings |
	(.["nand/dies", "nand/planes", "scale"] | "\(.value) \(.origin)"), .["nand/erase_ns"].unit' | xargs)" \
	'4 published 2 changed auto default ns'
tap_equal "and for every setting" "$("$QLCSIM" --describe | jq -r '.settings | keys_unsorted[]')" \
	"$("$QLCSIM" --list-settings | cut -d: -f1)"

cat >"$TMP/stored" <<'END'
# My drive

name = mine
nand/slc_read_ns = 1
buffer/size_bytes = 4M   # a comment
base = 660p-1t
TRIM/Mode="Background" ; another
nand/slc_read_ns=045000
scale = 64
END
for expected in 'name mine' 'nand/dies 8' 'nand/slc_read_ns 45000' 'buffer/size_bytes 4194304' \
	'trim/mode background' 'scale 64'; do
	tap_equal "stored: $expected" "$(setting "$TMP/stored" "${expected% *}")" "${expected#* }"
done
tap_equal "--set wins over the file, wherever it stands" \
	"$("$QLCSIM" --scale=128 --profile="$TMP/stored" --size=4k --json | jq -r '"\(.profile) \(.scale)"')" \
	'mine 128'

{ printf '\xef\xbb\xbf'; sed 's/ = /\xc2\xa0=\t/; s/$/\r/' "$TMP/stored"; } >"$TMP/windows"
tr '\n' '\r' <"$TMP/stored" | head -c -1 >"$TMP/mac"
for saved in windows mac; do
	tap_equal "as saved by $saved" "$(values "$TMP/$saved")" "$(values "$TMP/stored")"
done

bad_file "an unknown key" 'bad:3: "colour": no such setting' '# one' '' 'colour = red'
bad_file "an unknown base" 'bad:1: .*"760p" is unknown.*540s-480g' 'base = 760p'
bad_file "no equals sign" 'bad:1: .*expected key = value' 'nand/dies 8'
bad_file "a second setting in a value" 'bad:1: nand/dies' 'nand/dies = 8,scale=2'
bad_file "a size that overflows" 'bad:1: .*out of range' 'nand/die_bytes = 99999999999999T'
bad_file "no spare area" 'leaves no spare area' 'full_size/capacity_bytes = 512G'
bad_file "a buffer under one transfer" 'buffer/size_bytes: .*one transfer' 'buffer/size_bytes = 64K'
bad_file "no settings" 'has no settings' '# nothing'
refused "a file without end" 'at most 10000 lines' --profile=<(yes '')
refused "a mistyped name" 'unknown; it accepts 660p-512g.*or a file' --profile=660p
refused "a missing file" 'none\.profile: No such file' --profile="$TMP/none.profile"

tap_done
