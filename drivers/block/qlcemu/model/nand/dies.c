// SPDX-License-Identifier: GPL-2.0
/*
 * Dies and channels: what everything contends for.
 *
 * All work but reads (sensing.c) comes in steps of at most one program unit. A die
 * asks for its next step only when the last is over, and starts it behind the reads
 * that came meanwhile. So a read waits for one step at most, and no load of reads
 * can starve the steps.
 *
 * A drive may have power for only nand/active_dies dense steps at once. Each then
 * uses up its share of the budget's time. That many can start together, but once the
 * budget is a whole step behind, no step of any kind starts until it has caught up.
 *
 * A step goes to whichever die is free, and pays there for both its reads and
 * its program. Blocks are striped evenly, so this is the load that a pipeline
 * across dies would make.
 *
 * A scaled drive's blocks are smaller, so it opens them more often. It erases for
 * as long as the real drive does, once for every full-size block's worth of them,
 * so that both the load of erasing and the longest wait are the real drive's.
 */
#include "dies.h"

void qlc_dies_configure(struct qlc_dies *dies)
{
	dies->frame_transfer_ns = div_u64(NSEC_PER_USEC << QLC_FRAME_SHIFT,
					  dies->ctx->cfg.channel_mbps);
}

int qlc_dies_init(struct qlc_dies *dies, const struct qlc_context *ctx, struct qlc_cells *cells,
		  struct qlc_retry *retry, struct qlc_heat *heat)
{
	u32 i;

	dies->ctx = ctx;
	dies->cells = cells;
	dies->retry = retry;
	dies->heat = heat;
	qlc_dies_configure(dies);
	dies->die = kvcalloc(ctx->geo.dies, sizeof(*dies->die), GFP_KERNEL);
	if (!dies->die)
		return -ENOMEM;
	for (i = 0; i < ctx->cfg.channels; i++)
		qlc_timeline_init(&dies->channel[i]);
	for (i = 0; i < ctx->geo.dies; i++) {
		dies->die[i].channel = &dies->channel[i % (u32)ctx->cfg.channels];
		dies->die[i].cause = QLC_CAUSE_BUFFER;
	}
	return qlc_ranking_init(&dies->step_ends, ctx->geo.dies, 0);
}

void qlc_dies_destroy(struct qlc_dies *dies)
{
	qlc_ranking_destroy(&dies->step_ends);
	kvfree(dies->die);
}

u64 qlc_dies_bytes(const struct qlc_geometry *geo)
{
	return geo->dies * sizeof(struct qlc_die) + qlc_ranking_bytes(geo->dies);
}

void qlc_dies_end_step_at(struct qlc_dies *dies, struct qlc_die *die, u64 end_ns)
{
	die->step_end_ns = end_ns;
	die->busy_until_ns = end_ns;
	dies->cause_end_ns[die->cause] = max(dies->cause_end_ns[die->cause], end_ns);
	qlc_ranking_set(&dies->step_ends, die - dies->die, end_ns);
	dies->free_ns = max(qlc_ranking_least(&dies->step_ends), dies->powered_ns);
}

/* The die's part of erasing the superblocks that were opened since its last program. */
static u64 erase_ns(const struct qlc_dies *dies, struct qlc_die *die)
{
	const struct qlc_context *ctx = dies->ctx;
	u32 left_ns;
	u64 due_ns;

	if (die->erases_done == dies->erases || !ctx->cfg.erase_ns)
		return 0;
	due_ns = die->erase_owed_ns + (dies->erases - die->erases_done) * ctx->geo.erase_ns;
	div_u64_rem(due_ns, ctx->cfg.erase_ns, &left_ns);
	die->erases_done = dies->erases;
	die->erase_owed_ns = left_ns;
	return due_ns - left_ns;
}

static void draw_power(struct qlc_dies *dies, u64 step_ns)
{
	u64 share_ns = div_u64(step_ns, dies->ctx->cfg.active_dies);

	dies->power_owed_ns = max(dies->power_owed_ns, dies->ctx->now_ns) + share_ns;
	dies->powered_ns = dies->power_owed_ns - min(dies->power_owed_ns, step_ns - share_ns);
}

/* Give @step to the die that is free, and return when it ends. */
u64 qlc_dies_step(struct qlc_dies *dies, const struct qlc_step *step)
{
	const struct qlc_context *ctx = dies->ctx;
	struct qlc_die *die = &dies->die[qlc_ranking_first(&dies->step_ends)];
	u32 frames = (step->read_units + step->program_units) * ctx->geo.unit_frames;
	u64 transfer_ns = (u64)frames * dies->frame_transfer_ns;
	u64 start_ns = max3(ctx->now_ns, step->ready_ns, die->busy_until_ns);
	u64 cell_ns = 0, busy_ns, cooling_ns, sent_ns;

	if (!frames)
		return ctx->now_ns;

	if (step->program_units)
		cell_ns = erase_ns(dies, die) + qlc_cells_program_ns(dies->cells, step->mode);
	busy_ns = step->sense_ns + transfer_ns + cell_ns;
	cooling_ns = qlc_heat_cooling_ns(dies->heat, busy_ns);
	sent_ns = qlc_timeline_book(die->channel, ctx->now_ns, start_ns + step->sense_ns,
				    transfer_ns);
	if (step->mode == QLC_DENSE && qlc_dense_dies(&ctx->cfg) < ctx->geo.dies)
		draw_power(dies, busy_ns + cooling_ns);
	die->cause = step->cause;
	qlc_dies_end_step_at(dies, die, sent_ns + cell_ns + cooling_ns);

	dies->heat->read_ns += step->sense_ns;
	dies->heat->program_ns += transfer_ns + cell_ns;
	qlc_blame_step(&dies->blame, ctx->now_ns, die->step_end_ns);
	qlc_blame_add(&dies->blame, step->cause, busy_ns);
	qlc_blame_add(&dies->blame, QLC_CAUSE_THERMAL, cooling_ns);
	return die->step_end_ns;
}
