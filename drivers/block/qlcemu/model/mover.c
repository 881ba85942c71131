// SPDX-License-Identifier: GPL-2.0
/*
 * Emptying a block into the dense stream: the work of both folding and GC.
 *
 * A cursor walks the victim. Each step senses the pages that still hold valid
 * units and moves those, until it has gathered one program unit or looked far
 * enough. Stale units cost nothing. The victim is free when its last valid unit
 * is gone, whether the mover or the host saw to that.
 */
#include "internal.h"

#define STEP_LOOKS	256

static enum qlc_work work_of(enum qlc_mode mode)
{
	return mode == QLC_SLC ? QLC_WORK_FOLD : QLC_WORK_GC;
}

void qlc_mover_start(struct qlc_model *m, struct qlc_block *victim)
{
	m->mover[victim->mode].victim = victim;
	qlc_notify(m, work_of(victim->mode), true, victim->valid);
}

void qlc_mover_finish(struct qlc_model *m, enum qlc_mode mode)
{
	struct qlc_mover *mover = &m->mover[mode];

	qlc_notify(m, work_of(mode), false, mover->moved_units);
	mover->victim = NULL;
	mover->cursor = 0;
	mover->moved_units = 0;
}

/* Take up to @want valid units from the program unit under the cursor. */
static u32 gather(struct qlc_model *m, struct qlc_mover *mover, u32 *units, u32 want,
		  struct qlc_step *step)
{
	const struct qlc_block *victim = mover->victim;
	u32 first = victim->first_unit + mover->cursor;
	u32 run = qlc_table_run(first, victim->written - mover->cursor);
	struct qlc_pages pages = qlc_nand_pages(m, victim, mover->cursor, &run);
	u32 *owner = qlc_table_find(&m->map.owner, first);
	u32 start = (victim->first_position + mover->cursor) % m->geo.program_units;
	u32 page_shift = __ffs(m->geo.page_units);
	u32 i, count = 0;

	if (!owner) {
		mover->cursor += run;
		return 0;
	}

	pages.planes = 0;
	for (i = 0; i < run && count < want; i++) {
		if (!owner[i])
			continue;
		units[count++] = owner[i] - 1;
		owner[i] = 0;
		pages.planes |= 1U << ((start + i) >> page_shift);
	}
	qlc_table_count(&m->map.owner, first, -(int)count);
	mover->cursor += i;
	step->sense_ns += qlc_nand_sense_ns(m, &mover->sensed, pages);
	return count;
}

/* Move on through the victim of @mode, and describe the NAND work in @step. */
void qlc_mover_step(struct qlc_model *m, enum qlc_mode mode, struct qlc_step *step)
{
	struct qlc_mover *mover = &m->mover[mode];
	struct qlc_block *victim = mover->victim;
	u32 want = min(m->geo.program_units - mover->gathered_units, victim->valid);
	u32 stop = mover->cursor + STEP_LOOKS;
	u32 units[QLC_MAX_PROGRAM_UNITS];
	u32 count = 0;

	while (count < want && mover->cursor < stop)
		count += gather(m, mover, units + count, want - count, step);
	qlc_map_place(m, QLC_DENSE, units, count);

	step->cause = mode == QLC_SLC ? QLC_CAUSE_FOLD : QLC_CAUSE_GC;
	step->mode = QLC_DENSE;
	step->read_units = count;
	mover->gathered_units += count;
	if (mover->gathered_units == m->geo.program_units) {
		step->program_units = mover->gathered_units;
		mover->gathered_units = 0;
	}

	if (mode == QLC_SLC)
		m->counters.fold_bytes += qlc_units_to_bytes(count);
	else
		m->counters.gc_bytes += qlc_units_to_bytes(count);
	mover->moved_units += count;
	qlc_block_invalidate(m, victim, count);
}
