/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How far the write buffer has reached NAND. The model tells of a program when it
 * starts, with the time at which it will end, so the latest few are remembered.
 */
#ifndef QLC_PROGRAMS_H
#define QLC_PROGRAMS_H

#include "model/config/settings.h"

/* Each die has at most one in progress, so the oldest of these has ended. */
#define QLC_NR_PROGRAMS	(QLC_MAX_DIES + 1)

struct qlc_programs {
	struct {
		u64 buffer_mark;
		u64 end_ns;
	} ring[QLC_NR_PROGRAMS];
	unsigned int latest;
};

/* A qlc_program_fn. Neither marks nor times ever go back. */
static inline void qlc_programs_note(void *context, u64 buffer_mark, u64 end_ns)
{
	struct qlc_programs *programs = context;

	if (programs->ring[programs->latest].end_ns != end_ns)
		programs->latest = (programs->latest + 1) % QLC_NR_PROGRAMS;
	programs->ring[programs->latest].buffer_mark = buffer_mark;
	programs->ring[programs->latest].end_ns = end_ns;
}

static inline u64 qlc_programs_mark_at(const struct qlc_programs *programs, u64 now_ns)
{
	unsigned int at = programs->latest, left = QLC_NR_PROGRAMS;

	/* Back past those that are in progress. */
	for (; left; left--, at = (at ?: QLC_NR_PROGRAMS) - 1)
		if (programs->ring[at].end_ns <= now_ns)
			return programs->ring[at].buffer_mark;
	return 0;
}

#endif
