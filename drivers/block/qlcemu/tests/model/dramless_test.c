// SPDX-License-Identifier: GPL-2.0
/* A drive that keeps its map in NAND, and borrows host memory for a part of it. */
#include "rig.h"

/* Room for 2 of the map's 25 pages, and for 10 with the host's help. */
#define DRAMLESS	"full_size/map_cache_bytes=8K,map/host_buffer_preferred_bytes=32K\n" \
			"map/host_buffer_min_bytes=16K,map/host_buffer_ns=1000,map/write_back=1"
#define READS		2000

static struct rig *filled_rig(struct kunit *test)
{
	struct rig *r = rig_new(test, DRAMLESS);

	rig_precondition(r, QLC_PRECONDITION_SEQUENTIAL);
	return r;
}

/* The share, in percent, of random reads over @pages of the map that miss. */
static u32 miss_pct(struct rig *r, u32 pages)
{
	u64 misses = 0;
	u32 i;

	for (i = 0; i < 2 * READS; i++) {
		if (i == READS)
			misses = r->counters->map_misses;
		rig_io(r, QLC_OP_READ, qlc_random_below(&r->random, pages * QLC_MAP_PAGE_UNITS), 1);
	}
	return (u32)(r->counters->map_misses - misses) * 100 / READS;
}

static void reads_miss_as_their_range_outgrows_the_cache(struct kunit *test)
{
	struct rig *r = filled_rig(test);

	KUNIT_EXPECT_EQ(test, miss_pct(r, 10), 0);
	EXPECT_NEAR(r, miss_pct(r, 20), 50, 10);
	EXPECT_NEAR(r, miss_pct(r, 25), 60, 10);
}

static void the_host_may_lend_less_or_nothing(struct kunit *test)
{
	struct rig *r = filled_rig(test);

	KUNIT_EXPECT_EQ(test, miss_pct(r, 10), 0);
	rig_set(r, "map/host_lends_bytes=16K");
	EXPECT_NEAR(r, miss_pct(r, 10), 40, 10);
	rig_set(r, "map/host_lends_bytes=12K");
	EXPECT_NEAR(r, miss_pct(r, 10), 80, 10);
	rig_set(r, "map/host_lends_bytes=1G");
	KUNIT_EXPECT_EQ(test, miss_pct(r, 10), 0);
}

static u64 map_ns(struct rig *r, u32 page)
{
	rig_io(r, QLC_OP_READ, page * QLC_MAP_PAGE_UNITS, 1);
	return r->last.cause_ns[QLC_CAUSE_MAP_MISS];
}

static void entries_in_host_memory_take_time_to_fetch(struct kunit *test)
{
	struct rig *r = filled_rig(test);

	map_ns(r, 0);
	map_ns(r, 1);
	KUNIT_EXPECT_EQ(test, map_ns(r, 0), 0);
	KUNIT_EXPECT_EQ(test, map_ns(r, 2), SLC_READ_NS + CHANNEL_NS);
	KUNIT_EXPECT_EQ(test, map_ns(r, 0), 1000);
	KUNIT_EXPECT_EQ(test, map_ns(r, 0), 0);
}

static void misses_leave_no_die_idle(struct kunit *test)
{
	struct rig *r = filled_rig(test);
	struct qlc_cmd *cmds = kvcalloc(64, sizeof(*cmds), GFP_KERNEL);
	u64 start_ns;
	u32 i;

	r->scratch = cmds;
	KUNIT_ASSERT_TRUE(test, !!cmds);
	rig_fold(r);
	start_ns = r->now_ns;
	for (i = 0; i < READS; i++) {
		struct qlc_cmd *cmd = &cmds[i % 64];

		r->now_ns = max(r->now_ns, cmd->deadline_ns);
		rig_submit(r, cmd, QLC_OP_READ, qlc_random_below(&r->random, RIG_UNITS), 1);
	}
	EXPECT_NEAR(r, RIG_DIES * (r->now_ns - start_ns), READS * (QLC_READ_NS + CHANNEL_NS) +
		    r->counters->map_misses * (SLC_READ_NS + CHANNEL_NS), 15);
}

/* What is programmed to SLC for @pages of the map written at random, in percent of the data. */
static u64 programmed_pct(struct kunit *test, u32 pages)
{
	struct rig *r = rig_new(test, DRAMLESS);

	rig_write_randomly(r, pages * QLC_MAP_PAGE_UNITS, 2000);
	rig_flush(r);
	return div64_u64(r->counters->slc_write_bytes * 100, r->counters->host_write_bytes);
}

static void scattered_writes_program_the_map_too(struct kunit *test)
{
	u64 near_pct = programmed_pct(test, 10), far_pct = programmed_pct(test, 25);

	EXPECT_NEAR(test->priv, near_pct, 100, 2);
	EXPECT_NEAR(test->priv, far_pct, 160, 5);
}

static void writes_cannot_run_far_ahead_of_the_map(struct kunit *test)
{
	struct rig *r = filled_rig(test);
	u32 i;

	/* These stay in the buffer, so only the map holds them back. */
	rig_set(r, "map/host_lends_bytes=0,nand/slc_read_ns=1000000");
	for (i = 0; i < READS; i++)
		rig_write(r, i % 8 * QLC_MAP_PAGE_UNITS, 1);
	KUNIT_EXPECT_LT(test, rig_io(r, QLC_OP_READ, 9 * QLC_MAP_PAGE_UNITS, 1), 30 * MS);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(reads_miss_as_their_range_outgrows_the_cache),
	KUNIT_CASE(the_host_may_lend_less_or_nothing),
	KUNIT_CASE(entries_in_host_memory_take_time_to_fetch),
	KUNIT_CASE(misses_leave_no_die_idle),
	KUNIT_CASE(scattered_writes_program_the_map_too),
	KUNIT_CASE(writes_cannot_run_far_ahead_of_the_map),
	{}
};

RIG_SUITE(dramless);
