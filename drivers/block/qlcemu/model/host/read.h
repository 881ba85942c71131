/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_READ_H
#define QLC_HOST_READ_H

#include "../ftl/map_cache.h"
#include "controller.h"
#include "inflight.h"
#include "read_ahead.h"

struct qlc_reads {
	struct qlc_context *ctx;
	const struct qlc_map *map;
	struct qlc_map_cache *map_cache;
	struct qlc_dies *dies;
	struct qlc_controller *controller;
	struct qlc_read_ahead *ahead;
	struct qlc_inflight *inflight;
};

void qlc_reads_init(struct qlc_reads *reads, struct qlc_map_cache *map_cache,
		    struct qlc_controller *controller, struct qlc_read_ahead *ahead,
		    struct qlc_inflight *inflight);
void qlc_reads_serve(struct qlc_reads *reads, struct qlc_cmd *cmd);
void qlc_reads_complete_units(struct qlc_reads *reads, struct qlc_cmd *cmd, u64 map_ready_ns);

#endif
