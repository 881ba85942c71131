#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: nvme
#
# NVMe commands take the time that the model gives them.

# shellcheck source=../lib/nvme.sh
. "${BASH_SOURCE[0]%/*}/../lib/nvme.sh"

BLOCK=(--filename="$DEV" --ioengine=io_uring --direct=1)
PASSTHROUGH=(--filename="$GENERIC" --ioengine=io_uring_cmd --cmd_type=nvme)

# latency_ns FIO_OPTION...: the mean, at depth 1.
latency_ns()
{
	fio --name=job --size=16M --bs=4k --number_ios=1000 --output-format=json "$@" |
		jq '.jobs[0] | .read.lat_ns.mean + .write.lat_ns.mean | round'
}

self_test()
{
	nvme device-self-test $CTRL --self-test-code="$1" >/dev/null
}

# The running test's code, and the status of the latest result, in hexadecimal.
self_test_state()
{
	printf '%x %x' "$(log_number 6 0 1)" "$(log_number 6 4 1)"
}

# elapsed_ms COMMAND...
elapsed_ms()
{
	local start_us=${EPOCHREALTIME/./}

	"$@" >/dev/null
	echo $(((${EPOCHREALTIME/./} - start_us) / 1000))
}

load scale=256 data=none options=slc/fold_idle_ms=0
run_fio --name=fill --rw=write --bs=128k --size=96M --iodepth=4 --end_fsync=1 >/dev/null

# So that both runs find the map cache in the same state.
latency_ns "${BLOCK[@]}" --rw=randread >/dev/null
block_ns=$(latency_ns "${BLOCK[@]}" --rw=randread)
tap_near "a read takes as long as the disk's $block_ns ns" \
	"$(latency_ns "${PASSTHROUGH[@]}" --rw=randread)" "$block_ns" 3
block_ns=$(latency_ns "${BLOCK[@]}" --rw=randread --bs=128k)
tap_near "a read of 128 KiB takes as long as the disk's $block_ns ns" \
	"$(latency_ns "${PASSTHROUGH[@]}" --rw=randread --bs=128k)" "$block_ns" 5
block_ns=$(latency_ns "${BLOCK[@]}" --rw=randwrite)
tap_near "a write takes as long as the disk's $block_ns ns" \
	"$(latency_ns "${PASSTHROUGH[@]}" --rw=randwrite)" "$block_ns" 5
nvme set-feature $CTRL -f 6 --value=0 >/dev/null
tap_range 'without the write cache it waits for NAND' \
	"$(latency_ns "${PASSTHROUGH[@]}" --rw=randwrite)" "$(<"$SYS/nand/slc_program_ns")" -

nvme admin-passthru $CTRL --opcode=0xd0 --cdw10=1 2>/dev/null
sleep 0.2
tap_range 'the vendor log shows a fold under way' "$(log_number 0xd0 2 1)" 1 98
nvme admin-passthru $CTRL --opcode=0xd0 --cdw10=2 2>/dev/null
tap_equal 'the vendor command stops it' "$(log_number 0xd0 1 1) $(<"$SYS/slc/fold")" '0 idle'
sleep 1
tap_equal "the vendor's SMART page counts NAND and host writes as sysfs does" \
	"$(nvme intel smart-log-add $CTRL --json |
		jq -r '."Device stats" | "\(.nand_bytes_written.raw) \(.host_bytes_written.raw)"')" \
	"$(($(<"$SYS/stats/nand_write_bytes") >> 25)) $(($(<"$SYS/stats/host_write_bytes") >> 25))"

put slc/fold start
nvme format "$DEV" --force >/dev/null
tap_equal 'format ends a fold' "$(<"$SYS/slc/fold") $(<"$SYS/slc/used_bytes")" 'idle 0'

fresh_drive scale=1024,data=none,nand/dense_cycles=10,precondition=random
wait_for 60 holds precondition idle
used_ppm=$(<"$SYS/wear/used_ppm")
tap_range 'ageing wears the drive' "$used_ppm" 10000 -
nvme format "$DEV" --force >/dev/null
tap_equal 'format keeps the wear, which SMART reports' \
	"$(<"$SYS/wear/used_ppm") $(log_number 2 5 1)" \
	"$used_ppm $((used_ppm < 2550000 ? used_ppm / 10000 : 255))"
put precondition random
nvme format "$DEV" --force >/dev/null
tap_equal 'format ends preconditioning' "$(<"$SYS/precondition") $(<"$SYS/mapped_bytes")" 'idle 0'
tap_model_sound 'the model is sound after that'

fresh_drive scale=1,data=none,thermal/ambient_c=40
tap_equal 'SMART has the temperature' $(($(log_number 2 0 4) >> 8 & 0xffff)) \
	$(($(<"$SYS/thermal/temperature_mc") / 1000 + 273))
self_test 1
sleep 5
tap_range 'a short self-test is half done after 5 s' "$(log_number 6 1 1)" 50 52
tap_fails 'another has to wait' 'Self-test In Progress' self_test 2
sleep 5
tap_equal 'it passes after 10 s' "$(self_test_state)" '0 10'
tap_range 'nvme-cli can wait for one' \
	"$(elapsed_ms nvme device-self-test $CTRL --self-test-code=1 --wait)" 10000 12000
self_test 1
nvme reset $CTRL
tap_equal 'a reset aborts a short one' "$(self_test_state)" '0 12'

minutes=$(nvme_json .edstt id-ctrl $CTRL)
self_test 2
nvme reset $CTRL
sleep $(((minutes - 1) * 60))
tap_equal 'an extended one outlasts a reset, and runs into its last minute' \
	"$(self_test_state)" '2 12'
sleep 60
tap_equal 'and passes within it' "$(self_test_state)" '0 20'
self_test 2
self_test 15
tap_equal 'it can be aborted' "$(self_test_state)" '0 21'

# Every block of a die is erased in turn.
blocks=$(($(<"$SYS/nand/die_bytes") / $(<"$SYS/nand/planes") / $(<"$SYS/nand/page_bytes") /
	$(<"$SYS/nand/pages_per_block")))
erase_ms=$((blocks * $(<"$SYS/nand/erase_ns") / 1000000))
self_test 2
tap_near 'a secure erase takes the time to erase every block' \
	"$(elapsed_ms nvme format "$DEV" --ses=1 --force)" $erase_ms 5
tap_equal 'and aborts a self-test' "$(self_test_state)" '0 24'

write_at 0 4096 /dev/zero
tap_equal 'the sanitize log starts empty' "$(log_number 0x81 2 2)" 0
nvme sanitize $CTRL --sanact=2
sleep "$((erase_ms / 2))e-3"
tap_near 'sanitize shows its progress' "$(log_number 0x81 0 2)" 32768 5
tap_fails 'commands are refused meanwhile' 'Sanitize In Progress' nvme flush "$DEV"
tap_range 'and block requests wait' "$(elapsed_ms read_at 0 4096)" $((erase_ms / 3)) $((erase_ms / 2))
tap_equal 'then the log says that all is erased' \
	"$(log_number 0x81 2 2) $(<"$SYS/mapped_bytes")" "$((0x101)) 0"

unload
tap_done
