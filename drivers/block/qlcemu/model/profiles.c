// SPDX-License-Identifier: GPL-2.0
/*
 * The built-in drives, as data.
 *
 * A profile is a stack of parts: a die, a controller, the firmware of a family,
 * and what is peculiar to one size. Later parts override earlier ones, and what
 * no part names keeps the assumed value in settings.c. Each value says where it
 * comes from; Documentation/fidelity.rst has the sources.
 */
#include "profiles.h"

#define GB		1000000000ULL
#define GIB		(1ULL << 30)
#define SECTORS(n)	((n) * 512ULL)
#define MAX_PARTS	5

struct value {
	u64 value;
	u16 offset;
	u8 origin;
};

#define VALUE(from, field, v) \
	{ .value = v, .offset = offsetof(struct qlc_config, field), .origin = from }
#define PUBLISHED(field, v)	VALUE(QLC_PUBLISHED, field, v)
#define DERIVED(field, v)	VALUE(QLC_DERIVED, field, v)
#define FITTED(field, v)	VALUE(QLC_FITTED, field, v)
#define ASSUMED(field, v)	VALUE(QLC_ASSUMED, field, v)

struct profile {
	const char *name;
	/* Each ends with an empty value; offset 0 is a name, which no part sets. */
	const struct value *parts[MAX_PARTS];
};

static const struct value qlc_64_layer[] = {
	PUBLISHED(die_bytes, 128 * GIB),
	PUBLISHED(bits_per_cell, 4),
	PUBLISHED(planes, 4),
	PUBLISHED(page_bytes, SZ_16K),
	PUBLISHED(dense_cycles, 1000),
	FITTED(channel_mbps, 667),
	FITTED(slc_read_ns, 38000),
	FITTED(slc_program_ns, 160000),
	FITTED(dense_read_ns, 103000),
	FITTED(dense_program_ns, 3800000),
	{}
};

static const struct value sm2263[] = {
	PUBLISHED(channels, 4),
	DERIVED(link_mbps, 3560),
	FITTED(read_command_ns, 4500),
	FITTED(write_command_ns, 4500),
	ASSUMED(read_latency_ns, 14000),
	{}
};

static const struct value firmware_660p[] = {
	PUBLISHED(full_map_cache_bytes, SZ_256M),
	PUBLISHED(max_transfer_bytes, SZ_128K),
	PUBLISHED(nvme_minor, 3),
	PUBLISHED(warning_c, 77),
	PUBLISHED(critical_c, 80),
	PUBLISHED(slc_shrink_to_pct, 75),
	PUBLISHED(trim_mode, QLC_TRIM_BLOCKING),
	DERIVED(trim_us_per_gib, 190000),
	FITTED(trim_slice_bytes, SZ_512M),
	FITTED(read_mbps, 1800),
	FITTED(write_mbps, 1800),
	FITTED(multiplane_read_ns, 38000),
	FITTED(read_rise_c, 38),
	FITTED(write_rise_c, 45),
	{}
};

static const struct value intel_512g[] = {
	PUBLISHED(dies, 4),
	PUBLISHED(full_capacity_bytes, SECTORS(1000215216)),
	PUBLISHED(full_slc_static_bytes, 6 * GB),
	PUBLISHED(full_slc_dynamic_max_bytes, 70 * GB),
	PUBLISHED(max_power_mw, 3500),
	PUBLISHED(rated_tbw, 100),
	{}
};

static const struct profile profiles[] = {
	{ "660p-512g", { qlc_64_layer, sm2263, firmware_660p, intel_512g } },
};

const char *qlc_profile_name(unsigned int index)
{
	return index < ARRAY_SIZE(profiles) ? profiles[index].name : NULL;
}

static const struct profile *find_profile(const char *name)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(profiles); i++)
		if (!strcasecmp(name, profiles[i].name))
			return &profiles[i];
	return NULL;
}

static const struct value *find_value(const struct profile *profile, const struct qlc_setting *s)
{
	const struct value *v, *found = NULL;
	unsigned int i;

	for (i = 0; i < MAX_PARTS && profile->parts[i]; i++)
		for (v = profile->parts[i]; v->offset; v++)
			if (v->offset == s->offset)
				found = v;
	return found;
}

static int refuse_name(const char *name, struct qlc_error *err)
{
	unsigned int i;

	qlc_fail(err, -EINVAL, "profile: \"%.32s\" is unknown; it accepts", name);
	for (i = 0; i < ARRAY_SIZE(profiles); i++) {
		size_t len = strlen(err->text);

		snprintf(err->text + len, sizeof(err->text) - len, " %s", profiles[i].name);
	}
	return -EINVAL;
}

int qlc_profile_apply(struct qlc_config *cfg, const char *name, struct qlc_error *err)
{
	const struct profile *profile = find_profile(name);
	const struct qlc_setting *s;

	if (!profile)
		return refuse_name(name, err);

	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++) {
		const struct value *v = find_value(profile, s);

		if (s->flags & QLC_SET_PROFILE)
			*qlc_setting_field(s, cfg) = v ? v->value : s->fallback;
	}
	snprintf(cfg->profile, sizeof(cfg->profile), "%s", profile->name);
	memcpy(cfg->name, cfg->profile, sizeof(cfg->name));
	return 0;
}

enum qlc_origin qlc_profile_origin(const char *name, const struct qlc_setting *setting)
{
	const struct profile *profile = find_profile(name);
	const struct value *v = profile ? find_value(profile, setting) : NULL;

	return v ? v->origin : QLC_ASSUMED;
}
