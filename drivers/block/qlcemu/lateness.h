/* SPDX-License-Identifier: GPL-2.0 */
/* How long after their deadlines requests were completed, in model time. */
#ifndef QLC_LATENESS_H
#define QLC_LATENESS_H

#include <linux/device.h>
#include <linux/percpu.h>
#include <linux/ratelimit.h>
#include <linux/workqueue.h>

#define QLC_LATENESS_BUCKETS	12
/* The bound of the first. */
#define QLC_PUNCTUAL_NS		1000

struct qlc_histogram {
	u64 counts[QLC_LATENESS_BUCKETS];
};

struct qlc_lateness {
	struct qlc_histogram __percpu *histogram;
	struct device *dev;
	atomic_t late;
	struct work_struct review_work;
	struct qlc_histogram reviewed;
	struct ratelimit_state warnings;
};

int qlc_lateness_init(struct qlc_lateness *lateness, struct device *dev);
void qlc_lateness_destroy(struct qlc_lateness *lateness);
void __qlc_lateness_record(struct qlc_lateness *lateness, u64 late_ns);

/* Any context. */
static inline void qlc_lateness_record(struct qlc_lateness *lateness, u64 late_ns)
{
	if (late_ns <= QLC_PUNCTUAL_NS)
		this_cpu_inc(lateness->histogram->counts[0]);
	else
		__qlc_lateness_record(lateness, late_ns);
}

/* What has been recorded since @base was; all of it if that is NULL. */
void qlc_lateness_read(struct qlc_lateness *lateness, const struct qlc_histogram *base,
		       struct qlc_histogram *sum);

u64 qlc_histogram_requests(const struct qlc_histogram *histogram);
u64 qlc_histogram_late_requests(const struct qlc_histogram *histogram);

#endif
