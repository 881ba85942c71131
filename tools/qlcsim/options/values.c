// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "config/size.h"
#include "lines.h"
#include "values.h"

/* Enough for a percentage that is a thousand times the drive. */
#define MAX_PERCENT	100000
#define NO_LIMITS	const struct value_limits *limits ATTRIBUTE(unused)

static bool within(const struct value_limits *limits, u64 value)
{
	return value >= limits->min && value <= limits->max;
}

/* Unlike qlc_parse_size(), fio also takes 0x1000 and 4ki. It reads any number this way. */
static bool read_size(char *text, u64 *bytes)
{
	size_t len = strlen(text);
	char *end;

	if (isdigit((unsigned char)*text)) {
		errno = 0;
		*bytes = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
		if (!*end)
			return !errno;
	}
	if (len > 2 && isalpha((unsigned char)text[len - 2]) && strchr("iI", text[len - 1]))
		text[len - 1] = '\0';
	return !qlc_parse_size(text, bytes);
}

static bool read_real(const char *text, double *value)
{
	char *end;

	*value = strtod(text, &end);
	return end != text && !*end && isfinite(*value) && *value >= 0;
}

static bool parse_number(char *text, const struct value_limits *limits, void *field)
{
	return read_size(text, field) && within(limits, *(u64 *)field);
}

static bool parse_flag(char *text, NO_LIMITS, void *field)
{
	*(u64 *)field = *text != '0';
	return !*text || !strcmp(text, "0") || !strcmp(text, "1");
}

static bool parse_opposite_flag(char *text, const struct value_limits *limits, void *field)
{
	bool valid = parse_flag(text, limits, field);

	*(u64 *)field ^= 1;
	return valid;
}

/* Any text but these turns it on. */
static bool parse_switch(char *text, NO_LIMITS, void *field)
{
	*(u64 *)field = strcmp(text, "0") && strcasecmp(text, "none");
	return true;
}

static bool parse_other_pct(char *text, const struct value_limits *limits, void *field)
{
	if (!parse_number(text, limits, field))
		return false;
	*(u64 *)field = 100 - *(u64 *)field;
	return true;
}

static bool parse_amount(char *text, const struct value_limits *limits, void *field)
{
	struct amount *amount = field;
	char *sign = strchr(text, '%');

	amount->percent = sign && !sign[1];
	if (amount->percent)
		*sign = '\0';
	return parse_number(text, limits, &amount->value) &&
	       (!amount->percent || amount->value <= MAX_PERCENT);
}

static bool parse_size_range(char *text, const struct value_limits *limits, void *field)
{
	char *first = strsep(&text, "-:");
	u64 a, b;

	if (!text || !parse_number(first, limits, &a) || !parse_number(text, limits, &b))
		return false;
	*(struct size_range *)field = (struct size_range){ min(a, b), max(a, b) };
	return true;
}

static bool read_time(const char *text, const char *usual_unit, u64 *ns)
{
	static const struct choice units[] = {
		{ "ns", 1 }, { "nsec", 1 }, { "us", NSEC_PER_USEC }, { "usec", NSEC_PER_USEC },
		{ "ms", NSEC_PER_MSEC }, { "msec", NSEC_PER_MSEC },
		{ "s", NSEC_PER_SEC }, { "sec", NSEC_PER_SEC },
		{ "m", 60ULL * NSEC_PER_SEC }, { "min", 60ULL * NSEC_PER_SEC },
		{ "h", 3600ULL * NSEC_PER_SEC }, { "d", 24 * 3600ULL * NSEC_PER_SEC },
	};
	const char *suffix = text + strspn(text, "0123456789.");
	size_t i;

	for (i = 0; i < ARRAY_SIZE(units); i++)
		if (!strcasecmp(*suffix ? suffix : usual_unit, units[i].name))
			return !qlc_parse_decimal(&text, units[i].value, ns) && text == suffix;
	return false;
}

static bool parse_seconds(char *text, const struct value_limits *limits, void *field)
{
	return read_time(text, "s", field) && within(limits, *(u64 *)field);
}

static bool parse_microseconds(char *text, const struct value_limits *limits, void *field)
{
	return read_time(text, "us", field) && within(limits, *(u64 *)field);
}

