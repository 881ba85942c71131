// SPDX-License-Identifier: GPL-2.0
/*
 * The store and its versions, against a naive reference.
 *
 * The reference keeps every change for ever, and works out each sector by replaying
 * them in order. A sector's data is one stamp, the number of the write that made it,
 * so a whole drive is a small array. It applies whole changes to a unit, so a unit that
 * a cut has torn matches no replay.
 */
#include <kunit/test.h>
#include <linux/blk_types.h>

#include "../../model/lib/random.h"
#include "../../outage/versions.h"
#include "../../workqueues.h"

#define SECTORS		160
#define MAX_CHANGES	60
#define MAX_FLUSHES	8
#define SEEDS		40
/* The test's sectors lie across the border between two of the store's leaves. */
#define FIRST_SECTOR	((BIT_ULL(QLC_DATA_LEAF_SHIFT) >> SECTOR_SHIFT) - 128)
#define WORDS		(SECTOR_SIZE / sizeof(u32))

struct workqueue_struct *qlc_bulk_wq;

struct change {
	struct qlc_ticket ticket;
	unsigned int first, end;
	u32 stamp;		/* 0 for zeros */
	u64 mark;
	bool fua, completed, durable;
};

struct flush {
	struct qlc_ticket ticket;
	bool in_flight;
	DECLARE_BITMAP(covers, MAX_CHANGES);
};

struct rig {
	struct kunit *test;
	struct qlc_memory memory;
	struct qlc_store store;
	struct qlc_versions versions;
	struct qlc_cut cut;
	unsigned int unit_sectors;
	bool protected;		/* against power loss: what completes is durable */
	u64 random;

	u32 base[SECTORS];
	struct change changes[MAX_CHANGES];
	struct flush flushes[MAX_FLUSHES];
	unsigned int nr_changes;
	u32 stamps;
	u64 marks, last_mark;
	u32 data[WORDS];
	u32 expected[SECTORS];
};

static unsigned int below(struct rig *rig, unsigned int limit)
{
	return qlc_random_below(&rig->random, limit);
}

static u64 pos_of(unsigned int sector)
{
	return (FIRST_SECTOR + sector) << SECTOR_SHIFT;
}

static u32 stamp_at(struct rig *rig, unsigned int sector)
{
	qlc_store_read(&rig->store, pos_of(sector), rig->data, SECTOR_SIZE);
	KUNIT_EXPECT_EQ(rig->test, memcmp(rig->data, rig->data + 1, SECTOR_SIZE - sizeof(u32)), 0);
	return rig->data[0];
}

static void submit_change(struct rig *rig)
{
	struct change *change = &rig->changes[rig->nr_changes++];
	unsigned int kind = below(rig, 8), sector;
	bool zeroing = kind < 2;

	*change = (struct change){ .first = below(rig, SECTORS), .fua = kind == 2 || kind == 3 };
	change->end = min_t(u32, change->first + 1 + below(rig, below(rig, 3) ? 10 : 90), SECTORS);
	change->stamp = zeroing || !below(rig, 10) ? 0 : ++rig->stamps;
	change->mark = zeroing || change->fua ? 0 : ++rig->marks;

	qlc_versions_begin_change(&rig->versions, &change->ticket);
	qlc_versions_save(&rig->versions, FIRST_SECTOR + change->first, change->end - change->first,
			  zeroing);
	/* Now and then a write is refused, as at the memory limit. */
	if (!zeroing && !below(rig, 12)) {
		qlc_versions_end_change(&rig->versions, false);
		rig->nr_changes--;
		return;
	}
	if (zeroing)
		qlc_store_discard(&rig->store, pos_of(change->first),
				  (change->end - change->first) << SECTOR_SHIFT);
	memset32(rig->data, change->stamp, WORDS);
	for (sector = change->first; sector < change->end && !zeroing; sector++)
		KUNIT_EXPECT_EQ(rig->test, qlc_store_restore(&rig->store, pos_of(sector), rig->data,
							     SECTOR_SIZE), 0);
	qlc_versions_end_change(&rig->versions, true);
}

static void complete_change(struct rig *rig, struct change *change)
{
	bool on = !qlc_versions_is_off(&rig->versions), durable = change->fua || rig->protected;

	if (change->completed)
		return;
	KUNIT_EXPECT_EQ(rig->test, on,
			qlc_versions_complete(&rig->versions, &change->ticket,
					      durable ? QLC_ENDED_DURABLE : QLC_ENDED_CACHED,
					      change->mark));
	if (!on)
		return;
	change->completed = true;
	change->durable = durable;
	rig->last_mark = max(rig->last_mark, change->mark);
	change->mark = change->mark ?: rig->last_mark + 1;
}

/* Submit it, or complete it if it is in flight. */
static void step_flush(struct rig *rig, struct flush *flush)
{
	unsigned int i;

	flush->in_flight = !flush->in_flight;
	if (flush->in_flight) {
		qlc_versions_begin_flush(&rig->versions, &flush->ticket);
		bitmap_zero(flush->covers, MAX_CHANGES);
		for (i = 0; i < rig->nr_changes; i++)
			__assign_bit(i, flush->covers, rig->changes[i].completed);
	} else if (qlc_versions_complete(&rig->versions, &flush->ticket, QLC_ENDED_FLUSH, 0)) {
		for_each_set_bit(i, flush->covers, MAX_CHANGES)
			rig->changes[i].durable = true;
	}
}

