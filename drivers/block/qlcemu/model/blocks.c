// SPDX-License-Identifier: GPL-2.0
/*
 * One pool of superblocks, for both cell modes.
 *
 *	free -> open (one in each stream) -> closed -> free
 *
 * A block is erased as it is opened, since cells should not sit erased for long,
 * and a closed block is free the moment that it holds nothing valid. The free
 * list is first in, first out, which is all the wear levelling there is: cold
 * data is never moved for wear's sake, and no block goes bad.
 */
#include "internal.h"

int qlc_blocks_init(struct qlc_model *m)
{
	u32 i;

	m->block = kvcalloc(m->geo.blocks, sizeof(*m->block), GFP_KERNEL);
	if (!m->block)
		return -ENOMEM;

	INIT_LIST_HEAD(&m->free_blocks);
	for (i = 0; i < m->geo.blocks; i++) {
		m->block[i].first_unit = i * m->geo.block_units;
		list_add_tail(&m->block[i].link, &m->free_blocks);
	}
	m->nr_free_blocks = m->geo.blocks;

	INIT_LIST_HEAD(&m->stream[QLC_SLC].blocks);
	INIT_LIST_HEAD(&m->stream[QLC_DENSE].blocks);
	m->stream[QLC_SLC].block_units = m->geo.slc_block_units;
	m->stream[QLC_DENSE].block_units = m->geo.block_units;
	return 0;
}

/* Keep a position small, at the same die, plane and page type. */
static u32 wrap_position(const struct qlc_model *m, u32 position)
{
	u32 cycle = m->geo.program_units * m->cfg.dies * m->cfg.bits_per_cell;

	return position < SZ_1G ? position : position % cycle;
}

/* The stream's open block. space.c sees to it that a free one is there when needed. */
struct qlc_block *qlc_block_for_writing(struct qlc_model *m, enum qlc_mode mode)
{
	struct qlc_stream *stream = &m->stream[mode];
	struct qlc_block *block;

	if (stream->open)
		return stream->open;

	block = list_first_entry(&m->free_blocks, struct qlc_block, link);
	list_move_tail(&block->link, &stream->blocks);
	m->nr_free_blocks--;
	stream->nr_blocks++;
	stream->open = block;
	stream->position = wrap_position(m, stream->position);

	block->state = QLC_BLOCK_OPEN;
	block->mode = mode;
	block->first_position = stream->position;
	block->first_slot = m->buffer.head;

	block->erases++;
	stream->erases++;
	m->nand.erases++;
	return block;
}

static void free_if_empty(struct qlc_model *m, struct qlc_block *block)
{
	struct qlc_stream *stream = &m->stream[block->mode];

	if (block->valid || block->state != QLC_BLOCK_CLOSED)
		return;

	if (m->mover[block->mode].victim == block)
		qlc_mover_finish(m, block->mode);
	stream->written -= block->written;
	stream->nr_blocks--;
	block->written = 0;
	block->state = QLC_BLOCK_FREE;
	list_move_tail(&block->link, &m->free_blocks);
	m->nr_free_blocks++;
}

void qlc_block_close(struct qlc_model *m, struct qlc_block *block)
{
	m->stream[block->mode].open = NULL;
	block->state = QLC_BLOCK_CLOSED;
	free_if_empty(m, block);
}

/* Account for @units programmed into an open block, @valid of them with data. */
void qlc_block_written(struct qlc_model *m, struct qlc_block *block, u32 units, u32 valid)
{
	struct qlc_stream *stream = &m->stream[block->mode];

	block->written += units;
	block->valid += valid;
	stream->written += units;
	stream->position += units;
	m->counters.nand_write_bytes += qlc_units_to_bytes(units);
	if (block->written == stream->block_units)
		qlc_block_close(m, block);
}

void qlc_block_invalidate(struct qlc_model *m, struct qlc_block *block, u32 units)
{
	block->valid -= units;
	free_if_empty(m, block);
}

void qlc_blocks_pad(struct qlc_model *m, enum qlc_mode mode, u32 units)
{
	while (units) {
		struct qlc_block *block = qlc_block_for_writing(m, mode);
		u32 run = min(units, qlc_stream_room(&m->stream[mode]));

		qlc_block_written(m, block, run, 0);
		units -= run;
	}
}
