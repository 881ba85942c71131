/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_NAND_WEAR_H
#define QLC_NAND_WEAR_H

#include "../lib/ranking.h"
#include "cells.h"

#define QLC_MAX_ADDED_CYCLES	1000000

struct qlc_wear {
	const struct qlc_context *ctx;
	struct qlc_ranking block_erases;
	u32 most_erases;
	u64 mode_erases[QLC_NR_MODES];
	u32 added_cycles;	/* on top of @block_erases, and for ballast too */
	u32 used_ppm;		/* of the rated cycles */
};

/* Of any one block, in either mode. */
struct qlc_erase_range {
	u32 min;
	u32 mean;
	u32 max;
};

int qlc_wear_init(struct qlc_wear *wear, const struct qlc_context *ctx);
void qlc_wear_destroy(struct qlc_wear *wear);
u64 qlc_wear_bytes(const struct qlc_geometry *geo);
void qlc_wear_inherit(struct qlc_wear *wear, struct qlc_wear *old);
struct qlc_erase_range qlc_wear_range(const struct qlc_wear *wear);
void qlc_wear_erase(struct qlc_wear *wear, u32 block, enum qlc_mode mode);
void qlc_wear_add_cycles(struct qlc_wear *wear, u32 cycles);

#endif
