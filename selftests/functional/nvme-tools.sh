#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# needs: nvme smartctl mke2fs dmsetup perl module:ext4
#
# The drive as nvme-cli and smartctl see it.

# shellcheck source=../lib/nvme.sh
. "${BASH_SOURCE[0]%/*}/../lib/nvme.sh"

settle()
{
	[[ ! -S /run/udev/control ]] || udevadm settle
}

# format_claimed NODE: through a descriptor that is opened with O_EXCL.
format_claimed()
{
	perl -e '
		my ($O_EXCL, $ADMIN_COMMAND, $FORMAT) = (128, 0xc0484e41, 0x80);
		sysopen(my $disk, shift, $O_EXCL) or die "claim: $!";
		ioctl($disk, $ADMIN_COMMAND, my $sqe = pack("L2x64", $FORMAT, 1)) or die "format: $!"' "$1"
}

load scale=512 options=slc/fold_idle_ms=0
settle

tap_equal 'Identify Controller agrees with sysfs and the profile' \
	"$(nvme_json '[(.mn, .sn, .fr | sub(" +$"; "")), .ver, .mdts, .nn, .wctemp] | join(",")' \
		id-ctrl $CTRL)" \
	"$(<"$SYS/model"),$(<"$SYS/serial"),$(<"$SYS/firmware_rev"),$((0x10300)),5,1,350"
tap_equal 'Identify Namespace gives the size and both formats' \
	"$(nvme_json '[.nsze, .flbas, .lbafs[].ds] | join(",")' id-ns $GENERIC)" \
	"$(</sys/block/qlc0n1/size),0,9,12"
tap_equal 'the namespace list has one entry' "$(nvme list-ns $CTRL | grep -F :0x)" '[   0]:0x1'
wwid=$(</sys/block/qlc0n1/wwid)
tap_match "the descriptors have the disk's wwid" "$(nvme ns-descs "$DEV")" "uuid +: ${wwid#uuid.}"
disk=/sys/block/qlc0n1
tap_equal "the disk's files in sysfs have the same identifiers" \
	"$(<$disk/uuid) $(tr -d ' -' <$disk/nguid) $(tr -d ' ' <$disk/eui)" \
	"${wwid#uuid.} $(nvme_json '"\(.nguid) \(.eui64)"' id-ns $GENERIC)"
tap_equal 'and the command set and metadata size' "$(<$disk/csi) $(<$disk/metadata_bytes)" '0 0'
tap_match "blktests takes the disk for NVMe" "$(readlink -f $disk/device)" 'nvme.*/qlc0$'
tap_match 'the registers can be read' "$(nvme show-regs $CTRL 2>&1)" 'version +: (0x)?10300'
# Older versions ask only a PCI device for its command sets.
if [[ $(nvme version) == 'nvme version 2.'[0-9][!0-9]* ]]; then
	tap_skip 'the effects log needs no --csi' 'nvme-cli is too old'
else
	tap_match 'the effects log needs no --csi' "$(nvme effects-log $CTRL)" 'IOCS2 +\[Read'
fi
tap_match 'the firmware log has the revision' "$(nvme fw-log $CTRL)" "frs1 .*$(<"$SYS/firmware_rev")"

random_file "$WORK/data" 1
nvme write "$DEV" -s 8 -c 15 -z 8192 -d "$WORK/data" >/dev/null 2>&1
tap_ok 'the disk reads what a command wrote' reads_as 4096 8192 "$WORK/data"
tap_equal 'sysfs counts the blocks in use' "$(<$disk/nuse) $(nvme_json .nuse id-ns $GENERIC)" '16 16'
put $disk/passthru_err_log_enabled on
tap_fails 'a range past the end is refused' 'LBA Out of Range' \
	nvme read "$DEV" -s 999999999 -c 0 -z 512
tap_match "the kernel's log has it on request" "$(new_log_lines)" 'LBA 999999999: status 0x4080'
# Newer nvme-cli adds errors of its own, with admin commands that NVMe 1.3 lacks.
tap_equal 'and is in the error log' \
	"$(nvme_json '.errors[] | select(.sqid == 1) | [.error_count, .status_field, .lba] | join(",")' \
		error-log $CTRL)" \
	"$(nvme_json .num_err_log_entries smart-log $CTRL),$((0x4080)),999999999"

for i in {0..4}; do
	write_at $((i * MIB)) "$MIB" "$WORK/data"
done
tap_equal 'the SMART log counts data units as sysfs does' \
	"$(nvme_json '[.data_units_written, .host_write_commands, .critical_warning] | join(",")' \
		smart-log $CTRL)" \
	"$((($(<"$SYS/stats/host_write_bytes") + 511999) / 512000)),$(<"$SYS/stats/write_commands"),0"
tap_match 'smartctl finds the drive healthy' "$(smartctl -d nvme -a "$DEV"; echo "status $?")" \
	'QLCEMU 660p-512g.*PASSED.*Temperature: +3[0-9] Celsius.*status 0'

nvme admin-passthru $CTRL --opcode=0xd0 --cdw10=1 >/dev/null 2>&1
tap_ok 'the vendor command folds the cache' wait_for 20 holds slc/used_bytes 0
tap_equal 'and the vendor log says how much' "$(log_number 0xd0 24 8)" "$(<"$SYS/stats/fold_bytes")"

