// SPDX-License-Identifier: GPL-2.0
/* The doctor's checks of one drive, and of how it has been used. */
#include <unistd.h>

#include "../drive/sample.h"
#include "checks.h"
#include "memory.h"

/* Filesystems choose another layout for a device smaller than this. */
#define SMALL_NAMESPACE_BYTES	(2ULL * SZ_1G)
/* The kernel and udev read this much unwritten space at most when they probe a new disk. */
#define PROBING_BYTES		(16 * SZ_1M)
/* The kernel pauses writers for whole ticks, so a smaller limit leaves the drive idle. */
#define MIN_DIRTY_BYTES		(16 * SZ_1M)
#define UNWRITTEN_PCT		1
/* Superblocks and headers are small on any filesystem. */
#define MIN_PARTIAL_WRITES	100
#define PARTIAL_PCT		10
#define NEAR_LIMIT_PCT		90
#define MAX_SLOWDOWN		1000

struct checkup {
	struct findings *findings;
	const struct drive *drive;
	struct text disk_dir;
	struct sample now;
};

static void check_scheduler(const struct checkup *c)
{
	struct text choices = file_text(c->disk_dir.s, "queue/scheduler");
	char *chosen = strchr(choices.s, '[');

	if (!chosen || text_starts(chosen, "[none]")) {
		found(c->findings, VERDICT_OK, "No I/O scheduler is in the way.");
		return;
	}
	chosen[strcspn(chosen, "]")] = '\0';
	found(c->findings, VERDICT_WARNING,
	      "%s reorders and delays requests; NVMe drives normally have no scheduler.\n%s%s%s",
	      chosen + 1, "Unless you mean to test it:\necho none | sudo tee /sys/block/",
	      c->drive->disk, "/queue/scheduler");
}

static void check_pace(const struct checkup *c)
{
	if (!c->now.realtime)
		found(c->findings, VERDICT_WARNING,
		      "realtime is 0, so no request waits for the model.\n%s %s realtime=1",
		      "Before you measure:\nsudo qlcctl set", c->drive->name);
	else if (c->now.slowdown > 1)
		found(c->findings, VERDICT_NOTE,
		      "The drive runs %llu times slower, but the kernel's writeback timers do not.\n%s",
		      c->now.slowdown, "Multiply measured rates by that, and divide times.");
	else
		found(c->findings, VERDICT_OK, "The drive runs in real time.");
}

static void check_size(const struct checkup *c)
{
	if (c->now.capacity_bytes < SMALL_NAMESPACE_BYTES)
		found(c->findings, VERDICT_NOTE,
		      "The drive has %s; under 2 GiB, filesystems change their layout.\n%s",
		      text_bytes(c->now.capacity_bytes).s,
		      "To compare filesystems, add a drive with a smaller scale.");
}

static void check_memory_limit(const struct checkup *c)
{
	const struct sample *s = &c->now;
	bool near = 100 * ratio(s->memory_bytes, s->memory_limit_bytes) >= NEAR_LIMIT_PCT;

	if (memory_when_full(c->drive) <= s->memory_limit_bytes)
		found(c->findings, VERDICT_OK, "The whole drive fits in its memory limit.");
	else
		found(c->findings, near ? VERDICT_WARNING : VERDICT_NOTE,
		      "The drive holds %s of memory; at %s, writes fail though it is not full.\n%s",
		      text_bytes(s->memory_bytes).s, text_bytes(s->memory_limit_bytes).s,
		      "Discard what you no longer need, or use a larger memory_limit or scale.");
}

static void check_page_cache(const struct checkup *c)
{
	u64 available;

	if (memory_available(&available) && available >= c->now.capacity_bytes)
		found(c->findings, VERDICT_NOTE,
		      "The page cache can hold the whole drive, so buffered reads may never reach it.\n%s",
		      "Use direct I/O, or run the workload in a cgroup with a small memory.max.");
}

/* The share of the machine's limit on dirty data that always binds this disk. */
static double dirty_share(const struct checkup *c)
{
	const char *dir = c->disk_dir.s;

	/* Linux 6.1 has whole percents, and does not show that the driver's limit is strict. */
	if (!file_exists(dir, "bdi/strict_limit"))
		return (file_number(dir, "bdi/max_ratio") ?: 100) / 100.0;
	if (!file_number(dir, "bdi/strict_limit"))
		return 1;
	return file_number(dir, "bdi/max_ratio_fine") / 1e6;
}

