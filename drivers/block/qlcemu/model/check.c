// SPDX-License-Identifier: GPL-2.0
/*
 * The model's invariants, recounted from scratch. Each check returns NULL, or
 * what is wrong.
 */
#include "assembly.h"

static const char *check_tables(const struct qlc_model *m)
{
	u64 mapped = 0, owned = 0;
	u32 chunks = m->chunks.spare;
	const char *fault = qlc_table_check(&m->map.address, &chunks, &mapped) ?:
			    qlc_table_check(&m->map.owner, &chunks, &owned);

	if (fault)
		return fault;
	if (mapped != m->map.mapped_units)
		return "the count of mapped units is wrong";
	return chunks == m->chunks.total ? NULL : "chunks were lost";
}

static const char *check_block(const struct qlc_map *map, const struct qlc_block *block)
{
	const struct qlc_geometry *geo = &map->ctx->geo;
	u64 unit = block->first_unit, live = block->first_unit;
	bool candidate = block->state == QLC_BLOCK_CLOSED && block->mode == QLC_DENSE;
	u64 rank = candidate ? qlc_block_rank(block) : QLC_UNRANKED;
	u32 mode, valid = 0;

	for (mode = 0; mode < QLC_NR_MODES; mode++)
		if (map->blocks->region[mode].victim.block == block)
			live += map->blocks->region[mode].victim.cursor;

	while (unit < block->first_unit + geo->block_units) {
		const u32 *entry = qlc_table_in_leaf(&map->owner, unit);
		u64 owner = entry ? qlc_entry_get(entry, map->owner.wide) : 0;

		if (owner) {
			if (unit < live || unit >= block->first_unit + block->written_units)
				return "valid data lies outside a block's live part";
			if (owner > geo->namespace_units ||
			    qlc_map_address(map, owner - 1) != QLC_NAND_ADDRESS + unit)
				return "a NAND unit's owner is mapped elsewhere";
			valid++;
		}
		unit = entry ? unit + 1 : qlc_table_skip(&map->owner, unit);
	}
	if (block->state == QLC_BLOCK_CLOSED && !valid)
		return "an empty block was not freed";
	if (qlc_ranking_key(&map->blocks->candidates, block->number) != rank)
		return "a block has the wrong rank for GC";
	return valid == block->valid_units ? NULL : "a block's valid count is wrong";
}

static const char *check_region(const struct qlc_blocks *blocks, enum qlc_mode mode)
{
	const struct qlc_region *region = &blocks->region[mode];
	const struct qlc_block *block;
	u64 written = 0, open = 0;
	u32 count = 0;

	list_for_each_entry(block, &region->blocks, link) {
		bool is_open = block == block->stream->open;

		if (block->mode != mode ||
		    block->state != (is_open ? QLC_BLOCK_OPEN : QLC_BLOCK_CLOSED))
			return "a block is in the wrong region or state";
		if (block->written_units > region->block_units)
			return "a block is overfull";
		count++;
		written += block->written_units;
		open += is_open ? region->block_units - block->written_units : 0;
	}
	return count == region->nr_blocks && written == region->written_units &&
	       open == region->open_units ? NULL : "a region's totals are wrong";
}

/* Adds the valid units to @units. */
static const char *check_blocks(const struct qlc_model *m, u64 *units)
{
	const struct qlc_blocks *blocks = &m->blocks;
	const struct qlc_region *slc = &blocks->region[QLC_SLC];
	const struct qlc_geometry *geo = &m->ctx.geo;
	u32 i, free = 0;

	for (i = 0; i < geo->blocks; i++) {
		const char *fault = check_block(&m->map, &blocks->block[i]);

		if (fault)
			return fault;
		free += blocks->block[i].state == QLC_BLOCK_FREE;
		*units += blocks->block[i].valid_units;
	}
	if (free != blocks->nr_free ||
	    free + slc->nr_blocks + blocks->region[QLC_DENSE].nr_blocks != geo->blocks)
		return "blocks were lost";
	if (qlc_space_free(&m->space) + slc->victim.moved_units < geo->reserve_units)
		return "the reserve was eaten into";
	return check_region(blocks, QLC_SLC) ?: check_region(blocks, QLC_DENSE);
}

/* Adds the buffered units to @units. */
static const char *check_buffer(const struct qlc_model *m, enum qlc_buffer_id id, u64 *units)
{
	const struct qlc_buffer *buffer = &m->buffer[id];
	u32 i;

	if (!qlc_buffer_fits(buffer, 0))
		return "the buffer is overfull";
	for (i = 0; i < qlc_buffer_used(buffer); i++) {
		u32 slot = buffer->first_slot + qlc_buffer_slot(buffer, i);

		if (m->map.slot_owner[slot] >= QLC_SUPERSEDED)
			continue;
		if (qlc_map_address(&m->map, m->map.slot_owner[slot]) != QLC_BUFFER_ADDRESS + slot)
			return "a buffered unit is mapped elsewhere";
		++*units;
	}
	return NULL;
}

const char *qlc_model_check(const struct qlc_model *m)
{
	u64 owned_units = 0;

	if (m->inflight.count && m->next_ns == QLC_NEVER)
		return "a command waits for nothing";
	/* Each owner maps to what it owns, so with equal counts no other unit is mapped. */
	return check_tables(m) ?: check_blocks(m, &owned_units) ?:
	       check_buffer(m, QLC_BUFFER_CACHED, &owned_units) ?:
	       check_buffer(m, QLC_BUFFER_FUA, &owned_units) ?:
	       owned_units == m->map.mapped_units ? NULL : "mapped and owned units differ";
}
