// SPDX-License-Identifier: GPL-2.0
/*
 * Garbage collection's policy: greedy, and on demand.
 *
 * The victim is the closed dense block with the least valid data. space.c asks
 * for collection only when a write needs the room, so write amplification is
 * whatever spare area and workload make it. Some firmware also collects while
 * idle, until a set amount is free.
 */
#include "internal.h"

/* True if there is a victim now: the one in progress, or a new one. */
bool qlc_gc_find_victim(struct qlc_model *m)
{
	struct qlc_block *block, *victim = NULL;
	u32 least = m->geo.block_units;

	if (m->mover[QLC_DENSE].victim)
		return true;

	list_for_each_entry(block, &m->stream[QLC_DENSE].blocks, link) {
		if (block->valid < least && block->state == QLC_BLOCK_CLOSED) {
			least = block->valid;
			victim = block;
		}
	}
	m->gc.exhausted = !victim;
	if (victim)
		qlc_mover_start(m, victim);
	return victim;
}

u64 qlc_gc_idle_due(const struct qlc_model *m)
{
	if (!m->geo.idle_gc_units || m->gc.exhausted ||
	    qlc_space_dense_room(m) >= m->geo.idle_gc_units)
		return QLC_NEVER;
	return qlc_idle_due(m, m->cfg.gc_idle_ms);
}
