/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_CONFIG_GEOMETRY_H
#define QLC_CONFIG_GEOMETRY_H

#include "settings.h"

/* Commands address sectors of 512 bytes, whatever the drive's sector size. */
#define QLC_SECTOR_SHIFT	9
/* A frame is what one ECC codeword protects, and so the least that NAND transfers. */
#define QLC_FRAME_SHIFT		12
/* The drive keeps its map in pages of 4 KiB, with four bytes for an entry. */
#define QLC_MAP_PAGE_SHIFT	10
#define QLC_MAP_PAGE_UNITS	((u32)BIT(QLC_MAP_PAGE_SHIFT))
#define QLC_MAX_PROGRAM_UNITS	64
#define QLC_MAX_BUFFER_UNITS	(SZ_64M / SZ_4K)

/*
 * What a configuration comes to once scale and ballast are applied. A unit is
 * what one entry of the map covers (map/unit_bytes), and a block is a superblock.
 */
struct qlc_geometry {
	u64 capacity_bytes;	/* namespace and ballast */
	u64 namespace_bytes;
	u64 namespace_sectors;
	u64 capacity_units;
	u64 namespace_units;
	u64 idle_gc_units;
	u64 gc_batch_units;
	u32 unit_shift;		/* of its bytes */
	u32 sector_shift;	/* of its sectors */
	u32 max_sectors;	/* of a read or write */
	u32 unit_frames;
	u32 unit_planes;	/* that one unit spans: 1 unless it is larger than a page */
	u32 page_units;		/* 1 if a unit is larger than a page */
	u32 page_shift;		/* of those units */
	u32 program_units;	/* a page in each plane of one die */
	u32 dies;
	u32 blocks;		/* less those that ballast fills */
	u32 ballast_blocks;
	u32 block_units;	/* in dense (QLC or TLC) mode */
	u32 slc_block_units;
	u32 buffer_units;
	u32 buffer_excess_units;	/* free space that GC keeps, as the buffer is not scaled */
	u32 reserve_units;	/* free space that host writes never take */
	u32 overhead_units;	/* all space that neither data nor the cache can have */
	/* The map is cached in tiles: pages, or on a miniature parts of one (map_cache.c). */
	u32 tile_shift;		/* of its units */
	u32 map_tiles;
	u32 own_tiles;		/* that the drive's own memory holds */
	u32 cache_tiles;	/* the same, with all the host memory that it asks for */
	u32 erase_ns;		/* of a scaled block */
};

static inline u64 qlc_units_to_bytes(const struct qlc_geometry *geo, u64 units)
{
	return units << geo->unit_shift;
}

/* The host memory that the drive has, before scaling. */
u64 qlc_host_buffer_bytes(const struct qlc_config *cfg);
/* The tiles of the map that the drive can hold with @host_bytes of that. */
u32 qlc_cached_tiles(const struct qlc_config *cfg, const struct qlc_geometry *geo, u64 host_bytes);
u32 qlc_scaled_erase_ns(const struct qlc_config *cfg, const struct qlc_geometry *geo);

/*
 * Derive the cache sizes left at "auto" or given in percent, refuse an impossible
 * drive, and fill in @geo. The caller has chosen @cfg->scale. Run it again on a
 * copy to check a live change.
 */
int qlc_config_resolve(struct qlc_config *cfg, struct qlc_geometry *geo, struct qlc_error *err);

#endif
