#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# A completely full drive survives being overwritten at random, three times.
# It asserts no timing, but is too heavy to run on every kernel.

. "${0%/*}/../lib/drive.sh"

load scale=1024 options=realtime=0
capacity=$(<$SYS/capacity_bytes)
tap_ok 'fill the drive' run_fio --rw=write --iodepth=16 --name=fill --bs=128k \
	--name=tail --bs=4k --offset=$((capacity - 128 * KIB))
tap_file 'all of it is mapped' mapped_bytes "$capacity"

for pass in 1 2 3; do
	put stats/reset 1
	# A pattern costs the guest less than a checksum, and names its pass and offset.
	tap_ok "overwrite $pass verifies" \
		run_fio --name=overwrite --rw=randwrite --bssplit=4k/50:16k/25:64k/25 --iodepth=32 \
		--iodepth_batch=16 --iodepth_batch_complete_max=16 --randseed="$pass" \
		--verify=pattern --verify_pattern="\"pass $pass..\"%o"
	tap_model_sound "the model is sound after overwrite $pass"
done
tap_range 'write amplification in percent is well above 100' \
	$((100 * $(<$SYS/stats/nand_write_bytes) / $(<$SYS/stats/host_write_bytes))) 300 -
tap_range 'garbage collection did its share' "$(<$SYS/stats/gc_bytes)" \
	"$(<$SYS/stats/host_write_bytes)" -
unload
tap_done
