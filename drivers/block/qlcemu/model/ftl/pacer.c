// SPDX-License-Identifier: GPL-2.0
/*
 * The pace of a scaled drive's background work.
 *
 * A drive at scale N has 1/N of the data and all of the speed, so it would fold
 * its cache and collect its garbage N times too soon. Work that nobody waits for
 * is therefore spread out: after a step, the next waits N times as long as it
 * would at full size. A rest then wins back the same share at every scale.
 *
 * Only time in which the work could have run counts towards that wait, so many
 * short rests win back no more than they would on the real drive.
 */
#include "pacer.h"

/* A step has just started, and takes its die @step_ns. */
void qlc_pacer_charge(struct qlc_pacer *pacer, u64 step_ns)
{
	const struct qlc_context *ctx = pacer->ctx;

	if (ctx->cfg.scale == 1)
		return;
	pacer->next_ns = ctx->now_ns + div_u64(step_ns * ctx->cfg.scale, qlc_dense_dies(&ctx->cfg));
	pacer->owed_ns = 0;
}

/* A command ends the rest, in which work has been due since @due_ns. */
void qlc_pacer_interrupt(struct qlc_pacer *pacer, u64 due_ns)
{
	u64 now_ns = pacer->ctx->now_ns;

	if (due_ns == QLC_NEVER)
		pacer->owed_ns = 0;
	else if (due_ns <= now_ns)
		pacer->owed_ns = max3(due_ns + pacer->owed_ns, pacer->next_ns, now_ns) - now_ns;
	pacer->next_ns = 0;
}
