// SPDX-License-Identifier: GPL-2.0
/*
 * The map from logical units to addresses, and back.
 *
 * Each mapped logical unit has one address, and the NAND unit or buffer slot at
 * that address names it as its owner. No other NAND unit has an owner, so the
 * reverse table is also the record of what is valid. Only addresses move here,
 * never payload.
 */
#include "map.h"

/* One call of qlc_map_unmap() unmaps at most this many units, */
#define UNMAP_UNITS		32
/* and looks at no more than this many map pages, and this many of their entries. */
#define UNMAP_LOOKS		256
/* Firmware has a directory of map pages, and skips an empty part of it at a glance. */
#define DIRECTORY_UNITS		(256 * QLC_MAP_PAGE_UNITS)

static_assert(QLC_MAP_PAGE_UNITS % QLC_LEAF_WORDS == 0, "a map page must be whole leaves");

static u64 nand_units(const struct qlc_geometry *geo)
{
	return (u64)geo->blocks * geo->block_units;
}

static bool is_wide(const struct qlc_geometry *geo)
{
	return nand_units(geo) + QLC_NAND_ADDRESS > U32_MAX;
}

int qlc_map_init(struct qlc_map *map, const struct qlc_context *ctx, struct qlc_blocks *blocks,
		 struct qlc_chunks *chunks)
{
	const struct qlc_geometry *geo = &ctx->geo;

	map->ctx = ctx;
	map->blocks = blocks;
	map->slot_owner = kvcalloc(QLC_NR_BUFFERS * geo->buffer_units, sizeof(u64), GFP_KERNEL);
	if (!map->slot_owner)
		return -ENOMEM;
	return qlc_table_init(&map->address, geo->namespace_units, is_wide(geo), chunks) ?:
	       qlc_table_init(&map->owner, nand_units(geo), is_wide(geo), chunks);
}

void qlc_map_destroy(struct qlc_map *map)
{
	qlc_table_destroy(&map->owner);
	qlc_table_destroy(&map->address);
	kvfree(map->slot_owner);
}

u64 qlc_map_fixed_bytes(const struct qlc_geometry *geo)
{
	return qlc_table_index_bytes(geo->namespace_units, is_wide(geo)) +
	       qlc_table_index_bytes(nand_units(geo), is_wide(geo)) +
	       QLC_NR_BUFFERS * geo->buffer_units * sizeof(u64);
}

u64 qlc_map_max_chunks(const struct qlc_geometry *geo)
{
	return qlc_table_max_chunks(geo->namespace_units, is_wide(geo)) +
	       qlc_table_max_chunks(nand_units(geo), is_wide(geo));
}

/* qlc_map_buffer_unit() for a run, and slots from @slot on. Returns how many that took. */
u32 qlc_map_buffer_run(struct qlc_map *map, u64 unit, u32 count, u32 first_slot, u32 slot)
{
	const u32 end_slot = first_slot + map->ctx->geo.buffer_units;
	const bool wide = map->address.wide;
	u32 taken = 0;

	while (count) {
		u32 i, newly_mapped = 0, run = qlc_table_run(&map->address, unit, count);
		u32 *entry = qlc_table_touch_run(&map->address, unit);

		for (i = 0; i < run; i++, entry = qlc_entry_next(entry, wide)) {
			u64 address = qlc_entry_get(entry, wide);

			if (!address)
				newly_mapped++;
			else if (!qlc_map_vacate(map, address, first_slot))
				continue;

			qlc_entry_set(entry, wide, QLC_BUFFER_ADDRESS + slot);
			map->slot_owner[slot] = unit + i;
			taken++;
			if (++slot == end_slot)
				slot = first_slot;
		}
		if (newly_mapped)
			qlc_map_count(map, unit, newly_mapped);
		unit += run;
		count -= run;
	}
	return taken;
}

/* Make @unit ready for qlc_map_place(), whatever it held. */
void qlc_map_claim(struct qlc_map *map, u64 unit)
{
	u64 address = qlc_entry_get(qlc_table_touch(&map->address, unit), map->address.wide);

	if (address)
		qlc_map_release(map, address);
	else
		qlc_map_count(map, unit, 1);
}

/* Tie @count units to the NAND from @first on, whose entries start at @owner. */
static __always_inline void link_units(const struct qlc_table *addresses, const u64 *units,
				       u32 count, u64 first, u32 *owner, const bool wide)
{
	/* A copy that no store can change, so that it stays in registers. */
	const struct qlc_table table = { .node = addresses->node, .wide = wide };
	const u64 *end = units + count;

	for (first += QLC_NAND_ADDRESS; units < end; units++, owner = qlc_entry_next(owner, wide)) {
		u64 unit = *units;

		qlc_entry_set(qlc_table_find(&table, unit), wide, first++);
		qlc_entry_set(owner, wide, unit + 1);
	}
}

/* Append mapped units, whose old addresses the caller has dealt with, to @stream. */
void qlc_map_place(struct qlc_map *map, struct qlc_stream *stream, const u64 *units, u32 count)
{
	while (count) {
		struct qlc_block *block = qlc_stream_block(map->blocks, stream);
		u64 first = block->first_unit + block->written_units;
		u32 room = qlc_stream_room(map->blocks, stream);
		u32 run = qlc_table_run(&map->owner, first, min(count, room));
		u32 *owner = qlc_table_touch_run(&map->owner, first);

		if (map->address.wide)
			link_units(&map->address, units, run, first, owner, true);
		else
			link_units(&map->address, units, run, first, owner, false);
		qlc_table_count(&map->owner, first, run);
		qlc_blocks_written(map->blocks, block, run, run);
		units += run;
		count -= run;
	}
}

/* Move @cursor past empty map pages. False if it found no other, within its limits. */
static bool find_mapped_page(const struct qlc_map *map, u64 *cursor, u64 end)
{
	u32 looks;

	for (looks = 0; looks < UNMAP_LOOKS && *cursor < end; looks++) {
		u64 span = DIRECTORY_UNITS;

		if (!qlc_map_page_is_empty(map, *cursor / QLC_MAP_PAGE_UNITS))
			return true;
		if (!qlc_table_is_empty(&map->address, *cursor & ~(span - 1), span))
			span = QLC_MAP_PAGE_UNITS;
		*cursor = min(end, (*cursor | (span - 1)) + 1);
	}
	return false;
}

/* Unmap a bounded part of @cursor up to @end. Returns how many units had been mapped. */
u32 qlc_map_unmap(struct qlc_map *map, u64 *cursor, u64 end)
{
	u32 unmapped = 0;

	if (!find_mapped_page(map, cursor, end))
		return 0;

	end = min3(end, *cursor + UNMAP_LOOKS, (*cursor | (QLC_MAP_PAGE_UNITS - 1)) + 1);
	while (*cursor < end && unmapped < UNMAP_UNITS) {
		u64 address = qlc_map_address(map, *cursor);

		if (address) {
			qlc_map_release(map, address);
			qlc_table_clear(&map->address, *cursor);
			unmapped++;
		}
		if (address || qlc_table_in_leaf(&map->address, *cursor))
			++*cursor;
		else
			*cursor = min(end, qlc_table_next_listed(&map->address, *cursor));
	}
	map->mapped_units -= unmapped;
	return unmapped;
}
