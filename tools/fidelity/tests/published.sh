#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The scoreboard, as a test.

exec "$(dirname "$0")/../scoreboard" --tap
