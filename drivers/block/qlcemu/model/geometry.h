/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_GEOMETRY_H
#define QLC_GEOMETRY_H

#include "settings.h"

/* The FTL maps units of 4 KiB; commands address sectors of 512 bytes. */
#define QLC_UNIT_SHIFT		12
#define QLC_UNIT_BYTES		4096U
#define QLC_SECTOR_SHIFT	9
#define QLC_UNIT_SECTORS	(QLC_UNIT_BYTES >> QLC_SECTOR_SHIFT)

/* What a configuration comes to once scale and ballast are applied. */
struct qlc_geometry {
	u32 capacity_units;	/* namespace and ballast */
	u32 namespace_units;
	u32 blocks;		/* superblocks, less those that ballast fills */
	u32 ballast_blocks;
	u32 block_units;	/* in dense (QLC or TLC) mode */
	u32 slc_block_units;
	u32 page_units;
	u32 program_units;	/* a page in each plane of one die */
	u32 buffer_units;
	u32 reserve_units;	/* free space that host writes never take */
	u32 overhead_units;	/* all space that neither data nor the cache can have */
	u32 map_pages;
	u32 map_cache_pages;
	u32 idle_gc_units;
	u32 erase_ns;
};

static inline u64 qlc_units_to_bytes(u64 units)
{
	return units << QLC_UNIT_SHIFT;
}

/*
 * Derive the cache sizes left at "auto", refuse an impossible drive, and fill
 * in @geo. The caller has chosen @cfg->scale. Run it again on a copy to check a
 * live change.
 */
int qlc_config_resolve(struct qlc_config *cfg, struct qlc_geometry *geo, struct qlc_error *err);

#endif
