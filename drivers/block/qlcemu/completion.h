/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_COMPLETION_H
#define QLC_COMPLETION_H

#include "drive.h"
#include "io.h"

/**
 * struct qlc_hw_queue - the requests of one hardware queue that await their deadlines
 * @lock: guards the next five; never held with the model's, or while completing
 * @waiting: by deadline
 * @nr_waiting: how many
 * @armed_ns: model time by which @timer will have run, or QLC_NEVER
 * @target_ns: the same in host time
 * @lead_ns: how long before that @timer expires
 * @polled: whether this is a poll queue
 * @timer: completes those that are due
 * @work: does so in its place on a poll queue
 * @drive: their drive
 */
struct qlc_hw_queue {
	spinlock_t lock;	/* taken in interrupt context */
	struct rb_root_cached waiting;
	unsigned int nr_waiting;
	u64 armed_ns;
	u64 target_ns;
	u32 lead_ns;
	bool polled;
	struct hrtimer timer;
	struct work_struct work;
	struct qlc_drive *drive;
} ____cacheline_aligned_in_smp;

void qlc_hw_queue_init(struct qlc_hw_queue *hq, struct qlc_drive *drive, bool polled);
void qlc_hw_queue_destroy(struct qlc_hw_queue *hq);
/* Set the timer afresh. On a poll queue, that is for the first request and all due with it. */
void qlc_hw_queue_rearm(struct qlc_hw_queue *hq);
int qlc_hw_queue_poll(struct qlc_hw_queue *hq, struct io_comp_batch *batch);

/* Complete one or more requests of one hardware queue at their deadlines. Overwrites @cmds. */
void qlc_complete_on_time(struct qlc_cmd **cmds, unsigned int nr);

#endif
