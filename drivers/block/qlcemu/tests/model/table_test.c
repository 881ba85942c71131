// SPDX-License-Identifier: GPL-2.0
/* The sparse tables: what they hold, and what that costs. */
#include "rig.h"

/* Few enough places that leaves fill, in leaves and nodes that are far apart. */
#define LEAVES		80
#define PLACES		24
#define STRIDE		(QLC_NODE_WORDS / 8)

static u64 index_of(u32 key)
{
	return (u64)(key / PLACES) * STRIDE + key % PLACES * 21;
}

static void change(struct qlc_table *t, u64 index, u64 old, u64 value)
{
	if (value) {
		qlc_entry_set(qlc_table_touch(t, index), t->wide, value);
		qlc_table_count(t, index, !old);
	} else if (old) {
		qlc_table_clear(t, index);
	}
}

/* Fill the table to about @pct, and compare it with @flat. */
static void churn(struct rig *r, struct qlc_table *t, u64 *flat, u32 pct)
{
	u64 entries = 0, expected = 0;
	u32 key, chunks = 0;

	for (key = 0; key < LEAVES * PLACES; key++) {
		u64 value = qlc_random_below(&r->random, t->wide ? U64_MAX : U32_MAX) + 1;

		if (qlc_random_below(&r->random, 100) >= pct)
			value = 0;
		change(t, index_of(key), flat[key], value);
		flat[key] = value;
		expected += !!value;
		rig_refill(r);
	}
	for (key = 0; key < LEAVES * PLACES; key++)
		KUNIT_EXPECT_EQ(r->test, qlc_table_get(t, index_of(key)), flat[key]);
	KUNIT_EXPECT_FALSE(r->test, qlc_table_check(t, &chunks, &entries));
	KUNIT_EXPECT_EQ(r->test, entries, expected);
	KUNIT_EXPECT_EQ(r->test, chunks, r->m->chunks.total - r->m->chunks.spare);
	KUNIT_EXPECT_EQ(r->test, qlc_table_is_empty(t, 0, LEAVES * STRIDE), !expected);
}

static void a_table_agrees_with_a_flat_array(struct kunit *test)
{
	static const u8 fills_pct[] = { 5, 20, 2, 30, 0, 60, 100, 10, 0, 15 };
	struct qlc_table t;
	u32 i, wide;

	for (wide = 0; wide < 2; wide++) {
		struct rig *r = rig_new(test, "");

		r->scratch = kvcalloc(LEAVES * PLACES, sizeof(u64), GFP_KERNEL);
		KUNIT_ASSERT_TRUE(test, !!r->scratch);
		KUNIT_ASSERT_EQ(test, qlc_table_init(&t, LEAVES * STRIDE, wide, &r->m->chunks), 0);
		for (i = 0; i < ARRAY_SIZE(fills_pct); i++)
			churn(r, &t, r->scratch, fills_pct[i]);
		qlc_table_destroy(&t);
		r->m->chunks.total = r->m->chunks.spare;
	}
}

static void scattered_writes_take_little_memory(struct kunit *test)
{
	struct rig *r = rig_new(test, "profile=660p-512g,scale=16");
	u64 empty_bytes = qlc_model_bytes(r->m);

	rig_write_randomly(r, r->geo.namespace_units, 4096);
	KUNIT_EXPECT_LT(test, qlc_model_bytes(r->m) - empty_bytes, 4096 * 256);
	rig_io(r, QLC_OP_DISCARD, 0, r->geo.namespace_units);
	KUNIT_EXPECT_EQ(test, r->m->chunks.total, r->m->chunks.spare);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(a_table_agrees_with_a_flat_array),
	KUNIT_CASE(scattered_writes_take_little_memory),
	{}
};

RIG_SUITE(table);