static bool parse_sleep(char *text, const struct value_limits *limits, void *field)
{
	return !strcmp(strsep(&text, " "), "sleep") && text &&
	       parse_seconds(line_trim(text), limits, field);
}

static bool read_choice(const char *text, const struct choice *choice, u64 *value)
{
	while (choice->name && strcasecmp(text, choice->name))
		choice++;
	*value = choice->value;
	return choice->name;
}

static bool parse_choice(char *text, const struct value_limits *limits, void *field)
{
	return read_choice(text, limits->choices, field);
}

static bool parse_text(char *text, NO_LIMITS, void *field)
{
	*(const char **)field = text;
	return *text;
}

static bool parse_rw(char *text, const struct value_limits *limits, void *field)
{
	static const struct choice names[] = {
		{ "read", BIT(DIR_READ) }, { "write", BIT(DIR_WRITE) }, { "trim", BIT(DIR_TRIM) },
		{ "rw", BIT(DIR_READ) | BIT(DIR_WRITE) },
		{ "readwrite", BIT(DIR_READ) | BIT(DIR_WRITE) },
		{ "trimwrite", BIT(DIR_TRIM) | BIT(DIR_WRITE) }, {}
	};
	char *name = strsep(&text, ":");
	struct rw *rw = field;
	u64 dirs;

	*rw = (struct rw){ .random = !strncasecmp(name, "rand", strlen("rand")) };
	if (rw->random)
		name += strlen("rand");
	if (!read_choice(name, names, &dirs))
		return false;
	rw->dirs = dirs;
	return !text || parse_number(text, limits, &rw->suffix);
}

/* Those without a percentage share what is left; if there are none, the total must be 100. */
static bool complete_shares(struct shares *shares)
{
	double total = 0;
	u32 i, blank = 0;

	for (i = 0; i < shares->count; i++) {
		blank += shares->at[i].pct < 0;
		total += fmax(shares->at[i].pct, 0);
	}
	for (i = 0; i < shares->count; i++)
		if (shares->at[i].pct < 0)
			shares->at[i].pct = (100 - total) / blank;
	return blank ? total <= 100 : fabs(total - 100) < 0.01;
}

/* SIZE/PCT:..., or PCT/SIZE:... if @pct_first. */
/* The last zone's size, if that is left out. */
#define THE_REST	U64_MAX

static bool read_shares(char *text, bool pct_first, const struct value_limits *limits,
			struct shares *shares)
{
	for (shares->count = 0; text; shares->count++) {
		struct share *share = &shares->at[shares->count];
		char *second = strsep(&text, ":"), *first = strsep(&second, "/");
		char *pct = pct_first ? first : second, *size = pct_first ? second : first;

		if (shares->count == MAX_SHARES || !size)
			return false;
		if (pct_first && !*size && !text)
			share->value = THE_REST;
		else if (!parse_number(size, limits, &share->value))
			return false;
		share->pct = -1;
		if (pct && *pct && !read_real(pct, &share->pct))
			return false;
	}
	return complete_shares(shares);
}

static bool parse_bssplit(char *text, const struct value_limits *limits, void *field)
{
	return read_shares(text, false, limits, field);
}

static bool complete_zones(struct shares *zones, bool in_bytes)
{
	u64 total = 0, *last = &zones->at[zones->count - 1].value;
	u32 i;

	if (in_bytes)
		return *last != THE_REST;
	for (i = 0; i < zones->count - 1; i++)
		total += min(zones->at[i].value, 100ULL);
	if (*last == THE_REST)
		*last = 100 - total;
	return total < 100 && *last == 100 - total;
}

