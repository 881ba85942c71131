// SPDX-License-Identifier: GPL-2.0
/*
 * Completion at the deadline, by one hrtimer a hardware queue or by polling.
 *
 * Deadlines stay in model time and are converted only to set the timer, so a
 * change of the clock's pace needs nothing more than setting it again.
 */
#include "compat.h"
#include "completion.h"
#include "workqueues.h"

#include <trace/events/qlcemu.h>

/* One interrupt completes at most this much, then gives the CPU a break. */
#define BATCH_REQUESTS		16
#define BATCH_BYTES		SZ_512K
#define BREAK_NS		2000
/*
 * Deadlines that lie close together share an interrupt. The window grows with
 * the queue, as latency does, so the error stays a small share of it.
 */
#define WINDOW_NS_PER_REQUEST	250
#define MAX_WINDOW_NS		8000
/* The lead: the timer is set early, by the time that its interrupt takes to arrive. */
#define LEAD_STEP_NS		16
/*
 * How late an interrupt aims to be. It must exceed a step: the second interrupt after
 * an early one is late and adds a step, which would make the next one early again.
 */
#define LEAD_MARGIN_NS		(2 * LEAD_STEP_NS)
#define MAX_LEAD_NS		3000

struct due_list {
	struct qlc_cmd *cmds[BATCH_REQUESTS];
	unsigned int nr;
	u64 now_ns;
};

static struct qlc_io *node_io(const struct rb_node *node)
{
	return rb_entry(node, struct qlc_io, node);
}

static u64 node_deadline(const struct rb_node *node)
{
	return node_io(node)->cmd.deadline_ns;
}

static bool due_sooner(struct rb_node *a, const struct rb_node *b)
{
	return node_deadline(a) < node_deadline(b);
}

static blk_status_t block_status(enum qlc_cmd_status status)
{
	switch (status) {
	case QLC_CMD_OK:
	/* Removal cuts the model's work short, but the request's data has been moved. */
	case QLC_CMD_ABORTED:
		return BLK_STS_OK;
	case QLC_CMD_INVALID:
		return BLK_STS_TARGET;
	}
	return BLK_STS_IOERR;
}

static __always_inline void finish(struct qlc_drive *drive, struct qlc_io *io, u64 late_ns,
				   struct io_comp_batch *batch)
{
	struct request *rq = blk_mq_rq_from_pdu(io);
	bool powered = true;

	if (unlikely(qlc_outage_is_tracking(&drive->outage)) &&
	    !qlc_outage_complete(&drive->outage, &io->cmd, &io->ticket)) {
		powered = false;
		late_ns = 0;
		io->cmd.status = QLC_CMD_ABORTED;
	}
	qlc_lateness_record(&drive->lateness, late_ns);
	if (trace_qlc_request_enabled())
		trace_qlc_request(drive->cfg.id, &io->cmd, io->range.sector, blk_rq_bytes(rq) ?:
				  io->range.sectors << SECTOR_SHIFT, late_ns);
	if (unlikely(io->cmd.status != QLC_CMD_OK) ||
	    !blk_mq_add_to_batch(rq, batch, false, blk_mq_end_request_batch))
		blk_mq_end_request(rq, powered ? block_status(io->cmd.status) : BLK_STS_IOERR);
}

/* Nothing is late outside real time, or if @now_ns is 0. */
static void finish_all(struct qlc_drive *drive, struct qlc_cmd **cmds, unsigned int nr, u64 now_ns,
		       struct io_comp_batch *batch)
{
	if (!qlc_clock_realtime(&drive->runner.clock))
		now_ns = 0;
	for (; nr; nr--, cmds++)
		finish(drive, qlc_cmd_io(*cmds), now_ns - min(now_ns, (*cmds)->deadline_ns), batch);
}

static void complete_batch(struct io_comp_batch *batch)
{
	if (batch->complete)
		batch->complete(batch);
}

