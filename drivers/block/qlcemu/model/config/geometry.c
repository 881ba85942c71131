// SPDX-License-Identifier: GPL-2.0
/*
 * From a description to a drive that can work.
 *
 * The FTL's block is a superblock: one block from each plane of each die.
 * Scaling shrinks the superblock and keeps the number of them, because spare
 * area counted in blocks is what decides write amplification. Ballast takes
 * its blocks out of the pool, as greedy GC would never choose them.
 *
 * Whatever is accepted here must run for ever: space.c relies on the overhead
 * and on one block of spare area being left beside the data and static cache.
 */
#include "geometry.h"

#define MAX_NAND_BYTES		(256ULL << 40)
#define MIN_BLOCKS		32
#define MAX_BLOCKS		262144
/* The overhead, which is several blocks, is counted in 32 bits. */
#define MAX_BLOCK_UNITS		BIT(29)
#define ENOUGH_TILES		32
#define MIN_TILE_SHIFT		5

static u64 scaled_units(const struct qlc_config *cfg, u64 full_bytes)
{
	return div_u64(full_bytes, cfg->scale) >> __ffs(cfg->unit_bytes);
}

static int check_power_of_two(const char *key, u64 value, struct qlc_error *err)
{
	if (value & (value - 1))
		return qlc_fail(err, -EINVAL, "%s: %llu is not a power of two", key, value);
	return 0;
}

static int check_order(const char *low_key, u64 low, const char *high_key, u64 high,
		       struct qlc_error *err)
{
	if (low >= high)
		return qlc_fail(err, -ERANGE, "%s: %llu must be below %s, which is %llu",
				low_key, low, high_key, high);
	return 0;
}

static int check_atomic_size(const struct qlc_config *cfg, struct qlc_error *err)
{
	if (!cfg->atomic_bytes)
		return 0;
	if (cfg->atomic_bytes < SZ_4K || cfg->atomic_bytes > cfg->unit_bytes)
		return qlc_fail(err, -ERANGE,
				"controller/atomic_bytes: %llu is not 0, nor from 4096 to %s, %llu",
				cfg->atomic_bytes, "map/unit_bytes", cfg->unit_bytes);
	return check_power_of_two("controller/atomic_bytes", cfg->atomic_bytes, err);
}

static int check_host_buffer(const struct qlc_config *cfg, struct qlc_error *err)
{
	if (cfg->host_buffer_min_bytes > cfg->host_buffer_preferred_bytes)
		return qlc_fail(err, -ERANGE, "map/host_buffer_min_bytes: %llu is above %s, %llu",
				cfg->host_buffer_min_bytes, "map/host_buffer_preferred_bytes",
				cfg->host_buffer_preferred_bytes);
	if (cfg->host_buffer_preferred_bytes && !cfg->full_map_cache_bytes)
		return qlc_fail(err, -EINVAL, "map/host_buffer_preferred_bytes: %s, as %s is 0",
				"the drive holds its whole map", "full_size/map_cache_bytes");
	return 0;
}

static int check_values(const struct qlc_config *cfg, struct qlc_error *err)
{
	if (cfg->scale == QLC_AUTO)
		return qlc_fail(err, -EINVAL, "scale: auto needs a memory limit; give a number");
	if (cfg->sector_bytes != 512 && cfg->sector_bytes != SZ_4K)
		return qlc_fail(err, -EINVAL,
				"sector_bytes: %llu is not valid; it accepts 512 or 4096",
				cfg->sector_bytes);
	if (cfg->dies * cfg->die_bytes > MAX_NAND_BYTES)
		return qlc_fail(err, -ERANGE,
				"nand/die_bytes: %llu dies of %llu bytes exceed the %s",
				cfg->dies, cfg->die_bytes, "limit of 256 TiB");

	if ((cfg->page_bytes * cfg->planes) & (cfg->unit_bytes - 1) &&
	    cfg->unit_bytes > cfg->page_bytes)
		return qlc_fail(err, -ERANGE,
				"map/unit_bytes: %llu does not divide a page in every plane, %llu",
				cfg->unit_bytes, cfg->page_bytes * cfg->planes);

	return check_power_of_two("nand/page_bytes", cfg->page_bytes, err) ?:
	       check_power_of_two("map/unit_bytes", cfg->unit_bytes, err) ?:
	       check_power_of_two("controller/max_transfer_bytes", cfg->max_transfer_bytes, err) ?:
	       check_atomic_size(cfg, err) ?: check_host_buffer(cfg, err) ?:
	       check_order("slc/shrink_from_pct", cfg->slc_shrink_from_pct,
			   "slc/shrink_to_pct", cfg->slc_shrink_to_pct, err) ?:
	       check_order("thermal/warning_c", cfg->warning_c,
			   "thermal/critical_c", cfg->critical_c, err);
}

