// SPDX-License-Identifier: GPL-2.0
/* Garbage collection, and preconditioning a drive until it needs it. */
#include "rig.h"

static struct rig *used_rig(struct kunit *test, const char *settings)
{
	struct rig *r = rig_new(test, settings);

	rig_precondition(r, QLC_PRECONDITION_RANDOM);
	return r;
}

static void sequential_overwrites_need_no_gc(struct kunit *test)
{
	struct rig *r = rig_new(test, "");

	rig_write(r, 0, RIG_UNITS);
	rig_write(r, 0, RIG_UNITS);
	KUNIT_EXPECT_EQ(test, r->counters->gc_bytes, 0);
	KUNIT_EXPECT_EQ(test, rig_status(r).mapped_bytes, RIG_UNITS * SZ_4K);
}

static void the_victim_has_the_least_valid_data(struct kunit *test)
{
	struct rig *r = rig_new(test, "slc/static_bytes=0,slc/dynamic_max_bytes=0");

	rig_write(r, 0, 8 * RIG_BLOCK_UNITS);
	rig_flush(r);
	KUNIT_EXPECT_FALSE(test, qlc_gc_choose_victim(&r->m->gc, 100));
	rig_io(r, QLC_OP_DISCARD, 2 * RIG_BLOCK_UNITS, 100);
	rig_io(r, QLC_OP_DISCARD, 5 * RIG_BLOCK_UNITS, 300);
	rig_io(r, QLC_OP_DISCARD, 6 * RIG_BLOCK_UNITS, 200);
	KUNIT_ASSERT_TRUE(test, qlc_gc_choose_victim(&r->m->gc, 100));
	KUNIT_EXPECT_EQ(test, r->m->blocks.region[QLC_DENSE].victim.block->valid_units,
			RIG_BLOCK_UNITS - 300);
}

static void gc_lets_writes_through_gradually(struct kunit *test)
{
	struct rig *r = used_rig(test, "");
	u64 longest_ns = 0;
	u32 i;

	for (i = 0; i < 2000; i++) {
		u64 taken_ns = rig_write_randomly(r, RIG_UNITS, 1);

		longest_ns = max(longest_ns, taken_ns);
	}
	KUNIT_EXPECT_GT(test, r->counters->gc_bytes, 2 * r->counters->host_write_bytes);
	KUNIT_EXPECT_GT(test, r->counters->cause_ns[QLC_CAUSE_GC],
			r->counters->cause_ns[QLC_CAUSE_FOLD]);
	/* A whole victim would take about six steps on each die. */
	KUNIT_EXPECT_LT(test, longest_ns, 3 * FOLD_STEP_NS);
}

static void only_some_drives_collect_while_idle(struct kunit *test)
{
	struct rig *lazy = used_rig(test, "slc/fold_idle_ms=0");
	struct rig *eager = used_rig(test, "slc/fold_idle_ms=0,full_size/idle_gc_bytes=4M");
	u64 free_bytes = rig_status(eager).free_bytes;

	rig_wait(lazy, 60000 * MS);
	KUNIT_EXPECT_EQ(test, lazy->counters->gc_bytes, 0);
	rig_wait(eager, 60000 * MS);
	EXPECT_NEAR(eager, rig_status(eager).free_bytes - free_bytes, SZ_4M, 10);
}

/* A used drive, from which all but a hundredth has been discarded. */
static struct rig *trimmed_rig(struct kunit *test)
{
	struct rig *r = used_rig(test, "gc/idle_valid_pct=50");

	rig_io(r, QLC_OP_DISCARD, 0, RIG_UNITS - RIG_UNITS / 100);
	return r;
}

static void a_used_drive_recovers_after_trim(struct kunit *test)
{
	struct rig *rested = trimmed_rig(test), *at_once = trimmed_rig(test);

	rig_wait(rested, 60000 * MS);
	EXPECT_NEAR(rested, rig_burst_units(rested, 0), RIG_STATIC_UNITS + RIG_DYNAMIC_UNITS, 2);
	/* Without a rest, it collects the nearly empty blocks rather than fold. */
	rig_write(at_once, 0, RIG_DYNAMIC_UNITS - RIG_BLOCK_UNITS);
	KUNIT_EXPECT_EQ(test, at_once->counters->fold_bytes, 0);
}

static void a_rest_after_a_partial_trim_brings_the_cache_back(struct kunit *test)
{
	struct rig *r = used_rig(test, "gc/idle_valid_pct=50");

	rig_io(r, QLC_OP_DISCARD, 0, RIG_UNITS * 6 / 10);
	rig_wait(r, 60000 * MS);
	KUNIT_EXPECT_EQ(test, rig_status(r).slc_used_bytes, 0);
	/* At 40 % full, it has 70 % of its dynamic part. */
	EXPECT_NEAR(r, rig_status(r).slc_size_bytes / SZ_4K,
		    RIG_STATIC_UNITS + RIG_DYNAMIC_UNITS * 7 / 10, 1);
}

