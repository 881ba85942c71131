// SPDX-License-Identifier: GPL-2.0
/* Properties that hold for any drive and any commands, tried with seeded ones. */
#include "rig.h"

#define COMMANDS	1500
#define CHECK_EVERY	250

static u32 pick(struct rig *r, u32 low, u32 high)
{
	return low + qlc_random_below(&r->random, high - low + 1);
}

static bool one_in(struct rig *r, u32 n)
{
	return !qlc_random_below(&r->random, n);
}

/* Often none, and otherwise up to the most that is accepted. */
static void pick_cache(struct rig *r, struct qlc_config *cfg)
{
	cfg->slc_static_bytes = one_in(r, 4) ? 0 : pick(r, 0, SZ_2M);
	cfg->slc_dynamic_max_bytes = one_in(r, 4) ? 0 : pick(r, 0, 4 * SZ_2M);
	while (qlc_config_resolve(cfg, &r->geo, &r->err) && !strncmp(r->err.text, "slc/", 4)) {
		cfg->slc_static_bytes -= DIV_ROUND_UP((u32)cfg->slc_static_bytes, 8);
		cfg->slc_dynamic_max_bytes -= DIV_ROUND_UP((u32)cfg->slc_dynamic_max_bytes, 64);
	}
}

static void pick_drive(struct rig *r, struct qlc_config *cfg)
{
	cfg->dies = pick(r, 1, 6);
	cfg->channels = pick(r, 1, 4);
	cfg->planes = pick(r, 1, 6);
	cfg->bits_per_cell = pick(r, 2, 4);
	cfg->page_bytes = SZ_4K << pick(r, 0, 2);
	cfg->unit_bytes = one_in(r, 2) ? SZ_4K : SZ_4K << pick(r, 1, 4);
	cfg->gc_own_stream = pick(r, 0, 1);
	cfg->pages_per_block = pick(r, 4, 16);
	cfg->die_bytes = 8 * SZ_4M / (u32)cfg->dies;
	cfg->full_capacity_bytes = pick(r, 22, 31) * SZ_1M;
	cfg->full_map_cache_bytes = pick(r, 0, 3) * SZ_4K;
	cfg->host_buffer_preferred_bytes = cfg->full_map_cache_bytes * pick(r, 0, 2);
	cfg->host_buffer_ns = pick(r, 0, 2000);
	cfg->independent_planes = pick(r, 0, 1);
	cfg->active_dies = one_in(r, 2) ? 0 : pick(r, 1, 6);
	cfg->power_loss_protection = one_in(r, 4);
	cfg->full_idle_gc_bytes = one_in(r, 2) ? 0 : pick(r, 0, SZ_64M);
	cfg->scale = pick(r, 1, 4);
	cfg->ballast_pct = one_in(r, 2) ? 0 : pick(r, 1, 80);
	cfg->buffer_bytes = pick(r, SZ_256K, SZ_1M);
	cfg->suspend_ns = pick(r, 0, 1) * 50000;
	cfg->erase_ns = pick(r, 0, MS);
	cfg->slc_when_full = pick(r, 0, 1);
	cfg->trim_mode = pick(r, 0, 2);
	cfg->trim_slice_bytes = SZ_1M;
	cfg->trim_commit_us = pick(r, 0, 1) * 1000;
	cfg->fold_idle_ms = pick(r, 0, 20);
	cfg->gc_idle_ms = pick(r, 0, 20);
	cfg->gc_idle_valid_pct = one_in(r, 2) ? 100 : pick(r, 0, 100);
	cfg->full_gc_batch_bytes = one_in(r, 2) ? 0 : pick(r, 0, 2 * SZ_4M);
	cfg->slc_give_back = pick(r, 0, 1);
	cfg->interface = pick(r, 0, 1);
	cfg->map_journal = pick(r, 0, 1);
	cfg->map_write_back = pick(r, 0, 1);
	cfg->whole_pages = pick(r, 0, 1);
	cfg->read_ahead_bytes = pick(r, 0, SZ_1M);
	cfg->flush_ns = pick(r, 0, MS);
	cfg->flush_busy_pct = pick(r, 0, 100);
	cfg->spread = pick(r, 0, 1);
	cfg->nand_spread_pct = pick(r, 0, 100);
	cfg->firmware_spread_pct = pick(r, 0, 100);
	cfg->pause_ns = pick(r, 0, 20 * MS);
	cfg->pause_every_ms = 200;
	cfg->apst = pick(r, 0, 1);
	cfg->ambient_c = pick(r, 25, 70);
	pick_cache(r, cfg);
}

static struct rig *random_rig(struct kunit *test, u32 seed)
{
	struct rig *r;