static void check_dirty_limit(const struct checkup *c)
{
	u64 cache = c->now.slc_size_bytes, pages, limit;
	double share = dirty_share(c);

	if (!file_field(sysroot(), "proc/vmstat", "nr_dirty_threshold ", &pages))
		return;
	limit = share * pages * sysconf(_SC_PAGESIZE);

	if (share < 1 && limit < MIN_DIRTY_BYTES)
		found(c->findings, VERDICT_WARNING,
		      "The kernel holds back only %s of buffered writes, so it paces them below the drive's speed.\n%s%s%s",
		      text_bytes(limit).s,
		      "Use direct I/O, or lift the disk's own limit:\necho 100 | sudo tee /sys/block/",
		      c->drive->disk, "/bdi/max_ratio");
	else if (limit <= cache || !cache)
		found(c->findings, VERDICT_OK,
		      "The kernel holds back at most %s of buffered writes.",
		      text_bytes(limit).s);
	else
		found(c->findings, share < 1 ? VERDICT_NOTE : VERDICT_WARNING,
		      "The kernel holds back up to %s of buffered writes, %s %s, which hides the write cliff.\n%s",
		      text_bytes(limit).s, "more than the SLC cache's", text_bytes(cache).s,
		      "Use direct I/O, or count the final sync in your times.");
}

static void check_unwritten_reads(const struct checkup *c)
{
	u64 unwritten = c->now.counters.unmapped_read_bytes;
	u64 read = c->now.counters.host_read_bytes;

	if (unwritten <= PROBING_BYTES || 100 * ratio(unwritten, read) <= UNWRITTEN_PCT)
		found(c->findings, VERDICT_OK, "Little or no unwritten space has been read.");
	else
		found(c->findings, VERDICT_WARNING,
		      "%s of what was read (%s) had never been written, and touched no NAND.\n%s %s sequential",
		      text_percent(unwritten, read).s, text_bytes(unwritten).s,
		      "Write the range before you read it, or:\nsudo qlcctl precondition",
		      c->drive->name);
}

static void check_untrimmed(const struct checkup *c)
{
	if (sample_needs_trim(&c->now))
		found(c->findings, VERDICT_NOTE,
		      "At least %s is deleted but was never trimmed, so the drive is fuller than its filesystem.\n%s %s.",
		      text_bytes(c->now.untrimmed.bytes).s,
		      "Unless you mean to test that, run fstrim on", c->now.untrimmed.dir.s);
}

static void check_partial_writes(const struct checkup *c)
{
	u64 partial = c->now.counters.partial_writes, writes = c->now.counters.write_commands;
	u64 unit_kib = c->now.unit_bytes / 1024;

	if (partial >= MIN_PARTIAL_WRITES && 100 * ratio(partial, writes) >= PARTIAL_PCT)
		found(c->findings, VERDICT_NOTE,
		      "%s of %llu writes covered part of a %llu KiB unit, which the drive then writes whole.\n%s %llu KiB.",
		      text_percent(partial, writes).s, writes, unit_kib,
		      "Unless you mean to test that, make blocks and partitions multiples of",
		      unit_kib);
	else if (unit_kib > 4)
		found(c->findings, VERDICT_OK,
		      "%llu of %llu writes covered part of a %llu KiB unit.", partial, writes,
		      unit_kib);
}

static void check_host_buffer(const struct checkup *c)
{
	u64 wanted = drive_number(c->drive, "map/host_buffer_preferred_bytes");
	u64 lent = drive_host_buffer_bytes(c->drive);

	if (lent < wanted)
		found(c->findings, VERDICT_NOTE,
		      "The host lends %s of the %s that the drive asks for, so scattered I/O is slower.\n%s %s map/host_lends_bytes=%llu",
		      text_bytes(lent).s, text_bytes(wanted).s,
		      "Unless you mean to test that:\nsudo qlcctl set", c->drive->name, wanted);
}

static void check_lateness(const struct checkup *c)
{
	const struct sample *s = &c->now;

	if (!sample_is_late(s))
		found(c->findings, VERDICT_OK, "%llu of %llu requests were late.", s->late_requests,
		      s->requests);
	else
		found(c->findings, VERDICT_WARNING,
		      "%s of %llu requests were late, so results show this machine's speed.\n%s %s slowdown=%llu stats/reset=1",
		      text_percent(s->late_requests, s->requests).s, s->requests,
		      "Stop other work and heed the warnings above, or slow the drive:\nsudo qlcctl set",
		      c->drive->name, min_t(u64, s->slowdown * 4, MAX_SLOWDOWN));
}

static const struct {
	const char *name;
	void (*run)(const struct checkup *c);
} checks[] = {
	{ "scheduler", check_scheduler },
	{ "pace", check_pace },
	{ "size", check_size },
	{ "memory-limit", check_memory_limit },
	{ "page-cache", check_page_cache },
	{ "dirty-limit", check_dirty_limit },
	{ "unwritten", check_unwritten_reads },
	{ "untrimmed", check_untrimmed },
	{ "partial", check_partial_writes },
	{ "host-buffer", check_host_buffer },
	{ "lateness", check_lateness },
};

void examine_drive(struct findings *findings, const struct drive *drive)
{
	struct checkup c = {
		.findings = findings,
		.drive = drive,
		.disk_dir = text_of("%s/%s", drive->dir.s, drive->disk),
	};

	sample_update(&c.now, drive);
	for (size_t i = 0; i < ARRAY_SIZE(checks); i++) {
		findings->check = checks[i].name;
		checks[i].run(&c);
	}
}
