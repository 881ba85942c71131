// SPDX-License-Identifier: GPL-2.0
/*
 * Garbage collection's choice of a victim.
 *
 * It is greedy: the victim is the closed dense block with the least valid data.
 * space.c asks for collection only when a write needs the room, so write
 * amplification is whatever spare area and workload make it.
 */
#include "gc.h"

void qlc_gc_init(struct qlc_gc *gc, struct qlc_blocks *blocks)
{
	gc->blocks = blocks;
	gc->stream.mode = QLC_DENSE;
}

static struct qlc_block *emptiest_block(struct qlc_blocks *blocks)
{
	struct qlc_block *block = &blocks->block[qlc_ranking_first(&blocks->candidates)];

	if (qlc_ranking_least(&blocks->candidates) == QLC_UNRANKED)
		return NULL;
	return block->valid_units < blocks->ctx->geo.block_units ? block : NULL;
}

/*
 * Unless a victim is in progress, choose one that is at most @max_valid_pct valid.
 * Returns whether there is a victim now.
 */
bool qlc_gc_choose_victim(struct qlc_gc *gc, u32 max_valid_pct)
{
	struct qlc_region *dense = &gc->blocks->region[QLC_DENSE];
	struct qlc_block *block;

	if (dense->victim.block)
		return true;
	block = emptiest_block(gc->blocks);
	if (!block || (u64)block->valid_units * 100 > (u64)dense->block_units * max_valid_pct)
		return false;
	qlc_blocks_set_victim(gc->blocks, block);
	return true;
}
