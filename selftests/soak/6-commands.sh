#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Random NVMe commands, as root and as an ordinary user.

. "${0%/*}/../lib/soak.sh"

load nr_drives=0
choose "${DRIVES[@]}"
for drive in "${chosen[@]}"; do
	fresh_drive "$drive,realtime=0"
	tap_ok "$drive: random commands keep the data right" \
		nvmetest random 0 "$SEED" "$(amount 300 7000)"
	tap_model_sound "$drive: the model is sound"
done

# Run here as well, so that kmemleak sees what a failed attempt to pin a buffer leaves.
fresh_drive scale=1024,queues=1,queue_depth=4
tap_ok 'buffers that are not in memory' nvmetest faults 0
unload
tap_done
