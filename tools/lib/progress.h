/* SPDX-License-Identifier: GPL-2.0 */
/* A progress bar on standard error, shown only on a terminal and only for long work. */
#ifndef QLC_PROGRESS_H
#define QLC_PROGRESS_H

#include <stdbool.h>

struct progress {
	const char *label;
	double start_s;
	double next_draw_s;
	bool enabled;
	bool drawn;
};

void progress_start(struct progress *bar, const char *label);
/* @done runs from 0 to 1. Call it as often as you like. */
void progress_update(struct progress *bar, double done);
/* Wipe the bar, so that other output starts on a clean line. */
void progress_finish(struct progress *bar);

#endif
