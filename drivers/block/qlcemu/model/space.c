// SPDX-License-Identifier: GPL-2.0
/*
 * Who may write where, and what must be reclaimed first.
 *
 * Space is counted in units, not blocks: the part of a victim that its mover has
 * passed counts as free already. That is what lets host writes through a little
 * after every step, where waiting for whole blocks would stall them for seconds.
 *
 * The pool is all dense space that is free or lent to the cache, less a fixed
 * overhead. The cache may take its limit out of the pool, and dense writes get
 * the rest. A writer that finds no room causes a step of folding or of GC. When
 * a limit has fallen and the room is negative, a quarter of what each step frees
 * (a third with TLC) pays off that debt, and the rest is credited to the writer,
 * which so never stops. That is the largest share at which folding still frees
 * blocks as fast as the writer takes them.
 *
 * Beneath that policy, no host write may take free space below the reserve.
 * The reserve holds the rest of one victim of each kind, so both movers can
 * always finish, and finishing frees a block. With no victim of either kind,
 * the spare area that geometry.c insists on is free.
 */
#include "internal.h"

u32 qlc_space_free(const struct qlc_model *m)
{
	return m->nr_free_blocks * m->geo.block_units + qlc_stream_room(&m->stream[QLC_DENSE]) +
	       m->mover[QLC_DENSE].cursor;
}

static s64 pool_units(const struct qlc_model *m)
{
	return (s64)qlc_space_free(m) + m->stream[QLC_SLC].nr_blocks * m->geo.block_units -
	       m->geo.overhead_units;
}

static s64 room_beside(const struct qlc_model *m, u32 cache_units)
{
	return pool_units(m) - (s64)(cache_units * m->cfg.bits_per_cell);
}

s64 qlc_space_dense_room(const struct qlc_model *m)
{
	return room_beside(m, qlc_slc_limit(m));
}

/* The cache's limit, as far as free blocks allow. */
u32 qlc_space_cache_size(const struct qlc_model *m)
{
	u32 pool = max_t(s64, pool_units(m), 0);
	u32 limit = qlc_slc_limit(m);
	u32 size = min(limit, pool / (u32)m->cfg.bits_per_cell);

	return size < m->geo.program_units ? 0 : size;
}

/* A unit costs as many credits as a cell has bits. */
static u32 price(const struct qlc_model *m, u32 units)
{
	return units * m->cfg.bits_per_cell;
}

static bool may_write(const struct qlc_model *m, u32 credit, s64 room, u32 units)
{
	return room >= units || credit >= price(m, units);
}

static void spend(const struct qlc_model *m, u32 *credit, u32 units)
{
	*credit -= min(*credit, price(m, units));
}

static void earn(const struct qlc_model *m, u32 *credit, s64 room, u32 freed_units)
{
	if (room < 0)
		*credit = min(*credit + price(m, freed_units) - freed_units,
			      price(m, 2 * m->geo.program_units));
}

static bool spares_reserve(const struct qlc_model *m, enum qlc_mode mode, u32 units)
{
	if (mode == QLC_SLC) {
		if (qlc_stream_room(&m->stream[QLC_SLC]) >= units)
			return true;
		units = m->geo.block_units;
	}
	return qlc_space_free(m) >= m->geo.reserve_units + units;
}

static enum qlc_plan plan_dense(struct qlc_model *m, u32 units)
{
	u32 used = qlc_slc_used(m), limit = qlc_slc_limit(m);
	bool possible = spares_reserve(m, QLC_DENSE, units);

	if (possible && may_write(m, m->gc.credit, room_beside(m, max(limit, used)), units))
		return QLC_PLAN_DENSE;
	if (used > limit)
		return QLC_PLAN_FOLD;
	if (qlc_gc_find_victim(m))
		return QLC_PLAN_GC;
	return possible ? QLC_PLAN_DENSE : QLC_PLAN_FOLD;
}

/* Decide about @units of host data, at most one program unit. */
enum qlc_plan qlc_space_plan(struct qlc_model *m, u32 units)
{
	u32 size = qlc_space_cache_size(m);

	if (size && may_write(m, m->slc.credit, (s64)size - qlc_slc_used(m), units) &&
	    spares_reserve(m, QLC_SLC, units))
		return QLC_PLAN_SLC;

	m->slc.latched_units = 0;
	if (size && m->cfg.slc_when_full == QLC_FULL_FOLD && m->stream[QLC_SLC].nr_blocks)
		return QLC_PLAN_FOLD;
	return plan_dense(m, units);
}

/* Write host data as planned, followed by @pad empty units. */
void qlc_space_write(struct qlc_model *m, enum qlc_mode mode, const u32 *units, u32 count, u32 pad)
{
	if (mode == QLC_SLC)
		qlc_slc_written(m, count + pad);
	spend(m, mode == QLC_SLC ? &m->slc.credit : &m->gc.credit, count + pad);
	qlc_map_place(m, mode, units, count);
	qlc_blocks_pad(m, mode, pad);
}

static void collect(struct qlc_model *m, struct qlc_step *step)
{
	s64 room = qlc_space_dense_room(m);
	u32 free = qlc_space_free(m);

	qlc_mover_step(m, QLC_DENSE, step);
	earn(m, &m->gc.credit, room, qlc_space_free(m) - free);
}

/* The cache is folded in the order in which it was written. */
static void fold(struct qlc_model *m, struct qlc_step *step)
{
	struct qlc_block *oldest = list_first_entry(&m->stream[QLC_SLC].blocks, struct qlc_block,
						    link);
	u32 used = qlc_slc_used(m);
	s64 room = (s64)qlc_space_cache_size(m) - used;

	if (oldest->state == QLC_BLOCK_OPEN)
		qlc_block_close(m, oldest);
	if (oldest->valid) {
		if (!m->mover[QLC_SLC].victim)
			qlc_mover_start(m, oldest);
		qlc_mover_step(m, QLC_SLC, step);
	}
	spend(m, &m->gc.credit, step->read_units);
	earn(m, &m->slc.credit, room, used - qlc_slc_used(m));
}

/* Take one step of QLC_PLAN_FOLD or QLC_PLAN_GC. Folding may need GC first. */
struct qlc_step qlc_space_reclaim(struct qlc_model *m, enum qlc_plan plan)
{
	struct qlc_step step = {};

	if (plan == QLC_PLAN_GC ||
	    (!may_write(m, m->gc.credit, qlc_space_dense_room(m), m->geo.program_units) &&
	     qlc_gc_find_victim(m)))
		collect(m, &step);
	else
		fold(m, &step);
	return step;
}
