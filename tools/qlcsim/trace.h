/* SPDX-License-Identifier: GPL-2.0 */
/* Recorded workloads: fio's iolog, versions 2 and 3, and blkparse's text. */
#ifndef QLCSIM_TRACE_H
#define QLCSIM_TRACE_H

#include "job.h"
#include "lines.h"

#define TRACE_DEVICE_SIZE	257

enum trace_format { TRACE_BLKPARSE, TRACE_IOLOG2, TRACE_IOLOG3 };

struct trace {
	struct line_reader reader;
	enum trace_format format;
	u64 namespace_bytes;
	char event;			/* of blkparse, that stands for a request */
	char device[TRACE_DEVICE_SIZE];
	bool line_waiting;		/* read, and not yet parsed */
	bool in_summary;
	bool has_held;
	struct request held;		/* the write that follows its own preflush */
	u64 requests;
	u64 origin_ns;
	u64 time_ns;
};

/* Tell the format from the first line. Returns 0 or a negative errno. */
int trace_open(struct trace *trace, FILE *file, const char *name, u64 namespace_bytes,
	       bool replay_queued, struct input_error *err);
/* Returns 1 with a request that fits the namespace, 0 at the end, or a negative errno. */
int trace_next(struct trace *trace, struct request *req, struct input_error *err);

#endif