static void size_unit(const struct qlc_config *cfg, struct qlc_geometry *geo)
{
	geo->unit_shift = __ffs(cfg->unit_bytes);
	geo->sector_shift = geo->unit_shift - QLC_SECTOR_SHIFT;
	geo->unit_frames = cfg->unit_bytes >> QLC_FRAME_SHIFT;
	geo->unit_planes = max_t(u32, cfg->unit_bytes >> __ffs(cfg->page_bytes), 1);
	geo->page_units = max_t(u32, cfg->page_bytes >> geo->unit_shift, 1);
	geo->page_shift = __ffs(geo->page_units);
	geo->program_units = (cfg->page_bytes * cfg->planes) >> geo->unit_shift;
}

static u64 unscaled_block_units(const struct qlc_config *cfg, const struct qlc_geometry *geo)
{
	return geo->program_units * cfg->dies * cfg->pages_per_block;
}

u32 qlc_scaled_erase_ns(const struct qlc_config *cfg, const struct qlc_geometry *geo)
{
	return div_u64(cfg->erase_ns * geo->block_units, unscaled_block_units(cfg, geo));
}

static int size_blocks(const struct qlc_config *cfg, struct qlc_geometry *geo,
		       struct qlc_error *err)
{
	u32 bits = cfg->bits_per_cell, scale = cfg->scale;
	u32 full_block_units;
	u64 full_blocks;

	size_unit(cfg, geo);
	geo->dies = cfg->dies;
	if (unscaled_block_units(cfg, geo) > MAX_BLOCK_UNITS)
		return qlc_fail(err, -ERANGE,
				"nand/pages_per_block: %llu on %llu dies makes a block of over %s",
				cfg->pages_per_block, cfg->dies, "2^29 units");
	full_block_units = unscaled_block_units(cfg, geo);
	full_blocks = div_u64((cfg->dies * cfg->die_bytes) >> geo->unit_shift, full_block_units);
	if (full_blocks < MIN_BLOCKS || full_blocks > MAX_BLOCKS)
		return qlc_fail(err, -ERANGE,
				"nand/pages_per_block: %llu makes %llu %s; %d to %d work",
				cfg->pages_per_block, full_blocks, "blocks a plane", MIN_BLOCKS,
				MAX_BLOCKS);

	geo->slc_block_units = DIV_ROUND_UP(full_block_units, scale * bits);
	if (full_block_units / scale < geo->program_units * bits)
		return qlc_fail(err, -ERANGE,
				"scale: %u leaves a block under one program unit; at most %u works",
				scale, full_block_units / (geo->program_units * bits));

	geo->block_units = geo->slc_block_units * bits;
	geo->blocks = div_u64(div_u64(full_blocks * full_block_units, scale), geo->block_units);
	geo->erase_ns = qlc_scaled_erase_ns(cfg, geo);

	/* Room to finish one GC victim and one fold victim. */
	geo->reserve_units = geo->block_units + geo->slc_block_units;
	/* What is free in one dense stream's open block is of no use to the other. */
	if (cfg->gc_own_stream)
		geo->reserve_units += geo->block_units;
	/* The cache has a part-used block at each end. */
	geo->overhead_units = geo->reserve_units + 2 * geo->block_units;
	return 0;
}

/* Dense units that data and the static cache may share. */
static u64 usable_units(const struct qlc_geometry *geo)
{
	return (u64)(geo->blocks - 1) * geo->block_units - geo->overhead_units;
}

static int size_namespace(const struct qlc_config *cfg, struct qlc_geometry *geo,
			  struct qlc_error *err)
{
	u64 ballast_units;
	u32 odd_units;

	geo->capacity_units = scaled_units(cfg, cfg->full_capacity_bytes);
	if (geo->capacity_units > usable_units(geo))
		return qlc_fail(err, -ERANGE,
				"full_size/capacity_bytes: %llu leaves no spare area; %s %llu",
				cfg->full_capacity_bytes, "this NAND holds at most",
				qlc_units_to_bytes(geo, usable_units(geo)) * cfg->scale);

	ballast_units = div_u64(geo->capacity_units * cfg->ballast_pct, 100);
	geo->namespace_units = geo->capacity_units - ballast_units;
	geo->capacity_bytes = qlc_units_to_bytes(geo, geo->capacity_units);
	geo->namespace_bytes = qlc_units_to_bytes(geo, geo->namespace_units);
	geo->namespace_sectors = geo->namespace_bytes >> QLC_SECTOR_SHIFT;
	geo->max_sectors = cfg->max_transfer_bytes >> QLC_SECTOR_SHIFT;
	if (geo->namespace_bytes < SZ_1M)
		return qlc_fail(err, -ERANGE,
				"scale: %llu with ballast %llu leaves a namespace under 1 MiB",
				cfg->scale, cfg->ballast_pct);

	geo->ballast_blocks = div_u64_rem(ballast_units, geo->block_units, &odd_units);
	geo->blocks -= geo->ballast_blocks;
	geo->overhead_units += odd_units;
	return 0;
}

