// SPDX-License-Identifier: GPL-2.0
/* Any text, as faults/add gets it: refused with a reason, or a rule that reads back and hits. */
#include "fuzz.h"

#include "../faults/rule.h"

#define CAPACITY_SECTORS	BIT_ULL(38)
/* The list of a drive's 32 rules has one page. */
#define LINE_BYTES		(SZ_4K / 32)

static void check_reads_back(const struct qlc_rule *rule)
{
	char line[LINE_BYTES];
	struct qlc_error err;
	struct qlc_rule again;

	assert(qlc_rule_print(rule, line, 0) == (int)strlen(line));
	assert(!qlc_rule_parse(&again, line, CAPACITY_SECTORS, &err));
	assert(!memcmp(rule, &again, sizeof(again)));
}

/* Some kind of command over the whole drive meets the rule, in just the rule's sectors. */
static void check_hits(const struct qlc_rule *rule)
{
	struct qlc_cmd cmd = { .sectors = CAPACITY_SECTORS };
	struct qlc_range hit;

	while (!qlc_rule_matches(rule, &cmd, &hit))
		assert(++cmd.op < QLC_NR_OPS);
	assert(hit.sector == rule->range.sector);
	assert(hit.sectors == (rule->range.sectors ?: CAPACITY_SECTORS));
}

int fuzz_one(const u8 *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	struct qlc_error err = {};
	struct qlc_rule rule;
	int ret = qlc_rule_parse(&rule, text, CAPACITY_SECTORS, &err);

	if (ret) {
		assert((ret == -EINVAL || ret == -ERANGE) && *err.text);
	} else {
		check_reads_back(&rule);
		check_hits(&rule);
	}
	free(text);
	return 0;
}
