/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_BACKGROUND_H
#define QLC_FTL_BACKGROUND_H

#include "fold.h"
#include "pacer.h"

struct qlc_background {
	const struct qlc_context *ctx;
	struct qlc_space *space;
	struct qlc_fold *fold;
	struct qlc_dies *dies;
	struct qlc_pacer pacer;
	bool gc_declined;	/* no block was worth collecting, since the last command */
	/* As of the last qlc_background_settle(), as they are looked at for every command. */
	bool mid_rest;		/* the pacer or a flag holds state that the next command resets */
	u64 idle_delay_ns;	/* before the first work; 0 if that needs no idleness at all */
	u64 paced_delay_ns;	/* with what the pacer adds to it */
	u64 earliest_ns;	/* for a step; QLC_NEVER if there is no work */
};

void qlc_background_init(struct qlc_background *bg, struct qlc_fold *fold, struct qlc_dies *dies);
void qlc_background_settle(struct qlc_background *bg);

/* @idle_from_ns is when the drive fell idle, or QLC_NEVER while it is busy. */
void qlc_background_step(struct qlc_background *bg, u64 idle_from_ns);
/* A command has arrived. This has nothing to do unless @mid_rest is set. */
void qlc_background_end_rest(struct qlc_background *bg, u64 idle_from_ns);
/* BIT(enum qlc_work) of what is under way, even if it is between steps. */
u32 qlc_background_work(const struct qlc_background *bg, u64 idle_from_ns);

static inline u64 qlc_background_due(const struct qlc_background *bg, u64 idle_from_ns)
{
	if (unlikely(!bg->idle_delay_ns))
		return bg->earliest_ns;
	if (idle_from_ns == QLC_NEVER)
		return QLC_NEVER;
	return max(idle_from_ns + bg->paced_delay_ns, bg->earliest_ns);
}

#endif
