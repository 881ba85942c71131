/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_NAND_SENSING_H
#define QLC_NAND_SENSING_H

#include "dies.h"

/* How a read got through its die. */
struct qlc_die_read {
	enum qlc_cause blocker;		/* of the step that it waited for */
	u64 blocked_until_ns;
	u64 start_ns;
	u64 retry_ns;
	u64 cooling_ns;			/* imposed by throttling */
	u64 end_ns;
};

/* Each senses @pages, and brings @frames of them to the controller. */
struct qlc_die_read qlc_sense(struct qlc_dies *dies, struct qlc_pages pages, u32 frames,
			      u64 ready_ns);
struct qlc_die_read qlc_sense_ahead(struct qlc_dies *dies, struct qlc_pages pages, u32 frames,
				    u64 ready_ns);
u64 qlc_sense_map(struct qlc_dies *dies, u32 page, u64 ready_ns);

/* Some controllers can pick one frame out of a page, and otherwise move all of it. */
static inline u32 qlc_frames_moved(const struct qlc_context *ctx, struct qlc_pages pages,
				   u32 frames)
{
	if (frames == 1 || !ctx->cfg.whole_pages)
		return frames;
	return hweight32(pages.planes) * ctx->geo.page_units * ctx->geo.unit_frames;
}

/*
 * The read itself. @free_ns is when the die's earlier reads let it start. A caller
 * that knows it to be @plain is spared the looks at retries and throttling.
 */
static __always_inline struct qlc_die_read qlc_sense_on(struct qlc_dies *dies, struct qlc_die *die,
							struct qlc_pages pages, u32 frames,
							u64 ready_ns, u64 free_ns, const bool plain)
{
	const struct qlc_context *ctx = dies->ctx;
	u64 transfer_ns = (u64)qlc_frames_moved(ctx, pages, frames) * dies->frame_transfer_ns;
	u64 sense_ns = qlc_cells_sense_ns(dies->cells, ctx, pages);
	u64 start_ns = max(ready_ns, free_ns), step_end_ns = die->step_end_ns;
	struct qlc_die_read read = { .blocker = QLC_CAUSE_NAND };
	bool suspends = false;

	if (!plain) {
		read.retry_ns = qlc_retry_count(dies->retry, pages) * (sense_ns + transfer_ns);
		sense_ns += read.retry_ns;
		read.cooling_ns = qlc_heat_cooling_ns(dies->heat, sense_ns + transfer_ns);
	}
	dies->heat->read_ns += sense_ns + transfer_ns;

	if (step_end_ns > ctx->now_ns) {
		u64 suspend_at_ns = max(ready_ns, die->read_end_ns) + ctx->cfg.suspend_ns;

		suspends = ctx->cfg.suspend_ns && suspend_at_ns < step_end_ns;
		start_ns = suspends ? suspend_at_ns : max(start_ns, step_end_ns);
		read.blocker = die->cause;
		read.blocked_until_ns = min(start_ns, step_end_ns);
	}

	read.start_ns = start_ns;
	read.end_ns = qlc_timeline_book(die->channel, ctx->now_ns,
					start_ns + read.cooling_ns + sense_ns, transfer_ns);
	die->array_free_ns = read.end_ns - transfer_ns;
	die->read_end_ns = max(die->read_end_ns, read.end_ns);
	die->busy_until_ns = die->read_end_ns;
	if (suspends)
		qlc_dies_end_step_at(dies, die, step_end_ns + read.end_ns - start_ns);
	return read;
}

/* Whether a read of @pages needs no retries, no cooling and no look at the planes. */
static inline bool qlc_sense_is_plain(const struct qlc_dies *dies, struct qlc_pages pages)
{
	return !qlc_retry_possible(dies->retry, pages) && !dies->heat->throttle_pct &&
	       !dies->ctx->cfg.independent_planes;
}

/* The same as qlc_sense(), for such a read. */
static __always_inline struct qlc_die_read qlc_sense_plain(struct qlc_dies *dies,
							   struct qlc_pages pages, u32 frames,
							   u64 ready_ns)
{
	struct qlc_die *die = qlc_die_of(dies, pages);

	return qlc_sense_on(dies, die, pages, frames, ready_ns, die->busy_until_ns, true);
}

#endif
