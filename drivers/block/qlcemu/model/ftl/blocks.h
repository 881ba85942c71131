/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_BLOCKS_H
#define QLC_FTL_BLOCKS_H

#include "../nand/dies.h"
#include "../nand/wear.h"

/* A sequence of writes with a block of its own open. Whoever needs one sets its mode. */
struct qlc_stream {
	struct qlc_block *open;
	u32 position;			/* units written; decides the next one's die and plane */
	u8 mode;
};

enum qlc_block_state { QLC_BLOCK_FREE, QLC_BLOCK_OPEN, QLC_BLOCK_CLOSED };

struct qlc_block {
	struct list_head link;		/* in the free list, or in its region's */
	struct qlc_stream *stream;	/* that opened it */
	u64 serial;			/* how many blocks were opened before it */
	u64 first_unit;			/* counting all of NAND in dense mode */
	u32 first_position;		/* in its stream */
	u32 written_units;
	u32 valid_units;
	/* Its first @old_units were written on @old_day, and the rest on @rest_day. */
	u32 old_units;
	u32 old_day;
	u32 rest_day;
	u32 number;
	u8 mode;			/* its stream's */
	u8 state;
};

/* The block that folding or GC is emptying. */
struct qlc_victim {
	struct qlc_block *block;
	u32 cursor;			/* nothing before it is valid any more */
	u32 moved_units;
};

/* All the blocks that are in use in one cell mode. */
struct qlc_region {
	struct list_head blocks;	/* oldest first */
	u32 nr_blocks;
	u32 block_units;
	u64 written_units;
	u64 open_units;			/* still to be written in open blocks */
	struct qlc_victim victim;
};

struct qlc_blocks {
	struct qlc_context *ctx;
	struct qlc_dies *dies;
	struct qlc_wear *wear;
	struct qlc_block *block;
	struct list_head free;
	u32 nr_free;
	u64 nr_opened;
	u32 today;			/* days that were added to the data's age */
	struct qlc_ranking candidates;	/* for GC: the closed dense blocks */
	struct qlc_region region[QLC_NR_MODES];
};

int qlc_blocks_init(struct qlc_blocks *blocks, struct qlc_context *ctx, struct qlc_dies *dies,
		    struct qlc_wear *wear);
void qlc_blocks_destroy(struct qlc_blocks *blocks);
u64 qlc_blocks_bytes(const struct qlc_geometry *geo);

struct qlc_block *qlc_blocks_open(struct qlc_blocks *blocks, struct qlc_stream *stream);
void qlc_blocks_written(struct qlc_blocks *blocks, struct qlc_block *block, u32 units, u32 valid);
void qlc_blocks_pad(struct qlc_blocks *blocks, struct qlc_stream *stream, u32 units);
void qlc_blocks_close(struct qlc_blocks *blocks, struct qlc_block *block);
void qlc_blocks_free(struct qlc_blocks *blocks, struct qlc_block *block);
void qlc_blocks_add_age(struct qlc_blocks *blocks, u32 days);
void qlc_blocks_set_victim(struct qlc_blocks *blocks, struct qlc_block *block);

/* The least valid data comes first, and of equals the oldest block. */
static inline u64 qlc_block_rank(const struct qlc_block *block)
{
	return (u64)block->valid_units << 32 | (u32)block->serial;
}

static inline void qlc_blocks_invalidate(struct qlc_blocks *blocks, struct qlc_block *block,
					 u32 units)
{
	block->valid_units -= units;
	if (block->state != QLC_BLOCK_CLOSED)
		return;
	if (!block->valid_units)
		qlc_blocks_free(blocks, block);
	else if (block->mode == QLC_DENSE)
		qlc_ranking_lower(&blocks->candidates, block->number, qlc_block_rank(block));
}

/* The block that @stream writes to. space.c sees to it that a free one is there. */
static inline struct qlc_block *qlc_stream_block(struct qlc_blocks *blocks,
						 struct qlc_stream *stream)
{
	return stream->open ?: qlc_blocks_open(blocks, stream);
}

/* Units that @stream can write before it needs another block. */
static inline u32 qlc_stream_room(const struct qlc_blocks *blocks, const struct qlc_stream *stream)
{
	if (!stream->open)
		return 0;
	return blocks->region[stream->mode].block_units - stream->open->written_units;
}

static inline struct qlc_block *qlc_blocks_oldest(const struct qlc_blocks *blocks,
						  enum qlc_mode mode)
{
	return list_first_entry(&blocks->region[mode].blocks, struct qlc_block, link);
}

static inline struct qlc_block *qlc_block_of(const struct qlc_blocks *blocks, u64 nand_unit)
{
	return &blocks->block[div_u64(nand_unit, blocks->ctx->geo.block_units)];
}

/*
 * Where the unit at @offset in @block lies in its stream. Firmware's journal of the
 * map takes a unit of its own for each map page's worth of data. That is too little
 * space to count, but it means that the host's data is seldom aligned with pages.
 */
static inline u32 qlc_block_position(const struct qlc_context *ctx, const struct qlc_block *block,
				     u32 offset)
{
	u32 position = block->first_position + offset;

	return position + (ctx->cfg.map_journal ? position / QLC_MAP_PAGE_UNITS : 0);
}

/*
 * The pages that hold @units from @offset in @block. @units is cut short at the
 * end of the program unit.
 */
static __always_inline struct qlc_pages qlc_block_pages(const struct qlc_blocks *blocks,
							const struct qlc_block *block, u32 offset,
							u32 *units)
{
	const struct qlc_geometry *geo = &blocks->ctx->geo;
	u32 position = qlc_block_position(blocks->ctx, block, offset);
	u32 day = offset < block->old_units ? block->old_day : block->rest_day;
	u32 number = position / geo->program_units, start = position % geo->program_units;

	if (*units > 1)
		*units = min(*units, geo->program_units - start);
	return (struct qlc_pages){
		.number = number,
		.mode = block->mode,
		.age_days = min(blocks->today - day, QLC_MAX_AGE_DAYS),
		.planes = (2U << ((start + *units - 1) >> geo->page_shift)) -
			  (1U << (start >> geo->page_shift)),
	};
}

#endif
