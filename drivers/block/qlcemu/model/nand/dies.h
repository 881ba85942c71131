/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_NAND_DIES_H
#define QLC_NAND_DIES_H

#include "../lib/ranking.h"
#include "../lib/timeline.h"
#include "blame.h"
#include "cells.h"
#include "heat.h"
#include "retry.h"

/* One bounded piece of work for a die, other than a host read. */
struct qlc_step {
	enum qlc_cause cause;
	enum qlc_mode mode;		/* of the program */
	u64 ready_ns;			/* it cannot start earlier */
	u64 sense_ns;
	u32 read_units;
	u32 program_units;
};

struct qlc_die {
	u64 busy_until_ns;
	u64 step_end_ns;
	u64 read_end_ns;
	u64 array_free_ns;		/* when the last read leaves the cells to the next */
	u64 erases_done;
	u64 erase_owed_ns;
	struct qlc_timeline *channel;
	enum qlc_cause cause;		/* of the last step */
	u64 plane_free_ns[QLC_MAX_PLANES];	/* of reads, if the planes are independent */
};

struct qlc_dies {
	const struct qlc_context *ctx;
	struct qlc_cells *cells;
	struct qlc_retry *retry;
	struct qlc_heat *heat;
	struct qlc_die *die;
	struct qlc_ranking step_ends;
	u64 power_owed_ns;		/* the power budget is spent up to here, */
	u64 powered_ns;			/* and allows another step from here on */
	u64 free_ns;			/* when a die will next want a step */
	u64 cause_end_ns[QLC_NR_CAUSES];	/* of the steps with each cause */
	u64 erases;			/* of superblocks: every die has its part to do */
	u32 frame_transfer_ns;
	struct qlc_blame blame;
	struct qlc_timeline channel[QLC_MAX_CHANNELS];
};

int qlc_dies_init(struct qlc_dies *dies, const struct qlc_context *ctx, struct qlc_cells *cells,
		  struct qlc_retry *retry, struct qlc_heat *heat);
void qlc_dies_destroy(struct qlc_dies *dies);
u64 qlc_dies_bytes(const struct qlc_geometry *geo);
void qlc_dies_configure(struct qlc_dies *dies);
void qlc_dies_end_step_at(struct qlc_dies *dies, struct qlc_die *die, u64 end_ns);
u64 qlc_dies_step(struct qlc_dies *dies, const struct qlc_step *step);

static inline struct qlc_die *qlc_die_of(struct qlc_dies *dies, struct qlc_pages pages)
{
	return &dies->die[pages.number % dies->ctx->geo.dies];
}

static inline bool qlc_dies_busy_with(const struct qlc_dies *dies, enum qlc_cause cause)
{
	return dies->cause_end_ns[cause] > dies->ctx->now_ns;
}

#endif
