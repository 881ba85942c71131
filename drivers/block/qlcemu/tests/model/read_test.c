// SPDX-License-Identifier: GPL-2.0
/* What a read pays for: the pages that it touches, and whether it was fetched ahead. */
#include "rig.h"

#define PAGE_UNITS	4U
#define AHEAD		"controller/read_ahead_bytes=512K,controller/nand_latency_ns=7000"
#define COLD_NS		(FIXED_NS + 7000 + SLC_READ_NS + CHANNEL_NS)

static u64 nand_ns(struct rig *r, u32 unit, u32 units)
{
	rig_io(r, QLC_OP_READ, unit, units);
	return r->last.cause_ns[QLC_CAUSE_NAND] - SLC_READ_NS;
}

static void a_read_pays_for_every_page_that_it_touches(struct kunit *test)
{
	struct rig *r = rig_with_data(test, "controller/whole_pages=1,map/journal=1", 2048);

	KUNIT_EXPECT_EQ(test, nand_ns(r, 1, 1), CHANNEL_NS);
	KUNIT_EXPECT_EQ(test, nand_ns(r, 0, PAGE_UNITS), PAGE_UNITS * CHANNEL_NS);
	KUNIT_EXPECT_EQ(test, nand_ns(r, 3, 2), 2 * PAGE_UNITS * CHANNEL_NS);
	/* The journal has shifted later data by a unit. */
	KUNIT_EXPECT_EQ(test, nand_ns(r, QLC_MAP_PAGE_UNITS, PAGE_UNITS),
			2 * PAGE_UNITS * CHANNEL_NS);
}

/* Returns the last read's latency. */
static u64 read_in_order_ns(struct rig *r, u32 unit, u32 end)
{
	u64 taken_ns = 0;

	for (; unit < end; unit++)
		taken_ns = rig_io(r, QLC_OP_READ, unit, 1);
	return taken_ns;
}

static void a_sequential_reader_is_served_from_memory(struct kunit *test)
{
	struct rig *r = rig_with_data(test, AHEAD, 1024);
	u32 unit;

	KUNIT_EXPECT_EQ(test, read_in_order_ns(r, 0, 2), COLD_NS);
	read_in_order_ns(r, 2, 64);
	for (unit = 64; unit < 512; unit++)
		KUNIT_ASSERT_EQ(test, rig_io(r, QLC_OP_READ, unit, 1), FIXED_NS);

	rig_io(r, QLC_OP_DISCARD, 600, 1);
	rig_wait(r, MS);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 512, 1), COLD_NS);
}

static void two_sequential_readers_are_not(struct kunit *test)
{
	struct rig *r = rig_with_data(test, AHEAD, 1024);
	u32 i;

	for (i = 0; i < 200; i++)
		KUNIT_ASSERT_EQ(test, rig_io(r, QLC_OP_READ, i % 2 * 512 + i / 2, 1), COLD_NS);
}

static void large_random_reads_are_not_fetched_past_their_end(struct kunit *test)
{
	struct rig *r = rig_with_data(test, AHEAD, 1024);

	read_in_order_ns(r, 512, 576);
	KUNIT_EXPECT_GT(test, r->m->read_ahead.count, 0);
	read_in_order_ns(r, 128, 192);
	KUNIT_EXPECT_EQ(test, r->m->read_ahead.count, 0);
}

/* The time for each stripe of a long read that only the dies and channels limit. */
static u64 stripe_ns(struct kunit *test, const char *settings)
{
	struct rig *r = rig_with_data(test, settings, 3072);
	u64 taken_ns = 0;
	u32 unit;

	rig_set(r, "controller/link_mbps=100000,controller/read_mbps=100000");
	for (unit = 0; unit < 3072; unit += RIG_TRANSFER_UNITS)
		taken_ns += rig_io(r, QLC_OP_READ, unit, RIG_TRANSFER_UNITS);
	return div_u64(taken_ns, 3072 / (RIG_DIES * RIG_PROGRAM_UNITS));
}

static void a_cache_read_hides_the_sensing(struct kunit *test)
{
	const u64 transfer_ns = RIG_PROGRAM_UNITS * CHANNEL_NS;
	u64 plain_ns = stripe_ns(test, AHEAD);

	EXPECT_NEAR(test->priv, plain_ns, SLC_READ_NS + transfer_ns, 10);
	EXPECT_NEAR(test->priv, stripe_ns(test, AHEAD ",controller/cache_read=1"), transfer_ns, 15);
}

/* How much later than a read of unit 0 one of @unit ends, if both come at once. */
static u64 lag_ns(struct kunit *test, const char *settings, u32 unit)
{
	struct rig *r = rig_with_data(test, settings, 128);
	struct qlc_cmd first, second;

	rig_submit(r, &first, QLC_OP_READ, 0, 1);
	rig_submit(r, &second, QLC_OP_READ, unit, 1);
	return second.deadline_ns - first.deadline_ns;
}

static void independent_planes_read_at_once(struct kunit *test)
{
	const u64 in_turn_ns = SLC_READ_NS + CHANNEL_NS;

	KUNIT_EXPECT_EQ(test, lag_ns(test, "", 4), in_turn_ns);
	KUNIT_EXPECT_EQ(test, lag_ns(test, "nand/independent_planes=1", 4), COMMAND_NS);
	KUNIT_EXPECT_EQ(test, lag_ns(test, "nand/independent_planes=1", 2), in_turn_ns);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_read_pays_for_every_page_that_it_touches),
	KUNIT_CASE(a_sequential_reader_is_served_from_memory),
	KUNIT_CASE(two_sequential_readers_are_not),
	KUNIT_CASE(large_random_reads_are_not_fetched_past_their_end),
	KUNIT_CASE(a_cache_read_hides_the_sensing),
	KUNIT_CASE(independent_planes_read_at_once),
	{}
};

RIG_SUITE(read);
