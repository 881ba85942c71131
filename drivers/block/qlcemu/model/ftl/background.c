// SPDX-License-Identifier: GPL-2.0
/*
 * What the dies do when no write needs them: fold first, then collect garbage.
 *
 * An idle drive collects until the SLC cache has all the blocks that its fill
 * entitles it to, which is how TRIM brings the cache back, and then until
 * full_size/idle_gc_bytes more are free. It leaves alone blocks that are fuller
 * than gc/idle_valid_pct, as they cost much wear for little room. If there are
 * only such blocks, idle folding has nowhere to write and stops too: so a full
 * drive that was never trimmed does not recover by resting.
 */
#include "background.h"

void qlc_background_init(struct qlc_background *bg, struct qlc_fold *fold, struct qlc_dies *dies)
{
	bg->ctx = fold->ctx;
	bg->space = fold->space;
	bg->fold = fold;
	bg->dies = dies;
	bg->pacer.ctx = fold->ctx;
	bg->idle_delay_ns = QLC_NEVER;
	bg->earliest_ns = QLC_NEVER;
}

static u64 gc_due(const struct qlc_background *bg, u64 idle_from_ns)
{
	const struct qlc_context *ctx = bg->ctx;

	if (bg->gc_declined || bg->space->dense_room >= (s64)ctx->geo.idle_gc_units)
		return QLC_NEVER;
	return qlc_idle_due(idle_from_ns, ctx->cfg.gc_idle_ms);
}

/* Called after qlc_fold_settle(). */
void qlc_background_settle(struct qlc_background *bg)
{
	u64 fold_ns = qlc_fold_due(bg->fold, 0), gc_ns = gc_due(bg, 0);

	bg->idle_delay_ns = min(fold_ns, gc_ns);
	if (bg->idle_delay_ns == QLC_NEVER) {
		bg->paced_delay_ns = 0;
		bg->earliest_ns = QLC_NEVER;
	} else {
		bool at_once = !bg->idle_delay_ns && qlc_fold_is_ordered(bg->fold);

		bg->paced_delay_ns = bg->idle_delay_ns + bg->pacer.owed_ns;
		bg->earliest_ns = at_once ? 0 : bg->pacer.next_ns;
	}
	bg->mid_rest = qlc_pacer_is_waiting(&bg->pacer) || bg->fold->idle_stopped ||
		       bg->gc_declined;
}

static u64 idle_due(const struct qlc_background *bg, u64 idle_from_ns)
{
	return bg->idle_delay_ns == QLC_NEVER ? QLC_NEVER : idle_from_ns + bg->idle_delay_ns;
}

void qlc_background_end_rest(struct qlc_background *bg, u64 idle_from_ns)
{
	/* An excess is folded whether the drive rests or not. */
	if (idle_from_ns != QLC_NEVER && bg->idle_delay_ns)
		qlc_pacer_interrupt(&bg->pacer, idle_due(bg, idle_from_ns));
	bg->fold->idle_stopped = false;
	bg->gc_declined = false;
	qlc_background_settle(bg);
}

static bool choose_idle_victim(struct qlc_background *bg)
{
	return qlc_gc_choose_victim(bg->space->gc, bg->ctx->cfg.gc_idle_valid_pct);
}

static struct qlc_step fold_step(struct qlc_background *bg, u64 idle_from_ns)
{
	struct qlc_fold *fold = bg->fold;

	if (qlc_fold_running(fold, idle_from_ns))
		qlc_slc_end_burst(fold->slc);
	if (!fold->forced && !fold->excess && bg->ctx->cfg.gc_idle_valid_pct < 100 &&
	    !qlc_space_may_fold(bg->space) && !choose_idle_victim(bg)) {
		fold->idle_stopped = true;
		return (struct qlc_step){};
	}
	return qlc_space_reclaim(bg->space, QLC_PLAN_FOLD);
}

static struct qlc_step gc_step(struct qlc_background *bg)
{
	bg->gc_declined = !choose_idle_victim(bg);
	return bg->gc_declined ? (struct qlc_step){} : qlc_space_reclaim(bg->space, QLC_PLAN_GC);
}

void qlc_background_step(struct qlc_background *bg, u64 idle_from_ns)
{
	u64 now_ns = bg->ctx->now_ns, end_ns;
	struct qlc_step step;

	/* Writes may have emptied the cache, by overwriting it, since it was last looked at. */
	if (qlc_fold_due(bg->fold, idle_from_ns) <= now_ns)
		step = fold_step(bg, idle_from_ns);
	else if (gc_due(bg, idle_from_ns) <= now_ns)
		step = gc_step(bg);
	else
		return;
	end_ns = qlc_dies_step(bg->dies, &step);
	if (!qlc_fold_is_ordered(bg->fold))
		qlc_pacer_charge(&bg->pacer, end_ns - now_ns);
}

u32 qlc_background_work(const struct qlc_background *bg, u64 idle_from_ns)
{
	if (qlc_fold_due(bg->fold, idle_from_ns) <= bg->ctx->now_ns)
		return BIT(QLC_WORK_FOLD);
	return gc_due(bg, idle_from_ns) <= bg->ctx->now_ns ? BIT(QLC_WORK_GC) : 0;
}