static int size_cache(const struct qlc_config *cfg, const struct qlc_geometry *geo,
		      const char *name, u64 *bytes, u64 full_bytes, u64 dense_units,
		      struct qlc_error *err)
{
	u64 max_bytes = qlc_units_to_bytes(geo, div_u64(dense_units, cfg->bits_per_cell));

	if (qlc_is_share(*bytes))
		*bytes = qlc_units_to_bytes(geo, div_u64(geo->capacity_units * (*bytes - QLC_SHARE),
							 QLC_SHARE_WHOLE));
	if (*bytes != QLC_AUTO) {
		if (*bytes <= max_bytes)
			return 0;
		return qlc_fail(err, -ERANGE,
				"slc/%s: the NAND cannot hold %llu; it accepts 0 to %llu",
				name, *bytes, max_bytes);
	}

	*bytes = qlc_units_to_bytes(geo, scaled_units(cfg, full_bytes));
	if (*bytes <= max_bytes)
		return 0;
	return qlc_fail(err, -ERANGE,
			"full_size/slc_%s: the NAND cannot hold %llu; it accepts 0 to %llu",
			name, full_bytes, max_bytes * cfg->scale);
}

/* Linux lends what the drive prefers, up to its own limit, or nothing if that is too little. */
u64 qlc_host_buffer_bytes(const struct qlc_config *cfg)
{
	u64 bytes = min(cfg->host_buffer_preferred_bytes, cfg->host_lends_bytes);

	return bytes < cfg->host_buffer_min_bytes ? 0 : bytes;
}

static u64 scaled_tiles(const struct qlc_config *cfg, u64 full_bytes, u32 tile_shift)
{
	return div_u64(full_bytes / SZ_4K << (QLC_MAP_PAGE_SHIFT - tile_shift), cfg->scale);
}

u32 qlc_cached_tiles(const struct qlc_config *cfg, const struct qlc_geometry *geo, u64 host_bytes)
{
	u64 tiles = scaled_tiles(cfg, cfg->full_map_cache_bytes + host_bytes, geo->tile_shift);

	return cfg->full_map_cache_bytes ? clamp_t(u64, tiles, 1, geo->map_tiles) : geo->map_tiles;
}

static void size_map_cache(const struct qlc_config *cfg, struct qlc_geometry *geo)
{
	u32 shift = QLC_MAP_PAGE_SHIFT;

	/* Never more tiles than the real drive has pages. */
	while (cfg->full_map_cache_bytes && shift > MIN_TILE_SHIFT &&
	       2U << (QLC_MAP_PAGE_SHIFT - shift) <= cfg->scale &&
	       scaled_tiles(cfg, cfg->full_map_cache_bytes, shift) < ENOUGH_TILES)
		shift--;
	geo->tile_shift = shift;
	geo->map_tiles = ((geo->namespace_units - 1) >> shift) + 1;
	geo->own_tiles = qlc_cached_tiles(cfg, geo, 0);
	geo->cache_tiles = qlc_cached_tiles(cfg, geo, cfg->host_buffer_preferred_bytes);
}

static int size_buffer(const struct qlc_config *cfg, struct qlc_geometry *geo,
		       struct qlc_error *err)
{
	/* An unaligned transfer touches one more unit, and a program unit may linger. */
	u64 min_bytes = max(cfg->max_transfer_bytes, cfg->unit_bytes) +
			qlc_units_to_bytes(geo, 1 + geo->program_units);
	u32 scale = cfg->scale;

	if (cfg->buffer_bytes < min_bytes)
		return qlc_fail(err, -ERANGE,
				"buffer/size_bytes: %llu is under %s, %llu bytes",
				cfg->buffer_bytes, "one transfer and one program unit", min_bytes);
	geo->buffer_units = cfg->buffer_bytes >> geo->unit_shift;
	/*
	 * Data in the buffer has left its place in NAND, so a full buffer adds to the spare
	 * area. A miniature has the whole buffer, and would gain too much by it.
	 */
	geo->buffer_excess_units = min_t(u64, geo->buffer_units - geo->buffer_units / scale,
					 (usable_units(geo) - geo->namespace_units) / 4);
	return 0;
}

int qlc_config_resolve(struct qlc_config *cfg, struct qlc_geometry *geo, struct qlc_error *err)
{
	int ret;

	ret = check_values(cfg, err) ?: size_blocks(cfg, geo, err) ?: size_namespace(cfg, geo, err);
	if (ret)
		return ret;
	geo->idle_gc_units = scaled_units(cfg, cfg->full_idle_gc_bytes);
	geo->gc_batch_units = scaled_units(cfg, cfg->full_gc_batch_bytes);
	size_map_cache(cfg, geo);

	return size_cache(cfg, geo, "static_bytes", &cfg->slc_static_bytes,
			  cfg->full_slc_static_bytes, usable_units(geo) - geo->namespace_units,
			  err) ?:
	       size_cache(cfg, geo, "dynamic_max_bytes", &cfg->slc_dynamic_max_bytes,
			  cfg->full_slc_dynamic_max_bytes, geo->capacity_units, err) ?:
	       size_buffer(cfg, geo, err);
}