static bool parse_distribution(char *text, const struct value_limits *limits, void *field)
{
	static const struct choice names[] = {
		{ "random", DIST_UNIFORM }, { "zipf", DIST_ZIPF }, { "pareto", DIST_PARETO },
		{ "zoned", DIST_ZONED }, { "zoned_abs", DIST_ZONED_BYTES }, {}
	};
	struct distribution *dist = field;
	u64 kind;

	if (!read_choice(strsep(&text, ":"), names, &kind))
		return false;
	dist->kind = kind;
	if (kind == DIST_UNIFORM || !text)
		return kind == DIST_UNIFORM && !text;
	if (kind == DIST_ZIPF)
		return read_real(text, &dist->parameter) && dist->parameter != 1 &&
		       dist->parameter <= 100;
	if (kind == DIST_PARETO)
		return read_real(text, &dist->parameter) && dist->parameter > 0 &&
		       dist->parameter < 1;
	return read_shares(text, true, limits, &dist->zones) &&
	       complete_zones(&dist->zones, kind == DIST_ZONED_BYTES);
}

static bool parse_percentiles(char *text, NO_LIMITS, void *field)
{
	struct shares *list = field;

	for (list->count = 0; text; list->count++)
		if (list->count == MAX_SHARES ||
		    !read_real(strsep(&text, ":"), &list->at[list->count].pct) ||
		    list->at[list->count].pct > 100)
			return false;
	return true;
}

const struct value_kind kind_flag = { parse_flag, sizeof(u64), "0 or 1" };
const struct value_kind kind_opposite_flag = { parse_opposite_flag, sizeof(u64), "0 or 1" };
const struct value_kind kind_switch = { parse_switch, sizeof(u64), "anything" };
const struct value_kind kind_number = { parse_number, sizeof(u64), NULL };
const struct value_kind kind_other_pct = { parse_other_pct, sizeof(u64), NULL };
const struct value_kind kind_choice = { parse_choice, sizeof(u64), NULL };
const struct value_kind kind_text = { parse_text, sizeof(char *), "any text but none" };
const struct value_kind kind_size = { parse_number, sizeof(u64), "a size, such as 4k or 8g" };
const struct value_kind kind_amount = {
	parse_amount, sizeof(struct amount), "a size, such as 4k or 8g, or a percentage"
};

const struct value_kind kind_size_range = {
	parse_size_range, sizeof(struct size_range), "two sizes, such as 4k-64k"
};

const struct value_kind kind_bssplit = {
	parse_bssplit, sizeof(struct shares),
	"up to 64 sizes with percentages that add up to 100, such as 4k/75:64k/25"
};

const struct value_kind kind_seconds = {
	parse_seconds, sizeof(u64), "a time up to a year, such as 40, 100ms or 2h"
};

const struct value_kind kind_microseconds = {
	parse_microseconds, sizeof(u64), "a time, in microseconds or such as 10ms"
};

const struct value_kind kind_sleep = {
	parse_sleep, sizeof(u64), "only \"sleep TIME\", as qlcsim runs no commands"
};

const struct value_kind kind_rw = {
	parse_rw, sizeof(struct rw),
	"read write trim rw trimwrite randread randwrite randtrim randrw randtrimwrite"
};

const struct value_kind kind_distribution = {
	parse_distribution, sizeof(struct distribution),
	"random, zipf:THETA (not 1), pareto:H (between 0 and 1), zoned:PCT/PCT:... or zoned_abs"
};

const struct value_kind kind_percentiles = {
	parse_percentiles, sizeof(struct shares), "percentiles, such as 50:99:99.9"
};

bool value_parse_each_dir(const struct value_kind *kind, char *text,
			  const struct value_limits *limits, void *fields)
{
	char *field = fields, *part = NULL;
	int dir;

	if (!*text)
		return false;
	for (dir = 0; dir < NR_DIRS; dir++, field += kind->bytes) {
		if (text) {
			part = line_trim(strsep(&text, ","));
			if (*part && !kind->parse(part, limits, field))
				return false;
		} else if (*part) {
			memcpy(field, field - kind->bytes, kind->bytes);
		}
	}
	return !text;
}

void value_describe(const struct value_kind *kind, const struct value_limits *limits, char *text,
		    size_t size)
{
	const struct choice *choice;
	size_t len = 0;

	if (kind->accepts)
		snprintf(text, size, limits->min ? "%s, and not 0" : "%s", kind->accepts);
	else if (!limits->choices)
		snprintf(text, size, "%llu to %llu", limits->min, limits->max);
	for (choice = limits->choices; choice && choice->name && len < size; choice++)
		len += snprintf(text + len, size - len, len ? " %s" : "%s", choice->name);
}
