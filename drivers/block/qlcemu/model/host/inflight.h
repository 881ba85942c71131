/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_INFLIGHT_H
#define QLC_HOST_INFLIGHT_H

#include "../config/context.h"
#include "cmd.h"

struct qlc_inflight {
	struct qlc_context *ctx;
	u32 count;			/* started, and without a deadline */
	u64 busy_until_ns;		/* the latest deadline */
	struct qlc_cmd *submitting;	/* its deadline is returned, so it is not reaped */
	struct qlc_cmd_queue done;
};

void qlc_inflight_finish(struct qlc_inflight *inflight, struct qlc_cmd *cmd);

/* Idle time counts from now at the earliest. */
static inline void qlc_inflight_touch(struct qlc_inflight *inflight)
{
	inflight->busy_until_ns = max(inflight->busy_until_ns, inflight->ctx->now_ns);
}

/* Returns true if the new command is the only one. */
static inline bool qlc_inflight_start(struct qlc_inflight *inflight)
{
	if (inflight->count++)
		return false;
	qlc_inflight_touch(inflight);
	return true;
}

/* When the drive falls idle if nothing else arrives; QLC_NEVER if that is not known yet. */
static inline u64 qlc_inflight_idle_from(const struct qlc_inflight *inflight)
{
	return inflight->count ? QLC_NEVER : inflight->busy_until_ns;
}

#endif
