// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping requests waiting, before their data moves or the model sees them.
 *
 * The wait is in host time, like the timeouts that it is there to provoke. A
 * request that is released goes back to the block layer, which submits it again.
 */
#include "../compat.h"
#include "../workqueues.h"
#include "hold.h"

static void release(struct qlc_io *io)
{
	hlist_del_init(&io->fault.held);
	blk_mq_requeue_request(blk_mq_rq_from_pdu(io), true);
}

static void wake_by(struct qlc_hold *hold, u64 wake_ns)
{
	if (wake_ns < hold->wake_ns) {
		hold->wake_ns = wake_ns;
		hrtimer_start(&hold->timer, ns_to_ktime(wake_ns), HRTIMER_MODE_ABS);
	}
}

static void release_due(struct qlc_hold *hold, u64 now_ns)
{
	u64 next_ns = KTIME_MAX;
	struct hlist_node *next;
	struct qlc_io *io;

	spin_lock(&hold->lock);
	hlist_for_each_entry_safe(io, next, &hold->ios, fault.held) {
		if (io->fault.release_ns <= now_ns)
			release(io);
		else
			next_ns = min(next_ns, io->fault.release_ns);
	}
	hold->wake_ns = KTIME_MAX;
	wake_by(hold, next_ns);
	spin_unlock(&hold->lock);
}

static void release_in_worker(struct work_struct *work)
{
	release_due(container_of(work, struct qlc_hold, work), ktime_get_ns());
}

static enum hrtimer_restart wake_worker(struct hrtimer *timer)
{
	queue_work(qlc_urgent_wq, &container_of(timer, struct qlc_hold, timer)->work);
	return HRTIMER_NORESTART;
}

bool qlc_hold_add(struct qlc_hold *hold, struct qlc_io *io, u64 until_ns)
{
	bool open;

	spin_lock(&hold->lock);
	open = !hold->closed;
	if (open) {
		io->fault.release_ns = until_ns;
		hlist_add_head(&io->fault.held, &hold->ios);
		wake_by(hold, until_ns);
	}
	spin_unlock(&hold->lock);
	return open;
}

bool qlc_hold_abort(struct qlc_hold *hold, struct qlc_io *io)
{
	bool held;

	spin_lock(&hold->lock);
	held = !hlist_unhashed(&io->fault.held);
	if (held) {
		io->fault.status = BLK_STS_TIMEOUT;
		release(io);
	}
	spin_unlock(&hold->lock);
	return held;
}

void qlc_hold_release_all(struct qlc_hold *hold)
{
	release_due(hold, KTIME_MAX);
}

void qlc_hold_set_closed(struct qlc_hold *hold, enum qlc_hold_reason reason, bool closed)
{
	spin_lock(&hold->lock);
	__assign_bit(reason, &hold->closed, closed);
	spin_unlock(&hold->lock);
	if (closed)
		qlc_hold_release_all(hold);
}

void qlc_hold_init(struct qlc_hold *hold)
{
	spin_lock_init(&hold->lock);
	hold->wake_ns = KTIME_MAX;
	qlc_hrtimer_setup(&hold->timer, wake_worker);
	INIT_WORK(&hold->work, release_in_worker);
}

void qlc_hold_destroy(struct qlc_hold *hold)
{
	hrtimer_cancel(&hold->timer);
	cancel_work_sync(&hold->work);
}
