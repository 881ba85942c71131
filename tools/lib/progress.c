// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "progress.h"

#define FIRST_DRAW_S	0.5
#define REDRAW_S	0.1
#define BAR_CELLS	30
/* An estimate beyond this says only that too little is done to tell. */
#define MAX_ESTIMATE_S	(100 * 3600)
#define CLEAR_LINE	"\r\033[K"

static double now_s(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

static int terminal_columns(void)
{
	struct winsize size;

	return !ioctl(STDERR_FILENO, TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : 80;
}

void progress_start(struct progress *bar, const char *label)
{
	const char *term = getenv("TERM");

	*bar = (struct progress){
		.label = label,
		.start_s = now_s(),
		.enabled = isatty(STDERR_FILENO) && !(term && !strcmp(term, "dumb")),
	};
	bar->next_draw_s = bar->start_s + FIRST_DRAW_S;
}

static void format_remaining(char *text, size_t size, double spent_s, double done)
{
	unsigned int left_s;

	*text = '\0';
	if (spent_s * (1 - done) >= MAX_ESTIMATE_S * done)
		return;
	left_s = spent_s * (1 - done) / done + 0.5;
	if (left_s >= 3600)
		snprintf(text, size, "%u:%02u:%02u left", left_s / 3600, left_s / 60 % 60,
			 left_s % 60);
	else
		snprintf(text, size, "%u:%02u left", left_s / 60, left_s % 60);
}

void progress_update(struct progress *bar, double done)
{
	char cells[BAR_CELLS + 1] = "", remaining[32], line[128];
	double now;

	if (!bar->enabled)
		return;
	now = now_s();
	if (now < bar->next_draw_s)
		return;
	bar->next_draw_s = now + REDRAW_S;
	bar->drawn = true;

	done = done > 1 ? 1 : done > 0 ? done : 0;
	memset(cells, '#', done * BAR_CELLS);
	format_remaining(remaining, sizeof(remaining), now - bar->start_s, done);
	snprintf(line, sizeof(line), "%.24s [%-*s] %3d%% %s", bar->label, BAR_CELLS, cells,
		 (int)(done * 100), remaining);
	/* A line that wrapped could not be drawn over. */
	fprintf(stderr, CLEAR_LINE "%.*s", terminal_columns() - 1, line);
}

void progress_finish(struct progress *bar)
{
	if (bar->drawn)
		fputs(CLEAR_LINE, stderr);
	bar->drawn = false;
}