static void full_blocks_keep_a_drive_from_recovering(struct kunit *test)
{
	struct rig *r = used_rig(test, "gc/idle_valid_pct=50");
	u64 used_bytes = rig_status(r).slc_used_bytes;

	rig_wait(r, 60000 * MS);
	EXPECT_NEAR(r, rig_status(r).slc_used_bytes, used_bytes, 15);
	KUNIT_EXPECT_TRUE(test, qlc_model_next(r->m) == QLC_NEVER);
	rig_fold(r);
	KUNIT_EXPECT_EQ(test, rig_status(r).slc_used_bytes, 0);
}

/* The slowest of some runs of random writes, in percent of the quickest. */
static u64 swing_pct(struct kunit *test, const char *settings)
{
	struct rig *r = used_rig(test, settings);
	u64 slowest_ns = 0, quickest_ns = U64_MAX;
	u32 i;

	rig_write_randomly(r, RIG_UNITS, 256);
	for (i = 0; i < 16; i++) {
		u64 taken_ns = rig_write_randomly(r, RIG_UNITS, 256);

		slowest_ns = max(slowest_ns, taken_ns);
		quickest_ns = min(quickest_ns, taken_ns);
	}
	return div64_u64(slowest_ns * 100, quickest_ns);
}

static void collecting_in_batches_makes_the_rate_swing(struct kunit *test)
{
	KUNIT_EXPECT_LT(test, swing_pct(test, "slc/when_full=bypass"), 150);
	KUNIT_EXPECT_GT(test, swing_pct(test, "slc/when_full=bypass,full_size/gc_batch_bytes=2M"),
			300);
	KUNIT_EXPECT_GT(test, swing_pct(test, "full_size/gc_batch_bytes=2M"), 200);
}

static void garbage_does_not_eat_the_cache(struct kunit *test)
{
	struct rig *r = rig_new(test, "");
	u32 burst;

	/* Each burst leaves a little valid data in every block that it fills. */
	for (burst = 0; burst < 30; burst++) {
		u32 i;

		for (i = 0; i < 4; i++) {
			rig_write(r, 0, 300);
			rig_write(r, 1000 + 4 * burst + i, 1);
			rig_fold(r);
		}
	}
	KUNIT_EXPECT_GT(test, r->counters->gc_bytes, 0);
	KUNIT_EXPECT_EQ(test, rig_status(r).slc_size_bytes,
			(RIG_STATIC_UNITS + RIG_DYNAMIC_UNITS) * SZ_4K);
}

static void preconditioning_is_seeded_and_takes_no_time(struct kunit *test)
{
	struct rig *r = used_rig(test, "ballast=75"), *same = used_rig(test, "ballast=75");
	struct rig *other = used_rig(test, "ballast=75,seed=2");
	u32 unit, differences = 0;

	for (unit = 0; unit < RIG_UNITS / 4; unit++) {
		u32 address = qlc_table_get(&r->m->map.address, unit);

		KUNIT_ASSERT_EQ(test, address, qlc_table_get(&same->m->map.address, unit));
		differences += address != qlc_table_get(&other->m->map.address, unit);
	}
	KUNIT_EXPECT_GT(test, differences, RIG_UNITS / 5);
	KUNIT_EXPECT_EQ(test, r->counters->nand_write_bytes, 0);
	KUNIT_EXPECT_EQ(test, r->m->dies.blame.quiet_ns, 0);
}

static void preconditioning_shows_progress_and_stops(struct kunit *test)
{
	struct rig *r = rig_new(test, "");

	qlc_model_precondition(r->m, QLC_PRECONDITION_SEQUENTIAL);
	while (rig_status(r).precondition_pct < 50 && qlc_model_precondition_step(r->m, 1))
		rig_refill(r);
	KUNIT_EXPECT_EQ(test, qlc_model_tasks(r->m), QLC_TASK_PRECONDITION);
	qlc_model_precondition(r->m, QLC_PRECONDITION_STOP);
	KUNIT_EXPECT_FALSE(test, qlc_model_precondition_step(r->m, 1));
	KUNIT_EXPECT_EQ(test, rig_status(r).mapped_bytes, RIG_UNITS / 2 * SZ_4K);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(sequential_overwrites_need_no_gc),
	KUNIT_CASE(the_victim_has_the_least_valid_data),
	KUNIT_CASE(gc_lets_writes_through_gradually),
	KUNIT_CASE(only_some_drives_collect_while_idle),
	KUNIT_CASE(a_used_drive_recovers_after_trim),
	KUNIT_CASE(a_rest_after_a_partial_trim_brings_the_cache_back),
	KUNIT_CASE(full_blocks_keep_a_drive_from_recovering),
	KUNIT_CASE(collecting_in_batches_makes_the_rate_swing),
	KUNIT_CASE(garbage_does_not_eat_the_cache),
	KUNIT_CASE(preconditioning_is_seeded_and_takes_no_time),
	KUNIT_CASE(preconditioning_shows_progress_and_stops),
	{}
};

RIG_SUITE(gc);
