#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs last: all that the soak allocated has been freed.

. "${0%/*}/../lib/soak.sh"

LEAKS=/sys/kernel/debug/kmemleak

# An object is reported once it is five seconds old and unchanged between two scans.
tap_ok 'kmemleak is running' put $LEAKS scan
sleep 5
put $LEAKS scan
tap_equal 'it finds nothing' "$(head -n 60 $LEAKS)" ''
tap_done
