// SPDX-License-Identifier: GPL-2.0
/*
 * Folding that no write is waiting for. (space.c folds for those that are.)
 *
 * It has the dies that the write buffer leaves free, and three reasons to run:
 *  - the cache holds more than its size, which has shrunk;
 *  - the drive has been idle for long enough, until the next command;
 *  - it was ordered, until all that was written before the order is folded.
 *    Later writes are not chased, so an order ends even under load.
 */
#include "internal.h"

static u64 idle_due(const struct qlc_model *m)
{
	return m->fold.idle_stopped ? QLC_NEVER : qlc_idle_due(m, m->cfg.fold_idle_ms);
}

bool qlc_fold_running(const struct qlc_model *m)
{
	return m->fold.forced || (m->stream[QLC_SLC].nr_blocks && idle_due(m) <= m->clock_ns);
}

u64 qlc_fold_due(const struct qlc_model *m)
{
	if (!m->stream[QLC_SLC].nr_blocks)
		return QLC_NEVER;
	if (m->fold.forced || m->fold.excess)
		return 0;
	return idle_due(m);
}

void qlc_fold_step(struct qlc_model *m)
{
	struct qlc_step step;

	if (qlc_fold_running(m))
		qlc_slc_end_burst(m);
	step = qlc_space_reclaim(m, QLC_PLAN_FOLD);
	qlc_nand_step(m, &step);
}

void qlc_fold_order(struct qlc_model *m, enum qlc_fold_order order)
{
	struct qlc_buffer *buffer = &m->buffer;

	m->fold.forced = order == QLC_FOLD_START;
	m->fold.idle_stopped = !m->fold.forced;
	m->fold.start_units = qlc_slc_used(m);
	m->fold.later_units = 0;
	if (m->fold.forced) {
		m->fold.until_slot = buffer->tail;
		buffer->flush_until = buffer->tail;
	}
}

static bool order_fulfilled(const struct qlc_model *m)
{
	const struct qlc_stream *slc = &m->stream[QLC_SLC];

	if (m->buffer.head < m->fold.until_slot)
		return false;
	return !slc->nr_blocks ||
	       list_first_entry(&slc->blocks, struct qlc_block, link)->first_slot >
	       m->fold.until_slot;
}

/* Called after anything that may have changed the cache's content or size. */
void qlc_fold_settle(struct qlc_model *m)
{
	u32 used = qlc_slc_used(m);

	if (m->fold.forced && order_fulfilled(m)) {
		m->fold.forced = false;
		m->fold.start_units = used;
		m->fold.later_units = 0;
	}
	if (!m->stream[QLC_SLC].nr_blocks)
		qlc_slc_end_burst(m);
	m->fold.excess = used > qlc_space_cache_size(m);
}

u32 qlc_fold_pct(const struct qlc_model *m)
{
	u32 used = qlc_slc_used(m), start = m->fold.start_units;
	u32 left = min(used - min(used, m->fold.later_units), start);

	if (!qlc_fold_running(m))
		return 100;
	return start ? div_u64((u64)(start - left) * 99, start) : 0;
}
