// SPDX-License-Identifier: GPL-2.0
#include "../export/nvmet.h"
#include "panel.h"

/* Where the text after a label starts. */
#define INDENT		16
/* A cache below this share of its usual size gets an explanation. */
#define SMALL_SHARE	0.9

static __printf(2, 3) void print_line(const char *label, const char *fmt, ...)
{
	va_list ap;

	printf("  %-*s", INDENT - 2, label);
	va_start(ap, fmt);
	vprintf(fmt, ap);
	va_end(ap);
	putchar('\n');
}

/* A sentence under the line before it. */
static void print_remark(struct text remark)
{
	printf("%*s", INDENT, "");
	print_wrapped(INDENT, remark.s);
}

static void print_heading(const struct drive *drive, const struct sample *s)
{
	struct text facts = text_of("%s, scale %llu", drive_text(drive, "profile").s,
				    drive_number(drive, "scale"));
	u64 ballast_pct = drive_number(drive, "ballast");

	if (ballast_pct)
		text_add_item(&facts, "%llu%% ballast", ballast_pct);
	if (s->slowdown > 1)
		text_add_item(&facts, "slowdown %llu", s->slowdown);
	if (!strcmp(file_text(drive->dir.s, "outage/power").s, "off"))
		text_add_item(&facts, "%s", styled(STYLE_BAD, "power off").s);
	if (*file_text(drive->dir.s, "faults/list").s)
		text_add_item(&facts, "%s", styled(STYLE_BAD, "has fault rules").s);
	if (!s->realtime)
		text_add_item(&facts, "%s", styled(STYLE_BAD, "realtime off").s);
	if (!strcmp(drive_text(drive, "data").s, "none"))
		text_add_item(&facts, "keeps no data");
	printf("%s  %s  %s\n", styled(STYLE_BOLD, drive->name).s, drive_node(drive).s, facts.s);
}

static void print_scale(const struct drive *drive)
{
	u64 scale = drive_number(drive, "scale");

	if (scale > 1)
		print_line("Miniature", "100 MiB here is %s on the real drive, at the same speeds",
			   text_bytes(scale * 100 * SZ_1M).s);
}

static struct text describe_activity(const struct sample *s)
{
	struct text doing = {};

	if (s->write_bytes_per_s)
		text_add_item(&doing, "writing %s", text_rate(s->write_bytes_per_s).s);
	if (s->read_bytes_per_s)
		text_add_item(&doing, "reading %s", text_rate(s->read_bytes_per_s).s);
	if (strstr(s->activity, "precondition"))
		text_add_item(&doing, "preconditioning (%llu%%)", s->precondition_pct);
	/* Progress reads 100 while a full cache, and not an order or idleness, drives the fold. */
	if (strstr(s->activity, "fold"))
		text_add_item(&doing, "folding%s",
			      s->fold_pct < 100 ? text_of(" (%llu%%)", s->fold_pct).s : "");
	if (strstr(s->activity, "gc"))
		text_add_item(&doing, "collecting garbage");
	if (strstr(s->activity, "trim"))
		text_add_item(&doing, "trimming");
	return *doing.s ? styled(STYLE_NOTE, doing.s) : text_of("idle");
}

static void print_burst(const struct sample *s)
{
	const struct burst *b = &s->last_burst;
	struct text moved = {};

	if (b->write_bytes)
		text_add_item(&moved, "wrote %s at %s", text_bytes(b->write_bytes).s,
			      text_rate(per_second(b->write_bytes, b->busy_ns)).s);
	if (b->read_bytes)
		text_add_item(&moved, "read %s at %s", text_bytes(b->read_bytes).s,
			      text_rate(per_second(b->read_bytes, b->busy_ns)).s);
	if (s->clock_ns > b->seen_ns && b->busy_ns)
		text_add_item(&moved, "%s ago", text_duration(s->clock_ns - b->seen_ns).s);
	if (b->busy_ns)
		print_line("Last burst", "%s busy: %s", text_duration(b->busy_ns).s, moved.s);
}

static void print_gauge(const char *label, u64 used, u64 size, enum style style)
{
	print_line(label, "%s %5s  %s of %s", styled(style, gauge(used, size).s).s,
		   text_percent(used, size).s, text_bytes(used).s, text_bytes(size).s);
}

/* The settings can make the cache smaller than the profile's, and the fill smaller again. */
static void explain_cache_size(const struct drive *drive, const struct sample *s)
{
	u64 usual = (drive_number(drive, "full_size/slc_static_bytes") +
		     drive_number(drive, "full_size/slc_dynamic_max_bytes")) /
		    drive_number(drive, "scale");
	u64 when_empty = drive_number(drive, "slc/static_bytes") +
			 drive_number(drive, "slc/dynamic_max_bytes");
	u64 ballast_pct = drive_number(drive, "ballast");
	double fill_pct = ballast_pct +
			  (100 - ballast_pct) * ratio(s->mapped_bytes, s->capacity_bytes);

	if (when_empty < SMALL_SHARE * usual)
		print_remark(text_of("Set to at most %s by %s; the profile gives %s.",
				     text_bytes(when_empty).s,
				     "slc/static_bytes and slc/dynamic_max_bytes",
				     text_bytes(usual).s));
	if (s->slc_size_bytes < SMALL_SHARE * when_empty)
		print_remark(text_of("Shrunk from %s, because the drive is %.0f%% full%s.",
				     text_bytes(when_empty).s, fill_pct,
				     ballast_pct ? " with its ballast" : ""));
}