static void take_due(struct qlc_hw_queue *hq, struct due_list *due, u64 host_ns)
{
	struct rb_node *node;
	u64 bytes = 0;

	due->nr = 0;
	due->now_ns = qlc_clock_to_model(&hq->drive->runner.clock, host_ns);
	while (due->nr < BATCH_REQUESTS && bytes < BATCH_BYTES) {
		node = rb_first_cached(&hq->waiting);
		if (!node || node_deadline(node) > due->now_ns)
			break;
		rb_erase_cached(node, &hq->waiting);
		due->cmds[due->nr++] = &node_io(node)->cmd;
		bytes += blk_rq_bytes(blk_mq_rq_from_pdu(node_io(node)));
	}
	WRITE_ONCE(hq->nr_waiting, hq->nr_waiting - due->nr);
}

static void arm(struct qlc_hw_queue *hq, u64 model_ns, u64 earliest_host_ns)
{
	u64 host_ns = qlc_clock_to_host(&hq->drive->runner.clock, model_ns);

	hq->armed_ns = model_ns;
	hq->target_ns = host_ns;
	host_ns -= hq->lead_ns;
	hrtimer_start(&hq->timer, ns_to_ktime(max(host_ns, earliest_host_ns)),
		      HRTIMER_MODE_ABS_PINNED);
}

/* When to interrupt for @node: at the last deadline that is close enough to share it. */
static u64 shared_deadline(const struct qlc_hw_queue *hq, struct rb_node *node)
{
	u64 deadline_ns = node_deadline(node);
	u64 limit_ns = deadline_ns + min_t(u32, hq->nr_waiting * WINDOW_NS_PER_REQUEST,
					   MAX_WINDOW_NS);
	unsigned int nr = 1;

	while (nr++ < BATCH_REQUESTS && (node = rb_next(node)) && node_deadline(node) <= limit_ns)
		deadline_ns = node_deadline(node);
	return deadline_ns;
}

void qlc_hw_queue_rearm(struct qlc_hw_queue *hq)
{
	struct rb_node *first;
	unsigned long flags;

	spin_lock_irqsave(&hq->lock, flags);
	first = rb_first_cached(&hq->waiting);
	if (first)
		arm(hq, shared_deadline(hq, first), ktime_get_ns() + BREAK_NS);
	else
		hq->armed_ns = QLC_NEVER;
	spin_unlock_irqrestore(&hq->lock, flags);
}

/*
 * The lead grows slowly while interrupts come late, and shrinks at once when one
 * comes sooner, so it follows the quickest of them. One that still comes before
 * the deadline finds nothing due, and sets the timer again.
 */
static void adjust_lead(struct qlc_hw_queue *hq, u64 host_ns)
{
	s64 excess_ns = (s64)(host_ns - hq->target_ns) - LEAD_MARGIN_NS;

	hq->lead_ns = clamp_t(s64, hq->lead_ns + min_t(s64, excess_ns, LEAD_STEP_NS), 0,
			      MAX_LEAD_NS);
}

/* A poll queue's timer rescues overdue requests only, and leaves the rest to the poller. */
static bool needs_timer(const struct qlc_hw_queue *hq, u64 now_ns)
{
	struct rb_node *first = rb_first_cached(&hq->waiting);

	return first && (!hq->polled || node_deadline(first) <= now_ns);
}

static void complete_due(struct qlc_hw_queue *hq)
{
	DEFINE_IO_COMP_BATCH(batch);
	struct due_list due;
	unsigned long flags;
	u64 host_ns;
	bool more;

	spin_lock_irqsave(&hq->lock, flags);
	host_ns = ktime_get_ns();
	if (!hq->polled)
		adjust_lead(hq, host_ns);
	take_due(hq, &due, host_ns);
	more = needs_timer(hq, due.now_ns);
	hq->armed_ns = more ? 0 : QLC_NEVER;
	spin_unlock_irqrestore(&hq->lock, flags);

	finish_all(hq->drive, due.cmds, due.nr, due.now_ns, &batch);
	complete_batch(&batch);

	/* Not HRTIMER_RESTART, which would race with a submitter that starts the timer. */
	if (more)
		qlc_hw_queue_rearm(hq);
}

