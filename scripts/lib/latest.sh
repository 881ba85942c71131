# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# The newest kernel in Debian 13's backports. It needs a newer compiler and C
# library than the host may have, so it comes inside a whole Debian 13 root.

LATEST_SUITE=trixie
LATEST_ROOT=$CACHE/debian-latest/root
# Guests of this kernel run these from its root, in place of the host's.
LATEST_PROGRAMS=(fio nvme smartctl)

fetch_latest_root()
{
	local dir=$1 packages

	say "making a Debian 13 root with the newest backported kernel (once; a few minutes)"
	{
		debian_sources "$LATEST_SUITE"
		debian_sources "$LATEST_SUITE" | sed -n '1s/ main$/-backports main/p'
	} >"$dir/sources.list"
	packages=$(group_packages build latest-root | xargs)
	packages+=$(printf ' %s' linux-{image,headers}-amd64/"$LATEST_SUITE"-backports)
	logged "$dir/log" mmdebstrap --variant=apt --include="$packages" \
		--aptopt='Acquire::Retries "3"' "$LATEST_SUITE" "$dir/root.tar" "$dir/sources.list"
	# With one owner, so that an ordinary user can enter the root and delete it.
	mkdir "$dir/root"
	tar -C "$dir/root" --no-same-owner --exclude='./dev/*' -xf "$dir/root.tar"
	rm "$dir/root.tar"
}

# stage_latest_programs: swaps those of LATEST_PROGRAMS that the guest has.
# Each starts through its own loader, so the rest keep the host's libraries.
stage_latest_programs()
{
	local name file path files loader=/lib64/ld-linux-x86-64.so.2 home=/qlcemu/.vm/latest

	mkdir -p "$STAGE$home"
	for name in "${LATEST_PROGRAMS[@]}"; do
		[[ -e $STAGE/usr/bin/$name ]] || continue
		# shellcheck disable=SC2016 # for the shell inside the root
		files=$("$ROOT/scripts/enter" "$LATEST_ROOT" bash -ec '
			path=$(type -P "$1")
			for file in "$path" "$2" $(ldd "$path" | grep -o "=> /[^ ]*" | cut -c 4-); do
				echo "${file##*/} $(realpath "$file")"
			done' - "$name" "$loader") || die "cannot find $name in $LATEST_ROOT"
		while read -r file path; do
			cp "$LATEST_ROOT$path" "$STAGE$home/$file"
		done <<<"$files"
		printf '#!/qlcemu/.vm/busybox sh\nexec %s --library-path %s %s "$@"\n' \
			"$home/${loader##*/}" "$home" "$home/$name" >"$STAGE/usr/bin/$name"
	done
}
