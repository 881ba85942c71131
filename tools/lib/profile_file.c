// SPDX-License-Identifier: GPL-2.0
/*
 * Profile files: "key = value" lines, with the keys and values of settings.c.
 *
 * People keep these files, so whatever reads today must read in every later
 * version. The base applies first wherever it stands, and of two lines with the
 * same key the later wins, both as in a list written to "add".
 */
#include "profile_file.h"
#include "config/profiles.h"

#define COMMENT_COLUMN	48

/* What a file says, kept aside until all of it has been read. */
struct draft {
	struct qlc_config base;
	struct qlc_config values;
	bool given[sizeof(struct qlc_config)];	/* by the setting's offset */
	bool any;
};

/*
 * A file that gives a time, and not a part that has been split off it, means the
 * whole. Taking the part from the base would count it twice.
 */
static const struct {
	const char *whole, *part;
} splits[] = {
	{ "controller/read_latency_ns", "controller/nand_latency_ns" },
	{ "controller/flush_ns", "controller/flush_write_ns" },
	{ "controller/flush_ns", "controller/fua_command_ns" },
};

static const char *const origin_names[] = {
	[QLC_ASSUMED] = "assumed",
	[QLC_PUBLISHED] = "published",
	[QLC_DERIVED] = "derived",
	[QLC_FITTED] = "fitted",
};

static size_t field_size(const struct qlc_setting *s)
{
	return s->type == QLC_TEXT ? QLC_NAME_SIZE : sizeof(u64);
}

static bool differs(const struct qlc_setting *s, const struct qlc_config *a,
		    const struct qlc_config *b)
{
	const void *left = qlc_setting_field(s, a), *right = qlc_setting_field(s, b);

	return s->type == QLC_TEXT ? strcmp(left, right) : memcmp(left, right, sizeof(u64));
}

static char *unquote(char *value)
{
	size_t len = strlen(value);

	if (len < 2 || !strchr("\"'", value[0]) || value[len - 1] != value[0])
		return value;
	value[len - 1] = '\0';
	return value + 1;
}

static int read_line(struct line_reader *reader, struct draft *draft, struct input_error *err)
{
	char *key, *value;
	struct qlc_error why;

	reader->text[strcspn(reader->text, "#;")] = '\0';
	key = line_trim(reader->text);
	if (!*key)
		return 0;
	value = strchr(key, '=');
	if (!value)
		return line_fail(reader, err, "\"%.64s\": expected key = value", key);
	*value++ = '\0';
	key = line_trim(key);
	value = unquote(line_trim(value));
	draft->any = true;

	if (!strcasecmp(key, "base") || !strcasecmp(key, "profile")) {
		if (qlc_config_set(&draft->base, "profile", value, &why))
			return line_fail(reader, err, "%s", why.text);
		return 0;
	}
	if (qlc_config_set(&draft->values, key, value, &why))
		return line_fail(reader, err, "%s", why.text);
	draft->given[qlc_setting_find(key)->offset] = true;
	return 0;
}

int profile_file_read(FILE *file, const char *name, struct qlc_config *cfg,
		      struct input_error *err)
{
	struct line_reader reader = { .file = file, .name = name };
	struct draft draft = { .base = *cfg };
	const struct qlc_setting *s;
	int ret;

	while ((ret = line_read(&reader, err)) > 0) {
		if (reader.number > PROFILE_FILE_MAX_LINES)
			return line_fail(&reader, err, "a profile has at most %d lines",
					 PROFILE_FILE_MAX_LINES);
		ret = read_line(&reader, &draft, err);
		if (ret)
			break;
	}
	if (ret)
		return ret;
	if (!draft.any)
		return line_fail(&reader, err, "the file has no settings");

	*cfg = draft.base;
	for (size_t i = 0; i < ARRAY_SIZE(splits); i++)
		if (draft.given[qlc_setting_find(splits[i].whole)->offset])
			*qlc_setting_field(qlc_setting_find(splits[i].part), cfg) = 0;
	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++)
		if (draft.given[s->offset])
			memcpy(qlc_setting_field(s, cfg), qlc_setting_field(s, &draft.values),
			       field_size(s));
	return 0;
}

int profile_load(const char *source, struct qlc_config *cfg, struct input_error *err)
{
	struct qlc_error why;
	FILE *file;
	int ret;

	if (!qlc_profile_apply(cfg, source, &why))
		return 0;

	file = fopen(source, "r");
	if (!file) {
		ret = -errno;
		if (ret == -ENOENT && !strpbrk(source, "/."))
			snprintf(err->text, sizeof(err->text), "%s, or a file", why.text);
		else
			snprintf(err->text, sizeof(err->text), "%.400s: %s", source,
				 strerror(-ret));
		return ret;
	}
	ret = profile_file_read(file, source, cfg, err);
	fclose(file);
	return ret;
}

/* What "add" makes of @cfg's base alone. */
static void init_base(struct qlc_config *base, const struct qlc_config *cfg)
{
	struct qlc_error why;

	qlc_config_init(base);
	WARN_ON_ONCE(qlc_profile_apply(base, cfg->profile, &why));
}

static size_t group_length(const char *key)
{
	const char *slash = strchr(key, '/');

	return slash ? slash + 1 - key : 0;
}

void profile_file_print(FILE *file, const struct qlc_config *cfg)
{
	const struct qlc_setting *s;
	char value[QLC_VALUE_SIZE];
	const char *last_key = "";
	struct qlc_config base;

	init_base(&base, cfg);
	fprintf(file, "# A qlcemu drive profile.\nbase = %s\n", cfg->profile);
	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++) {
		bool changed = differs(s, cfg, &base);
		int len;

		if (!changed && !(s->flags & QLC_SET_PROFILE))
			continue;
		if (strncmp(s->key, last_key, group_length(s->key)))
			fputc('\n', file);
		last_key = s->key;

		qlc_setting_print(s, cfg, value, sizeof(value));
		len = fprintf(file, "%s = %s", s->key, value);
		fprintf(file, "%*s # %s: %s\n", max(COMMENT_COLUMN - len, 0), "",
			changed ? "changed" : origin_names[qlc_profile_origin(cfg->profile, s)],
			s->help);
	}
}

int profile_to_list(const struct qlc_config *cfg, char list[QLC_LIST_SIZE])
{
	int len = snprintf(list, QLC_LIST_SIZE, "profile=%s", cfg->profile);
	const struct qlc_setting *s;
	char value[QLC_VALUE_SIZE];
	struct qlc_config base;

	init_base(&base, cfg);
	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++) {
		if (!differs(s, cfg, &base))
			continue;
		qlc_setting_print(s, cfg, value, sizeof(value));
		len += snprintf(list + len, QLC_LIST_SIZE - len, ",%s=%s", s->key, value);
		if (len >= QLC_LIST_SIZE)
			return -E2BIG;
	}
	return 0;
}
