// SPDX-License-Identifier: GPL-2.0
/*
 * Reading ahead of a sequential reader.
 *
 * One read keeps only a die or two busy, and a small one uses little of the page
 * that it senses. So once a few reads have followed each other, firmware fetches
 * what comes next into its memory, and the reader waits only for what has not
 * yet arrived. That is real work for the dies, and wasted if the reader goes
 * elsewhere, so the window grows with what has been read so far. A large random
 * read arrives as a run of commands too, so a run is taken to end where the last
 * one did, until it has gone further.
 *
 * Any read elsewhere ends the run: owners measure two sequential readers to be
 * no faster than two random ones.
 */
#include "read_ahead.h"

void qlc_read_ahead_init(struct qlc_read_ahead *ra, const struct qlc_map *map,
			 struct qlc_dies *dies)
{
	ra->ctx = map->ctx;
	ra->map = map;
	ra->dies = dies;
}

static struct qlc_fetched *fetched_at(struct qlc_read_ahead *ra, u32 index)
{
	return &ra->fetched[(ra->first + index) % QLC_READ_AHEAD_EXTENTS];
}

static u64 next_unit(const struct qlc_read_ahead *ra)
{
	return ra->next_sector >> ra->ctx->geo.sector_shift;
}

static u64 fetched_end(struct qlc_read_ahead *ra)
{
	return ra->count ? fetched_at(ra, ra->count - 1)->end_unit : next_unit(ra);
}

static void forget_before(struct qlc_read_ahead *ra, u64 unit)
{
	while (ra->count && fetched_at(ra, 0)->end_unit <= unit) {
		ra->first = (ra->first + 1) % QLC_READ_AHEAD_EXTENTS;
		ra->count--;
	}
}

/* The fetch that holds the reader's @unit, or NULL. Cuts @units short at its end. */
const struct qlc_fetched *qlc_read_ahead_find(struct qlc_read_ahead *ra, u64 unit, u32 *units)
{
	forget_before(ra, unit);
	if (!ra->count)
		return NULL;
	*units = min_t(u64, *units, fetched_at(ra, 0)->end_unit - unit);
	return fetched_at(ra, 0);
}

static u64 window_sectors(const struct qlc_read_ahead *ra)
{
	u64 run = ra->next_sector - ra->start_sector;
	u64 window = min(run, ra->ctx->cfg.read_ahead_bytes >> QLC_SECTOR_SHIFT);

	return run > ra->last_run_sectors ? window : min(window, ra->last_run_sectors - run);
}

void qlc_read_ahead_fetch(struct qlc_read_ahead *ra, u64 ready_ns)
{
	const struct qlc_geometry *geo = &ra->ctx->geo;
	u64 window = window_sectors(ra) >> geo->sector_shift;
	u64 unit, end = min(next_unit(ra) + window, geo->namespace_units);

	forget_before(ra, next_unit(ra));
	for (unit = fetched_end(ra); unit < end && ra->count < QLC_READ_AHEAD_EXTENTS;) {
		u64 address = qlc_map_address(ra->map, unit);
		struct qlc_extent extent;

		if (!qlc_address_in_nand(address))
			return;
		extent = qlc_map_extent(ra->map, unit, address,
					min_t(u64, geo->namespace_units - unit, U32_MAX));
		unit += extent.units;
		*fetched_at(ra, ra->count++) = (struct qlc_fetched){
			.read = qlc_sense_ahead(ra->dies, extent.pages,
						extent.units * geo->unit_frames, ready_ns),
			.end_unit = unit,
			.mode = extent.pages.mode,
		};
	}
}

void qlc_read_ahead_drop(struct qlc_read_ahead *ra, u64 unit, u64 end)
{
	if (end > next_unit(ra) && unit < fetched_end(ra))
		ra->count = 0;
}
