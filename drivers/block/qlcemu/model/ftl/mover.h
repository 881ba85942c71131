/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_MOVER_H
#define QLC_FTL_MOVER_H

#include "map.h"

struct qlc_mover {
	struct qlc_context *ctx;
	struct qlc_cells *cells;
	struct qlc_retry *retry;
	struct qlc_map *map;
	struct qlc_victim *victim;
	struct qlc_stream *to;
	enum qlc_cause cause;		/* folding or GC */
	u32 gathered_units;		/* moved, and not yet charged as a program */
	struct qlc_pages sensed;	/* of the victim, by the last step */
	/* Scratch. On the stack, CONFIG_INIT_STACK_ALL_ZERO would clear it for every step. */
	u64 moving[QLC_MAX_PROGRAM_UNITS];
};

void qlc_mover_init(struct qlc_mover *mover, struct qlc_map *map, enum qlc_mode from,
		    struct qlc_stream *to);
void qlc_mover_step(struct qlc_mover *mover, struct qlc_step *step);

#endif
