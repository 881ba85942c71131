# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Gathers a guest's files under $STAGE, and packs them as an initramfs.

# The host's own programs, so that a test behaves alike in every guest.
# Busybox stands in for the rest.
BASE_PROGRAMS=(
	bash fio jq awk grep sed find xargs cmp diff tar
	basename cat chmod cp cut date dd df dirname du env head id ln ls md5sum mkdir mktemp
	mv nproc numfmt od readlink realpath rm seq sha256sum shuf sleep sort stat sync tail tee
	timeout touch tr truncate uniq wc
	blkdiscard blockdev dmesg fallocate findmnt flock fstrim lsblk mount setpriv taskset umount
	insmod lsmod modinfo modprobe rmmod
)

# Programs whose shared libraries must come along.
STAGED_PROGRAMS=()

# stage_copy SOURCE GUEST_PATH
stage_copy()
{
	[[ -d $STAGE${2%/*} ]] || mkdir -p "$STAGE${2%/*}"
	cp -RLT --remove-destination --preserve=mode "$1" "$STAGE$2" ||
		die "cannot copy $1 into the guest"
}

# stage_path SOURCE GUEST_PATH: a file or a directory, which may hold programs.
stage_path()
{
	stage_copy "$1" "$2"
	mapfile -t -O "${#STAGED_PROGRAMS[@]}" STAGED_PROGRAMS \
		< <(find -L "$(realpath -- "$1")" -type f -perm /111)
}

stage_programs()
{
	local paths PATH=/usr/sbin:/usr/bin:/sbin:/bin:$PATH

	mapfile -t paths < <(type -P "$@")
	((${#paths[@]} == $#)) || hash "$@" || die "a program that the guest needs is missing"
	cp -L --remove-destination "${paths[@]}" "$STAGE/usr/bin"
	STAGED_PROGRAMS+=("${paths[@]}")
}

stage_libraries()
{
	local program loader=/lib64/ld-linux-x86-64.so.2

	# As ldd does, in a fraction of its time. Scripts and static programs need nothing.
	for program in "${STAGED_PROGRAMS[@]}"; do
		! "$loader" --verify "$program" || "$loader" --list "$program" ||
			die "cannot find the libraries of $program"
	done | sed -n 's|^\t\(.* => \)\?\(/.*\) (0x.*|\2|p' | sort -u |
		xargs -d '\n' cp -L --parents -t "$STAGE" /etc/ld.so.cache
}

# module_files NAME: the module and all that it needs, in loading order.
module_files()
{
	modprobe -C /dev/null -d "$KERNEL_MODULE_ROOT" -S "$KERNEL_RELEASE" -qD -- "$1" |
		sed -n 's/^insmod \(.*[^ ]\) *$/\1/p'
}

# Modules are unpacked here, where that is many times faster.
stage_module()
{
	local dir=$STAGE/lib/modules/$KERNEL_RELEASE files file name

	files=$(module_files "$1") || die "kernel $KERNEL_RELEASE has no module '$1'"
	[[ $files ]] || return 0
	while read -r file; do
		name=${file##*/}
		case $file in
		*.ko) cat "$file" ;;
		*.xz) xz -dc "$file" ;;
		*) zstd -dc "$file" ;;
		esac >"$dir/${name%.ko*}.ko"
	done <<<"$files"
}

# What every guest has: its init, common programs, and the project under /qlcemu.
stage_project()
{
	local path modules=$STAGE/lib/modules/$KERNEL_RELEASE

	mkdir -p "$STAGE"/{usr/{bin,lib,lib64},etc,qlcemu/{.vm,build/bin}}
	ln -s usr/{bin,lib,lib64} "$STAGE"
	ln -s usr/bin "$STAGE/sbin"
	mkdir -p "$modules"
	cp "$KERNEL_MODULE_ROOT/lib/modules/$KERNEL_RELEASE"/modules.{order,builtin,builtin.modinfo} \
		"$modules"
	need_busybox
	cp "$CACHE/busybox/bin/busybox" "$STAGE/qlcemu/.vm"
	cp "$ROOT"/scripts/guest/* "$STAGE/qlcemu/.vm"
	ln -s qlcemu/.vm/init "$STAGE/init"
	stage_programs "${BASE_PROGRAMS[@]}"

	while read -r path; do
		objcopy --strip-debug "$path" "$STAGE/qlcemu/${path##*/}"
	done < <(built_modules)
	for path in selftests tools/fio; do
		[[ ! -d $ROOT/$path ]] || stage_copy "$ROOT/$path" "/qlcemu/$path"
	done
	[[ ! -d $BUILD/bin ]] || stage_path "$BUILD/bin" /qlcemu/build/bin
	[[ ! -d $BUILD/share ]] || stage_copy "$BUILD/share" /qlcemu/build/share
}

stage_python()
{
	local name

	need_packages python
	name=python-$(cat /usr/bin/python3 "$ROOT/scripts/guest-python" | sha256sum | cut -c 1-12)
	cached "$name" "$ROOT/scripts/guest-python"
	stage_programs python3
	stage_copy "$CACHE/$name/usr/lib" /usr/lib
	# stage_libraries takes an extension module for a static program.
	ldd "$CACHE/$name"/usr/lib/*/lib-dynload/* | sed -n 's|^\t.* => \(/.*\) (0x.*|\1|p' |
		sort -u | xargs -d '\n' cp -L --parents -t "$STAGE"
}

# stage_extra ITEM GUEST: one --with.
stage_extra()
{
	local item=$1 guest_path

	if [[ $item == module:crc32c_generic ]]; then
		# Newer kernels have no such module, as their filesystems need none.
		! module_files crc32c_generic >/dev/null || stage_module crc32c_generic
	elif [[ $item == module:* ]]; then
		stage_module "${item#module:}"
	elif [[ $item == python3 ]]; then
		# virtme-ng has the host's.
		[[ $2 == virtme ]] || stage_python
	elif [[ $item != */* ]] && type -P -- "$item" >/dev/null; then
		stage_programs "$item"
	elif [[ -e $item ]]; then
		guest_path=$item
		[[ $item == /* ]] || guest_path=/qlcemu/$item
		stage_path "$item" "$(realpath -ms "$guest_path")"
		[[ ! -f $item || ! -x $item ]] || stage_copy "$item" "/qlcemu/build/bin/${item##*/}"
	elif [[ $item != */* ]] && module_files "$item" >/dev/null; then
		stage_module "$item"
	else
		die "--with $item: no such program, file or kernel module"
	fi
}

# pack_initramfs FILE: uncompressed, as an emulated CPU is slow to unpack.
pack_initramfs()
{
	depmod -b "$STAGE" "$KERNEL_RELEASE"
	(cd "$STAGE" && find . -print0 | cpio --quiet -0o -H newc -R 0:0 -C 65536) >"$1"
}
