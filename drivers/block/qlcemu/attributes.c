// SPDX-License-Identifier: GPL-2.0
/* A drive's sysfs files other than its settings: identity, state, counters and orders. */
#include "attributes.h"
#include "claim.h"
#include "fault_files.h"

/* A year, which is far longer than any drive needs to settle. */
#define MAX_REST_MS	(365ULL * 24 * 3600 * MSEC_PER_SEC)
/* The model counts no further than these. */
#define MAX_AGE_DAYS	36500
#define MAX_CYCLES	1000000

static int show_model(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%s\n", drive->model_number);
}

static int show_serial(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%s\n", drive->serial);
}

static int show_firmware_rev(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%s\n", QLC_FIRMWARE_REV);
}

static int show_capacity(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%llu\n", qlc_drive_bytes(drive));
}

static int show_memory(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%llu\n", qlc_memory_used(&drive->memory));
}

static int show_activity(struct qlc_drive *drive, size_t arg, char *buf)
{
	struct qlc_snapshot now;
	int len = 0;

	qlc_runner_snapshot(&drive->runner, &now);
	if (now.tasks & QLC_TASK_PRECONDITION)
		len += sysfs_emit_at(buf, len, "precondition ");
	if ((now.tasks & QLC_TASK_FOLD) || (now.status.working & BIT(QLC_WORK_FOLD)))
		len += sysfs_emit_at(buf, len, "fold ");
	if (now.status.working & BIT(QLC_WORK_GC))
		len += sysfs_emit_at(buf, len, "gc ");
	if (now.status.working & BIT(QLC_WORK_TRIM))
		len += sysfs_emit_at(buf, len, "trim ");
	if (!len)
		return sysfs_emit(buf, "idle\n");
	buf[len - 1] = '\n';
	return len;
}

static int show_state32(struct qlc_drive *drive, size_t offset, char *buf)
{
	struct qlc_snapshot now;

	qlc_runner_snapshot(&drive->runner, &now);
	return sysfs_emit(buf, "%u\n", *(u32 *)((char *)&now + offset));
}

static int show_state64(struct qlc_drive *drive, size_t offset, char *buf)
{
	struct qlc_snapshot now;

	qlc_runner_snapshot(&drive->runner, &now);
	return sysfs_emit(buf, "%llu\n", *(u64 *)((char *)&now + offset));
}

static u64 counter_at(const struct qlc_counters *counters, size_t offset)
{
	return *(const u64 *)((const char *)counters + offset);
}

static int show_counter(struct qlc_drive *drive, size_t offset, char *buf)
{
	struct qlc_snapshot now;
	u64 value;

	mutex_lock(&drive->lock);
	qlc_runner_snapshot(&drive->runner, &now);
	value = counter_at(&now.counters, offset) - counter_at(&drive->counters_base, offset);
	mutex_unlock(&drive->lock);
	return sysfs_emit(buf, "%llu\n", value);
}

static void read_lateness(struct qlc_drive *drive, struct qlc_histogram *histogram)
{
	mutex_lock(&drive->lock);
	qlc_lateness_read(&drive->lateness, &drive->lateness_base, histogram);
	mutex_unlock(&drive->lock);
}

static int show_requests(struct qlc_drive *drive, size_t only_late, char *buf)
{
	struct qlc_histogram histogram;

	read_lateness(drive, &histogram);
	return sysfs_emit(buf, "%llu\n", only_late ? qlc_histogram_late_requests(&histogram) :
						     qlc_histogram_requests(&histogram));
}

static int show_histogram(struct qlc_drive *drive, size_t arg, char *buf)
{
	struct qlc_histogram histogram;
	int len = 0, i;

	read_lateness(drive, &histogram);
	for (i = 0; i < QLC_LATENESS_BUCKETS; i++)
		len += sysfs_emit_at(buf, len, "%llu%c", histogram.counts[i],
				     i == QLC_LATENESS_BUCKETS - 1 ? '\n' : ' ');
	return len;
}

static int reset_counters(struct qlc_drive *drive, u64 one, struct qlc_error *err)
{
	struct qlc_snapshot now;

	mutex_lock(&drive->lock);
	qlc_runner_snapshot(&drive->runner, &now);
	drive->counters_base = now.counters;
	qlc_runner_reset_peak(&drive->runner);
	qlc_outage_read(&drive->outage, &drive->outage_base);
	qlc_lateness_read(&drive->lateness, NULL, &drive->lateness_base);
	mutex_unlock(&drive->lock);
	return 0;
}

static int store_rest(struct qlc_drive *drive, u64 rest_ms, struct qlc_error *err)
{
	if (!qlc_runner_rest(&drive->runner, rest_ms * NSEC_PER_MSEC))
		return qlc_fail(err, -ERANGE, "rest_ms: the drive's clock ends after 146 years");
	return 0;
}

static int show_exported(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%d\n", qlc_disk_is_exported(drive));
}

static int store_exported(struct qlc_drive *drive, u64 exported, struct qlc_error *err)
{
	return qlc_disk_set_exported(drive, exported, err);
}

static int show_power(struct qlc_drive *drive, size_t arg, char *buf)
{
	return sysfs_emit(buf, "%s\n", qlc_outage_is_off(&drive->outage) ? "off" : "on");
}

