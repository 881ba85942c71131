// SPDX-License-Identifier: GPL-2.0
/* Any text, as /sys/class/qlc/add gets it: refused in one line, or valid and printable. */
#include "fuzz.h"

static void check_reads_back(const struct qlc_config *cfg)
{
	const struct qlc_setting *s;
	char value[QLC_VALUE_SIZE], again[QLC_VALUE_SIZE];
	struct qlc_config copy = *cfg;
	struct qlc_error err;

	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++) {
		assert(qlc_setting_print(s, cfg, value, sizeof(value)) < QLC_VALUE_SIZE);
		assert(!qlc_setting_parse(s, &copy, value, &err));
		qlc_setting_print(s, &copy, again, sizeof(again));
		assert(!strcmp(value, again));
	}
}

int fuzz_one(const u8 *data, size_t size)
{
	char *list = strndup((const char *)data, size);
	struct qlc_error err = {};
	struct qlc_geometry geo;
	struct qlc_config cfg;
	int ret;

	qlc_config_init(&cfg);
	cfg.scale = 1;
	ret = qlc_config_parse(&cfg, list, &err) ?: qlc_config_resolve(&cfg, &geo, &err);
	if (ret)
		assert((ret == -EINVAL || ret == -ERANGE) && *err.text && !strchr(err.text, '\n'));
	else
		check_reads_back(&cfg);
	free(list);
	return 0;
}
