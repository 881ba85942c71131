/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FAULTS_RULE_H
#define QLC_FAULTS_RULE_H

#include "../model/model.h"
#include "../range.h"

enum qlc_rule_effect { QLC_RULE_ERROR, QLC_RULE_DELAY, QLC_RULE_TIMEOUT, QLC_RULE_CORRUPT };
enum qlc_rule_op { QLC_RULE_READ, QLC_RULE_WRITE, QLC_RULE_FLUSH, QLC_RULE_DISCARD, QLC_RULE_ANY };

/**
 * struct qlc_rule - which requests meet a fault, and which fault
 * @effect: what happens to them
 * @op: their operation
 * @range: they touch this; with no sectors, they may be anywhere
 * @count: how many more there will be, or 0 for no end
 * @delay_ms: how long each waits first
 */
struct qlc_rule {
	enum qlc_rule_effect effect;
	enum qlc_rule_op op;
	struct qlc_range range;
	u32 count;
	u32 delay_ms;
};

int qlc_rule_parse(struct qlc_rule *rule, const char *text, u64 capacity_sectors,
		   struct qlc_error *err);
/* Add a line that would parse as @rule to a sysfs buffer at @at, and return its length. */
int qlc_rule_print(const struct qlc_rule *rule, char *buf, int at);
/* If the rule applies to @cmd, @hit is set to the first sectors that both name. */
bool qlc_rule_matches(const struct qlc_rule *rule, const struct qlc_cmd *cmd,
		      struct qlc_range *hit);

#endif
