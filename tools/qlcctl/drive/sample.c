// SPDX-License-Identifier: GPL-2.0
#include "sample.h"

/* The share at which the driver warns too, and enough requests for it to mean something. */
#define LATE_PCT		1
#define MIN_LATE_REQUESTS	100
/* Less than this is more likely a probe or a journal commit than a burst. */
#define MIN_BURST_BYTES		SZ_1M
/* Above this share of the interval, the average rate is close to the true one. */
#define BURST_SHARE		0.9
#define UNTRIMMED_PCT		5

#define FIELD(name, key)	{ #name, key, offsetof(struct sample, name) }

/* What is read beside the clock and the model's counters. */
static const struct field {
	const char *name;
	const char *key;
	size_t offset;
} fields[] = {
	FIELD(capacity_bytes, "capacity_bytes"),
	FIELD(mapped_bytes, "mapped_bytes"),
	FIELD(unit_bytes, "map/unit_bytes"),
	FIELD(slc_size_bytes, "slc/size_bytes"),
	FIELD(slc_used_bytes, "slc/used_bytes"),
	FIELD(slc_peak_bytes, "slc/peak_bytes"),
	FIELD(fold_pct, "slc/fold_progress"),
	FIELD(precondition_pct, "precondition_progress"),
	FIELD(temperature_mc, "thermal/temperature_mc"),
	FIELD(throttle_pct, "thermal/throttle_pct"),
	FIELD(wear_ppm, "wear/used_ppm"),
	FIELD(late_requests, "stats/late_requests"),
	FIELD(requests, "stats/requests"),
	FIELD(memory_bytes, "stats/memory_bytes"),
	FIELD(memory_limit_bytes, "memory_limit"),
	FIELD(slowdown, "slowdown"),
	FIELD(realtime, "realtime"),
};

static u64 *field_in(const struct sample *sample, const struct field *field)
{
	return (u64 *)((char *)sample + field->offset);
}

/* A counter that fell was reset, and has counted from zero since. */
static u64 growth(u64 before, u64 now)
{
	return now >= before ? now - before : now;
}

/* Averaged over the interval, a short burst would look like a trickle. */
static void measure_traffic(struct sample *now, const struct sample *before)
{
	u64 elapsed_ns = growth(before->clock_ns, now->clock_ns);
	const struct qlc_counters *from = &before->counters, *to = &now->counters;
	const struct burst recent = {
		.read_bytes = growth(from->host_read_bytes, to->host_read_bytes),
		.write_bytes = growth(from->host_write_bytes, to->host_write_bytes),
		.busy_ns = growth(from->busy_ns, to->busy_ns),
		.seen_ns = now->clock_ns,
	};

	now->read_bytes_per_s = per_second(recent.read_bytes, elapsed_ns);
	now->write_bytes_per_s = per_second(recent.write_bytes, elapsed_ns);
	if (before->clock_ns && recent.busy_ns && ratio(recent.busy_ns, elapsed_ns) < BURST_SHARE &&
	    recent.read_bytes + recent.write_bytes >= MIN_BURST_BYTES)
		now->last_burst = recent;
}

static u64 read_counter(const struct drive *drive, const char *name)
{
	return drive_number(drive, text_of("stats/%s", name).s);
}

static void read_counters(struct qlc_counters *counters, const struct drive *drive)
{
	for (unsigned int i = 0; i < QLC_NR_CAUSES; i++)
		counters->cause_ns[i] = read_counter(drive,
						     text_of("time_%s_ns", qlc_causes[i].name).s);
	for (unsigned int i = 0; i < QLC_NR_COUNTERS; i++)
		((u64 *)counters)[i] = read_counter(drive, qlc_counters[i].name);
}

/* Rates are ratios of these, so they are read last, with nothing between them. */
static void read_traffic(struct sample *now, const struct drive *drive)
{
	now->clock_ns = drive_number(drive, "clock_ns");
	now->counters.host_read_bytes = read_counter(drive, "host_read_bytes");
	now->counters.host_write_bytes = read_counter(drive, "host_write_bytes");
	now->counters.busy_ns = read_counter(drive, "busy_ns");
}

void sample_update(struct sample *now, const struct drive *drive)
{
	const struct sample before = *now;

	for (const struct field *field = fields; field < fields + ARRAY_SIZE(fields); field++)
		*field_in(now, field) = drive_number(drive, field->key);
	snprintf(now->activity, sizeof(now->activity), "%.63s", drive_text(drive, "activity").s);
	read_counters(&now->counters, drive);
	read_traffic(now, drive);

	for (unsigned int i = 0; i < QLC_NR_CAUSES; i++)
		now->recent_cause_ns[i] = growth(before.counters.cause_ns[i],
						 now->counters.cause_ns[i]);
	now->untrimmed = untrimmed_find(drive->disk, now->capacity_bytes, now->mapped_bytes);
	measure_traffic(now, &before);
}

static void put_burst(const struct sample *sample, json_object *parent)
{
	const struct burst *burst = &sample->last_burst;
	json_object *object;

	if (!burst->busy_ns) {
		put_string(parent, "last_burst", NULL);
		return;
	}
	object = put_object(parent, "last_burst");
	put_number(object, "read_bytes", burst->read_bytes);
	put_number(object, "write_bytes", burst->write_bytes);
	put_number(object, "busy_ns", burst->busy_ns);
	put_number(object, "read_bytes_per_s", per_second(burst->read_bytes, burst->busy_ns));
	put_number(object, "write_bytes_per_s", per_second(burst->write_bytes, burst->busy_ns));
	put_number(object, "age_ns", growth(burst->seen_ns, sample->clock_ns));
}

void sample_put(const struct sample *sample, json_object *object)
{
	json_object *activity = put_array(object, "activity"), *times;
	const struct qlc_counters *counters = &sample->counters;
	struct text words = text_of("%s", sample->activity);

	for (char *rest = words.s; rest && strcmp(rest, "idle");)
		json_object_array_add(activity, json_object_new_string(strsep(&rest, " ")));
	put_number(object, "read_bytes_per_s", sample->read_bytes_per_s);
	put_number(object, "write_bytes_per_s", sample->write_bytes_per_s);
	put_number(object, "clock_ns", sample->clock_ns);
	put_burst(sample, object);
	put_number(object, "untrimmed_bytes", sample->untrimmed.bytes);
	for (const struct field *field = fields; field < fields + ARRAY_SIZE(fields); field++)
		put_number(object, field->name, *field_in(sample, field));
	for (unsigned int i = 0; i < QLC_NR_COUNTERS; i++)
		put_number(object, qlc_counters[i].name, qlc_counter_value(counters, i));

	if (counters->host_write_bytes)
		put_decimal(object, "write_amplification",
			    ratio(counters->nand_write_bytes, counters->host_write_bytes));
	else
		put_string(object, "write_amplification", NULL);
	times = put_object(object, "time_by_cause_ns");
	for (int i = 0; i < QLC_NR_CAUSES; i++)
		put_number(times, qlc_causes[i].name, counters->cause_ns[i]);
}

bool sample_is_late(const struct sample *sample)
{
	return sample->late_requests >= MIN_LATE_REQUESTS &&
	       100 * ratio(sample->late_requests, sample->requests) > LATE_PCT;
}

bool sample_needs_trim(const struct sample *sample)
{
	return 100 * ratio(sample->untrimmed.bytes, sample->capacity_bytes) >= UNTRIMMED_PCT;
}
