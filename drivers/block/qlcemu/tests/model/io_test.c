// SPDX-License-Identifier: GPL-2.0
/* Reads and writes: the map, the buffer, and what they contend for. */
#include "rig.h"

#define SLC_HIT_NS	(FIXED_NS + SLC_READ_NS + CHANNEL_NS)

static void a_read_costs_what_its_cells_do(struct kunit *test)
{
	struct rig *r = rig_new(test, "");

	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 0, 1), FIXED_NS);
	KUNIT_EXPECT_EQ(test, rig_write(r, 0, 1), FIXED_NS);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 0, 1), FIXED_NS);
	KUNIT_EXPECT_EQ(test, r->counters->unmapped_read_bytes, SZ_4K);
	rig_flush(r);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 0, 1), SLC_HIT_NS);
	KUNIT_EXPECT_EQ(test, r->counters->slc_read_bytes, SZ_4K);
	rig_fold(r);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 0, 1), FIXED_NS + QLC_READ_NS + CHANNEL_NS);
	KUNIT_EXPECT_EQ(test, r->counters->slc_read_bytes, SZ_4K);
}

static void page_types_differ_about_their_mean(struct kunit *test)
{
	struct rig *r = rig_with_data(test, "nand/dense_read_spread_pct=100", 256);
	u64 total_ns = 0;
	u32 type;

	rig_fold(r);
	for (type = 0; type < 4; type++)
		total_ns += rig_io(r, QLC_OP_READ, type * RIG_DIES * RIG_PROGRAM_UNITS, 1);
	KUNIT_EXPECT_EQ(test, total_ns, 4 * (FIXED_NS + QLC_READ_NS + CHANNEL_NS));
	KUNIT_EXPECT_GT(test, r->last.cause_ns[QLC_CAUSE_NAND], 3 * QLC_READ_NS / 2);
}

/* How much later than a read of unit 0 a read of @unit, sent with it, completes. */
static u64 lag_ns(struct kunit *test, const char *settings, u32 unit)
{
	struct rig *r = rig_with_data(test, settings, 128);
	struct qlc_cmd first, second;

	rig_submit(r, &first, QLC_OP_READ, 0, RIG_PROGRAM_UNITS);
	rig_submit(r, &second, QLC_OP_READ, unit, RIG_PROGRAM_UNITS);
	return second.deadline_ns - first.deadline_ns;
}

static void reads_contend_for_every_resource(struct kunit *test)
{
	const u64 channel_ns = RIG_PROGRAM_UNITS * CHANNEL_NS;

	KUNIT_EXPECT_EQ(test, lag_ns(test, "", 64), SLC_READ_NS + channel_ns);
	KUNIT_EXPECT_EQ(test, lag_ns(test, "nand/channels=1", 16), channel_ns);
	KUNIT_EXPECT_EQ(test, lag_ns(test, "", 16), RIG_PROGRAM_UNITS * PATH_NS);
	KUNIT_EXPECT_EQ(test, lag_ns(test, "controller/read_command_ns=90000", 16), 90000);
}

static void a_bus_keeps_its_gaps_and_its_total(struct kunit *test)
{
	struct qlc_timeline tl = {};
	u32 i;

	qlc_timeline_init(&tl);
	KUNIT_EXPECT_EQ(test, qlc_timeline_book(&tl, 0, 100, 10), 110);
	KUNIT_EXPECT_EQ(test, qlc_timeline_book(&tl, 0, 50, 45), 95);
	KUNIT_EXPECT_EQ(test, qlc_timeline_book(&tl, 0, 60, 10), 120);

	/* More spans than it keeps, then exactly enough to fill every gap. */
	for (i = 0; i < 100; i++)
		qlc_timeline_book(&tl, 1000, 1001 + 2 * i, 1);
	for (i = 0; i < 100; i++)
		KUNIT_EXPECT_LE(test, qlc_timeline_book(&tl, 1000, 1000, 1), 1200);
	KUNIT_EXPECT_EQ(test, qlc_timeline_book(&tl, 1000, 1000, 1), 1201);
}

static u64 read_during_fold_ns(struct kunit *test, const char *settings)
{
	struct rig *r = rig_with_data(test, settings, 2048);

	qlc_model_fold(r->m, QLC_FOLD_START);
	rig_wait(r, MS);
	rig_io(r, QLC_OP_READ, 2047, 1);
	KUNIT_EXPECT_EQ(test, r->last.cause_ns[QLC_CAUSE_NAND], SLC_READ_NS + CHANNEL_NS);
	return r->last.cause_ns[QLC_CAUSE_FOLD];
}