/* The present data becomes the base, with no change or flush outstanding. */
static void start_afresh(struct rig *rig)
{
	unsigned int sector;

	for (sector = 0; sector < SECTORS; sector++)
		rig->base[sector] = stamp_at(rig, sector);
	memset(rig->flushes, 0, sizeof(rig->flushes));
	rig->nr_changes = 0;
}

static void erase(struct rig *rig)
{
	qlc_versions_clear(&rig->versions);
	qlc_versions_restart_marks(&rig->versions);
	rig->last_mark = 0;
	rig->marks = 0;
	qlc_store_discard(&rig->store, 0, round_up(pos_of(SECTORS), PAGE_SIZE));
	start_afresh(rig);
	KUNIT_EXPECT_FALSE(rig->test, memchr_inv(rig->base, 0, sizeof(rig->base)));
}

static void run_requests(struct rig *rig)
{
	unsigned int steps = 10 + below(rig, 150), choice;

	while (steps-- && rig->nr_changes < MAX_CHANGES) {
		choice = below(rig, 200);
		if (choice < 70 || !rig->nr_changes)
			submit_change(rig);
		else if (choice < 175)
			complete_change(rig, &rig->changes[below(rig, rig->nr_changes)]);
		else if (choice < 199)
			step_flush(rig, &rig->flushes[below(rig, MAX_FLUSHES)]);
		else
			erase(rig);
	}
}

static bool must_survive(const struct rig *rig, const struct change *change)
{
	if (rig->cut.loss == QLC_LOSS_MODEL && change->completed &&
	    change->mark <= rig->cut.programmed_mark)
		return true;
	return change->durable || rig->cut.loss == QLC_LOSS_NONE;
}

/* What the drive holds if the first @kept changes survive, beside those that must. */
static void replay(struct rig *rig, unsigned int kept)
{
	unsigned int i;

	memcpy(rig->expected, rig->base, sizeof(rig->base));
	for (i = 0; i < rig->nr_changes; i++) {
		const struct change *change = &rig->changes[i];

		if (i < kept || must_survive(rig, change))
			memset32(rig->expected + change->first, change->stamp,
				 change->end - change->first);
	}
}

/* Returns the fewest changes that must have been kept to explain the unit at @first, or -1. */
static int explain_unit(struct rig *rig, unsigned int first)
{
	unsigned int end = min_t(u32, first + rig->unit_sectors, SECTORS), sector, kept;

	for (kept = 0; kept <= rig->nr_changes; kept++) {
		replay(rig, kept);
		for (sector = first; sector < end; sector++)
			if (stamp_at(rig, sector) != rig->expected[sector])
				break;
		if (sector == end)
			return kept;
	}
	return -1;
}

static void check_settled(struct qlc_cut *cut, u64 sector, bool has_data)
{
	struct rig *rig = container_of(cut, struct rig, cut);
	unsigned int first = sector - FIRST_SECTOR, i;
	bool found = false;

	for (i = 0; i < rig->unit_sectors; i++)
		found |= stamp_at(rig, first + i) != 0;
	KUNIT_EXPECT_EQ(rig->test, has_data, found);
}

/* Returns how many units kept more than they had to. */
static unsigned int cut_and_check(struct rig *rig, enum qlc_loss loss)
{
	unsigned int i, generous = 0;
	int kept;

	qlc_versions_set_off(&rig->versions, true);
	for (i = 0; i < rig->nr_changes; i++)
		complete_change(rig, &rig->changes[i]);
	for (i = 0; i < MAX_FLUSHES; i++)
		if (rig->flushes[i].in_flight)
			step_flush(rig, &rig->flushes[i]);
	rig->cut = (struct qlc_cut){ loss, below(rig, 1000), 0, check_settled };
	rig->cut.programmed_mark = rig->marks - below(rig, min(rig->marks, 30ULL) + 1);
	qlc_versions_roll_back(&rig->versions, &rig->cut);

	for (i = 0; i < SECTORS; i += rig->unit_sectors) {
		kept = explain_unit(rig, i);
		KUNIT_EXPECT_GE_MSG(rig->test, kept, 0, "sector %u, loss %d", i, loss);
		generous += kept > 0;
	}
	KUNIT_EXPECT_EQ(rig->test, rig->versions.used_bytes, 0);
	qlc_versions_set_off(&rig->versions, false);
	start_afresh(rig);
	return generous;
}

static void rig_start(struct rig *rig, unsigned int seed, u64 limit_bytes)
{
	unsigned int unit_bytes = SZ_4K << seed % 5;
	struct kunit *test = rig->test;
	bool protected = rig->protected;

	memset(rig, 0, sizeof(*rig));
	rig->test = test;
	rig->protected = protected;
	rig->random = seed;
	rig->unit_sectors = unit_bytes >> SECTOR_SHIFT;
	qlc_store_init(&rig->store, &rig->memory);
	qlc_versions_init(&rig->versions, &rig->store, unit_bytes);
	qlc_versions_set_limit(&rig->versions, limit_bytes);
}

