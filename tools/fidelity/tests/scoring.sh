#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The scoreboard and the refit, in a checkout of made-up figures.

. "$(dirname "$0")/../../qlcsim/tests/lib.bash"

MODEL=$TMP/drivers/block/qlcemu/model
DATA=$TMP/tools/fidelity
mkdir -p "$MODEL" "$DATA" "$TMP/Documentation"
cp -r "$ROOT/tools/qlcbench" "$TMP/tools"
cp "$ROOT/tools/fidelity/scoreboard" "$DATA"
printf '.. scoreboard: medians\n.. end\n' |
	tee "$TMP/Documentation/fidelity.rst" >"$TMP/Documentation/profiles.rst"
printf '%s | owners | Credit | Conditions.\n' me you they >"$DATA/sources"
echo 'shared | controller/read_mbps | 400 | 1600' >"$DATA/parameters"
echo 'NUMBER("controller/read_mbps", read_mbps, PROFILE)' >"$MODEL/settings.c"
cat >"$MODEL/catalog.c" <<'EOF'
static const struct qlc_profile_value shared[] = {
	FITTED(read_mbps, 1000),
};
	{ "660p-1t", { shared } },
	{ "660p-2t", { shared } },
	{ "p1-1t", { shared, OWN(ASSUMED(read_mbps, 2000)) } },
EOF

board() { "$DATA/scoreboard" --qlcsim "$QLCSIM" --jobs 1 "$@"; }

# figures DRIVE MB/S ROLE CURVE...
figures()
{
	printf '%s | seq_read | %s | MB/s | me | read-seq | rated | %s | %s\n' "$@" >"$DATA/figures"
	rm -f "$DATA/results"
}

# score MB/S SOURCE ROLE...: of a drive that reads at 500 MB/s.
score()
{
	printf '660p-2t | seq_read | %s | MB/s | %s | read-seq | A | %s\n' "$@" >"$DATA/figures"
	board --set controller/read_mbps=500
}

tap_match "inside a range is no error" "$(score 400..600 me test)" ' \+0\.0 % +test'
tap_match "outside, the error is from the nearer end" "$(score 1000..2000 me test)" ' -50\.[0-9] %'
tap_match "a fitted figure counts as built, and not as unseen" \
	"$(score 500 me fitted 500 you fitted 1000 they test)" 'All rates +1 +50\.[0-9] % +3 +0\.[0-9] %'
tap_fails "a mistyped role is refused" "no role 'fited'" score 500 me fited
tap_fails "so is a figure to train on that has no curve" 'needs a curve' score 500 me train

figures 660p-1t 500 train one 660p-2t 500 train one p1-1t 500 test ''
output=$(board --refit 2>&1)
tap_near "a refit writes the catalog" "$(grep -oP 'FITTED\(read_mbps, \K\d+' "$MODEL/catalog.c")" 500 2
tap_match "with its whole curve left out, a figure is predicted from the prior of 800" \
	"$output" '660p-2t[^%]* \+[01]\.[0-9] % +\+(59|60)\.[0-9] % +train'
tap_match "a drive that overrides the value is not moved" "$output" 'p1-1t[^%]* \+[23][0-9]{2}\.'
tap_match "the manual has the medians" "$(<"$TMP/Documentation/fidelity.rst")" 'All rates +3 '
tap_fails "a qlcsim without the new value fails the check" '660p-1t me seq_read has moved' \
	board --check
board --record >/dev/null
tap_ok "recording mends that" board --check
sed -i 's/All rates/All rats/' "$TMP/Documentation/fidelity.rst"
tap_fails "an edited table fails the check" 'tables of fidelity.rst' board --check

figures 660p-1t 500 train one 660p-2t 500 train two
tap_match "another curve predicts it well" "$(board --refit 2>&1)" \
	'660p-2t[^%]* % +\+[01]\.[0-9] % +train'
tap_fails "a refit of one drive leaves alone what another's figures bear on" 'drives alone' \
	board --refit 660p-1t

figures 660p-1t 1000 test '' 660p-2t 900 test '' p1-1t 1000 test ''
tap_match "each drive has a row for all its sizes, with its worst rating" \
	"$(board --set controller/read_mbps=500)" '660p +0 +2 +50\.[0-9] %'

tap_done
