// SPDX-License-Identifier: GPL-2.0
/*
 * The controller and its data path.
 *
 * The controller takes commands one at a time, in order of arrival; its time per
 * command is what caps IOPS. Payload crosses one path, shared by reads and
 * writes, at the slower of the link's rate and the controller's. The rest of a
 * command's fixed latency overlaps with other commands.
 *
 * Other work can stall the controller. A stall that lies in the future takes
 * effect when the first command gets that far, so that earlier ones still pass.
 */
#include "controller.h"
#include "pause.h"

static const struct qlc_span no_stall = { QLC_NEVER, QLC_NEVER };

static u32 sector_time(const struct qlc_config *cfg, u64 path_mbps)
{
	return div_u64(NSEC_PER_USEC << (QLC_SECTOR_SHIFT + QLC_SECTOR_TIME_SHIFT),
		       min(cfg->link_mbps, path_mbps));
}

void qlc_controller_configure(struct qlc_controller *ctrl)
{
	const struct qlc_config *cfg = &ctrl->ctx->cfg;

	ctrl->sector_time[false] = sector_time(cfg, cfg->read_mbps);
	ctrl->sector_time[true] = sector_time(cfg, cfg->write_mbps);
	ctrl->pause = qlc_pause_next(cfg, max(ctrl->ctx->now_ns, ctrl->busy_until_ns));
	ctrl->next_stall_ns = min(ctrl->commit.start_ns, ctrl->pause.start_ns);
	qlc_spread_for(&ctrl->spread, cfg, cfg->firmware_spread_pct);
}

void qlc_controller_init(struct qlc_controller *ctrl, const struct qlc_context *ctx)
{
	ctrl->ctx = ctx;
	ctrl->commit = no_stall;
	qlc_timeline_init(&ctrl->path);
	qlc_spread_init(&ctrl->spread, ctx->cfg.seed, QLC_EFFECT_FIRMWARE);
	qlc_controller_configure(ctrl);
}

/* Start no command before @until_ns, and put the wait down to @cause. */
void qlc_controller_stall(struct qlc_controller *ctrl, enum qlc_cause cause, u64 until_ns)
{
	if (until_ns <= ctrl->stalled_until_ns)
		return;
	ctrl->stall_cause = cause;
	ctrl->stalled_until_ns = until_ns;
	ctrl->busy_until_ns = max(ctrl->busy_until_ns, until_ns);
}

/*
 * Stall during @commit. Only one such stall is remembered: if an earlier one is still
 * to come, its time is added to the start of this one.
 */
void qlc_controller_plan_commit(struct qlc_controller *ctrl, struct qlc_span commit)
{
	const struct qlc_span *earlier = &ctrl->commit;
	u64 now_ns = ctrl->ctx->now_ns;

	if (earlier->start_ns != QLC_NEVER && earlier->end_ns > now_ns)
		commit.start_ns -= earlier->end_ns - max(earlier->start_ns, now_ns);
	ctrl->commit = commit;
	ctrl->next_stall_ns = min(ctrl->commit.start_ns, ctrl->pause.start_ns);
}

/* Start the stalls that @cmd runs into, and return when the controller is free for it. */
u64 qlc_controller_wait_out_stalls(struct qlc_controller *ctrl, struct qlc_cmd *cmd)
{
	u64 start_ns;

	while ((start_ns = max(ctrl->busy_until_ns, cmd->at_ns)) >= ctrl->next_stall_ns) {
		if (ctrl->commit.start_ns <= start_ns) {
			qlc_controller_stall(ctrl, QLC_CAUSE_FLUSH, ctrl->commit.end_ns);
			ctrl->commit = no_stall;
		} else {
			if (ctrl->pause.end_ns > start_ns)
				qlc_controller_stall(ctrl, QLC_CAUSE_PAUSE, ctrl->pause.end_ns);
			ctrl->pause = qlc_pause_next(&ctrl->ctx->cfg,
						     max(start_ns, ctrl->pause.end_ns));
		}
		ctrl->next_stall_ns = min(ctrl->commit.start_ns, ctrl->pause.start_ns);
	}
	qlc_cmd_spend(cmd, ctrl->stall_cause, ctrl->stalled_until_ns);
	return start_ns;
}
