// SPDX-License-Identifier: GPL-2.0
/* Any profile file: refused with nothing changed, or the same drive by way of "add". */
#include "fuzz.h"
#include "profile_file.h"

static void check_same_through_list(const struct qlc_config *cfg)
{
	char list[QLC_LIST_SIZE], again[QLC_LIST_SIZE];
	struct qlc_config copy;
	struct qlc_error err;

	qlc_config_init(&copy);
	assert(!profile_to_list(cfg, list));
	assert(!qlc_config_parse(&copy, list, &err));
	assert(!profile_to_list(&copy, again));
	assert(!strcmp(list, again));
}

int fuzz_one(const u8 *data, size_t size)
{
	FILE *file = fmemopen((void *)data, size, "r");
	struct qlc_config cfg, before;
	struct input_error err;

	qlc_config_init(&cfg);
	before = cfg;
	if (profile_file_read(file, "input", &cfg, &err))
		assert(!memcmp(&cfg, &before, sizeof(cfg)));
	else
		check_same_through_list(&cfg);
	fclose(file);
	return 0;
}
