#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The scoreboard itself: it must fail when the model is wrong.

. "$(dirname "$0")/../../qlcsim/tests/lib.bash"

# score FIGURE...: the 660p 1 TB reads at its data path's 1800 MB/s.
score()
{
	printf '660p-1t | seq_read | %s | MB/s | R | %s\n' "$@" >"$TMP/figures"
	FIGURES=$TMP/figures QLCSIM=$QLCSIM "$ROOT/tools/fidelity/scoreboard"
}

tap_match "inside a range is no error" "$(score 1700..1900 fitted)" ' 0\.0 %'
tap_match "outside, the error is from the nearer end" "$(score 1850..2000 fitted)" ' -2\.7 %'
tap_match "fitted and predicted are told apart" "$(score 1800 fitted 1782 predicted 1765 predicted)" \
	'fitted: 1 figures, median error 0\.0 %.*predicted: 2 figures, median error 1\.5 %, worst 2\.0'
tap_fails "one error over 10 % fails" '\+12\.5 %.*MISSED' score 1600 fitted 1800 fitted 1800 fitted
tap_fails "a median over 3 % fails" 'median error 5\.9' score 1700 predicted
tap_fails "words must be met inside their range" MISSED score 1850..1900 words
tap_ok "a figure that is only shown does not" score 900 shown 1800 fitted
tap_fails "a mistyped role is refused" 'no such role' score 1800 fited

tap_done
