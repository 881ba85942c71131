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
#include "blocks.h"

int qlc_blocks_init(struct qlc_blocks *blocks, struct qlc_context *ctx, struct qlc_dies *dies,
		    struct qlc_wear *wear)
{
	const struct qlc_geometry *geo = &ctx->geo;
	u32 i;

	blocks->ctx = ctx;
	blocks->dies = dies;
	blocks->wear = wear;
	blocks->block = kvcalloc(geo->blocks, sizeof(*blocks->block), GFP_KERNEL);
	if (!blocks->block)
		return -ENOMEM;

	INIT_LIST_HEAD(&blocks->free);
	for (i = 0; i < geo->blocks; i++) {
		blocks->block[i].number = i;
		blocks->block[i].first_unit = (u64)i * geo->block_units;
		list_add_tail(&blocks->block[i].link, &blocks->free);
	}
	blocks->nr_free = geo->blocks;

	for (i = 0; i < QLC_NR_MODES; i++)
		INIT_LIST_HEAD(&blocks->region[i].blocks);
	blocks->region[QLC_SLC].block_units = geo->slc_block_units;
	blocks->region[QLC_DENSE].block_units = geo->block_units;
	return qlc_ranking_init(&blocks->candidates, geo->blocks, QLC_UNRANKED);
}

void qlc_blocks_destroy(struct qlc_blocks *blocks)
{
	qlc_ranking_destroy(&blocks->candidates);
	kvfree(blocks->block);
}

u64 qlc_blocks_bytes(const struct qlc_geometry *geo)
{
	return geo->blocks * sizeof(struct qlc_block) + qlc_ranking_bytes(geo->blocks);
}

/* Keep a position small, at the same die, plane and page type. */
static u32 wrap_position(const struct qlc_context *ctx, u32 position)
{
	u32 cycle = ctx->geo.program_units * ctx->cfg.dies * ctx->cfg.bits_per_cell;

	return position < SZ_1G ? position : position % cycle;
}

struct qlc_block *qlc_blocks_open(struct qlc_blocks *blocks, struct qlc_stream *stream)
{
	struct qlc_block *block = list_first_entry(&blocks->free, struct qlc_block, link);
	struct qlc_region *region = &blocks->region[stream->mode];

	list_move_tail(&block->link, &region->blocks);
	blocks->nr_free--;
	region->nr_blocks++;
	region->open_units += region->block_units;
	stream->open = block;
	stream->position = wrap_position(blocks->ctx, stream->position);

	block->state = QLC_BLOCK_OPEN;
	block->stream = stream;
	block->mode = stream->mode;
	block->serial = blocks->nr_opened++;
	block->first_position = stream->position;
	block->old_units = 0;

	qlc_wear_erase(blocks->wear, block->number, stream->mode);
	/* A drive is never found without a block that is ready for writing. */
	blocks->dies->erases += block->serial > 0;
	return block;
}

static enum qlc_work work_on(const struct qlc_block *victim)
{
	return victim->mode == QLC_SLC ? QLC_WORK_FOLD : QLC_WORK_GC;
}

/* @block stays its region's victim until it is free, whoever takes its last valid unit. */
void qlc_blocks_set_victim(struct qlc_blocks *blocks, struct qlc_block *block)
{
	blocks->region[block->mode].victim.block = block;
	qlc_notify(blocks->ctx, work_on(block), true, block->valid_units);
}

/* @block is closed, and holds nothing valid. */
void qlc_blocks_free(struct qlc_blocks *blocks, struct qlc_block *block)
{
	struct qlc_region *region = &blocks->region[block->mode];

	if (region->victim.block == block) {
		qlc_notify(blocks->ctx, work_on(block), false, region->victim.moved_units);
		region->victim = (struct qlc_victim){};
	}
	region->written_units -= block->written_units;
	region->nr_blocks--;
	block->written_units = 0;
	block->state = QLC_BLOCK_FREE;
	qlc_ranking_set(&blocks->candidates, block->number, QLC_UNRANKED);
	list_move_tail(&block->link, &blocks->free);
	blocks->nr_free++;
}

void qlc_blocks_close(struct qlc_blocks *blocks, struct qlc_block *block)
{
	struct qlc_stream *stream = block->stream;

	blocks->region[stream->mode].open_units -= qlc_stream_room(blocks, stream);
	stream->open = NULL;
	block->state = QLC_BLOCK_CLOSED;
	if (!block->valid_units)
		qlc_blocks_free(blocks, block);
	else if (block->mode == QLC_DENSE)
		qlc_ranking_lower(&blocks->candidates, block->number, qlc_block_rank(block));
}

/* A block has two dates. If it needs a third, all its earlier data gets the first. */
static void start_new_day(struct qlc_block *block, u32 today)
{
	if (!block->old_units)
		block->old_day = block->rest_day;
	block->old_units = block->written_units;
	block->rest_day = today;
}

/* Account for @units programmed into an open block, @valid of them with data. */
void qlc_blocks_written(struct qlc_blocks *blocks, struct qlc_block *block, u32 units, u32 valid)
{
	struct qlc_context *ctx = blocks->ctx;
	struct qlc_stream *stream = block->stream;
	struct qlc_region *region = &blocks->region[stream->mode];
	u64 bytes = qlc_units_to_bytes(&ctx->geo, units);

	if (block->rest_day != blocks->today)
		start_new_day(block, blocks->today);
	block->written_units += units;
	block->valid_units += valid;
	region->written_units += units;
	region->open_units -= units;
	stream->position += units;
	ctx->counters.nand_write_bytes += bytes;
	if (stream->mode == QLC_SLC)
		ctx->counters.slc_write_bytes += bytes;
	if (block->written_units == region->block_units)
		qlc_blocks_close(blocks, block);
}

/* Write @units that hold no data. */
void qlc_blocks_pad(struct qlc_blocks *blocks, struct qlc_stream *stream, u32 units)
{
	while (units) {
		struct qlc_block *block = qlc_stream_block(blocks, stream);
		u32 run = min(units, qlc_stream_room(blocks, stream));

		qlc_blocks_written(blocks, block, run, 0);
		units -= run;
	}
}

/* Make all that is in NAND @days older. */
void qlc_blocks_add_age(struct qlc_blocks *blocks, u32 days)
{
	blocks->today += min3(days, QLC_MAX_AGE_DAYS, U32_MAX - blocks->today);
}
