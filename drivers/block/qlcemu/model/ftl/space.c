// SPDX-License-Identifier: GPL-2.0
/*
 * Where host data may be written, and what must be reclaimed first.
 *
 * Space is counted in units, not blocks: the part of a victim that its mover has
 * passed counts as free already. That lets host writes through a little after
 * every step, where waiting for whole blocks would stall them for seconds.
 *
 * The pool is all dense space that is free or lent to the cache, less a fixed
 * overhead. The cache may take its limit out of the pool, and dense writes get
 * the rest. A writer that finds no room causes a step of folding or of GC.
 *
 * The room is negative when a limit has fallen below what is in use. So that the
 * writer does not stop until that debt is paid, it is credited three quarters of
 * what each step frees (two thirds with TLC). With more, it would take blocks
 * faster than folding frees them.
 *
 * Some firmware collects in batches. Once GC has started, it runs up such a debt
 * on purpose, and pays it off; the writer then runs at full speed until that room
 * is gone. That is why some drives' rates swing in steady state.
 *
 * Beneath that policy, no host write may take free space below the reserve.
 * The reserve holds the rest of one victim of each kind, so both movers can
 * always finish, and finishing frees a block. With no victim of either kind,
 * the spare area that geometry.c insists on is free.
 */
#include "space.h"

void qlc_space_init(struct qlc_space *space, struct qlc_map *map, struct qlc_slc *slc,
		    struct qlc_gc *gc)
{
	space->ctx = map->ctx;
	space->blocks = map->blocks;
	space->map = map;
	space->slc = slc;
	space->gc = gc;
	space->dense.mode = QLC_DENSE;
	qlc_mover_init(&space->folder, map, QLC_SLC, &space->dense);
	qlc_mover_init(&space->collector, map, QLC_DENSE,
		       space->ctx->cfg.gc_own_stream ? &gc->stream : &space->dense);
	qlc_space_settle(space);
}

u64 qlc_space_free(const struct qlc_space *space)
{
	const struct qlc_region *dense = &space->blocks->region[QLC_DENSE];

	return (u64)space->blocks->nr_free * dense->block_units + dense->open_units +
	       dense->victim.cursor;
}

static s64 pool_units(const struct qlc_space *space)
{
	const struct qlc_geometry *geo = &space->ctx->geo;
	s64 lent_units = (s64)space->blocks->region[QLC_SLC].nr_blocks * geo->block_units;

	return (s64)qlc_space_free(space) + lent_units - geo->overhead_units;
}

static s64 room_beside(const struct qlc_space *space, u64 cache_units)
{
	return pool_units(space) - space->ctx->geo.buffer_excess_units -
	       (s64)(cache_units * space->ctx->cfg.bits_per_cell + space->batch_units);
}

static s64 dense_room(const struct qlc_space *space)
{
	return room_beside(space, qlc_slc_limit(space->slc));
}

/* The cache's @limit, as far as free blocks allow. */
static u64 cache_size(const struct qlc_space *space, u64 limit)
{
	u64 pool = max_t(s64, pool_units(space), 0);
	u64 size = min(limit, div_u64(pool, space->ctx->cfg.bits_per_cell));

	return size < space->ctx->geo.program_units ? 0 : size;
}

u64 qlc_space_cache_size(const struct qlc_space *space)
{
	return cache_size(space, qlc_slc_limit(space->slc));
}

/* Work out the sizes that are looked at for every command, after they may have changed. */
void qlc_space_settle(struct qlc_space *space)
{
	u64 limit = qlc_slc_limit(space->slc);

	space->cache_units = cache_size(space, limit);
	space->dense_room = room_beside(space, limit);
}

/* Credit is counted in fractions of a unit: as many to the unit as a cell has bits. */
static u32 price(const struct qlc_space *space, u32 units)
{
	return units * space->ctx->cfg.bits_per_cell;
}

static bool may_write(const struct qlc_space *space, enum qlc_mode mode, s64 room, u32 units)
{
	return room >= units || space->credit[mode] >= price(space, units);
}

static void spend(struct qlc_space *space, enum qlc_mode mode, u32 units)
{
	space->credit[mode] -= min(space->credit[mode], price(space, units));
}

static void earn(struct qlc_space *space, enum qlc_mode mode, s64 room, u32 freed_units)
{
	u32 *credit = &space->credit[mode];

	if (room < 0)
		*credit = min(*credit + price(space, freed_units) - freed_units,
			      price(space, 2 * space->ctx->geo.program_units));
}

static bool spares_reserve(const struct qlc_space *space, enum qlc_mode mode, u32 units)
{
	const struct qlc_geometry *geo = &space->ctx->geo;

	if (mode == QLC_SLC) {
		if (qlc_stream_room(space->blocks, &space->slc->stream) >= units)
			return true;
		units = geo->block_units;
	}
	return qlc_space_free(space) >= geo->reserve_units + units;
}

