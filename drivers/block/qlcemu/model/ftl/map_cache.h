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
u64 qlc_map_cache_miss(struct qlc_map_cache *cache, u32 page, bool write, u64 ready_ns);

/* Returns when the map pages of @units from @unit on, wanted at @ready_ns, are at hand. */
static __always_inline u64 qlc_map_cache_load(struct qlc_map_cache *cache, u64 unit, u32 units,
					      bool write, u64 ready_ns)
{
	u32 page = unit / QLC_MAP_PAGE_UNITS, last = (unit + units - 1) / QLC_MAP_PAGE_UNITS;

	if (!cache->resident)
		return ready_ns;
	do {
		if (write)
			__set_bit(page, cache->changed);
		if (unlikely(!test_bit(page, cache->resident)))
			ready_ns = qlc_map_cache_miss(cache, page, write, ready_ns);
		else if (cache->fetch_ns && page != cache->last_page)
			ready_ns += cache->fetch_ns;
	} while (page++ != last);
	cache->last_page = last;
	return ready_ns;
}

#endif
