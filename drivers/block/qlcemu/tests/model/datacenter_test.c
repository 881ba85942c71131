// SPDX-License-Identifier: GPL-2.0
/* Large units, power-loss protection, and very many dies and blocks. */
#include "rig.h"

#define NO_CACHE	"slc/static_bytes=0,slc/dynamic_max_bytes=0,"
#define WRITES		128

/* Write @sectors at @offset into scattered units, and return the amplification in percent. */
static u64 amplification_pct(struct rig *r, u32 offset, u32 sectors)
{
	const struct qlc_counters before = *r->counters;
	u32 i;

	for (i = 0; i < WRITES; i++)
		rig_run(r, (struct qlc_cmd){
			.op = QLC_OP_WRITE,
			.sector = (i * 5 << r->geo.sector_shift) + offset,
			.sectors = sectors,
		});
	rig_wait(r, 1000 * MS);
	return div64_u64((r->counters->nand_write_bytes - before.nand_write_bytes) * 100,
			 r->counters->host_write_bytes - before.host_write_bytes);
}

static void a_write_costs_every_unit_that_it_touches(struct kunit *test)
{
	struct rig *r = rig_new(test, NO_CACHE "map/unit_bytes=16K");

	KUNIT_EXPECT_EQ(test, amplification_pct(r, 0, 32), 100);
	KUNIT_EXPECT_EQ(test, r->counters->partial_writes, 0);
	KUNIT_EXPECT_EQ(test, r->counters->cause_ns[QLC_CAUSE_NAND], 0);
	KUNIT_EXPECT_EQ(test, amplification_pct(r, 8, 8), 400);
	KUNIT_EXPECT_GE(test, r->counters->cause_ns[QLC_CAUSE_NAND], WRITES * QLC_READ_NS);
	KUNIT_EXPECT_EQ(test, amplification_pct(r, 8, 32), 200);
	KUNIT_EXPECT_EQ(test, r->counters->partial_writes, 2 * WRITES);

	r = rig_new(test, NO_CACHE "map/unit_bytes=64K");
	KUNIT_EXPECT_EQ(test, amplification_pct(r, 0, 8), 1600);
}

static void a_protected_drive_never_waits_for_nand(struct kunit *test)
{
	struct rig *r = rig_new(test, "controller/power_loss_protection=1,write_cache=0\n"
				"controller/flush_ns=1000000,controller/fua_command_ns=1000");
	struct qlc_cmd fua = { .op = QLC_OP_WRITE, .fua = true, .sectors = RIG_UNIT_SECTORS };

	KUNIT_EXPECT_EQ(test, rig_write(r, 1, 1), FIXED_NS);
	KUNIT_EXPECT_EQ(test, rig_run(r, fua), FIXED_NS);
	KUNIT_EXPECT_EQ(test, rig_flush(r), COMMAND_NS);
	KUNIT_EXPECT_EQ(test, r->counters->nand_write_bytes, 0);
}

/* The mean time between programs in a long write that only the dies limit. */
static u64 program_gap_ns(struct kunit *test, const char *settings)
{
	struct rig *r = rig_new(test, NO_CACHE "nand/dies=256,nand/channels=32,nand/die_bytes=16M\n"
				"buffer/size_bytes=32M,full_size/capacity_bytes=2G\n"
				"nand/pages_per_block=4,nand/dense_program_ns=50000000");
	const u32 units = 2 * r->geo.buffer_units;

	rig_set(r, settings);
	rig_write(r, 0, units);
	return div_u64(rig_write(r, units, units), units / RIG_PROGRAM_UNITS);
}

static void power_limits_the_dies_at_work(struct kunit *test)
{
	u64 all_ns = program_gap_ns(test, "");
	u64 some_ns = program_gap_ns(test, "nand/active_dies=50");

	EXPECT_NEAR(test->priv, all_ns, 50 * MS / 256, 2);
	EXPECT_NEAR(test->priv, some_ns, 50 * MS / 50, 2);
}

static void work_within_the_budget_is_not_slowed(struct kunit *test)
{
	struct rig *r = rig_new(test, NO_CACHE "write_cache=0,nand/active_dies=2");

	KUNIT_EXPECT_LT(test, rig_write(r, 0, 2 * RIG_PROGRAM_UNITS), QLC_STEP_NS * 11 / 10);
}

static void gc_finds_the_emptiest_of_many_blocks(struct kunit *test)
{
	struct rig *r = rig_new(test, NO_CACHE "nand/dies=1,nand/planes=1,nand/page_bytes=4K\n"
				"nand/pages_per_block=4,nand/die_bytes=128M");
	const struct qlc_block *victim;

	KUNIT_EXPECT_EQ(test, r->geo.blocks, 8192);
	rig_precondition(r, QLC_PRECONDITION_SEQUENTIAL);
	rig_io(r, QLC_OP_DISCARD, 100, 1);
	rig_io(r, QLC_OP_DISCARD, 4 * 6000, 2);
	rig_io(r, QLC_OP_DISCARD, 4 * 5000, 2);
	KUNIT_ASSERT_TRUE(test, qlc_gc_choose_victim(&r->m->gc, 100));
	victim = r->m->blocks.region[QLC_DENSE].victim.block;
	KUNIT_EXPECT_EQ(test, victim->number, 5000);
}

static void a_ranking_agrees_with_a_search(struct kunit *test)
{
	struct qlc_ranking ranking;
	u32 items, round, i, first;
	u64 key[19], random = 1;

	for (items = 1; items <= ARRAY_SIZE(key); items++) {
		KUNIT_ASSERT_EQ(test, qlc_ranking_init(&ranking, items, 0), 0);
		memset(key, 0, sizeof(key));
		for (round = 0; round < 100; round++) {
			u64 new_key = qlc_random_below(&random, 20);

			i = qlc_random_below(&random, items);
			if (new_key <= key[i])
				qlc_ranking_lower(&ranking, i, new_key);
			else
				qlc_ranking_set(&ranking, i, new_key);
			key[i] = new_key;
			for (first = 0, i = 1; i < items; i++)
				first = key[i] < key[first] ? i : first;
			KUNIT_EXPECT_EQ(test, qlc_ranking_first(&ranking), first);
			KUNIT_EXPECT_EQ(test, qlc_ranking_least(&ranking), key[first]);
		}
		qlc_ranking_destroy(&ranking);
	}
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_write_costs_every_unit_that_it_touches),
	KUNIT_CASE(a_protected_drive_never_waits_for_nand),
	KUNIT_CASE(power_limits_the_dies_at_work),
	KUNIT_CASE(work_within_the_budget_is_not_slowed),
	KUNIT_CASE(gc_finds_the_emptiest_of_many_blocks),
	KUNIT_CASE(a_ranking_agrees_with_a_search),
	{}
};

RIG_SUITE(datacenter);
