// SPDX-License-Identifier: GPL-2.0
/*
 * The commands in flight, and their way out.
 *
 * A command is finished as soon as its deadline is known, which is normally well
 * before that time. The drive counts as busy until the latest deadline.
 */
#include "inflight.h"

static __always_inline void add_causes(struct qlc_counters *counters, const struct qlc_cmd *cmd,
				       const unsigned long causes)
{
	int i;

#pragma GCC unroll 32
	for (i = 0; i < QLC_NR_CAUSES; i++)
		if (causes & BIT(i))
			counters->cause_ns[i] += cmd->cause_ns[i];
}

/* @cmd completes at the time that it has got to. */
void qlc_inflight_finish(struct qlc_inflight *inflight, struct qlc_cmd *cmd)
{
	struct qlc_counters *counters = &inflight->ctx->counters;
	u64 deadline_ns = cmd->at_ns;

	cmd->deadline_ns = deadline_ns;
	add_causes(counters, cmd, QLC_COMMON_CAUSES);
	if (cmd->rare_causes)
		add_causes(counters, cmd, ~QLC_COMMON_CAUSES);
	if (deadline_ns > inflight->busy_until_ns) {
		counters->busy_ns += deadline_ns - inflight->busy_until_ns;
		inflight->busy_until_ns = deadline_ns;
	}
	inflight->count--;
	if (cmd != inflight->submitting)
		qlc_cmd_push(&inflight->done, cmd);
}
