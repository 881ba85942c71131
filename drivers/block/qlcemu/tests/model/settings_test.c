// SPDX-License-Identifier: GPL-2.0
#include "../../model/config/profiles.h"
#include "rig.h"

static void text_is_read_as_people_write_it(struct kunit *test)
{
	struct rig *r = rig_new(test, " Slowdown = 010 ,,memory_limit=3 GiB\r\nDATA=None,");

	KUNIT_EXPECT_EQ(test, r->cfg.slowdown, 10);
	KUNIT_EXPECT_EQ(test, r->cfg.memory_limit_bytes, 3ULL << 30);
	KUNIT_EXPECT_EQ(test, r->cfg.data, QLC_DATA_NONE);
}

static void sizes_have_suffixes_fractions_and_shares(struct kunit *test)
{
	struct rig *r = rig_new(test, "memory_limit=512MB,slc/dynamic_max_bytes=2%");

	KUNIT_EXPECT_EQ(test, r->cfg.memory_limit_bytes, SZ_512M);
	KUNIT_EXPECT_EQ(test, r->cfg.slc_dynamic_max_bytes, SZ_2M);
	rig_set(r, "memory_limit=1.5G,slc/static_bytes=0.25 %");
	KUNIT_EXPECT_EQ(test, r->cfg.memory_limit_bytes, 3ULL * SZ_512M);
	KUNIT_EXPECT_EQ(test, r->cfg.slc_static_bytes, SZ_256K);
}

static void the_profile_applies_first(struct kunit *test)
{
	struct rig *r = rig_new(test, "trim/us_per_gib=7,name=mine,profile=660p-512g,scale=1024");

	KUNIT_EXPECT_EQ(test, r->cfg.trim_us_per_gib, 7);
	KUNIT_EXPECT_EQ(test, strcmp(r->cfg.name, "mine"), 0);
	KUNIT_EXPECT_EQ(test, r->geo.capacity_units, 1000215216 / 8 / 1024);
}

static void refusals_name_the_setting(struct kunit *test)
{
	static const struct {
		const char *settings;
		int code;
		const char *start;
	} bad[] = {
		{ "profile=nonesuch", -EINVAL, "profile: \"nonesuch\"" },
		{ "colour=red", -EINVAL, "\"colour\": no such" },
		{ "scale", -EINVAL, "\"scale\": expected" },
		{ "scale=", -EINVAL, "scale:" },
		{ "scale=0x10", -EINVAL, "scale:" },
		{ "scale=-1", -EINVAL, "scale:" },
		{ "scale=1K", -EINVAL, "scale:" },
		{ "scale=0", -ERANGE, "scale:" },
		{ "scale=9", -ERANGE, "scale: 9 leaves a block" },
		{ "ballast=100", -ERANGE, "ballast:" },
		{ "slowdown=18446744073709551617", -ERANGE, "slowdown:" },
		{ "memory_limit=16777217T", -ERANGE, "memory_limit:" },
		{ "memory_limit=1GBs", -EINVAL, "memory_limit:" },
		{ "memory_limit=1.5.1G", -EINVAL, "memory_limit:" },
		{ "memory_limit=2000000.5", -EINVAL, "memory_limit:" },
		{ "memory_limit=2%", -EINVAL, "memory_limit:" },
		{ "scale=1.5", -EINVAL, "scale:" },
		{ "slc/static_bytes=101%", -ERANGE, "slc/static_bytes:" },
		{ "slc/static_bytes=1%x", -EINVAL, "slc/static_bytes:" },
		{ "slc/static_bytes=6%", -ERANGE, "slc/static_bytes: the NAND cannot" },
		{ "map/unit_bytes=12K", -EINVAL, "map/unit_bytes:" },
		{ "map/unit_bytes=64K,nand/planes=2", -ERANGE, "map/unit_bytes:" },
		{ "trim/mode=a\033b", -EINVAL, "trim/mode: \"a?b\"" },
		{ "name=a b", -EINVAL, "name:" },
		{ "sector_bytes=1K", -EINVAL, "sector_bytes:" },
		{ "slc/static_bytes=6M", -ERANGE, "slc/static_bytes: the NAND cannot" },
		{ "slc/dynamic_max_bytes=26M", -ERANGE, "slc/dynamic_max_bytes:" },
		{ "full_size/slc_static_bytes=6M", -ERANGE, "full_size/slc_static_bytes:" },
		{ "full_size/capacity_bytes=127M", -ERANGE, "full_size/capacity_bytes:" },
		{ "buffer/size_bytes=128K", -ERANGE, "buffer/size_bytes:" },
		{ "nand/dies=64,nand/die_bytes=8T", -ERANGE, "nand/die_bytes:" },
		{ "nand/page_bytes=12K", -EINVAL, "nand/page_bytes:" },
		{ "nand/pages_per_block=64", -ERANGE, "nand/pages_per_block:" },
		{ "controller/atomic_bytes=8K", -ERANGE, "controller/atomic_bytes:" },
		{ "map/host_buffer_min_bytes=1M", -ERANGE, "map/host_buffer_min_bytes:" },
		{ "map/host_buffer_preferred_bytes=1M", -EINVAL, "map/host_buffer_preferred_" },
		{ "nand/dies=1024,nand/planes=8,nand/pages_per_block=65536,nand/page_bytes=32K",
		  -ERANGE, "nand/pages_per_block:" },
		{ "slc/shrink_to_pct=25", -ERANGE, "slc/shrink_from_pct:" },
	};
	struct rig *r;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(bad); i++) {
		int code = rig_describe(test, bad[i].settings, &r);
		bool named = !strncmp(r->err.text, bad[i].start, strlen(bad[i].start));

		KUNIT_EXPECT_TRUE_MSG(test, code == bad[i].code && named, "case %u gave %d, %s", i,
				      code, r->err.text);
	}
}

