/* SPDX-License-Identifier: GPL-2.0 */
/* A drive's state and counters at one moment, give or take the time to read them. */
#ifndef QLCCTL_SAMPLE_H
#define QLCCTL_SAMPLE_H

#include "drive.h"
#include "lib/stats.h"
#include "untrimmed.h"

/* Traffic that kept the drive busy for only part of the time between two samples. */
struct burst {
	u64 read_bytes;
	u64 write_bytes;
	u64 busy_ns;
	u64 seen_ns;	/* the model's clock at the end of that interval */
};

struct sample {
	char activity[64];
	u64 clock_ns;
	struct qlc_counters counters;
	u64 capacity_bytes;
	u64 mapped_bytes;
	u64 unit_bytes;
	u64 slc_size_bytes;
	u64 slc_used_bytes;
	u64 slc_peak_bytes;
	u64 fold_pct;
	u64 precondition_pct;
	u64 temperature_mc;
	u64 throttle_pct;
	u64 wear_ppm;
	u64 requests;
	u64 late_requests;
	u64 memory_bytes;
	u64 memory_limit_bytes;
	u64 slowdown;
	u64 realtime;
	struct untrimmed untrimmed;
	struct burst last_burst;	/* all zero until there is one */

	/* Since the sample before, in model time. */
	u64 read_bytes_per_s;
	u64 write_bytes_per_s;
	u64 recent_cause_ns[QLC_NR_CAUSES];
};

/* Replace @sample, which is zero or the drive's last one. */
void sample_update(struct sample *sample, const struct drive *drive);
void sample_put(const struct sample *sample, json_object *object);
/* Whether enough requests were late to distort results. */
bool sample_is_late(const struct sample *sample);
/* Whether enough space is untrimmed to change how the drive behaves. */
bool sample_needs_trim(const struct sample *sample);

#endif
