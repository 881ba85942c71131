// SPDX-License-Identifier: GPL-2.0
/* One fault rule: reading it, printing it, and matching it against a command. */
#include <linux/string_helpers.h>
#include <linux/sysfs.h>

#include "rule.h"

#define MAX_DELAY_MS	(60 * 60 * 1000)

enum rule_key { EFFECT, OP, SECTOR, SECTORS, COUNT, DELAY_MS, NR_KEYS };

static const char *const keys[] = { "effect", "op", "sector", "sectors", "count", "delay_ms" };
static const char *const effects[] = { "error", "delay", "timeout", "corrupt" };
static const char *const ops[] = { "read", "write", "flush", "discard" };

/* Cut @text into the value of each key. Those that are not given stay NULL. */
static int split_pairs(char *text, const char *values[NR_KEYS], struct qlc_error *err)
{
	char *value, *name;
	int key;

	while ((value = strsep(&text, ","))) {
		name = strim(strsep(&value, "="));
		if (!*name && !value)
			continue;
		key = match_string(keys, NR_KEYS, name);
		if (key < 0)
			return qlc_fail(err, -EINVAL,
					"%.20s: expected effect, op, sector, sectors, count or delay_ms",
					name);
		if (values[key])
			return qlc_fail(err, -EINVAL, "%s: given twice; write one rule at a time",
					name);
		values[key] = value ? strim(value) : "";
	}
	return 0;
}

/* A key that was not given leaves @number as it is. */
static int parse_number(const char *const values[NR_KEYS], enum rule_key key, u64 min, u64 max,
			u64 *number, struct qlc_error *err)
{
	int ret;

	if (!values[key])
		return 0;
	ret = kstrtou64(values[key], 10, number);
	if (ret || *number < min || *number > max)
		return qlc_fail(err, ret ?: -ERANGE, "%s: expected a number from %llu to %llu",
				keys[key], min, max);
	return 0;
}

static int parse_values(struct qlc_rule *rule, const char *const values[NR_KEYS],
			u64 capacity_sectors, struct qlc_error *err)
{
	int effect = match_string(effects, ARRAY_SIZE(effects), values[EFFECT] ?: "");
	int op = values[OP] ? match_string(ops, ARRAY_SIZE(ops), values[OP]) : QLC_RULE_ANY;
	u64 sector = 0, sectors = values[SECTOR] ? 1 : 0, count = 0, delay_ms = 0;
	int ret;

	if (effect < 0)
		return qlc_fail(err, -EINVAL, "effect: expected error, delay, timeout or corrupt");
	if (op < 0)
		return qlc_fail(err, -EINVAL, "op: expected read, write, flush or discard");
	ret = parse_number(values, SECTOR, 0, capacity_sectors - 1, &sector, err) ?:
	      parse_number(values, SECTORS, 1, capacity_sectors - sector, &sectors, err) ?:
	      parse_number(values, COUNT, 1, U32_MAX, &count, err) ?:
	      parse_number(values, DELAY_MS, 1, MAX_DELAY_MS, &delay_ms, err);
	if (!ret)
		*rule = (struct qlc_rule){ effect, op, { sector, sectors }, count, delay_ms };
	return ret;
}

static int check_sense(const struct qlc_rule *rule, struct qlc_error *err)
{
	if (rule->effect == QLC_RULE_DELAY && !rule->delay_ms)
		return qlc_fail(err, -EINVAL, "delay_ms: effect=delay needs it");
	if (rule->effect == QLC_RULE_TIMEOUT && rule->delay_ms)
		return qlc_fail(err, -EINVAL, "delay_ms: a timeout takes the queue's io_timeout");
	if (rule->effect == QLC_RULE_CORRUPT &&
	    (rule->op == QLC_RULE_FLUSH || rule->op == QLC_RULE_DISCARD))
		return qlc_fail(err, -EINVAL, "op: only a read or a write has data to corrupt");
	if (rule->op == QLC_RULE_FLUSH && rule->range.sectors)
		return qlc_fail(err, -EINVAL, "op: a flush has no sectors");
	return 0;
}

int qlc_rule_parse(struct qlc_rule *rule, const char *text, u64 capacity_sectors,
		   struct qlc_error *err)
{
	char *copy = kstrdup(text, GFP_KERNEL);
	const char *values[NR_KEYS] = {};
	int ret;

	if (!copy)
		return qlc_fail(err, -ENOMEM, "out of memory");
	string_lower(copy, copy);
	ret = split_pairs(copy, values, err) ?: parse_values(rule, values, capacity_sectors, err) ?:
	      check_sense(rule, err);
	kfree(copy);
	return ret;
}

int qlc_rule_print(const struct qlc_rule *rule, char *buf, int at)
{
	int end = at + sysfs_emit_at(buf, at, "effect=%s", effects[rule->effect]);

	if (rule->op != QLC_RULE_ANY)
		end += sysfs_emit_at(buf, end, ",op=%s", ops[rule->op]);
	if (rule->range.sectors)
		end += sysfs_emit_at(buf, end, ",sector=%llu,sectors=%llu", rule->range.sector,
				     rule->range.sectors);
	if (rule->count)
		end += sysfs_emit_at(buf, end, ",count=%u", rule->count);
	if (rule->delay_ms)
		end += sysfs_emit_at(buf, end, ",delay_ms=%u", rule->delay_ms);
	return end + sysfs_emit_at(buf, end, "\n") - at;
}

static bool matches_op(const struct qlc_rule *rule, enum qlc_op op)
{
	static const enum qlc_rule_op rule_ops[QLC_NR_OPS] = {
		[QLC_OP_READ]		= QLC_RULE_READ,
		[QLC_OP_WRITE]		= QLC_RULE_WRITE,
		[QLC_OP_FLUSH]		= QLC_RULE_FLUSH,
		[QLC_OP_DISCARD]	= QLC_RULE_DISCARD,
		[QLC_OP_WRITE_ZEROES]	= QLC_RULE_WRITE,
	};

	if (rule->effect == QLC_RULE_CORRUPT && op != QLC_OP_READ && op != QLC_OP_WRITE)
		return false;
	return rule->op == QLC_RULE_ANY || rule->op == rule_ops[op];
}

bool qlc_rule_matches(const struct qlc_rule *rule, const struct qlc_cmd *cmd,
		      struct qlc_range *hit)
{
	u64 rule_end = rule->range.sector + rule->range.sectors;
	struct qlc_range_cursor range = qlc_cmd_first_range(cmd);

	if (!matches_op(rule, cmd->op))
		return false;
	if (!rule->range.sectors) {
		*hit = (struct qlc_range){ range.sector, range.sectors };
		return true;
	}
	do {
		u64 first = max(range.sector, rule->range.sector);
		u64 end = min(range.sector + range.sectors, rule_end);

		if (first < end) {
			*hit = (struct qlc_range){ first, end - first };
			return true;
		}
	} while (qlc_cmd_next_range(cmd, &range));
	return false;
}
