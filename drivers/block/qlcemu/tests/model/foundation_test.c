// SPDX-License-Identifier: GPL-2.0
/* What mechanisms build on: statuses, streams, mapping units, wide addresses, seeds. */
#include "rig.h"

#define NO_CACHE	"slc/static_bytes=0,slc/dynamic_max_bytes=0"

static void a_bad_command_ends_with_a_status(struct kunit *test)
{
	struct rig *r = rig_new(test, "");

	rig_io(r, QLC_OP_WRITE, RIG_UNITS - 1, 2);
	KUNIT_EXPECT_EQ(test, r->last.status, QLC_CMD_INVALID);
	rig_io(r, QLC_OP_READ, 0, RIG_TRANSFER_UNITS + 1);
	KUNIT_EXPECT_EQ(test, r->last.status, QLC_CMD_INVALID);
	rig_io(r, QLC_OP_DISCARD, 1, RIG_UNITS);
	KUNIT_EXPECT_EQ(test, r->last.status, QLC_CMD_INVALID);
	KUNIT_EXPECT_EQ(test, rig_status(r).mapped_bytes, 0);
	rig_io(r, QLC_OP_WRITE, RIG_UNITS - 1, 1);
	KUNIT_EXPECT_EQ(test, r->last.status, QLC_CMD_OK);
}

struct programmed {
	u64 buffer_mark;
	u64 end_ns;
};

static void note_program(void *context, u64 buffer_mark, u64 end_ns)
{
	*(struct programmed *)context = (struct programmed){ buffer_mark, end_ns };
}

static void the_owner_learns_when_a_write_is_programmed(struct kunit *test)
{
	struct rig *r = rig_new(test, "");
	struct programmed last = {};
	u64 buffer_mark;

	qlc_model_observe_programs(r->m, note_program, &last);
	rig_write(r, 0, RIG_PROGRAM_UNITS + 1);
	buffer_mark = r->last.buffer_mark;
	KUNIT_EXPECT_EQ(test, last.buffer_mark, buffer_mark - 1);
	rig_flush(r);
	KUNIT_EXPECT_EQ(test, last.buffer_mark, buffer_mark);
	KUNIT_EXPECT_EQ(test, last.end_ns, r->last.deadline_ns);
}

/* The write amplification, in percent, of rewriting a tenth of a used drive. */
static u64 hot_spot_amplification_pct(struct kunit *test, const char *settings)
{
	struct rig *r = rig_new(test, settings);

	rig_precondition(r, QLC_PRECONDITION_RANDOM);
	rig_write_randomly(r, RIG_UNITS / 10, RIG_UNITS);
	return div64_u64(r->counters->nand_write_bytes * 100, r->counters->host_write_bytes);
}

static void a_stream_of_its_own_keeps_old_data_apart(struct kunit *test)
{
	KUNIT_EXPECT_LT(test, hot_spot_amplification_pct(test, NO_CACHE ",gc/own_stream=1"),
			hot_spot_amplification_pct(test, NO_CACHE) * 9 / 10);
}

static void a_unit_may_be_larger_than_a_page(struct kunit *test)
{
	struct rig *r = rig_new(test, "map/unit_bytes=32K,nand/multiplane_read_ns=3000");
	struct qlc_cmd small = { .op = QLC_OP_WRITE, .sectors = 8 };
	const u64 sense_ns = SLC_READ_NS + 1000;

	rig_run(r, small);
	rig_flush(r);
	KUNIT_EXPECT_EQ(test, r->counters->nand_write_bytes, SZ_32K);
	/* A small read moves only its own part of the unit, and a small write reads it all. */
	small.op = QLC_OP_READ;
	KUNIT_EXPECT_EQ(test, rig_run(r, small), FIXED_NS + sense_ns + CHANNEL_NS);
	small.op = QLC_OP_WRITE;
	KUNIT_EXPECT_EQ(test, rig_run(r, small), FIXED_NS + sense_ns + 8 * CHANNEL_NS);
}

static void addresses_are_wide_only_where_needed(struct kunit *test)
{
	struct rig *r = rig_new(test, NO_CACHE ",map/unit_bytes=16K,full_size/capacity_bytes=120T\n"
				"nand/dies=64,nand/die_bytes=2T,nand/pages_per_block=16384");
	struct qlc_blocks *blocks = &r->m->blocks;
	u64 last = r->geo.namespace_units - 1;
	u32 i;

	/* Make the last block the next to be used. */
	for (i = 0; i < r->geo.blocks - 1; i++)
		list_move_tail(&blocks->block[i].link, &blocks->free);
	rig_io(r, QLC_OP_WRITE, last, 1);
	rig_flush(r);
	KUNIT_EXPECT_GT(test, last, U32_MAX);
	KUNIT_EXPECT_GT(test, qlc_map_address(&r->m->map, last), U32_MAX);
	KUNIT_EXPECT_EQ(test, qlc_map_address(&r->m->map, last & U32_MAX), 0);
	rig_io(r, QLC_OP_READ, last, 1);
	KUNIT_EXPECT_EQ(test, r->last.cause_ns[QLC_CAUSE_NAND], QLC_READ_NS + 4 * CHANNEL_NS);
	KUNIT_EXPECT_LT(test, qlc_model_bytes(r->m), SZ_4M);
	rig_check(r);
	rig_io(r, QLC_OP_DISCARD, last - 1000000, 1000001);
	KUNIT_EXPECT_EQ(test, rig_status(r).mapped_bytes, 0);

	KUNIT_EXPECT_FALSE(test, rig_new(test, "profile=660p-2t")->m->map.address.wide);
}

static void the_map_can_be_made_to_agree_with_the_data(struct kunit *test)
{
	struct rig *r = rig_with_data(test, "", 64);
	u64 nand_write_bytes = r->counters->nand_write_bytes;
	u32 unit;

	for (unit = 0; unit < RIG_UNITS / 2; unit++)
		while (!qlc_model_set_mapped(r->m, unit * RIG_UNIT_SECTORS, unit % 2))
			rig_refill(r);
	KUNIT_EXPECT_EQ(test, rig_status(r).mapped_bytes, RIG_UNITS / 4 * SZ_4K);
	KUNIT_EXPECT_EQ(test, qlc_map_address(&r->m->map, 0), 0);
	KUNIT_EXPECT_EQ(test, r->counters->nand_write_bytes, nand_write_bytes);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_bad_command_ends_with_a_status),
	KUNIT_CASE(the_owner_learns_when_a_write_is_programmed),
	KUNIT_CASE(a_stream_of_its_own_keeps_old_data_apart),
	KUNIT_CASE(a_unit_may_be_larger_than_a_page),
	KUNIT_CASE(addresses_are_wide_only_where_needed),
	KUNIT_CASE(the_map_can_be_made_to_agree_with_the_data),
	{}
};

RIG_SUITE(foundation);
