// SPDX-License-Identifier: GPL-2.0
/*
 * The page map, in both directions.
 *
 * Each mapped logical unit has one address. If that is in NAND, the NAND unit
 * names it as its owner; every other NAND unit has no owner, so the reverse
 * table is also the record of what is valid. Only addresses move here, never
 * payload. The journal that makes a real map survive power loss is left out.
 */
#include "internal.h"

/* Bounds on one call of qlc_map_unmap(). */
#define UNMAP_UNITS	32
#define UNMAP_LOOKS	256

int qlc_map_init(struct qlc_model *m)
{
	return qlc_reserve_init(&m->reserve) ?:
	       qlc_table_init(&m->map.address, m->geo.namespace_units, &m->reserve) ?:
	       qlc_table_init(&m->map.owner, m->geo.blocks * m->geo.block_units, &m->reserve);
}

void qlc_map_destroy(struct qlc_model *m)
{
	qlc_table_destroy(&m->map.owner);
	qlc_table_destroy(&m->map.address);
	qlc_reserve_destroy(&m->reserve);
}

/* The data at @address is stale. The caller updates the logical unit's entry. */
void qlc_map_release(struct qlc_model *m, u32 address)
{
	if (address >= QLC_BUFFER_ADDRESS) {
		m->buffer.unit[address - QLC_BUFFER_ADDRESS] = QLC_HOLE;
		return;
	}
	*qlc_table_find(&m->map.owner, address - 1) = 0;
	qlc_table_count(&m->map.owner, address - 1, -1);
	qlc_block_invalidate(m, qlc_address_block(m, address), 1);
}

/* Ready @unit for qlc_map_place(), whatever it held. */
void qlc_map_claim(struct qlc_model *m, u32 unit)
{
	u32 address = *qlc_table_touch(&m->map.address, unit);

	if (address) {
		qlc_map_release(m, address);
	} else {
		qlc_table_count(&m->map.address, unit, 1);
		m->map.mapped_units++;
	}
}

/* Append mapped units, whose old addresses the caller has dealt with, to a stream. */
void qlc_map_place(struct qlc_model *m, enum qlc_mode mode, const u32 *units, u32 count)
{
	while (count) {
		struct qlc_block *block = qlc_block_for_writing(m, mode);
		u32 first = block->first_unit + block->written;
		u32 run = qlc_table_run(first, min(count, qlc_stream_room(&m->stream[mode])));
		u32 *owner = qlc_table_touch(&m->map.owner, first);
		u32 i, *address = NULL;

		for (i = 0; i < run; i++) {
			if (i && units[i] == units[i - 1] + 1 && units[i] % QLC_LEAF_ENTRIES)
				address++;
			else
				address = qlc_table_find(&m->map.address, units[i]);
			*address = first + i + 1;
			owner[i] = units[i] + 1;
		}
		qlc_table_count(&m->map.owner, first, run);
		qlc_block_written(m, block, run, run);
		units += run;
		count -= run;
	}
}

/* Unmap a bounded part of @cursor up to @end. Returns how many units were mapped. */
u32 qlc_map_unmap(struct qlc_model *m, u32 *cursor, u32 end)
{
	u32 i, run, unmapped = 0;
	u32 *address = NULL;

	for (i = 0; i < UNMAP_LOOKS && *cursor < end; i++) {
		address = qlc_table_find(&m->map.address, *cursor);
		if (address)
			break;
		*cursor = min(end, qlc_table_skip(&m->map.address, *cursor));
	}
	if (!address)
		return 0;

	run = qlc_table_run(*cursor, min_t(u32, end - *cursor, UNMAP_LOOKS));
	for (i = 0; i < run && unmapped < UNMAP_UNITS; i++) {
		if (!address[i])
			continue;
		qlc_map_release(m, address[i]);
		address[i] = 0;
		unmapped++;
	}
	qlc_table_count(&m->map.address, *cursor, -(int)unmapped);
	m->map.mapped_units -= unmapped;
	*cursor += i;
	return unmapped;
}
