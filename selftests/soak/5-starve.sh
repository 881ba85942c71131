#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Allocations fail, one at a time and then for lack of memory.
# needs: perl

. "${0%/*}/../lib/soak.sh"

# Fails the first, then every STEP-th allocation of an add, until one needs no more.
# Prints how many adds failed.
fail_adds()
{
	perl -e '
		my ($class, $nth, $step) = @ARGV;
		my $failed = 0;
		sysopen(my $arm, "/proc/self/fail-nth", 2) or die $!;
		sysopen(my $add, "$class/add", 1) or die $!;
		sysopen(my $remove, "$class/remove", 1) or die $!;
		for (my $left = 0; !$left; $nth += $step) {
			syswrite($arm, $nth);
			my $added = syswrite($add, "id=0,scale=1024,queues=1,queue_depth=4");
			sysseek($arm, 0, 0);
			sysread($arm, $left, 16) or $left = 1;
			$left += 0;
			syswrite($arm, 0);
			if ($added) {
				syswrite($remove, "0") or die "allocation $nth: remove: $!";
			} else {
				$failed++;
			}
			die "allocation $nth left something" if glob("$class/qlc* /dev/qlc*");
		}
		print $failed' $CLASS "$@"
}

# Fails each allocation of a write that is half over old data and half over a hole.
# Prints how many writes failed.
fail_writes()
{
	perl -e '
		my ($half, $failed) = (16384, 0);
		my ($old, $new) = ("o" x $half . "\0" x $half, "n" x (2 * $half));
		sysopen(my $arm, "/proc/self/fail-nth", 2) or die $!;
		sysopen(my $disk, shift, 0x4002) or die $!;
		for (my ($nth, $left) = (1, 0); !$left; $nth++) {
			my $at = ($nth << 20) - $half;
			sysseek($disk, $at, 0);
			syswrite($disk, $old) or die $!;
			sysseek($disk, $at, 0);
			syswrite($arm, $nth);
			my $written = syswrite($disk, $new);
			sysseek($arm, 0, 0);
			sysread($arm, $left, 16) or $left = 1;
			$left += 0;
			syswrite($arm, 0);
			sysseek($disk, $at, 0);
			sysread($disk, my $now, 2 * $half) or die $!;
			die "allocation $nth: wrong data" if $now ne ($written ? $new : $old);
			$failed += !$written;
		}
		print $failed' $DEV
}

available_mib()
{
	awk '/^MemAvailable/ { print int($2 / 1024) }' /proc/meminfo
}

for kind in failslab fail_page_alloc fail_usercopy; do
	put /sys/kernel/debug/$kind/verbose 0
done
put /sys/kernel/debug/failslab/ignore-gfp-wait 0
put /sys/kernel/debug/fail_page_alloc/ignore-gfp-wait 0
put /sys/kernel/debug/fail_page_alloc/ignore-gfp-highmem 0
put /sys/kernel/debug/fail_page_alloc/min-order 0

load nr_drives=0
step=$(amount 53 1)
tap_range 'adds that failed, and left nothing' "$(fail_adds $((1 + SEED % step)) "$step" 2>&1)" 5 -
fresh_drive scale=1024
tap_range 'writes that failed, and left the old data' "$(fail_writes 2>&1)" 4 -
tap_model_sound 'the model is sound'

if [[ ${SOAK:-} == full ]]; then
	fresh_drive scale=1024,realtime=0
	mkdir "$WORK/hog"
	mount -t tmpfs -o size=100% hog "$WORK/hog"
	dd if=/dev/zero of="$WORK/hog/file" bs=1M count=$(($(available_mib) - 72)) status=none
	tap_diag "$(available_mib) MiB are available"
	# The data takes a third of that for good, and the page cache wants all of the rest.
	tap_ok 'buffered writes get out with hardly any memory' timeout 600 bash -c "
		dd if=/dev/urandom of=$DEV bs=256K count=96 conv=fsync &
		dd if=/dev/zero of=$DEV bs=256K seek=96 count=800 conv=fsync && wait \$!"
	umount "$WORK/hog"
fi
unload
tap_done