static void print_space(const struct drive *drive, const struct sample *s)
{
	bool nearly_full = ratio(s->slc_used_bytes, s->slc_size_bytes) > 0.9;
	u64 fills = s->counters.cache_fills;

	print_gauge("Fill", s->mapped_bytes, s->capacity_bytes, STYLE_PLAIN);
	if (sample_needs_trim(s))
		print_remark(text_of("At least %s of this is deleted but was never trimmed; %s %s",
				     text_bytes(s->untrimmed.bytes).s, "to free it, run fstrim",
				     s->untrimmed.dir.s));
	if (s->slc_size_bytes)
		print_gauge("SLC cache", s->slc_used_bytes, s->slc_size_bytes,
			    nearly_full ? STYLE_BAD : STYLE_GOOD);
	else
		print_line("SLC cache", "none");
	explain_cache_size(drive, s);
	if (s->slc_size_bytes)
		print_line("Cache peak", "%s; ran full %llu time%s",
			   text_bytes(s->slc_peak_bytes).s, fills, fills == 1 ? "" : "s");
	print_gauge("Memory", s->memory_bytes, s->memory_limit_bytes, STYLE_PLAIN);
}

static void print_host_buffer(const struct drive *drive)
{
	u64 wanted = drive_number(drive, "map/host_buffer_preferred_bytes");

	if (wanted)
		print_line("Map cache", "the host lends %s of the %s that the drive asks for",
			   text_bytes(drive_host_buffer_bytes(drive)).s, text_bytes(wanted).s);
}

static void print_traffic(const struct sample *s)
{
	const struct qlc_counters *c = &s->counters;

	print_line("Host", "%s written, %s read, %s trimmed", text_bytes(c->host_write_bytes).s,
		   text_bytes(c->host_read_bytes).s, text_bytes(c->trim_bytes).s);
	print_line("NAND", "%s written: %s by folding, %s by GC", text_bytes(c->nand_write_bytes).s,
		   text_bytes(c->fold_bytes).s, text_bytes(c->gc_bytes).s);
	if (c->host_write_bytes)
		print_line("Write amp.", "%.2f", ratio(c->nand_write_bytes, c->host_write_bytes));
	if (c->partial_writes || (c->write_commands && s->unit_bytes > SZ_4K))
		print_line("Partial", "%llu of %llu writes (%s) cover part of a %llu KiB unit",
			   c->partial_writes, c->write_commands,
			   text_percent(c->partial_writes, c->write_commands).s,
			   s->unit_bytes / 1024);
}

static void print_health(const struct sample *s)
{
	struct text throttled = text_of(", throttled by %llu%%", s->throttle_pct);

	print_line("Health", "%.1f C%s, %s worn", s->temperature_mc / 1000.0,
		   s->throttle_pct ? styled(STYLE_BAD, throttled.s).s : "",
		   text_percent(s->wear_ppm, 1000000).s);
	print_line("Late", "%llu of %llu requests (%s)%s", s->late_requests, s->requests,
		   text_percent(s->late_requests, s->requests).s,
		   sample_is_late(s) ? styled(STYLE_BAD, "; see 'qlcctl doctor'").s : "");
}

static void print_causes(const struct sample *s, bool watching)
{
	const u64 *cause_ns = s->counters.cause_ns;
	u64 total = 0, recent = 0;
	int most = 0;

	for (int i = 0; i < QLC_NR_CAUSES; i++) {
		total += cause_ns[i];
		recent += s->recent_cause_ns[i];
		if (cause_ns[i] > cause_ns[most])
			most = i;
	}
	if (!total)
		return;

	printf("\n  %s\n", styled(STYLE_BOLD, watching ?
				  "Where requests spent their time        share     total    now" :
				  "Where requests spent their time        share     total").s);
	for (int i = 0; i < QLC_NR_CAUSES; i++) {
		struct text now = text_percent(s->recent_cause_ns[i], recent);

		if (cause_ns[i])
			print_line(qlc_causes[i].name, "%s %5s %9s%s", gauge(cause_ns[i], total).s,
				   text_percent(cause_ns[i], total).s,
				   text_duration(cause_ns[i]).s,
				   watching ? text_of(" %6s", recent ? now.s : "-").s : "");
	}
	print_line("Most went on", "%s", qlc_causes[most].help);
}

void panel_print(const struct drive *drive, const struct sample *s, bool watching)
{
	struct export export;

	print_heading(drive, s);
	print_scale(drive);
	print_line("Now", "%s", describe_activity(s).s);
	print_burst(s);
	print_space(drive, s);
	print_host_buffer(drive);
	print_traffic(s);
	print_health(s);
	if (nvmet_find(drive, &export))
		print_line("Exported", "%s", nvmet_describe(&export).s);
	print_causes(s, watching);
}
