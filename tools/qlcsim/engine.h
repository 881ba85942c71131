/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLCSIM_ENGINE_H
#define QLCSIM_ENGINE_H

#include "lines.h"
#include "logs.h"

/* Run @count jobs side by side to their end. Only a bad trace makes it fail. */
int engine_run(struct drive *drive, struct logs *logs, struct job *jobs, unsigned int count,
	       struct input_error *err);

#endif