static void a_read_waits_for_one_step_or_suspends_it(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, read_during_fold_ns(test, ""), FOLD_STEP_NS - MS - COMMAND_NS);
	KUNIT_EXPECT_EQ(test, read_during_fold_ns(test, "nand/suspend_ns=30000"), 30000);
}

static void the_buffer_merges_and_lingers(struct kunit *test)
{
	struct rig *r = rig_new(test, "");
	u32 i;

	for (i = 0; i < 100; i++)
		rig_write(r, i % 4, 1);
	rig_wait(r, 90 * MS);
	KUNIT_EXPECT_EQ(test, r->counters->nand_write_bytes, 0);
	rig_wait(r, 20 * MS);
	KUNIT_EXPECT_EQ(test, r->counters->nand_write_bytes, SZ_16K);
}

static void a_partial_write_reads_first(struct kunit *test)
{
	struct rig *r = rig_with_data(test, "", 64);
	struct qlc_cmd sector = { .op = QLC_OP_WRITE, .sector = 3, .sectors = 1 };
	const u64 plain_ns = COMMAND_NS + PATH_NS / 8 + LATENCY_NS;

	KUNIT_EXPECT_EQ(test, rig_run(r, sector), plain_ns + SLC_READ_NS + CHANNEL_NS);
	/* Not once the unit is buffered, and not where there is nothing to read. */
	KUNIT_EXPECT_EQ(test, rig_run(r, sector), plain_ns);
	sector.sector = 1001;
	KUNIT_EXPECT_EQ(test, rig_run(r, sector), plain_ns);
}

static void a_map_miss_costs_a_nand_read(struct kunit *test)
{
	struct rig *r = rig_with_data(test, "full_size/map_cache_bytes=8K", 3 * QLC_MAP_PAGE_UNITS);

	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 2 * QLC_MAP_PAGE_UNITS, 1), SLC_HIT_NS);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 9 * QLC_MAP_PAGE_UNITS, 1), FIXED_NS);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 0, 1), SLC_HIT_NS + SLC_READ_NS + CHANNEL_NS);
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 100, 1), SLC_HIT_NS);
	KUNIT_EXPECT_EQ(test, r->counters->map_misses, 1);
}

static void every_die_pays_for_an_erase(struct kunit *test)
{
	struct rig *r = rig_new(test, "nand/erase_ns=1000000");
	u64 taken_ns = rig_write(r, 0, 2048);

	taken_ns += rig_flush(r);
	/* The first block is ready. */
	EXPECT_NEAR(r, taken_ns, 2048 / 64 * SLC_STEP_NS + (2048 / 128 - 1) * MS, 2);
}

static u64 scattered_writes_heat_ns(struct kunit *test, const char *settings)
{
	struct rig *r = rig_new(test, settings);
	u32 i;

	/* Each write is to another map page than the one that is in DRAM. */
	for (i = 0; i <= RIG_PROGRAM_UNITS; i++)
		rig_write(r, i % 2 * QLC_MAP_PAGE_UNITS, 1);
	return r->m->heat.program_ns;
}

static void changed_map_pages_are_written_back(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, scattered_writes_heat_ns(test, "full_size/map_cache_bytes=4K"), 0);
	KUNIT_EXPECT_EQ(test, scattered_writes_heat_ns(test, "full_size/map_cache_bytes=4K\n"
						       "map/write_back=1"), SLC_STEP_NS);
}

static void times_change_on_a_live_drive(struct kunit *test)
{
	struct rig *r = rig_with_data(test, "", 64);

	rig_fold(r);
	rig_set(r, "nand/dense_read_ns=300000,nand/channel_mbps=512,controller/link_mbps=1024");
	KUNIT_EXPECT_EQ(test, rig_io(r, QLC_OP_READ, 0, 1),
			FIXED_NS + PATH_NS + 300000 + 2 * CHANNEL_NS);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_read_costs_what_its_cells_do),
	KUNIT_CASE(page_types_differ_about_their_mean),
	KUNIT_CASE(reads_contend_for_every_resource),
	KUNIT_CASE(a_bus_keeps_its_gaps_and_its_total),
	KUNIT_CASE(a_read_waits_for_one_step_or_suspends_it),
	KUNIT_CASE(the_buffer_merges_and_lingers),
	KUNIT_CASE(a_partial_write_reads_first),
	KUNIT_CASE(a_map_miss_costs_a_nand_read),
	KUNIT_CASE(every_die_pays_for_an_erase),
	KUNIT_CASE(changed_map_pages_are_written_back),
	KUNIT_CASE(times_change_on_a_live_drive),
	{}
};

RIG_SUITE(io);
