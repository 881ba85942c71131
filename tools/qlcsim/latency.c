// SPDX-License-Identifier: GPL-2.0
/* A bucket is named by the LATENCY_BITS + 1 leading bits of a value, and their place. */
#include "latency.h"

static unsigned int bucket_of(u64 ns)
{
	unsigned int shift = 63 - __builtin_clzll(ns | BIT(LATENCY_BITS)) - LATENCY_BITS;

	return (shift << LATENCY_BITS) + (ns >> shift);
}

static u64 middle_of(unsigned int bucket)
{
	unsigned int shift = max(bucket >> LATENCY_BITS, 1U) - 1;

	return ((u64)(bucket - (shift << LATENCY_BITS)) << shift) + (1ULL << shift) / 2;
}

void latency_add(struct latency *lat, u64 ns)
{
	lat->min_ns = lat->count++ ? min(lat->min_ns, ns) : ns;
	lat->max_ns = max(lat->max_ns, ns);
	lat->sum_ns += ns;
	lat->bucket[bucket_of(ns)]++;
}

double latency_mean_ns(const struct latency *lat)
{
	return lat->count ? lat->sum_ns / lat->count : 0;
}

u64 latency_percentile_ns(const struct latency *lat, double pct)
{
	unsigned int i;
	u64 below = 0;

	for (i = 0; i < LATENCY_BUCKETS - 1; i++) {
		below += lat->bucket[i];
		if (below * 100.0 >= pct * lat->count)
			break;
	}
	return clamp(middle_of(i), lat->min_ns, lat->max_ns);
}