static void rig_stop(struct rig *rig)
{
	qlc_versions_clear(&rig->versions);
	qlc_store_destroy(&rig->store);
	KUNIT_EXPECT_EQ(rig->test, qlc_memory_used(&rig->memory), 0);
}

/* Runs two cuts for each seed. Returns how many units kept more than they had to. */
static unsigned int run_seeds(struct rig *rig, enum qlc_loss loss, u64 limit_bytes)
{
	unsigned int seed, round, generous = 0;

	for (seed = 0; seed < SEEDS; seed++) {
		rig_start(rig, seed, limit_bytes);
		for (round = 0; round < 2; round++) {
			run_requests(rig);
			KUNIT_EXPECT_LE(rig->test, rig->versions.used_bytes, limit_bytes);
			generous += cut_and_check(rig, loss);
		}
		rig_stop(rig);
	}
	return generous;
}

static void all_keeps_exactly_what_is_durable(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, run_seeds(test->priv, QLC_LOSS_ALL, SZ_64M), 0);
}

static void model_keeps_exactly_what_is_programmed(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, run_seeds(test->priv, QLC_LOSS_MODEL, SZ_64M), 0);
}

static void none_keeps_everything(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, run_seeds(test->priv, QLC_LOSS_NONE, SZ_64M), 0);
}

static void random_leaves_each_unit_at_one_of_its_versions(struct kunit *test)
{
	KUNIT_EXPECT_GT(test, run_seeds(test->priv, QLC_LOSS_RANDOM, SZ_64M), SEEDS);
}

static void a_protected_drive_loses_only_what_is_in_flight(struct kunit *test)
{
	struct rig *rig = test->priv;

	rig->protected = true;
	KUNIT_EXPECT_EQ(test, run_seeds(rig, QLC_LOSS_ALL, SZ_64M), 0);
	KUNIT_EXPECT_GT(test, run_seeds(rig, QLC_LOSS_RANDOM, SZ_64M), 0);
}

static void past_the_limit_the_oldest_become_durable(struct kunit *test)
{
	KUNIT_EXPECT_GT(test, run_seeds(test->priv, QLC_LOSS_ALL, SZ_32K), SEEDS);
}

static void the_store_keeps_to_its_memory_limit(struct kunit *test)
{
	struct rig *rig = test->priv;
	u64 far = 5 * BIT_ULL(QLC_DATA_LEAF_SHIFT) + PAGE_SIZE;

	rig_start(rig, 0, 0);
	rig->memory.limit_bytes = QLC_DATA_MARGIN_BYTES + 3 * PAGE_SIZE;
	KUNIT_EXPECT_EQ(test, qlc_store_add_pages(&rig->store, far, 2), 0);
	KUNIT_EXPECT_EQ(test, qlc_store_add_pages(&rig->store, 0, 1), -ENOSPC);
	KUNIT_EXPECT_EQ(test, qlc_store_next_page(&rig->store, 512, SZ_1G), far);
	KUNIT_EXPECT_EQ(test, qlc_store_next_page(&rig->store, far + 512, SZ_1G), far + 512);
	KUNIT_EXPECT_EQ(test, qlc_store_next_page(&rig->store, 0, far - 512), far - 512);

	qlc_store_discard(&rig->store, 0, SZ_1G);
	KUNIT_EXPECT_EQ(test, qlc_store_next_page(&rig->store, 0, SZ_1G), SZ_1G);
	KUNIT_EXPECT_EQ(test, qlc_store_add_pages(&rig->store, 0, 2), 0);
	rig_stop(rig);
}

static int make_rig(struct kunit *test)
{
	struct rig *rig = kunit_kzalloc(test, sizeof(*rig), GFP_KERNEL);

	if (!rig)
		return -ENOMEM;
	rig->test = test;
	test->priv = rig;
	return 0;
}

static int set_up_store(struct kunit_suite *suite)
{
	qlc_bulk_wq = system_long_wq;
	return qlc_store_module_init();
}

static void tear_down_store(struct kunit_suite *suite)
{
	qlc_store_module_exit();
}

static struct kunit_case outage_cases[] = {
	KUNIT_CASE(all_keeps_exactly_what_is_durable),
	KUNIT_CASE(model_keeps_exactly_what_is_programmed),
	KUNIT_CASE(none_keeps_everything),
	KUNIT_CASE(random_leaves_each_unit_at_one_of_its_versions),
	KUNIT_CASE(a_protected_drive_loses_only_what_is_in_flight),
	KUNIT_CASE(past_the_limit_the_oldest_become_durable),
	KUNIT_CASE(the_store_keeps_to_its_memory_limit),
	{}
};

static struct kunit_suite outage_suite = {
	.name = "qlcemu_outage",
	.suite_init = set_up_store,
	.suite_exit = tear_down_store,
	.init = make_rig,
	.test_cases = outage_cases,
};

kunit_test_suite(outage_suite);
