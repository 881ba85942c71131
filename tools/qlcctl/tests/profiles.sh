#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Profile files that people have stored. The first release's qlcctl and qlcsim
# both print first-release.profile; never regenerate it.

. "$(dirname "$0")/mock.sh"

STORED=tools/qlcctl/tests/first-release.profile
PARTS='/(fua_command|nand_latency|flush_write)_ns'

# Reads a profile file, and prints its settings without comments.
values()
{
	sed -n 's/ *#.*//; /=/p'
}

loaded()
{
	qlcctl profiles "$1" | values
}

# unpinned FILE: reads settings, and keeps those that FILE gives neither alone nor in a whole.
unpinned()
{
	awk 'NR == FNR { pinned[$1]; next } !($1 in pinned)' "$1" - | grep -vE "$PARTS"
}

# Reads a profile file.
parts()
{
	loaded /dev/stdin | grep -E "$PARTS" | cut -d ' ' -f 3 | xargs
}

# refuses DESCRIPTION PATTERN: the file on standard input.
refuses()
{
	tap_fails "$1" "$2" qlcctl profiles /dev/stdin
}

expected=$(loaded $STORED)
tap_equal "a stored file keeps every value that it pins" \
	"$(values <$STORED | grep -vxFf <(echo "$expected"))" ''

# Without its buffer/ lines, the file is sure to lack some of today's settings.
for base in 660p-1t 545s-512g; do
	sed "/^buffer\//d; s/^base = .*/base = $base/" $STORED >"$WORK/older"
	tap_equal "and takes the other settings from its base, $base" \
		"$(loaded "$WORK/older" | unpinned "$WORK/older")" \
		"$(loaded $base | unpinned "$WORK/older" | grep . || echo 'no such settings')"
done

for base in 660p-1t 860qvo-1t; do
	tap_equal "times split off those that it pins do not count twice on a $base" \
		"$(sed "s/^base = .*/base = $base/" $STORED | parts)" '0 0 0'
done
tap_match "a file that leaves the whole to its base inherits the part" \
	"$(parts <<<$'base = 860qvo-1t\ncontroller/flush_ns = 1')" '^0 [1-9][0-9]+ 0$'
tap_equal "a file can give both" "$( (echo controller/nand_latency_ns=7; cat $STORED) | parts)" '0 7 0'

tap_equal "a byte order mark and CRLF" \
	"$(loaded <(printf '\xef\xbb\xbf'; sed 's/$/\r/' $STORED))" "$expected"
tap_equal "CR alone, and none at the end" "$(loaded <(tr '\n' '\r' <$STORED | head -c -1))" "$expected"
tap_equal "UTF-8 in a comment" "$(loaded <(printf '# 45 \xc2\xb5s\n'; cat $STORED))" "$expected"
tap_equal "a line of the greatest length" "$(loaded <(printf '#%04095d\r\n' 0; cat $STORED))" "$expected"
refuses "a longer one" 'stdin:1: .*longer than 4096' < <(printf '#%04096d\n' 0)
refuses "UTF-16" 'stdin:1: .*not UTF-8.*iconv' < <(iconv -t UTF-16 $STORED)
refuses "Latin-1, by its line" 'stdin:3: .*not UTF-8' < <(printf 'scale = 8\r\n\r\n# 45 \xb5s\n')
refuses "a NUL that would cut a value short" 'stdin:1: a NUL' < <(printf 'scale = 8\0000')
refuses "zeros without end" 'stdin:1: a NUL' </dev/zero
tap_done
