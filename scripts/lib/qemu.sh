# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# What each kind of guest asks of its kernel, and the command that starts it.
# The console is that command's output, and descriptors 3 and 4 carry the
# guest's standard output and error.

VIRTME_MODULES=(virtio_pci virtio_console 9pnet_virtio 9p overlay)
VIRTME_PROGRAMS=(base64 install ip setsid udevadm uname)

KERNEL_ARGUMENTS='loglevel=5 panic=-1 panic_on_warn=1 oops=panic mitigations=off nokaslr'
KERNEL_ARGUMENTS+=' kunit.enable=1 cryptomgr.notests no_timer_check printk.devkmsg=on'

need_guest_options()
{
	local options=(
		64BIT MODULES MODULE_UNLOAD BLOCK HIGH_RES_TIMERS PRINTK TTY SERIAL_8250
		SERIAL_8250_CONSOLE SERIAL_8250_PNP ACPI PCI BLK_DEV_INITRD BINFMT_ELF BINFMT_SCRIPT
		DEVTMPFS PROC_FS SYSFS TMPFS FUTEX SYSVIPC AIO IO_URING
	)

	[[ $1 != virtme ]] || options+=(
		NET UNIX INOTIFY_USER TMPFS_XATTR
		{VIRTIO_PCI,VIRTIO_CONSOLE,NET_9P,NET_9P_VIRTIO,9P_FS,OVERLAY_FS}'=m'
	)
	need_options "${options[@]}"
}

need_virtme()
{
	need_packages virtme
	cached virtme-ng fetch_package trixie virtme-ng
}

stage_virtme()
{
	local module

	need_virtme
	stage_programs "${VIRTME_PROGRAMS[@]}"
	for module in "${VIRTME_MODULES[@]}"; do
		stage_module "$module"
		[[ ! $(module_files "$module") ]] || echo "$module"
	done >"$STAGE/qlcemu/.vm/virtme-modules"
}

# /dev/kvm can exist on a machine that cannot run it.
have_kvm()
{
	grep -qwE 'vmx|svm' /proc/cpuinfo && [[ -r /dev/kvm && -w /dev/kvm ]]
}

# guest_command KIND MEMORY CPUS KERNEL_ARGUMENTS: sets GUEST_COMMAND.
guest_command()
{
	local kind=$1 memory=$2 cpus=$3 arguments="$KERNEL_ARGUMENTS $4"

	if [[ $kind == virtme ]]; then
		virtme_command "$arguments virtme_link_mods=$KERNEL_MODULE_ROOT/lib/modules/$KERNEL_RELEASE"
	else
		qemu_command "$kind" "$arguments console=ttyS0"
	fi
	# The last two ports would otherwise share the interrupts of the first two.
	GUEST_COMMAND+=(
		-m "$memory" -smp "$cpus" -initrd "$WORK/initramfs"
		-chardev 'file,id=out,path=/dev/fd/3' -device 'isa-serial,chardev=out,index=1'
		-chardev 'file,id=err,path=/dev/fd/4' -device 'isa-serial,chardev=err,index=2,irq=5'
		-chardev "file,id=results,path=${WORK//,/,,}/results"
		-device 'isa-serial,chardev=results,index=3,irq=7'
	)
}

qemu_command()
{
	GUEST_COMMAND=(
		qemu-system-x86_64 -nodefaults -display none -no-reboot -serial file:/dev/stdout
		-kernel "$KERNEL_IMAGE" -append "$2"
	)
	if [[ $1 == timed ]]; then
		GUEST_COMMAND+=(-accel tcg -icount 'shift=0,sleep=off' -rtc clock=vm)
	elif have_kvm; then
		GUEST_COMMAND+=(-accel kvm -cpu host)
	else
		GUEST_COMMAND+=(-accel tcg)
	fi
}

# virtme-run is the part of virtme-ng that boots a kernel. Given a link to
# the image, it leaves the tree and the modules behind that image alone.
virtme_command()
{
	local words word

	ln -s "$KERNEL_IMAGE" "$WORK/vmlinuz-$KERNEL_RELEASE"
	GUEST_COMMAND=(
		env PYTHONPATH="$CACHE/virtme-ng/usr/lib/python3/dist-packages" TMPDIR="$WORK"
		/usr/bin/python3 "$CACHE/virtme-ng/usr/bin/virtme-run" --mods none
		--kimg "$WORK/vmlinuz-$KERNEL_RELEASE" --force-9p
		--show-boot-console --script-sh 'bash /qlcemu/.vm/run'
	)
	have_kvm || GUEST_COMMAND+=(--disable-kvm)
	read -ra words <<<"$1"
	for word in "${words[@]}"; do
		GUEST_COMMAND+=("--kopt=$word")
	done
	GUEST_COMMAND+=(--qemu-opts)
}
