/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_MAP_CACHE_H
#define QLC_FTL_MAP_CACHE_H

#include "map.h"

struct qlc_map_cache {
	struct qlc_context *ctx;
	const struct qlc_map *map;
	struct qlc_dies *dies;
	unsigned long *resident;	/* a bit for each page; NULL when the whole map fits */
	u32 *ring;			/* the resident pages, in order of arrival */
	unsigned long *changed;		/* a bit for each page */
	u32 oldest;
	u32 pages;
	u32 max_pages;			/* with the memory that the host lends now */
	u32 fetch_ns;			/* of an entry; 0 while no host memory is in use */
	u32 last_page;
	u32 unwritten_pages;		/* that left changed, and do not yet fill a program */
};

int qlc_map_cache_init(struct qlc_map_cache *cache, struct qlc_context *ctx,
		       const struct qlc_map *map, struct qlc_dies *dies);
void qlc_map_cache_destroy(struct qlc_map_cache *cache);
void qlc_map_cache_configure(struct qlc_map_cache *cache);
u64 qlc_map_cache_bytes(const struct qlc_geometry *geo);
u64 qlc_map_cache_load(struct qlc_map_cache *cache, u64 unit, u64 last_unit, bool write,
		       u64 ready_ns);

/* Whether a command has to call qlc_map_cache_load(). A changed page is resident. */
static inline bool qlc_map_cache_is_needed(const struct qlc_map_cache *cache, u64 unit,
					   u64 last_unit, bool write)
{
	const unsigned long *ready = write ? cache->changed : cache->resident;
	u32 page = unit / QLC_MAP_PAGE_UNITS;

	return ready && (cache->ctx->cfg.host_buffer_preferred_bytes ||
			 (unit ^ last_unit) >= QLC_MAP_PAGE_UNITS || !test_bit(page, ready));
}

#endif
