/* SPDX-License-Identifier: GPL-2.0 */
/* From options to jobs that fit the drive, and the order in which they run. */
#ifndef QLCSIM_PLAN_H
#define QLCSIM_PLAN_H

#include "logs.h"
#include "options.h"

struct plan {
	enum prefill prefill;
	unsigned int nr_jobs;
	struct job *jobs;
};

/* Both exit with a message if a job or its trace is wrong. */
void plan_create(struct plan *plan, const struct options *opts, const struct drive *drive);
void plan_run(struct plan *plan, struct drive *drive, struct logs *logs);
void plan_destroy(struct plan *plan);

#endif
