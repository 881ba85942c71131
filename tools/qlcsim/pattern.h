/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLCSIM_PATTERN_H
#define QLCSIM_PATTERN_H

#include "job.h"

/* The requests of one of a job's numjobs copies. */
struct pattern {
	const struct job_spec *spec;
	u64 random;
	u64 blocks;
	u64 cursor[2];		/* reads and writes each run through the range */
	u64 next_block;		/* of a random pattern, drawn ahead */
	u64 requests;
	u64 counted_bytes;
	u64 unflushed;
	u64 askers;		/* of its iodepth, those not yet told that it is over */
};

void pattern_init(struct pattern *pat, const struct job_spec *spec, u64 stream);
/* False when io_size is reached. What is issued while @ramping does not count towards it. */
bool pattern_next(struct pattern *pat, bool ramping, struct request *req);
/* Where a random pattern will go next, or else the start of the range. */
u64 pattern_ahead(const struct pattern *pat);
bool pattern_needs_data(const struct job_spec *spec);

#endif