static int store_power(struct qlc_drive *drive, const char *text, struct qlc_error *err)
{
	char word[QLC_VALUE_SIZE];

	if (strscpy(word, skip_spaces(text), sizeof(word)) >= 0) {
		if (!strcasecmp(strim(word), "off"))
			return qlc_outage_cut(&drive->outage, err);
		if (!strcasecmp(word, "on"))
			return qlc_disk_restore_power(drive, err);
	}
	return qlc_fail(err, -EINVAL, "outage/power: expected on or off");
}

static int show_countdown(struct qlc_drive *drive, size_t kind, char *buf)
{
	return sysfs_emit(buf, "%llu\n", qlc_outage_countdown(&drive->outage, kind));
}

static int store_after_requests(struct qlc_drive *drive, u64 count, struct qlc_error *err)
{
	return qlc_outage_arm(&drive->outage, QLC_COUNT_REQUESTS, count, err);
}

static int store_after_flushes(struct qlc_drive *drive, u64 count, struct qlc_error *err)
{
	return qlc_outage_arm(&drive->outage, QLC_COUNT_FLUSHES, count, err);
}

static int show_outage_counter(struct qlc_drive *drive, size_t spilled, char *buf)
{
	const struct qlc_outage_counters *base = &drive->outage_base;
	struct qlc_outage_counters now;
	u64 value;

	mutex_lock(&drive->lock);
	qlc_outage_read(&drive->outage, &now);
	value = spilled ? now.spilled_bytes - base->spilled_bytes :
			  now.lost_bytes - base->lost_bytes;
	mutex_unlock(&drive->lock);
	return sysfs_emit(buf, "%llu\n", value);
}

static int store_age(struct qlc_drive *drive, u64 days, struct qlc_error *err)
{
	qlc_runner_add_age(&drive->runner, days);
	return 0;
}

static int store_cycles(struct qlc_drive *drive, u64 cycles, struct qlc_error *err)
{
	qlc_runner_add_cycles(&drive->runner, cycles);
	return 0;
}

#define STATE(name, bits, field) \
	{ name, show_state##bits, .arg = offsetof(struct qlc_snapshot, field) }
#define QLC_COUNTER(name, ...) \
	{ "stats/" #name, show_counter, .arg = offsetof(struct qlc_counters, name) },
#define QLC_CAUSE(id, name, ...) \
	{ "stats/time_" #name "_ns", show_counter, \
	  .arg = offsetof(struct qlc_counters, cause_ns[QLC_CAUSE_##id]) },

const struct qlc_attribute qlc_attributes[] = {
	{ "model", show_model },
	{ "serial", show_serial },
	{ "firmware_rev", show_firmware_rev },
	{ "capacity_bytes", show_capacity },
	{ "activity", show_activity },
	{ "exported", show_exported, store_exported, .max = 1 },
	{ "rest_ms", .store = store_rest, .max = MAX_REST_MS },
	{ "outage/power", show_power, .store_text = store_power },
	{ "outage/after_requests", show_countdown, store_after_requests, .max = U64_MAX,
	  .arg = QLC_COUNT_REQUESTS },
	{ "outage/after_flushes", show_countdown, store_after_flushes, .max = U64_MAX,
	  .arg = QLC_COUNT_FLUSHES },
	{ "media/add_age_days", .store = store_age, .max = MAX_AGE_DAYS },
	{ "media/add_cycles", .store = store_cycles, .max = MAX_CYCLES },
	{ "faults/add", .store_text = qlc_store_fault },
	{ "faults/clear", .store = qlc_store_faults_clear, .min = 1, .max = 1 },
	{ "faults/list", qlc_show_faults },
	{ "faults/injected", qlc_show_faults_injected },
	{ "faults/unreadable_sectors", qlc_show_unreadable_sectors },
	STATE("clock_ns", 64, now_ns),
	STATE("mapped_bytes", 64, status.mapped_bytes),
	STATE("precondition_progress", 32, status.precondition_pct),
	STATE("slc/size_bytes", 64, status.slc_size_bytes),
	STATE("slc/used_bytes", 64, status.slc_used_bytes),
	STATE("slc/peak_bytes", 64, status.slc_peak_bytes),
	STATE("slc/fold_progress", 32, status.fold_pct),
	STATE("thermal/temperature_mc", 32, health.temperature_mc),
	STATE("thermal/throttle_pct", 32, health.throttle_pct),
	STATE("wear/slc_erases", 64, health.slc_erases),
	STATE("wear/dense_erases", 64, health.dense_erases),
	STATE("wear/used_ppm", 32, health.used_ppm),
#include "model/lib/counters.h"
#include "model/lib/causes.h"
	{ "stats/requests", show_requests },
	{ "stats/late_requests", show_requests, .arg = true },
	{ "stats/lateness_histogram", show_histogram },
	{ "stats/lost_bytes", show_outage_counter },
	{ "stats/spilled_bytes", show_outage_counter, .arg = true },
	{ "stats/memory_bytes", show_memory },
	{ "stats/reset", .store = reset_counters, .min = 1, .max = 1 },
};

const unsigned int qlc_nr_attributes = ARRAY_SIZE(qlc_attributes);