static enum hrtimer_restart complete_in_interrupt(struct hrtimer *timer)
{
	complete_due(container_of(timer, struct qlc_hw_queue, timer));
	return HRTIMER_NORESTART;
}

static void complete_in_worker(struct work_struct *work)
{
	complete_due(container_of(work, struct qlc_hw_queue, work));
}

/* A polled bio may come from a cache that is not safe to touch in an interrupt. */
static enum hrtimer_restart defer_to_worker(struct hrtimer *timer)
{
	queue_work(qlc_urgent_wq, &container_of(timer, struct qlc_hw_queue, timer)->work);
	return HRTIMER_NORESTART;
}

int qlc_hw_queue_poll(struct qlc_hw_queue *hq, struct io_comp_batch *batch)
{
	struct due_list due;
	unsigned long flags;

	if (!READ_ONCE(hq->nr_waiting))
		return 0;
	spin_lock_irqsave(&hq->lock, flags);
	take_due(hq, &due, ktime_get_ns());
	spin_unlock_irqrestore(&hq->lock, flags);

	finish_all(hq->drive, due.cmds, due.nr, due.now_ns, batch);
	return due.nr;
}

/*
 * Queue commands for their deadlines. Those that are due already are moved to the
 * front of @cmds, and counted. The clock is read under the lock, or a jump of it and
 * the rearm that follows could both miss them.
 */
static unsigned int wait_unless_due(struct qlc_hw_queue *hq, struct qlc_cmd **cmds,
				    unsigned int nr, u64 *now_ns)
{
	unsigned int nr_due = 0, i;
	u64 first_ns = QLC_NEVER;
	unsigned long flags;

	spin_lock_irqsave(&hq->lock, flags);
	*now_ns = qlc_clock_now(&hq->drive->runner.clock);
	for (i = 0; i < nr; i++) {
		struct qlc_io *io = qlc_cmd_io(cmds[i]);

		if (io->cmd.deadline_ns <= *now_ns) {
			cmds[nr_due++] = &io->cmd;
			continue;
		}
		rb_add_cached(&io->node, &hq->waiting, due_sooner);
		if (!(blk_mq_rq_from_pdu(io)->cmd_flags & REQ_POLLED))
			first_ns = min(first_ns, io->cmd.deadline_ns);
	}
	WRITE_ONCE(hq->nr_waiting, hq->nr_waiting + nr - nr_due);
	if (first_ns < hq->armed_ns)
		arm(hq, first_ns, 0);
	spin_unlock_irqrestore(&hq->lock, flags);
	return nr_due;
}

void qlc_complete_on_time(struct qlc_cmd **cmds, unsigned int nr)
{
	struct qlc_hw_queue *hq = blk_mq_rq_from_pdu(qlc_cmd_io(cmds[0]))->mq_hctx->driver_data;
	DEFINE_IO_COMP_BATCH(batch);
	u64 now_ns = 0;

	if (qlc_clock_realtime(&hq->drive->runner.clock))
		nr = wait_unless_due(hq, cmds, nr, &now_ns);
	finish_all(hq->drive, cmds, nr, now_ns, &batch);
	complete_batch(&batch);
}

void qlc_hw_queue_init(struct qlc_hw_queue *hq, struct qlc_drive *drive, bool polled)
{
	spin_lock_init(&hq->lock);
	hq->waiting = RB_ROOT_CACHED;
	hq->armed_ns = QLC_NEVER;
	qlc_hrtimer_setup(&hq->timer, polled ? defer_to_worker : complete_in_interrupt);
	INIT_WORK(&hq->work, complete_in_worker);
	hq->polled = polled;
	hq->drive = drive;
}

void qlc_hw_queue_destroy(struct qlc_hw_queue *hq)
{
	hrtimer_cancel(&hq->timer);
	cancel_work_sync(&hq->work);
}
