// SPDX-License-Identifier: GPL-2.0
/*
 * The part of the map that fits in the drive's DRAM.
 *
 * A map page is 4 KiB and covers 4 MiB. A command whose page is not resident
 * has it read from SLC first, in place of the page that came in longest ago.
 * A page that maps nothing is never read. Writing changed pages back, and the
 * map traffic of folding, GC and TRIM, are not charged.
 */
#include "internal.h"

static bool whole_map_fits(const struct qlc_geometry *geo)
{
	return geo->map_cache_pages == geo->map_pages;
}

u64 qlc_map_cache_bytes(const struct qlc_geometry *geo)
{
	if (whole_map_fits(geo))
		return 0;
	return BITS_TO_LONGS(geo->map_pages) * sizeof(long) + geo->map_cache_pages * sizeof(u32);
}

int qlc_map_cache_init(struct qlc_model *m)
{
	struct qlc_map_cache *cache = &m->map_cache;

	if (whole_map_fits(&m->geo))
		return 0;
	cache->resident = kvcalloc(BITS_TO_LONGS(m->geo.map_pages), sizeof(long), GFP_KERNEL);
	cache->ring = kvcalloc(m->geo.map_cache_pages, sizeof(*cache->ring), GFP_KERNEL);
	return cache->resident && cache->ring ? 0 : -ENOMEM;
}

void qlc_map_cache_destroy(struct qlc_model *m)
{
	kvfree(m->map_cache.ring);
	kvfree(m->map_cache.resident);
}

static void admit(struct qlc_model *m, u32 page)
{
	struct qlc_map_cache *cache = &m->map_cache;
	u32 *slot = &cache->ring[cache->oldest];

	if (*slot)
		__clear_bit(*slot - 1, cache->resident);
	__set_bit(page, cache->resident);
	*slot = page + 1;
	if (++cache->oldest == m->geo.map_cache_pages)
		cache->oldest = 0;
}

/* Returns when the map pages that @cmd needs are in DRAM. */
u64 qlc_map_cache_load(struct qlc_model *m, const struct qlc_cmd *cmd)
{
	u32 first = qlc_cmd_first_unit(cmd), last = first + qlc_cmd_units(cmd) - 1;
	u64 ready_ns = cmd->at_ns;
	u32 page;

	if (!m->map_cache.resident)
		return ready_ns;

	for (page = first / QLC_LEAF_ENTRIES; page <= last / QLC_LEAF_ENTRIES; page++) {
		if (test_bit(page, m->map_cache.resident))
			continue;
		if (qlc_table_find(&m->map.address, page * QLC_LEAF_ENTRIES)) {
			ready_ns = qlc_nand_read_map(m, page, ready_ns);
			m->counters.map_misses++;
		} else if (cmd->op == QLC_OP_READ) {
			continue;
		}
		admit(m, page);
	}
	return ready_ns;
}
