/* SPDX-License-Identifier: GPL-2.0 */
/* A histogram of latencies, whose buckets are under 1 % wide at any magnitude. */
#ifndef QLCSIM_LATENCY_H
#define QLCSIM_LATENCY_H

#include "kernel_shim.h"

#define LATENCY_BITS	7
#define LATENCY_BUCKETS	((64 - LATENCY_BITS + 1) << LATENCY_BITS)

struct latency {
	u64 count;
	u64 min_ns;
	u64 max_ns;
	double sum_ns;
	u64 bucket[LATENCY_BUCKETS];
};

void latency_add(struct latency *lat, u64 ns);
double latency_mean_ns(const struct latency *lat);
u64 latency_percentile_ns(const struct latency *lat, double pct);

#endif
