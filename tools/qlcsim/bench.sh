#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# How fast qlcsim is, on one core, with a full-size 660p 512 GB. A benchmark, not a test.

set -euo pipefail
export LC_ALL=C
QLCSIM=${QLCEMU_BUILD:-$(dirname "$0")/../../build}/bin/qlcsim

# bench DESCRIPTION OPTION...
bench()
{
	local TIMEFORMAT='%R %U %S'

	{ time "$QLCSIM" --json --iodepth=32 "${@:2}"; } 2>&1 | jq -rs --arg what "$1" '
		.[1] as $elapsed | (.[2] + .[3]) as $cpu |
		(.[0].jobs[0] | .read.requests + .write.requests) as $requests |
		def tenths: . * 10 | round / 10;
		"\($what): \($elapsed | tenths) s, \($cpu | tenths) s of CPU, " +
		"\($requests / $cpu / 1e6 | tenths) million requests a CPU second"'
}

bench "the whole drive, in 128 KiB writes" --rw=write --bs=128k
bench "4 KiB random reads over 32 GiB" --rw=randread --size=32g --io_size=60g
bench "4 KiB random writes over 32 GiB" --rw=randwrite --size=32g --io_size=60g
bench "4 KiB random writes over the drive" --rw=randwrite --io_size=60g
