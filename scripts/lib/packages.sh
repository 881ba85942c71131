# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Installs the groups of host packages that scripts/packages lists.

group_packages()
{
	local group

	for group; do
		awk -v group="$group" '
			$1 == group { found = 1; for (i = 2; i <= NF; i++) print $i }
			END { exit !found }
		' "$ROOT/scripts/packages" || die "scripts/packages has no group '$group'"
	done
}

# need_packages GROUP...
need_packages()
{
	local wanted missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)

	wanted=$(group_packages "$@" | sort -u)
	# Elsewhere, the first missing program will name itself.
	command -v dpkg-query >/dev/null || return 0
	# shellcheck disable=SC2016 # dpkg expands the fields
	mapfile -t missing < <(dpkg-query -Wf '${db:Status-Status} ${Package}\n' |
		sed -n 's/^installed //p' | grep -vxFf - <(echo "$wanted"))
	((${#missing[@]})) || return 0

	say "installing with apt-get: ${missing[*]}"
	if ((EUID)); then
		command -v sudo >/dev/null || die "no sudo here: install those packages as root"
		apt=(sudo "${apt[@]}")
	fi
	"${apt[@]}" update >&2 || say "some package lists are stale; trying all the same"
	"${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}" >&2 ||
		die "could not install ${missing[*]}"
}
