// SPDX-License-Identifier: GPL-2.0
/*
 * The model's invariants, recounted from scratch. Each check returns NULL, or
 * what is wrong.
 */
#include "internal.h"

static const char *check_leaf(const u32 *leaf, u32 counted)
{
	u32 i, entries = 0;

	for (i = 0; leaf && i < QLC_LEAF_ENTRIES; i++)
		entries += !!leaf[i];
	if (leaf && !entries)
		return "an empty leaf was not freed";
	return entries == counted ? NULL : "a leaf's count is wrong";
}

/* Adds the table's chunks to @chunks. */
static const char *check_table(const struct qlc_table *t, u32 *chunks)
{
	u32 i, j;

	for (i = 0; i < t->nr_nodes; i++) {
		const struct qlc_table_node *node = t->node[i];
		u32 leaves = 0;

		if (!node)
			continue;
		for (j = 0; j < QLC_NODE_LEAVES; j++) {
			const char *fault = check_leaf(node->leaf[j], node->entries[j]);

			if (fault)
				return fault;
			leaves += !!node->leaf[j];
		}
		if (!leaves || leaves != node->leaves)
			return "a node's count is wrong";
		*chunks += 1 + leaves;
	}
	return NULL;
}

static const char *check_tables(const struct qlc_model *m)
{
	u32 chunks = m->reserve.spare;

	return check_table(&m->map.address, &chunks) ?: check_table(&m->map.owner, &chunks) ?:
	       chunks == m->reserve.total ? NULL : "chunks were lost";
}

static const char *check_block(const struct qlc_model *m, const struct qlc_block *block)
{
	const struct qlc_mover *mover = &m->mover[block->mode];
	u32 first = block->first_unit + (mover->victim == block ? mover->cursor : 0);
	u32 unit = block->first_unit, valid = 0;

	while (unit < block->first_unit + m->geo.block_units) {
		const u32 *owner = qlc_table_find(&m->map.owner, unit);

		if (owner && *owner) {
			if (unit < first || unit >= block->first_unit + block->written)
				return "valid data lies outside a block's live part";
			if (*owner > m->geo.namespace_units ||
			    qlc_table_get(&m->map.address, *owner - 1) != unit + 1)
				return "a NAND unit's owner is mapped elsewhere";
			valid++;
		}
		unit = owner ? unit + 1 : qlc_table_skip(&m->map.owner, unit);
	}
	if (block->state == QLC_BLOCK_CLOSED && !valid)
		return "an empty block was not freed";
	return valid == block->valid ? NULL : "a block's valid count is wrong";
}

static const char *check_stream(const struct qlc_model *m, enum qlc_mode mode)
{
	const struct qlc_stream *stream = &m->stream[mode];
	const struct qlc_block *block;
	u32 blocks = 0, written = 0;

	list_for_each_entry(block, &stream->blocks, link) {
		if (block->mode != mode ||
		    block->state != (block == stream->open ? QLC_BLOCK_OPEN : QLC_BLOCK_CLOSED))
			return "a block is in the wrong stream or state";
		if (block->written > stream->block_units)
			return "a block is overfull";
		blocks++;
		written += block->written;
	}
	return blocks == stream->nr_blocks && written == stream->written ?
	       NULL : "a stream's totals are wrong";
}

/* Adds the valid units to @units. */
static const char *check_blocks(const struct qlc_model *m, u32 *units)
{
	u32 i, free = 0;

	for (i = 0; i < m->geo.blocks; i++) {
		const char *fault = check_block(m, &m->block[i]);

		if (fault)
			return fault;
		free += m->block[i].state == QLC_BLOCK_FREE;
		*units += m->block[i].valid;
	}
	if (free != m->nr_free_blocks ||
	    free + m->stream[QLC_SLC].nr_blocks + m->stream[QLC_DENSE].nr_blocks != m->geo.blocks)
		return "blocks were lost";
	if (qlc_space_free(m) + m->mover[QLC_SLC].moved_units < m->geo.reserve_units)
		return "the reserve was eaten into";
	return check_stream(m, QLC_SLC) ?: check_stream(m, QLC_DENSE);
}

/* Adds the buffered units to @units. */
static const char *check_buffer(const struct qlc_model *m, u32 *units)
{
	const struct qlc_buffer *b = &m->buffer;
	u32 i;

	if (b->tail - b->head > m->geo.buffer_units)
		return "the buffer is overfull";
	for (i = 0; i < b->tail - b->head; i++) {
		u32 slot = (b->head_slot + i) % m->geo.buffer_units;

		if (b->unit[slot] == QLC_HOLE)
			continue;
		if (qlc_table_get(&m->map.address, b->unit[slot]) != QLC_BUFFER_ADDRESS + slot)
			return "a buffered unit is mapped elsewhere";
		++*units;
	}
	return NULL;
}

/* Every held unit is mapped to its holder, so equal counts leave none mapped to nothing. */
static const char *check_mapped(const struct qlc_model *m, u32 held_units)
{
	const struct qlc_table *t = &m->map.address;
	u32 i, j, mapped = 0;

	for (i = 0; i < t->nr_nodes; i++)
		for (j = 0; t->node[i] && j < QLC_NODE_LEAVES; j++)
			mapped += t->node[i]->entries[j];
	return mapped == held_units && mapped == m->map.mapped_units ?
	       NULL : "mapped and held units differ";
}

const char *qlc_model_check(const struct qlc_model *m)
{
	u32 held_units = 0;

	if (m->host.outstanding && m->next_ns == QLC_NEVER)
		return "a command waits for nothing";
	return check_tables(m) ?: check_blocks(m, &held_units) ?: check_buffer(m, &held_units) ?:
	       check_mapped(m, held_units);
}