	rig_describe(test, "", &r);
	r->random = seed;
	r->cfg.seed = seed;
	do {
		pick_drive(r, &r->cfg);
	} while (qlc_config_resolve(&r->cfg, &r->geo, &r->err));
	rig_start(r);
	return r;
}

static struct qlc_cmd random_cmd(struct rig *r)
{
	static const enum qlc_op ops[] = {
		QLC_OP_READ, QLC_OP_READ, QLC_OP_FLUSH, QLC_OP_DISCARD, QLC_OP_WRITE_ZEROES,
	};
	u32 capacity = r->geo.namespace_bytes >> QLC_SECTOR_SHIFT;
	struct qlc_cmd cmd = {
		.op = one_in(r, 4) ? ops[pick(r, 0, ARRAY_SIZE(ops) - 1)] : QLC_OP_WRITE,
		.fua = one_in(r, 10),
		.sectors = pick(r, 1, one_in(r, 2) ? 16 : 256),
	};

	if (cmd.op == QLC_OP_DISCARD && one_in(r, 30))
		cmd.sectors = pick(r, 1, capacity);
	cmd.sector = pick(r, 0, capacity - cmd.sectors);
	return cmd;
}

static void apply_to_reference(const struct qlc_cmd *cmd, u32 shift, bool *mapped)
{
	u64 sector, end = cmd->sector + cmd->sectors;

	for (sector = cmd->sector; sector < end; sector++) {
		if (cmd->op == QLC_OP_WRITE)
			mapped[sector >> shift] = true;
		else if (cmd->op >= QLC_OP_DISCARD && !(sector & (BIT(shift) - 1)) &&
			 sector + BIT(shift) <= end)
			mapped[sector >> shift] = false;
	}
}

static void compare_with_reference(struct rig *r, const bool *mapped)
{
	u32 unit;

	rig_check(r);
	for (unit = 0; unit < r->geo.namespace_units; unit++)
		if (mapped[unit] != !!qlc_table_get(&r->m->map.address, unit))
			break;
	KUNIT_ASSERT_TRUE_MSG(r->test, unit == r->geo.namespace_units, "seed %llu: unit %u differs",
			      r->cfg.seed, unit);
	KUNIT_EXPECT_LE(r->test, qlc_model_bytes(r->m), qlc_model_max_bytes(&r->geo));
}

static void meddle(struct rig *r)
{
	if (one_in(r, 100))
		rig_wait(r, pick(r, 0, 100) * MS);
	if (one_in(r, 100))
		qlc_model_fold(r->m, pick(r, 0, 1));
	if (one_in(r, 500))
		qlc_model_add_age(r->m, pick(r, 0, 1000));
	if (one_in(r, 500))
		qlc_model_add_cycles(r->m, pick(r, 0, 1000));
	if (one_in(r, 100)) {
		r->cfg.trim_mode = pick(r, 0, 2);
		r->cfg.erase_ns = pick(r, 0, MS);
		r->cfg.dense_program_ns = pick(r, 1, 2 * MS);
		pick_cache(r, &r->cfg);
		qlc_model_configure(r->m, &r->cfg);
	}
}

static u64 sum_of_causes(const struct qlc_cmd *cmd)
{
	u64 sum_ns = 0;
	int cause;

	for (cause = 0; cause < QLC_NR_CAUSES; cause++)
		sum_ns += cmd->cause_ns[cause];
	return sum_ns;
}

static void the_map_agrees_with_a_flat_array(struct kunit *test)
{
	u32 seed, i;

	for (seed = 1; seed <= RIG_SEEDS; seed++) {
		struct rig *r = random_rig(test, seed);

		r->scratch = kvzalloc(r->geo.namespace_units, GFP_KERNEL);
		KUNIT_ASSERT_TRUE(test, !!r->scratch);
		for (i = 1; i <= COMMANDS; i++) {
			struct qlc_cmd cmd = random_cmd(r);
			u64 latency_ns = rig_run(r, cmd);

			KUNIT_ASSERT_EQ(test, sum_of_causes(&r->last), latency_ns);
			apply_to_reference(&cmd, r->geo.sector_shift, r->scratch);
			meddle(r);
			if (i % CHECK_EVERY == 0)
				compare_with_reference(r, r->scratch);
		}
		rig_fold(r);
		KUNIT_EXPECT_EQ(test, rig_status(r).slc_used_bytes, 0);
	}
}

/* Send commands at their own pace, to a model that is either kept up or neglected. */
static struct qlc_cmd *replay(struct rig *r, bool neglect)
{
	struct qlc_cmd *cmds = kvcalloc(COMMANDS, sizeof(*cmds), GFP_KERNEL);
	u64 whim = 0;
	u32 i;

