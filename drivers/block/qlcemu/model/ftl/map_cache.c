// SPDX-License-Identifier: GPL-2.0
/*
 * The part of the map that fits in the drive's memory.
 *
 * A command whose map page is not resident has it read from SLC first, in place
 * of the page that came in longest ago. A page that maps nothing is never read.
 * Changed pages that leave are written back together, in SLC mode. The map traffic
 * of folding, GC and TRIM is not charged.
 *
 * A drive without DRAM has room for few pages, and borrows host memory for more.
 * Once it holds more than fit in its own, a command that turns to another page has
 * to fetch its entries over the link.
 */
#include "../nand/sensing.h"
#include "map_cache.h"

static bool whole_map_fits(const struct qlc_geometry *geo)
{
	return geo->own_map_pages == geo->map_pages;
}

u64 qlc_map_cache_bytes(const struct qlc_geometry *geo)
{
	if (whole_map_fits(geo))
		return 0;
	return 2 * BITS_TO_LONGS(geo->map_pages) * sizeof(long) +
	       geo->map_cache_pages * sizeof(u32);
}

int qlc_map_cache_init(struct qlc_map_cache *cache, struct qlc_context *ctx,
		       const struct qlc_map *map, struct qlc_dies *dies)
{
	cache->ctx = ctx;
	cache->map = map;
	cache->dies = dies;
	if (whole_map_fits(&ctx->geo))
		return 0;
	cache->resident = kvcalloc(BITS_TO_LONGS(ctx->geo.map_pages), sizeof(long), GFP_KERNEL);
	cache->changed = kvcalloc(BITS_TO_LONGS(ctx->geo.map_pages), sizeof(long), GFP_KERNEL);
	cache->ring = kvcalloc(ctx->geo.map_cache_pages, sizeof(*cache->ring), GFP_KERNEL);
	if (!cache->resident || !cache->changed || !cache->ring)
		return -ENOMEM;
	qlc_map_cache_configure(cache);
	return 0;
}

void qlc_map_cache_destroy(struct qlc_map_cache *cache)
{
	kvfree(cache->ring);
	kvfree(cache->changed);
	kvfree(cache->resident);
}

/* The place in the ring that is @distance after the oldest page. */
static u32 ring_slot(const struct qlc_map_cache *cache, u32 distance)
{
	u32 slot = cache->oldest + distance, size = cache->ctx->geo.map_cache_pages;

	return slot < size ? slot : slot - size;
}

static void write_back(struct qlc_map_cache *cache)
{
	const struct qlc_geometry *geo = &cache->ctx->geo;
	struct qlc_counters *counters = &cache->ctx->counters;
	struct qlc_step step = {
		.cause = QLC_CAUSE_MAP_MISS, .mode = QLC_SLC, .program_units = geo->program_units,
	};

	cache->unwritten_pages = 0;
	counters->nand_write_bytes += qlc_units_to_bytes(geo, step.program_units);
	counters->slc_write_bytes += qlc_units_to_bytes(geo, step.program_units);
	qlc_dies_step(cache->dies, &step);
}

static void evict_oldest(struct qlc_map_cache *cache)
{
	const struct qlc_geometry *geo = &cache->ctx->geo;
	u32 page = cache->ring[cache->oldest];

	cache->oldest = ring_slot(cache, 1);
	cache->pages--;
	__clear_bit(page, cache->resident);
	if (!test_bit(page, cache->changed))
		return;
	__clear_bit(page, cache->changed);
	if (cache->ctx->cfg.map_write_back &&
	    ++cache->unwritten_pages == geo->program_units * geo->unit_frames)
		write_back(cache);
}

static void set_fetch_time(struct qlc_map_cache *cache)
{
	const struct qlc_context *ctx = cache->ctx;

	cache->fetch_ns = cache->pages > ctx->geo.own_map_pages ? ctx->cfg.host_buffer_ns : 0;
}

/* The host may have taken its memory back. */
void qlc_map_cache_configure(struct qlc_map_cache *cache)
{
	const struct qlc_context *ctx = cache->ctx;

	cache->max_pages = qlc_map_cache_pages(&ctx->cfg, &ctx->geo,
					       qlc_host_buffer_bytes(&ctx->cfg));
	while (cache->pages > cache->max_pages)
		evict_oldest(cache);
	set_fetch_time(cache);
}

static void admit(struct qlc_map_cache *cache, u32 page)
{
	if (cache->pages == cache->max_pages)
		evict_oldest(cache);
	cache->ring[ring_slot(cache, cache->pages++)] = page;
	__set_bit(page, cache->resident);
	set_fetch_time(cache);
}

static u64 miss(struct qlc_map_cache *cache, u32 page, bool write, u64 ready_ns)
{
	if (!qlc_map_page_is_empty(cache->map, page)) {
		ready_ns = qlc_sense_map(cache->dies, page, ready_ns);
		cache->ctx->counters.map_misses++;
	} else if (!write) {
		return ready_ns;
	}
	admit(cache, page);
	return ready_ns;
}

/* Returns when the map pages of @unit to @last_unit, wanted at @ready_ns, are at hand. */
u64 qlc_map_cache_load(struct qlc_map_cache *cache, u64 unit, u64 last_unit, bool write,
		       u64 ready_ns)
{
	u32 page, last = last_unit / QLC_MAP_PAGE_UNITS;

	for (page = unit / QLC_MAP_PAGE_UNITS; page <= last; page++) {
		if (!test_bit(page, cache->resident))
			ready_ns = miss(cache, page, write, ready_ns);
		else if (page != cache->last_page)
			ready_ns += cache->fetch_ns;
		if (write)
			__set_bit(page, cache->changed);
	}
	cache->last_page = last;
	return ready_ns;
}