nvme set-feature $CTRL -f 4 --value=280 >/dev/null
tap_equal 'a low temperature threshold raises the warning' "$(log_number 2 0 1)" 2
nvme set-feature $CTRL -f 6 --value=0 >/dev/null
tap_file 'the write cache feature is the sysfs setting' write_cache 0
queues=$(($(<"$SYS/queues") + $(<"$SYS/poll_queues") - 1))
tap_match 'the number of queues is reported' "$(nvme get-feature $CTRL -f 7)" \
	"value:(0x)?0*$(printf %x $((queues << 16 | queues)))"
tap_match 'an interrupt vector has its configuration' "$(nvme get-feature $CTRL -f 9 --cdw11=1)" \
	'value:(0x)?0*10001'
tap_equal 'Identify has the state that the drive sleeps in' \
	"$(nvme_json '[.apsta, .npss, .psds[1].entry_lat, .psds[1].exit_lat] | join(",")' id-ctrl $CTRL)" \
	"1,1,$(<"$SYS/controller/sleep_entry_us"),$(<"$SYS/controller/sleep_exit_us")"
nvme set-feature $CTRL -f 12 --value=1 -l 256 -d /dev/zero >/dev/null
tap_file 'the APST feature is the sysfs setting' controller/apst 1
tap_match "and has Linux's table" "$(nvme get-feature $CTRL -f 12 -H)" \
	'APSTE\): Enabled.*ITPT\): 100 ms[^(]*\(ITPS\): 1'
nvme reset $CTRL
tap_equal 'a reset restores the defaults' \
	"$(<"$SYS/write_cache") $(<"$SYS/controller/apst") $(log_number 2 0 1)" '1 0 0'

mke2fs -qF -t ext4 -O ^has_journal "$DEV" 8M
mkdir "$WORK/mnt"
mount -t ext4 "$DEV" "$WORK/mnt" || tap_bail 'cannot mount the drive'
tap_fails 'format refuses a mounted drive' busy nvme format "$DEV" --force
tap_fails 'so does sanitize' busy nvme sanitize $CTRL --sanact=2
umount "$WORK/mnt"
settle

stacked="a claim on a device-mapper node is none on the drive below"
if modprobe -q dm-mod; then
	dmsetup create above --noudevsync --table "0 $(</sys/block/qlc0n1/size) linear $DEV 0"
	settle
	tap_fails "$stacked" 'format: .*busy' format_claimed /dev/dm-0
	dmsetup remove above --noudevsync --retry
	settle
else
	tap_skip "$stacked" 'no device-mapper'
fi

write_at 0 "$MIB" "$WORK/data"
tap_ok 'sanitize takes No-Deallocate' nvme sanitize $CTRL --sanact=2 --no-dealloc
tap_ok 'and leaves no data' reads_as 0 "$MIB" /dev/zero
tap_equal 'and logs its success' "$(log_number 0x81 2 2) $(log_number 0x81 4 4)" "$((0x101)) $((0x202))"
settle
write_at 0 "$MIB" "$WORK/data"

written=$(<"$SYS/stats/host_write_bytes")
tap_ok 'format changes to 4 KiB sectors' nvme format "$DEV" --lbaf=1 --ses=1 --force
tap_equal 'the queue and sysfs follow' \
	"$(</sys/block/qlc0n1/queue/logical_block_size) $(<"$SYS/sector_bytes")" '4096 4096'
tap_ok 'the data is gone' reads_as 0 $((4 * MIB)) /dev/zero
tap_equal 'the drive is empty, and keeps its counters' \
	"$(<"$SYS/mapped_bytes") $(<"$SYS/stats/host_write_bytes")" "0 $written"

settle
fresh_drive scale=512,memory_limit=4M,seed=2
tap_equal 'the identifiers are the same the next time, with any seed' "$(</sys/block/qlc0n1/wwid)" "$wwid"
for i in {1..4}; do
	write_at $((i * MIB)) "$MIB" "$WORK/data" 2>/dev/null
done
tap_fails 'a write past memory_limit has a status' 'Capacity Exceeded' \
	nvme write "$DEV" -s 0 -c 255 -z 131072 -d "$WORK/data"

put "$CLASS/add" id=1,scale=2048,profile=670p-2t,naming=nvme,memory_limit=64M,map/unit_bytes=16K
tap_ok 'naming=nvme names all three nodes' \
	test -c /dev/nvme901 -a -b /dev/nvme901n1 -a -c /dev/ng901n1
tap_match 'smartctl then needs no -d' "$(smartctl -i /dev/nvme901)" 'NVMe Version: +1\.4'
tap_equal 'a large mapping unit is the preferred granularity' \
	"$(nvme_json '[.nsfeat, .npwg, .npdg] | join(",")' id-ns /dev/nvme901n1)" 16,31,31
tap_ok 'another drive has other identifiers' test "$(</sys/block/nvme901n1/wwid)" != "$wwid"

if [[ -e /sys/class/dmi/id/product_uuid ]]; then
	tap_skip 'another host has other identifiers' 'the system UUID cannot be changed'
else
	identity=$(<"$SYS/identity")
	put /proc/sys/kernel/hostname "not-$HOSTNAME"
	fresh_drive scale=512,memory_limit=4M
	tap_ok 'another host has other identifiers' test "$(<$disk/wwid)" != "$wwid"
	fresh_drive "scale=512,memory_limit=4M,identity=$identity"
	tap_equal 'unless it is given the same identity' "$(<$disk/wwid)" "$wwid"
	put /proc/sys/kernel/hostname "$HOSTNAME"
fi
fresh_drive scale=512,memory_limit=4M,identity=1
tap_equal 'an identity gives the same identifiers in every release' "$(<$disk/wwid)" \
	uuid.aab9dbcb-453c-8a9d-b80d-3a61ec414e00

unload
tap_done
