/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_MAP_CACHE_H
#define QLC_FTL_MAP_CACHE_H

#include "map.h"

struct qlc_map_cache {
	struct qlc_context *ctx;
	const struct qlc_map *map;
	struct qlc_dies *dies;
	unsigned long *resident;	/* a bit for each tile; NULL when the whole map fits */
	unsigned long *changed;		/* the same */
	u32 *ring;			/* the resident tiles, in order of arrival */
	u32 oldest;
	u32 tiles;
	u32 max_tiles;			/* with the memory that the host lends now */
	u32 last_page;			/* that a command used */
	u32 unwritten_pages;		/* that left changed, and do not yet fill a program */
	u64 written_ns;			/* when the last such program ends */
};

int qlc_map_cache_init(struct qlc_map_cache *cache, struct qlc_context *ctx,
		       const struct qlc_map *map, struct qlc_dies *dies);
void qlc_map_cache_destroy(struct qlc_map_cache *cache);
void qlc_map_cache_configure(struct qlc_map_cache *cache);
u64 qlc_map_cache_bytes(const struct qlc_geometry *geo);
u64 qlc_map_cache_load(struct qlc_map_cache *cache, u64 unit, u64 last_unit, bool write,
		       u64 ready_ns);
u64 qlc_map_cache_room_ns(const struct qlc_map_cache *cache, u64 loaded_ns);

/* Whether a command has to call qlc_map_cache_load(). A changed tile is resident. */
static inline bool qlc_map_cache_is_needed(const struct qlc_map_cache *cache, u64 unit,
					   u64 last_unit, bool write)
{
	const unsigned long *ready = write ? cache->changed : cache->resident;
	const struct qlc_context *ctx = cache->ctx;
	u32 shift = ctx->geo.tile_shift;

	return ready && (ctx->cfg.host_buffer_preferred_bytes || (unit ^ last_unit) >> shift ||
			 !test_bit((u32)(unit >> shift), ready));
}

#endif
