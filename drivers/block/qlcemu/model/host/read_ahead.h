/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_READ_AHEAD_H
#define QLC_HOST_READ_AHEAD_H

#include "../ftl/map.h"
#include "../nand/sensing.h"

#define QLC_READ_AHEAD_EXTENTS	32
/* Reads in a row that make a reader sequential. */
#define QLC_READ_AHEAD_RUN	3

struct qlc_fetched {
	struct qlc_die_read read;
	u64 end_unit;
	enum qlc_mode mode;
};

struct qlc_read_ahead {
	const struct qlc_context *ctx;
	const struct qlc_map *map;
	struct qlc_dies *dies;
	u64 start_sector;		/* the reader has read from here */
	u64 next_sector;		/* up to here, */
	u32 run;			/* in this many reads, counted up to QLC_READ_AHEAD_RUN */
	u64 last_run_sectors;
	/* A ring of the extents that have been fetched, from @next_sector on. */
	u32 first;
	u32 count;
	struct qlc_fetched fetched[QLC_READ_AHEAD_EXTENTS];
};

void qlc_read_ahead_init(struct qlc_read_ahead *ra, const struct qlc_map *map,
			 struct qlc_dies *dies);
const struct qlc_fetched *qlc_read_ahead_find(struct qlc_read_ahead *ra, u64 unit, u32 *units);
void qlc_read_ahead_fetch(struct qlc_read_ahead *ra, u64 ready_ns);
void qlc_read_ahead_drop(struct qlc_read_ahead *ra, u64 unit, u64 end);

/* Note a read of @sector up to @end. Returns true if its reader is sequential. */
static inline bool qlc_read_ahead_follow(struct qlc_read_ahead *ra, u64 sector, u64 end)
{
	if (sector != ra->next_sector) {
		ra->last_run_sectors = ra->next_sector - ra->start_sector;
		ra->start_sector = sector;
		ra->run = 0;
		ra->count = 0;
	}
	ra->next_sector = end;
	if (ra->run < QLC_READ_AHEAD_RUN)
		ra->run++;
	return ra->run == QLC_READ_AHEAD_RUN;
}

/* The host is changing @unit up to @end. */
static inline void qlc_read_ahead_invalidate(struct qlc_read_ahead *ra, u64 unit, u64 end)
{
	if (ra->count)
		qlc_read_ahead_drop(ra, unit, end);
}

#endif
