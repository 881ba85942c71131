/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_CONTROLLER_H
#define QLC_HOST_CONTROLLER_H

#include "../config/context.h"
#include "../lib/spread.h"
#include "../lib/timeline.h"
#include "cmd.h"

#define QLC_SECTOR_TIME_SHIFT	8

struct qlc_controller {
	const struct qlc_context *ctx;
	u64 busy_until_ns;
	u64 stalled_until_ns;		/* by work that is not the waiting command's own */
	enum qlc_cause stall_cause;
	/* Stalls that no command has reached yet, and the start of the earlier. */
	struct qlc_span commit;
	struct qlc_span pause;
	u64 next_stall_ns;
	u32 sector_time[2];		/* to read and to write, in 1/256 ns */
	struct qlc_spread spread;
	struct qlc_timeline path;
};

void qlc_controller_init(struct qlc_controller *ctrl, const struct qlc_context *ctx);
void qlc_controller_configure(struct qlc_controller *ctrl);
void qlc_controller_stall(struct qlc_controller *ctrl, enum qlc_cause cause, u64 until_ns);
void qlc_controller_plan_commit(struct qlc_controller *ctrl, struct qlc_span commit);
u64 qlc_controller_wait_out_stalls(struct qlc_controller *ctrl, struct qlc_cmd *cmd);

/* @cmd waits its turn, and then has the controller for @busy_ns. */
static __always_inline void qlc_controller_serve(struct qlc_controller *ctrl, struct qlc_cmd *cmd,
						 u64 busy_ns)
{
	u64 start_ns = max(ctrl->busy_until_ns, cmd->at_ns);

	if (unlikely(start_ns >= ctrl->next_stall_ns || ctrl->stalled_until_ns > cmd->at_ns))
		start_ns = qlc_controller_wait_out_stalls(ctrl, cmd);
	qlc_cmd_reach(cmd, QLC_CAUSE_CONTROLLER, start_ns + busy_ns);
	ctrl->busy_until_ns = start_ns + busy_ns;
}

/* @cmd spends about @mean_ns in firmware, overlapping with other commands. */
static __always_inline void qlc_controller_delay(struct qlc_controller *ctrl, struct qlc_cmd *cmd,
						 enum qlc_cause cause, u64 mean_ns)
{
	qlc_cmd_add(cmd, cause, qlc_spread_ns(&ctrl->spread, mean_ns));
}

/* Returns when @sectors, which are ready at @ready_ns, have crossed the data path. */
static __always_inline u64 qlc_controller_transfer(struct qlc_controller *ctrl, bool write,
						   u32 sectors, u64 ready_ns)
{
	u64 busy_ns = ((u64)sectors * ctrl->sector_time[write]) >> QLC_SECTOR_TIME_SHIFT;

	return qlc_timeline_book(&ctrl->path, ctrl->ctx->now_ns, ready_ns, busy_ns);
}

#endif
