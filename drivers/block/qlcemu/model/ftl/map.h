/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_MAP_H
#define QLC_FTL_MAP_H

#include "../lib/table.h"
#include "blocks.h"

/* The slots of all write buffers are numbered through. */
#define QLC_NR_BUFFERS		2

/*
 * An address says where a logical unit is: 0 for nowhere, a slot of a write
 * buffer plus QLC_BUFFER_ADDRESS, or a NAND unit plus QLC_NAND_ADDRESS.
 */
#define QLC_BUFFER_ADDRESS	1U
#define QLC_NAND_ADDRESS	(QLC_BUFFER_ADDRESS + QLC_NR_BUFFERS * QLC_MAX_BUFFER_UNITS)
/*
 * Owners of slots that no unit maps to. One whose unit has been written to another
 * buffer is programmed all the same, as a flush or FUA write may be relying on it.
 */
#define QLC_DISCARDED		U64_MAX
#define QLC_SUPERSEDED		(U64_MAX - 1)

struct qlc_map {
	const struct qlc_context *ctx;
	struct qlc_blocks *blocks;
	struct qlc_table address;	/* of each logical unit */
	struct qlc_table owner;		/* of each NAND unit: its logical unit plus one */
	u64 *slot_owner;		/* of each slot that is in use */
	u64 mapped_units;
};

/* Logical units that lie side by side in one program unit. */
struct qlc_extent {
	struct qlc_pages pages;
	u32 units;
};

int qlc_map_init(struct qlc_map *map, const struct qlc_context *ctx, struct qlc_blocks *blocks,
		 struct qlc_chunks *chunks);
void qlc_map_destroy(struct qlc_map *map);
u64 qlc_map_fixed_bytes(const struct qlc_geometry *geo);
u64 qlc_map_max_chunks(const struct qlc_geometry *geo);

u32 qlc_map_buffer_run(struct qlc_map *map, u64 unit, u32 count, u32 first_slot, u32 slot);
void qlc_map_claim(struct qlc_map *map, u64 unit);
void qlc_map_place(struct qlc_map *map, struct qlc_stream *stream, const u64 *units, u32 count);
u32 qlc_map_unmap(struct qlc_map *map, u64 *cursor, u64 end);

static __always_inline u64 qlc_map_address(const struct qlc_map *map, u64 unit)
{
	return qlc_table_get(&map->address, unit);
}

static inline bool qlc_address_in_nand(u64 address)
{
	return address >= QLC_NAND_ADDRESS;
}

static inline bool qlc_map_page_is_empty(const struct qlc_map *map, u32 page)
{
	return qlc_table_is_empty(&map->address, (u64)page * QLC_MAP_PAGE_UNITS,
				  QLC_MAP_PAGE_UNITS);
}

/* The data at @address is stale. The caller updates the logical unit's entry. */
static __always_inline void qlc_map_release(struct qlc_map *map, u64 address)
{
	u64 nand_unit;

	if (!qlc_address_in_nand(address)) {
		map->slot_owner[address - QLC_BUFFER_ADDRESS] = QLC_DISCARDED;
		return;
	}
	nand_unit = address - QLC_NAND_ADDRESS;
	qlc_table_clear(&map->owner, nand_unit);
	qlc_blocks_invalidate(map->blocks, qlc_block_of(map->blocks, nand_unit), 1);
}

/*
 * Let go of a mapped unit's old @address, for a slot in the buffer that starts at
 * @first_slot. Returns false if it has a slot there already, and keeps that.
 */
static __always_inline bool qlc_map_vacate(struct qlc_map *map, u64 address, u32 first_slot)
{
	if (qlc_address_in_nand(address))
		qlc_map_release(map, address);
	else if (address < QLC_BUFFER_ADDRESS + first_slot ||
		 address >= QLC_BUFFER_ADDRESS + first_slot + map->ctx->geo.buffer_units)
		map->slot_owner[address - QLC_BUFFER_ADDRESS] = QLC_SUPERSEDED;
	else
		return false;
	return true;
}

static inline void qlc_map_count(struct qlc_map *map, u64 unit, u32 units)
{
	qlc_table_count(&map->address, unit, units);
	map->mapped_units += units;
}

/* Map @unit to @slot, and return true, unless it has a slot in that buffer already. */
static __always_inline bool qlc_map_buffer_unit(struct qlc_map *map, u64 unit, u32 first_slot,
						u32 slot)
{
	u32 *entry = qlc_table_touch(&map->address, unit);
	u64 address = qlc_entry_get(entry, map->address.wide);

	if (!address)
		qlc_map_count(map, unit, 1);
	else if (!qlc_map_vacate(map, address, first_slot))
		return false;
	qlc_entry_set(entry, map->address.wide, QLC_BUFFER_ADDRESS + slot);
	map->slot_owner[slot] = unit;
	return true;
}

/* The extent of at most @units that starts with @unit, which is in NAND at @address. */
static __always_inline struct qlc_extent qlc_map_extent(const struct qlc_map *map, u64 unit,
							u64 address, u32 units)
{
	const struct qlc_geometry *geo = &map->ctx->geo;
	const struct qlc_block *block = qlc_block_of(map->blocks, address - QLC_NAND_ADDRESS);
	u32 offset = address - QLC_NAND_ADDRESS - block->first_unit;
	u32 limit = min3(units, block->written_units - offset, geo->program_units);
	struct qlc_extent extent;

	for (extent.units = 1; extent.units < limit; extent.units++)
		if (qlc_map_address(map, unit + extent.units) != address + extent.units)
			break;
	extent.pages = qlc_block_pages(map->blocks, block, offset, &extent.units);
	return extent;
}

#endif
