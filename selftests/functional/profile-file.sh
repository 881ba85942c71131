#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# In qlcvm's guests, modprobe takes a profile file in place of a name.

. "$(dirname "$0")/../lib/tap.sh"

cd "$(mktemp -d)" || exit
printf '%s\n' 'base = 670p-1t' 'name = mine' 'scale = 64' 'trim/mode = free' >'My drive'
echo 'nand/dies = many' >bad.profile

tap_ok "the module loads" modprobe qlcemu 'profile=My drive' scale=2048 nr_drives=2 \
	options=seed=5,spread=0
tap_equal "the parameters apply on top of the file" \
	"$(cd /sys/class/qlc/qlc1 && cat name trim/mode scale seed spread | xargs)" 'mine free 2048 5 0'
rmmod qlcemu
tap_fails "a bad line is named" 'bad.profile:1: nand/dies' modprobe qlcemu profile=bad.profile
tap_ok "and leaves nothing loaded" test ! -d /sys/module/qlcemu
tap_fails "a file that was left behind is named" 'a.profile.*--with' modprobe qlcemu profile=a.profile
tap_ok "a name still goes to the module" modprobe qlcemu profile=670p-2t scale=4096
tap_equal "as its parameter" "$(</sys/module/qlcemu/parameters/profile)" 670p-2t
tap_done