static void what_is_printed_reads_back(struct kunit *test)
{
	struct rig *r = rig_new(test, "profile=660p-512g,scale=1024,trim/mode=free");
	struct rig *copy = rig_new(test, "");
	char text[QLC_VALUE_SIZE];
	unsigned int i;

	for (i = 0; i < qlc_nr_settings; i++) {
		const struct qlc_setting *s = &qlc_settings[i];

		qlc_setting_print(s, &r->cfg, text, sizeof(text));
		KUNIT_EXPECT_EQ(test, qlc_config_set(&copy->cfg, s->key, text, &copy->err), 0);
	}
	KUNIT_EXPECT_EQ(test, memcmp(&r->cfg, &copy->cfg, sizeof(r->cfg)), 0);
}

static void scaling_keeps_the_blocks_of_every_profile(struct kunit *test)
{
	struct rig *r = rig_new(test, "");
	const char *name;
	unsigned int i;
	u32 blocks;

	for (i = 0; (name = qlc_profile_name(i)); i++) {
		qlc_config_init(&r->cfg);
		KUNIT_ASSERT_EQ(test, qlc_profile_apply(&r->cfg, name, &r->err), 0);
		r->cfg.scale = 1;
		KUNIT_ASSERT_EQ(test, qlc_config_resolve(&r->cfg, &r->geo, &r->err), 0);
		KUNIT_EXPECT_LT(test, qlc_model_max_bytes(&r->geo), 9ULL * r->geo.capacity_units);
		blocks = r->geo.blocks;

		while (div_u64(r->cfg.full_capacity_bytes, r->cfg.scale) > SZ_512M)
			r->cfg.scale *= 2;
		r->cfg.slc_static_bytes = QLC_AUTO;
		r->cfg.slc_dynamic_max_bytes = QLC_AUTO;
		KUNIT_EXPECT_TRUE_MSG(test, !qlc_config_resolve(&r->cfg, &r->geo, &r->err),
				      "%s: %s", name, r->err.text);
		EXPECT_NEAR(r, r->geo.blocks, blocks, 2);
	}
}

static struct kunit_case cases[] = {
	KUNIT_CASE(text_is_read_as_people_write_it),
	KUNIT_CASE(sizes_have_suffixes_fractions_and_shares),
	KUNIT_CASE(the_profile_applies_first),
	KUNIT_CASE(refusals_name_the_setting),
	KUNIT_CASE(what_is_printed_reads_back),
	KUNIT_CASE(scaling_keeps_the_blocks_of_every_profile),
	{}
};

RIG_SUITE(settings);
