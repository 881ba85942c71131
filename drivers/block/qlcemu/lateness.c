// SPDX-License-Identifier: GPL-2.0
#include <linux/math64.h>

#include "lateness.h"
#include "workqueues.h"

/* The upper bound of each bucket but the last. */
static const u32 bounds_ns[QLC_LATENESS_BUCKETS - 1] = {
	QLC_PUNCTUAL_NS, 2000, 5000, 10000, 20000, 50000, 100000, 200000, 500000, 1000000,
	10000000,
};

/* Over 20 us. */
#define FIRST_LATE_BUCKET	5
/* After this many late requests, warn if they were more than this share of all. */
#define REVIEW_REQUESTS		1024
#define WARNING_PCT		1
#define WARNING_INTERVAL_S	600

static u64 sum_from(const struct qlc_histogram *histogram, unsigned int bucket)
{
	u64 sum = 0;

	while (bucket < QLC_LATENESS_BUCKETS)
		sum += histogram->counts[bucket++];
	return sum;
}

u64 qlc_histogram_requests(const struct qlc_histogram *histogram)
{
	return sum_from(histogram, 0);
}

u64 qlc_histogram_late_requests(const struct qlc_histogram *histogram)
{
	return sum_from(histogram, FIRST_LATE_BUCKET);
}

void __qlc_lateness_record(struct qlc_lateness *lateness, u64 late_ns)
{
	unsigned int bucket = 0;

	while (bucket < ARRAY_SIZE(bounds_ns) && late_ns > bounds_ns[bucket])
		bucket++;
	this_cpu_inc(lateness->histogram->counts[bucket]);

	/* Printing from here, in an interrupt, would make more requests late. */
	if (bucket >= FIRST_LATE_BUCKET && !(atomic_inc_return(&lateness->late) % REVIEW_REQUESTS))
		queue_work(qlc_bulk_wq, &lateness->review_work);
}

void qlc_lateness_read(struct qlc_lateness *lateness, const struct qlc_histogram *base,
		       struct qlc_histogram *sum)
{
	unsigned int bucket, cpu;

	for (bucket = 0; bucket < QLC_LATENESS_BUCKETS; bucket++) {
		u64 count = 0;

		for_each_possible_cpu(cpu)
			count += per_cpu_ptr(lateness->histogram, cpu)->counts[bucket];
		sum->counts[bucket] = count - (base ? base->counts[bucket] : 0);
	}
}

static void review(struct work_struct *work)
{
	struct qlc_lateness *lateness = container_of(work, struct qlc_lateness, review_work);
	struct qlc_histogram recent;
	u64 late, requests;

	qlc_lateness_read(lateness, &lateness->reviewed, &recent);
	qlc_lateness_read(lateness, NULL, &lateness->reviewed);
	late = qlc_histogram_late_requests(&recent);
	requests = qlc_histogram_requests(&recent);

	if (late * 100 > requests * WARNING_PCT && __ratelimit(&lateness->warnings))
		dev_warn(lateness->dev,
			 "%llu of the last %llu requests were late, so results show the host's speed; raise slowdown\n",
			 late, requests);
}

int qlc_lateness_init(struct qlc_lateness *lateness, struct device *dev)
{
	lateness->histogram = alloc_percpu(struct qlc_histogram);
	if (!lateness->histogram)
		return -ENOMEM;
	lateness->dev = dev;
	INIT_WORK(&lateness->review_work, review);
	ratelimit_state_init(&lateness->warnings, WARNING_INTERVAL_S * HZ, 1);
	ratelimit_set_flags(&lateness->warnings, RATELIMIT_MSG_ON_RELEASE);
	return 0;
}

void qlc_lateness_destroy(struct qlc_lateness *lateness)
{
	cancel_work_sync(&lateness->review_work);
	free_percpu(lateness->histogram);
}
