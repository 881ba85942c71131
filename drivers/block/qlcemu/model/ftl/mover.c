// SPDX-License-Identifier: GPL-2.0
/*
 * Emptying a block into a dense stream: the work of both folding and GC.
 *
 * A cursor walks the victim. Each step senses the pages that still hold valid
 * units and moves those, until it has gathered one program unit or looked far
 * enough. Stale units cost nothing.
 */
#include "mover.h"

#define STEP_LOOKS	256

void qlc_mover_init(struct qlc_mover *mover, struct qlc_map *map, enum qlc_mode from,
		    struct qlc_stream *to)
{
	mover->ctx = map->blocks->ctx;
	mover->cells = map->blocks->dies->cells;
	mover->retry = map->blocks->dies->retry;
	mover->map = map;
	mover->victim = &map->blocks->region[from].victim;
	mover->to = to;
	mover->cause = from == QLC_SLC ? QLC_CAUSE_FOLD : QLC_CAUSE_GC;
}

/* A step may end in the middle of a page, which the next need not sense again. */
static u64 sense_ns(struct qlc_mover *mover, struct qlc_pages pages)
{
	struct qlc_pages missing = pages;

	if (mover->sensed.number == pages.number)
		missing.planes &= ~mover->sensed.planes;
	mover->sensed = pages;
	if (!missing.planes)
		return 0;
	return (u64)qlc_cells_sense_ns(mover->cells, mover->ctx, missing) *
	       (1 + qlc_retry_count(mover->retry, missing));
}

/* Take up to @want valid units from the program unit under the cursor. */
static u32 gather(struct qlc_mover *mover, u64 *units, u32 want, struct qlc_step *step)
{
	const struct qlc_geometry *geo = &mover->ctx->geo;
	struct qlc_table *owners = &mover->map->owner;
	struct qlc_victim *victim = mover->victim;
	u64 first = victim->block->first_unit + victim->cursor;
	u32 run = victim->block->written_units - victim->cursor;
	struct qlc_pages pages = qlc_block_pages(mover->map->blocks, victim->block, victim->cursor,
						 &run);
	u32 start = qlc_block_position(mover->ctx, victim->block, victim->cursor) %
		    geo->program_units;
	u32 page_shift = geo->page_shift;
	u32 i = 0, count = 0;

	pages.planes = 0;
	while (i < run && count < want) {
		u32 leaf_start = i, leaf_end = i + qlc_table_run(owners, first + i, run - i);
		u32 *entry = qlc_table_in_leaf(owners, first + i), before = count;
		const bool wide = owners->wide;

		if (!entry)
			i = leaf_end;
		for (; i < leaf_end && count < want; i++, entry = qlc_entry_next(entry, wide)) {
			if (!qlc_entry_get(entry, wide))
				continue;
			units[count++] = qlc_entry_get(entry, wide) - 1;
			qlc_entry_set(entry, wide, 0);
			pages.planes |= 1U << ((start + i) >> page_shift);
		}
		if (count != before)
			qlc_table_count(owners, first + leaf_start, -(int)(count - before));
	}
	victim->cursor += i;
	step->sense_ns += sense_ns(mover, pages);
	return count;
}

/* Move on through the victim, and describe the NAND work in @step. */
void qlc_mover_step(struct qlc_mover *mover, struct qlc_step *step)
{
	struct qlc_context *ctx = mover->ctx;
	struct qlc_victim *victim = mover->victim;
	u32 want = min(ctx->geo.program_units - mover->gathered_units, victim->block->valid_units);
	u32 count = 0, stop = victim->cursor + STEP_LOOKS;
	u64 *units = mover->moving;

	while (count < want && victim->cursor < stop)
		count += gather(mover, units + count, want - count, step);
	qlc_map_place(mover->map, mover->to, units, count);

	step->cause = mover->cause;
	step->mode = QLC_DENSE;
	step->read_units = count;
	mover->gathered_units += count;
	if (mover->gathered_units == ctx->geo.program_units) {
		step->program_units = mover->gathered_units;
		mover->gathered_units = 0;
	}

	if (mover->cause == QLC_CAUSE_FOLD)
		ctx->counters.fold_bytes += qlc_units_to_bytes(&ctx->geo, count);
	else
		ctx->counters.gc_bytes += qlc_units_to_bytes(&ctx->geo, count);
	victim->moved_units += count;
	qlc_blocks_invalidate(mover->map->blocks, victim->block, count);
}