	KUNIT_ASSERT_TRUE(r->test, !!cmds);
	r->scratch = cmds;
	for (i = 0; i < COMMANDS; i++) {
		u64 gap_ns = one_in(r, 2) ? 0 : pick(r, 0, one_in(r, 100) ? 2000 * MS : MS);

		if (neglect) {
			r->now_ns += gap_ns;
			qlc_model_advance(r->m, r->now_ns, qlc_random_below(&whim, 4));
		} else {
			rig_wait(r, gap_ns / 2);
			rig_wait(r, gap_ns - gap_ns / 2);
		}
		cmds[i] = random_cmd(r);
		qlc_model_submit(r->m, r->now_ns, &cmds[i]);
	}
	for (i = 0; i < COMMANDS; i++)
		rig_deadline(r, &cmds[i]);
	return cmds;
}

static void deadlines_do_not_depend_on_advancing(struct kunit *test)
{
	u32 seed, i;

	for (seed = 1; seed <= RIG_SEEDS; seed++) {
		const struct qlc_cmd *prompt = replay(random_rig(test, 1000 + seed), false);
		const struct qlc_cmd *tardy = replay(random_rig(test, 1000 + seed), true);

		for (i = 0; i < COMMANDS; i++) {
			KUNIT_ASSERT_EQ(test, prompt[i].deadline_ns, tardy[i].deadline_ns);
			KUNIT_ASSERT_EQ(test, sum_of_causes(&tardy[i]),
					tardy[i].deadline_ns - tardy[i].arrival_ns);
		}
	}
}

static void overlapping_commands_take_effect_in_order(struct kunit *test)
{
	u32 seed, i;

	for (seed = 1; seed <= RIG_SEEDS; seed++) {
		struct rig *r = random_rig(test, 2000 + seed);
		const struct qlc_cmd *cmds = replay(r, false);
		bool *mapped = kvzalloc(r->geo.namespace_units, GFP_KERNEL);

		KUNIT_ASSERT_TRUE(test, !!mapped);
		for (i = 0; i < COMMANDS; i++)
			apply_to_reference(&cmds[i], r->geo.sector_shift, mapped);
		kvfree(r->scratch);
		r->scratch = mapped;
		compare_with_reference(r, mapped);
	}
}

static void the_model_waits_for_its_chunks(struct kunit *test)
{
	struct rig *r = rig_new(test, "profile=660p-512g");
	struct qlc_cmd cmd;
	u32 unit = 0;

	KUNIT_EXPECT_LT(test, qlc_model_bytes(r->m), SZ_1M);
	do {
		r->now_ns += COMMAND_NS;
		rig_submit(r, &cmd, QLC_OP_WRITE, unit, 1);
		unit += QLC_NODE_WORDS;
	} while (cmd.deadline_ns != QLC_PENDING);

	KUNIT_EXPECT_GT(test, qlc_model_chunk_balance(r->m), 0);
	KUNIT_EXPECT_EQ(test, qlc_model_advance(r->m, r->now_ns + MS, 1000), r->now_ns);
	rig_deadline(r, &cmd);
	KUNIT_EXPECT_EQ(test, cmd.deadline_ns - cmd.arrival_ns,
			cmd.cause_ns[QLC_CAUSE_CONTROLLER] + cmd.cause_ns[QLC_CAUSE_LINK]);
}

static void the_checker_notices_damage(struct kunit *test)
{
	struct rig *r = rig_new(test, "");
	u32 *fields[5];
	unsigned int i;

	rig_write(r, 0, 1001);
	fields[0] = qlc_table_find(&r->m->map.address, 5);
	fields[1] = qlc_table_find(&r->m->map.address, 1000);
	fields[2] = &r->m->blocks.block[0].valid_units;
	fields[3] = &r->m->blocks.nr_free;
	fields[4] = &r->m->chunks.total;
	for (i = 0; i < ARRAY_SIZE(fields); i++) {
		++*fields[i];
		KUNIT_EXPECT_TRUE_MSG(test, !!qlc_model_check(r->m), "field %u", i);
		--*fields[i];
	}
}

static struct kunit_case cases[] = {
	KUNIT_CASE(the_map_agrees_with_a_flat_array),
	KUNIT_CASE(deadlines_do_not_depend_on_advancing),
	KUNIT_CASE(overlapping_commands_take_effect_in_order),
	KUNIT_CASE(the_model_waits_for_its_chunks),
	KUNIT_CASE(the_checker_notices_damage),
	{}
};

RIG_SUITE(random);
