// SPDX-License-Identifier: GPL-2.0
/* A scaled drive is a miniature: sizes are divided by the scale, and time is left alone. */
#include "rig.h"

/* The rig's drive, sixteen times as large. */
#define LARGE	"full_size/capacity_bytes=1600M,nand/die_bytes=512M,nand/pages_per_block=128\n" \
		"full_size/slc_static_bytes=16M,full_size/slc_dynamic_max_bytes=192M\n"		\
		"slc/fold_idle_ms=10,buffer/linger_ms=1,"
#define BURST_UNITS	32768U

/* The thousandths of a burst that @rests of @rest_ms each have folded. */
static u32 folded_permille(struct kunit *test, const char *settings, u32 rests, u32 rest_ms)
{
	struct rig *r = rig_new(test, settings);
	u32 units = BURST_UNITS / (u32)r->cfg.scale;

	rig_write(r, 0, units);
	rig_flush(r);
	while (rests--) {
		rig_wait(r, rest_ms * MS);
		rig_io(r, QLC_OP_READ, units, 1);
	}
	return div_u64(r->counters->fold_bytes / SZ_4K * 1000, units);
}

static void a_rest_wins_back_the_same_share(struct kunit *test)
{
	u32 full_size = folded_permille(test, LARGE "scale=1", 1, 510);

	KUNIT_EXPECT_LT(test, full_size, 500);
	EXPECT_NEAR(test->priv, folded_permille(test, LARGE "scale=2", 1, 510), full_size, 5);
	EXPECT_NEAR(test->priv, folded_permille(test, LARGE "scale=32", 1, 510), full_size, 5);
}

static void also_under_a_power_budget(struct kunit *test)
{
	u32 full_size = folded_permille(test, LARGE "nand/active_dies=2", 1, 510);

	EXPECT_NEAR(test->priv, folded_permille(test, LARGE "nand/active_dies=2,scale=8", 1, 510),
		    full_size, 5);
}

static void so_do_many_short_rests(struct kunit *test)
{
	EXPECT_NEAR(test->priv, folded_permille(test, LARGE "scale=32", 40, 22),
		    folded_permille(test, LARGE "scale=1", 40, 22), 15);
}

/* At this scale the drive has 13 pages of map, and room for one and a half. */
static struct rig *small_map_cache(struct kunit *test)
{
	struct rig *r = rig_new(test, LARGE "scale=32,full_size/map_cache_bytes=200K");

	rig_precondition(r, QLC_PRECONDITION_SEQUENTIAL);
	return r;
}

static void a_few_hot_spots_do_not_thrash_the_map_cache(struct kunit *test)
{
	struct rig *r = small_map_cache(test);
	u32 i;

	for (i = 0; i < 80; i++)
		rig_io(r, QLC_OP_READ, i % 8 * QLC_MAP_PAGE_UNITS + 100, 1);
	KUNIT_EXPECT_EQ(test, r->counters->map_misses, 8);
}

static void random_reads_miss_as_often_as_at_full_size(struct kunit *test)
{
	struct rig *r = small_map_cache(test);
	u32 i;

	for (i = 0; i < 2000; i++)
		rig_io(r, QLC_OP_READ, qlc_random_below(&r->random, r->geo.namespace_units / 4), 1);
	EXPECT_NEAR(r, r->counters->map_misses, 1000, 8);
}

static void sequential_readers_miss_once_a_page(struct kunit *test)
{
	struct rig *r = small_map_cache(test);
	u32 unit;

	for (unit = 0; unit < 2 * QLC_MAP_PAGE_UNITS; unit += 8) {
		rig_io(r, QLC_OP_READ, unit, 8);
		rig_io(r, QLC_OP_READ, 4 * QLC_MAP_PAGE_UNITS + unit, 8);
	}
	KUNIT_EXPECT_EQ(test, r->counters->map_misses, 4);
}

static void a_forced_fold_is_not_paced(struct kunit *test)
{
	struct rig *r = rig_with_data(test, LARGE "scale=16", 2048);

	EXPECT_NEAR(r, rig_fold(r), 2048 / 64 * FOLD_STEP_NS, 5);
}

static void erases_are_as_long_and_as_rare_as_at_full_size(struct kunit *test)
{
	struct rig *r = rig_new(test, LARGE "scale=16,nand/erase_ns=8000000");
	u32 unit, long_waits = 0;

	/* A full-size block holds 2,048 units in SLC mode. */
	for (unit = 0; unit < 3072; unit += RIG_TRANSFER_UNITS)
		long_waits += rig_write(r, unit, RIG_TRANSFER_UNITS) > 7 * MS;
	KUNIT_EXPECT_EQ(test, long_waits, 1);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_rest_wins_back_the_same_share),
	KUNIT_CASE(also_under_a_power_budget),
	KUNIT_CASE(so_do_many_short_rests),
	KUNIT_CASE(a_few_hot_spots_do_not_thrash_the_map_cache),
	KUNIT_CASE(random_reads_miss_as_often_as_at_full_size),
	KUNIT_CASE(sequential_readers_miss_once_a_page),
	KUNIT_CASE(a_forced_fold_is_not_paced),
	KUNIT_CASE(erases_are_as_long_and_as_rare_as_at_full_size),
	{}
};

RIG_SUITE(scale);