/* With no garbage left to collect, a batch is over. */
static bool choose_any_victim(struct qlc_space *space)
{
	bool found = qlc_gc_choose_victim(space->gc, 100);

	if (!found)
		space->batch_units = 0;
	return found;
}

/* Choose a victim that gives the cache room for less work than folding, as after a TRIM. */
static bool choose_cheap_victim(struct qlc_space *space)
{
	const struct qlc_context *ctx = space->ctx;
	const struct qlc_victim *victim = space->collector.victim;
	u32 parts = ctx->cfg.bits_per_cell + 1;

	return qlc_gc_choose_victim(space->gc, 100 / parts) &&
	       (victim->block->valid_units + victim->moved_units) * parts <= ctx->geo.block_units;
}

static void start_batch(struct qlc_space *space)
{
	space->batch_units = space->ctx->geo.gc_batch_units;
}

static enum qlc_plan plan_dense(struct qlc_space *space, u32 units)
{
	u64 used = qlc_slc_used(space->slc), limit = qlc_slc_limit(space->slc);
	bool possible = spares_reserve(space, QLC_DENSE, units);

	if (possible && may_write(space, QLC_DENSE, room_beside(space, max(limit, used)), units))
		return QLC_PLAN_DENSE;
	if (used > limit)
		return QLC_PLAN_FOLD;
	if (choose_any_victim(space)) {
		start_batch(space);
		return QLC_PLAN_GC;
	}
	return possible ? QLC_PLAN_DENSE : QLC_PLAN_FOLD;
}

/* Decide about @units of host data, at most one program unit. */
enum qlc_plan qlc_space_plan(struct qlc_space *space, u32 units)
{
	u64 limit = qlc_slc_limit(space->slc), size = cache_size(space, limit);
	s64 room = (s64)size - (s64)qlc_slc_used(space->slc);

	space->cache_units = size;
	if (size && may_write(space, QLC_SLC, room, units) && spares_reserve(space, QLC_SLC, units))
		return QLC_PLAN_SLC;

	if (size + space->ctx->geo.block_units < limit && choose_cheap_victim(space))
		return QLC_PLAN_GC;

	qlc_slc_ran_full(space->slc);
	if (!size || space->ctx->cfg.slc_when_full != QLC_FULL_FOLD || qlc_slc_is_empty(space->slc))
		return plan_dense(space, units);
	if (space->ctx->geo.gc_batch_units && !qlc_space_may_fold(space))
		start_batch(space);
	return QLC_PLAN_FOLD;
}

/* Write host data as planned, followed by @pad empty units. */
void qlc_space_write(struct qlc_space *space, enum qlc_mode mode, const u64 *units, u32 count,
		     u32 pad)
{
	struct qlc_stream *stream = mode == QLC_SLC ? &space->slc->stream : &space->dense;

	if (mode == QLC_SLC)
		qlc_slc_write(space->slc, count + pad, space->cache_units);
	spend(space, mode, count + pad);
	qlc_map_place(space->map, stream, units, count);
	qlc_blocks_pad(space->blocks, stream, pad);
}

static void collect(struct qlc_space *space, struct qlc_step *step)
{
	s64 room = dense_room(space);
	u64 free = qlc_space_free(space);

	qlc_mover_step(&space->collector, step);
	earn(space, QLC_DENSE, room, qlc_space_free(space) - free);
	if (space->batch_units && dense_room(space) >= 0)
		space->batch_units = 0;
}

/* The cache is folded in the order in which it was written. */
static void fold(struct qlc_space *space, struct qlc_step *step)
{
	struct qlc_block *oldest = qlc_blocks_oldest(space->blocks, QLC_SLC);
	u64 used = qlc_slc_used(space->slc);
	s64 room = (s64)qlc_space_cache_size(space) - (s64)used;

	if (oldest->state == QLC_BLOCK_OPEN)
		qlc_blocks_close(space->blocks, oldest);
	if (oldest->valid_units) {
		if (!space->folder.victim->block)
			qlc_blocks_set_victim(space->blocks, oldest);
		qlc_mover_step(&space->folder, step);
	}
	spend(space, QLC_DENSE, step->read_units);
	earn(space, QLC_SLC, room, used - qlc_slc_used(space->slc));
}

/* Whether folding has somewhere to write without GC. */
bool qlc_space_may_fold(const struct qlc_space *space)
{
	return may_write(space, QLC_DENSE, dense_room(space), space->ctx->geo.program_units);
}

/* Take one step of QLC_PLAN_FOLD or QLC_PLAN_GC. Folding may need GC first. */
struct qlc_step qlc_space_reclaim(struct qlc_space *space, enum qlc_plan plan)
{
	struct qlc_step step = {};

	if (plan == QLC_PLAN_GC || (!qlc_space_may_fold(space) && choose_any_victim(space)))
		collect(space, &step);
	else
		fold(space, &step);
	return step;
}
