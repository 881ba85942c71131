# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Makes a guest's initramfs from two archives. One has whole packages of this
# machine, as dpkg lists them. The other has what is gathered under $STAGE: the
# project, kernel modules, and the user's files.

PACKAGES=(base-files bash coreutils dash diffutils findutils grep libc-bin mawk mount sed tar
	util-linux kmod fio jq)
UNWANTED='^/usr/(include|share/(doc|info|lintian|locale|man))/|\.a$'
GUEST_BIN=/qlcemu/build/bin

# stage_copy SOURCE GUEST_PATH
stage_copy()
{
	mkdir -p "$STAGE${2%/*}"
	cp -RLT --remove-destination --preserve=mode,timestamps "$1" "$STAGE$2" ||
		die "cannot copy $1 into the guest"
}

# Reads what ldd prints.
library_paths()
{
	sed -n 's|^\t.* => \(/.*\) (0x.*|\1|p' | sort -u
}

# stage_path SOURCE GUEST_PATH: no package says what its programs need, so ask ldd.
stage_path()
{
	local library

	stage_copy "$1" "$2"
	while read -r library; do
		stage_copy "$library" "$(realpath -s "$library")"
	done < <(find -L "$(realpath -- "$1")" -type f -perm /111 -exec ldd {} + 2>/dev/null |
		library_paths)
}

# stage_file PATH: a relative one goes under /qlcemu. A program also goes on the PATH.
stage_file()
{
	local target=$1

	[[ $1 == /* ]] || target=/qlcemu/$1
	target=$(realpath -ms "$target")
	stage_path "$1" "$target"
	[[ ! -f $1 || ! -x $1 || $target == "$GUEST_BIN"/* ]] ||
		ln -sf "$target" "$STAGE$GUEST_BIN"
}

# stage_program PATH: with its whole package, if it has one.
stage_program()
{
	local path owner

	path=$(realpath "$1")
	# dpkg knows some files of /usr/bin by their old names in /bin.
	owner=$(dpkg-query -S "$path" "${path#/usr}" 2>/dev/null |
		sed -n '/^diversion/d; s/[:,] .*//p') || true
	if [[ $owner ]]; then
		PACKAGES+=("${owner%%$'\n'*}")
		[[ $1 == ?(/usr)/?(s)bin/* ]] || ln -sf "$path" "$STAGE$GUEST_BIN/${1##*/}"
	else
		stage_file "$1"
	fi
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

# find_program NAME: the system's before the user's, which may be a version manager's shim.
find_program()
{
	[[ $1 != */* ]] && PATH=/usr/sbin:/usr/bin:$PATH type -P -- "$1"
}

# stage_item ITEM: one --with.
stage_item()
{
	local path

	if [[ $1 == qlc@(ctl|sim|bench) ]]; then
		: # Every guest has these.
	elif [[ $1 == module:* ]]; then
		stage_module "${1#module:}"
	elif path=$(find_program "$1"); then
		stage_program "$path"
	elif [[ -e $1 ]]; then
		stage_file "$1"
	elif installed_packages | grep -xF -- "$1" >/dev/null; then
		PACKAGES+=("$1")
	else
		die "--with $1: no such program, file or installed package (a module is module:NAME)"
	fi
}

# What every guest has: its init, and the project under /qlcemu.
stage_project()
{
	local path modules=$STAGE/lib/modules/$KERNEL_RELEASE

	mkdir -p "$STAGE"/{usr/{bin,sbin,lib,lib64},etc/modprobe.d,qlcemu/.vm} "$STAGE$GUEST_BIN"
	ln -s usr/{bin,sbin,lib,lib64} "$STAGE"
	mkdir -p "$modules"
	cp "$KERNEL_MODULE_ROOT/lib/modules/$KERNEL_RELEASE"/modules.{order,builtin,builtin.modinfo} \
		"$modules"
	need_busybox
	cp "$CACHE/busybox/bin/busybox" "$ROOT"/scripts/guest/* "$STAGE/qlcemu/.vm"
	ln -s qlcemu/.vm/init "$STAGE/init"

	while read -r path; do
		objcopy --strip-debug "$path" "$STAGE/qlcemu/${path##*/}"
	done < <(built_modules)
	# shellcheck disable=SC2016 # for modprobe to expand
	echo 'install qlcemu /qlcemu/.vm/load $CMDLINE_OPTS' >"$STAGE/etc/modprobe.d/qlcemu.conf"

	if [[ $INSTALLED_PREFIX ]]; then
		for path in qlcctl qlcsim qlcbench; do
			stage_path "$INSTALLED_PREFIX/bin/$path" "$GUEST_BIN/$path"
		done
		stage_copy "$INSTALLED_PREFIX/share/qlcemu" /qlcemu/build/share/qlcemu
	else
		need_packages build
		project_make tools >&2 || die "the tools do not build"
		stage_path "$BUILD/bin" "$GUEST_BIN"
		stage_copy "$BUILD/share" /qlcemu/build/share
		stage_copy "$ROOT/selftests" /qlcemu/selftests
	fi
	stage_copy "$STAGE/qlcemu/build/share/qlcemu/fio" /qlcemu/tools/fio
	mapfile -t -O "${#PACKAGES[@]}" PACKAGES < <(group_packages python)
}

# The files of PACKAGES and of all that they depend on, with those that
# installing them made: alternatives, Python's byte code, users and caches.
# shellcheck disable=SC2185 # find reads its paths
package_files()
{
	{
		apt-cache depends --recurse --installed --important "${PACKAGES[@]}" |
			grep -xFf <(installed_packages) | xargs dpkg-query -L |
			sed -E '/^\/./!d; s,^/(bin|sbin|lib|lib64)/,/usr&,
				s,^(.*)/([^/]*)\.py$,&\n\1/__pycache__\n\1/__pycache__/\2.'"$(
				/usr/bin/python3 -c 'import sys; print(sys.implementation.cache_tag)').pyc,"
		find /usr/{bin,sbin,lib/*-linux-gnu} -maxdepth 1 -lname '/etc/alternatives/*'
		printf '%s\n' /etc/alternatives{,/*} /etc/{passwd,group,ld.so.cache} /usr/lib/locale{,/*} \
			{,/usr}/{bin,sbin,lib,lib64}
	} | grep -vE "$UNWANTED" | LC_ALL=C sort -u | tr '\n' '\0' |
		{ find -files0-from - -maxdepth 0 -readable -print0 2>/dev/null || true; }
}

# Reads names. The archive is not compressed, as an emulated CPU is slow to unpack.
archive()
{
	cpio --quiet -0o -H newc -R 0:0 -C 65536
}

# pack_image GUEST FILE
pack_image()
{
	depmod -b "$STAGE" "$KERNEL_RELEASE"
	# Whatever the user's umask, the guest's other users must reach the files.
	chmod -R u+w,go+rX "$STAGE"
	{
		# virtme-ng's guest reads the packages from this machine.
		[[ $1 == virtme ]] || package_files | archive
		(cd "$STAGE" && find . -print0 | archive)
	} >"$2"
}
