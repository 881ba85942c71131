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
 *
 * Scaled, such a cache could be a page or two, and a filesystem's few hot spots
 * would thrash it as they never do the real one. So it is kept in tiles, which are
 * whole pages at full size and parts of a page on a small miniature. A tile costs
 * what a page does, unless a command runs into it from the tile before: then the real
 * drive would have had the page already.
 */
#include "../nand/sensing.h"
#include "map_cache.h"

/* Marks a tile in the ring that came with the one before it. */
#define FOLLOWER		BIT(31)
/* Tiles that a command drops, of those that the host has taken the memory of. */
#define EXCESS_PER_COMMAND	16
/* How far the map's reads and programs may lag behind the writes that cause them. */
#define MAX_LAG_NS		(25 * NSEC_PER_MSEC)

static bool whole_map_fits(const struct qlc_geometry *geo)
{
	return geo->own_tiles == geo->map_tiles;
}

u64 qlc_map_cache_bytes(const struct qlc_geometry *geo)
{
	if (whole_map_fits(geo))
		return 0;
	return 2 * BITS_TO_LONGS(geo->map_tiles) * sizeof(long) + geo->cache_tiles * sizeof(u32);
}

void qlc_map_cache_configure(struct qlc_map_cache *cache)
{
	const struct qlc_context *ctx = cache->ctx;

	cache->max_tiles = qlc_cached_tiles(&ctx->cfg, &ctx->geo, qlc_host_buffer_bytes(&ctx->cfg));
}

int qlc_map_cache_init(struct qlc_map_cache *cache, struct qlc_context *ctx,
		       const struct qlc_map *map, struct qlc_dies *dies)
{
	cache->ctx = ctx;
	cache->map = map;
	cache->dies = dies;
	qlc_map_cache_configure(cache);
	if (whole_map_fits(&ctx->geo))
		return 0;
	cache->resident = kvcalloc(BITS_TO_LONGS(ctx->geo.map_tiles), sizeof(long), GFP_KERNEL);
	cache->changed = kvcalloc(BITS_TO_LONGS(ctx->geo.map_tiles), sizeof(long), GFP_KERNEL);
	cache->ring = kvcalloc(ctx->geo.cache_tiles, sizeof(*cache->ring), GFP_KERNEL);
	return cache->resident && cache->changed && cache->ring ? 0 : -ENOMEM;
}

void qlc_map_cache_destroy(struct qlc_map_cache *cache)
{
	kvfree(cache->ring);
	kvfree(cache->changed);
	kvfree(cache->resident);
}

/* The place in the ring that is @distance after the oldest tile. */
static u32 ring_slot(const struct qlc_map_cache *cache, u32 distance)
{
	u32 slot = cache->oldest + distance, size = cache->ctx->geo.cache_tiles;

	return slot < size ? slot : slot - size;
}

static void write_back(struct qlc_map_cache *cache)
{
	const struct qlc_geometry *geo = &cache->ctx->geo;
	struct qlc_counters *counters = &cache->ctx->counters;
	struct qlc_step step = {
		.cause = QLC_CAUSE_MAP_MISS, .mode = QLC_SLC, .program_units = geo->program_units,
	};

	if (++cache->unwritten_pages < geo->program_units * geo->unit_frames)
		return;
	cache->unwritten_pages = 0;
	counters->nand_write_bytes += qlc_units_to_bytes(geo, step.program_units);
	counters->slc_write_bytes += qlc_units_to_bytes(geo, step.program_units);
	cache->written_ns = qlc_dies_step(cache->dies, &step);
}

static void evict_oldest(struct qlc_map_cache *cache)
{
	u32 entry = cache->ring[cache->oldest], tile = entry & ~FOLLOWER;

	cache->oldest = ring_slot(cache, 1);
	cache->tiles--;
	__clear_bit(tile, cache->resident);
	if (!test_bit(tile, cache->changed))
		return;
	__clear_bit(tile, cache->changed);
	if (cache->ctx->cfg.map_write_back && !(entry & FOLLOWER))
		write_back(cache);
}

/* A command uses @tile, which is not resident, from @unit on. */
static u64 miss(struct qlc_map_cache *cache, u32 tile, u64 unit, bool write, u64 ready_ns)
{
	bool at_start = unit == (u64)tile << cache->ctx->geo.tile_shift;
	bool follows = at_start && unit % QLC_MAP_PAGE_UNITS && test_bit(tile - 1, cache->resident);
	u32 page = unit / QLC_MAP_PAGE_UNITS;

	if (qlc_map_page_is_empty(cache->map, page)) {
		if (!write)
			return ready_ns;
	} else if (!follows) {
		ready_ns = qlc_sense_map(cache->dies, tile, ready_ns);
		cache->ctx->counters.map_misses++;
	}
	if (cache->tiles >= cache->max_tiles)
		evict_oldest(cache);
	cache->ring[ring_slot(cache, cache->tiles++)] = tile | (follows ? FOLLOWER : 0);
	__set_bit(tile, cache->resident);
	return ready_ns;
}

/* Returns when the entries of @unit to @last_unit, wanted at @ready_ns, are at hand. */
u64 qlc_map_cache_load(struct qlc_map_cache *cache, u64 unit, u64 last_unit, bool write,
		       u64 ready_ns)
{
	const struct qlc_context *ctx = cache->ctx;
	u32 i, shift = ctx->geo.tile_shift;

	for (i = 0; i < EXCESS_PER_COMMAND && cache->tiles > cache->max_tiles; i++)
		evict_oldest(cache);
	while (unit <= last_unit) {
		u32 tile = unit >> shift, page = unit / QLC_MAP_PAGE_UNITS;

		if (!test_bit(tile, cache->resident))
			ready_ns = miss(cache, tile, unit, write, ready_ns);
		else if (page != cache->last_page && cache->tiles > ctx->geo.own_tiles)
			ready_ns += ctx->cfg.host_buffer_ns;
		if (write)
			__set_bit(tile, cache->changed);
		cache->last_page = page;
		unit = (u64)(tile + 1) << shift;
	}
	return ready_ns;
}

/* When a write may go on whose entries are loaded at @loaded_ns, without waiting for them. */
u64 qlc_map_cache_room_ns(const struct qlc_map_cache *cache, u64 loaded_ns)
{
	return max_t(u64, max(loaded_ns, cache->written_ns), MAX_LAG_NS) - MAX_LAG_NS;
}
