/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_NAND_CELLS_H
#define QLC_NAND_CELLS_H

#include "../config/context.h"

#define QLC_MAX_BITS		4

/* Dense is the drive's native mode: QLC, or TLC on the drives for comparison. */
enum qlc_mode { QLC_SLC, QLC_DENSE, QLC_NR_MODES };

/* Some pages of one program unit. */
struct qlc_pages {
	u32 number;	/* of the program unit in its stream; it decides the die */
	u8 mode;
	u8 planes;	/* a bit for each page */
	u16 age_days;	/* of their data */
};

struct qlc_cells {
	const struct qlc_context *ctx;
	u32 plane_ns;				/* to sense one more plane */
	u32 dense_read_ns[QLC_MAX_BITS];	/* by page type */
	struct qlc_spread sense_spread;
	struct qlc_spread program_spread;
};

void qlc_cells_init(struct qlc_cells *cells, const struct qlc_context *ctx);
void qlc_cells_configure(struct qlc_cells *cells);

static __always_inline u32 qlc_cells_sense_ns(struct qlc_cells *cells,
					      const struct qlc_context *ctx, struct qlc_pages pages)
{
	u32 sense_ns = ctx->cfg.slc_read_ns;

	if (pages.mode == QLC_DENSE) {
		u32 stripe = pages.number / ctx->geo.dies;

		sense_ns = cells->dense_read_ns[stripe % (u32)ctx->cfg.bits_per_cell];
	}
	return qlc_spread_ns(&cells->sense_spread, sense_ns) +
	       (hweight32(pages.planes) * ctx->geo.unit_planes - 1) * cells->plane_ns;
}

static inline u64 qlc_cells_program_ns(struct qlc_cells *cells, enum qlc_mode mode)
{
	const struct qlc_config *cfg = &cells->ctx->cfg;

	return qlc_spread_ns(&cells->program_spread,
			     mode == QLC_SLC ? cfg->slc_program_ns : cfg->dense_program_ns);
}

#endif
