/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_WRITE_H
#define QLC_HOST_WRITE_H

#include "buffer.h"
#include "inflight.h"
#include "read.h"

struct qlc_writes {
	struct qlc_context *ctx;
	struct qlc_controller *controller;
	struct qlc_reads *reads;
	struct qlc_inflight *inflight;
	struct qlc_buffer *buffer;			/* all of them */
	struct qlc_cmd_queue waiting[QLC_NR_BUFFERS];	/* for slots */
	struct qlc_cmd_queue programming;		/* FUA writes that have their slots */
	enum qlc_buffer_id drained_last;
};

void qlc_writes_init(struct qlc_writes *writes, struct qlc_reads *reads,
		     struct qlc_buffer buffers[QLC_NR_BUFFERS], struct qlc_inflight *inflight);
void qlc_writes_start(struct qlc_writes *writes, struct qlc_cmd *cmd);
bool qlc_writes_can_serve(const struct qlc_writes *writes);
struct qlc_cmd *qlc_writes_serve(struct qlc_writes *writes);
void qlc_writes_abort(struct qlc_writes *writes, struct qlc_cmd_queue *aborted);
void qlc_writes_drain(struct qlc_writes *writes);

/* Whether some write has no deadline yet. */
static inline bool qlc_writes_pending(const struct qlc_writes *writes)
{
	return writes->waiting[QLC_BUFFER_CACHED].head || writes->waiting[QLC_BUFFER_FUA].head ||
	       writes->programming.head;
}

#endif
