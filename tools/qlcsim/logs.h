/* SPDX-License-Identifier: GPL-2.0 */
/* The CSV files: a time series of the whole drive, and a row for each request. */
#ifndef QLCSIM_LOGS_H
#define QLCSIM_LOGS_H

#include "drive.h"
#include "job.h"

struct interval_totals {
	u64 requests;
	u64 bytes;
	u64 max_ns;
	double sum_ns;
};

/* Either file may be NULL. */
struct logs {
	FILE *series;
	FILE *requests;
	u64 interval_ns;
	u64 origin_ns;
	u64 last_row_ns;
	struct interval_totals totals[QLC_NR_OPS];
	struct qlc_counters counters;
};

/* Time in the logs counts from now. */
void logs_start(struct logs *logs, const struct drive *drive);
void logs_add(struct logs *logs, const struct request *req, u64 issued_ns, u64 done_ns);
/* End the interval at the drive's clock. */
void logs_write_row(struct logs *logs, const struct drive *drive);

static inline u64 logs_row_due_ns(const struct logs *logs)
{
	return logs->series ? logs->last_row_ns + logs->interval_ns : QLC_NEVER;
}

#endif
