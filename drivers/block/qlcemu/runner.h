/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The model has no lock, clock, allocator or thread of its own. The runner
 * supplies them. Every function here may sleep.
 */
#ifndef QLC_RUNNER_H
#define QLC_RUNNER_H

#include <linux/hrtimer.h>
#include <linux/rwsem.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>

#include "clock.h"
#include "memory.h"
#include "model/model.h"
#include "programs.h"

/**
 * struct qlc_runner_client - whoever submits commands; called with no lock held
 * @deliver: a pending command now has its deadline
 * @retime: deadlines already given out now fall at other host times
 */
struct qlc_runner_client {
	void (*deliver)(struct qlc_cmd *cmd);
	void (*retime)(struct qlc_runner_client *client);
};

/**
 * struct qlc_runner - a model, with all that it needs to run
 * @lock: guards the model, changes to @clock, and the fields down to @stopped
 * @model: the model
 * @horizon_ns: the latest deadline given out
 * @wake_ns: host time at which @advance_work is to run, or KTIME_MAX
 * @retry_ns: after an allocation failed, the host time until which the workers pause
 * @tasks: qlc_model_tasks() when last seen
 * @slowdown: the drive's setting
 * @realtime: the drive's setting, which the next two override
 * @hurrying: callers between qlc_runner_begin_hurry() and its end
 * @suspending: the system is on its way to sleep
 * @stopped: the drive is going away, and commands bypass the model
 * @clock: model time
 * @client: set before the first command
 * @memory: where the model's tables are charged
 * @max_table_bytes: the most that they can come to
 * @tasks_work: queued when @tasks changes
 * @check_sem: held for writing by qlc_runner_check(), which runs too long for
 *	@lock, and for reading by every other user of the model but a submitter
 * @programs: under @lock, and kept only while they are watched
 * @timer: queues @advance_work
 * @advance_work: advances the model when no submitter does
 * @precondition_work: preconditions it
 */
struct qlc_runner {
	spinlock_t lock;	/* never taken in interrupt context */
	struct qlc_model *model;
	u64 horizon_ns;
	u64 wake_ns;
	u64 retry_ns;
	unsigned int tasks;
	u32 slowdown;
	bool realtime;
	unsigned int hurrying;
	bool suspending;
	bool stopped;

	struct qlc_clock clock ____cacheline_aligned_in_smp;
	struct qlc_runner_client *client;
	struct qlc_memory *memory;
	u64 max_table_bytes;
	struct work_struct *tasks_work;

	struct rw_semaphore check_sem;
	struct qlc_programs programs;
	struct hrtimer timer;
	struct work_struct advance_work;
	struct work_struct precondition_work;
};

/* Everything that the model reports, as of one moment. */
struct qlc_snapshot {
	struct qlc_counters counters;
	struct qlc_status status;
	struct qlc_health health;
	u64 now_ns;
	u64 table_bytes;
	unsigned int tasks;
};

int qlc_runner_init(struct qlc_runner *r, const struct qlc_config *cfg,
		    const struct qlc_geometry *geo, struct qlc_memory *memory,
		    struct work_struct *tasks_work);
/* From here on every command, past or future, is due at once. */
void qlc_runner_stop(struct qlc_runner *r);
/* Call it after stop, once nothing else can reach the runner. */
void qlc_runner_destroy(struct qlc_runner *r);

/*
 * Submit @nr commands that arrived at host time @host_ns, in one hold of the lock
 * if none has to wait. Those that now have their deadlines are moved to the front
 * of @cmds, and counted. The others go to ->deliver(), perhaps before this returns.
 */
unsigned int qlc_runner_submit(struct qlc_runner *r, struct qlc_cmd **cmds, unsigned int nr,
			       u64 host_ns);

void qlc_runner_configure(struct qlc_runner *r, const struct qlc_config *cfg);
void qlc_runner_fold(struct qlc_runner *r, enum qlc_fold_order order);
/* Start or stop preconditioning, which a worker carries out. */
void qlc_runner_precondition(struct qlc_runner *r, enum qlc_precondition_order order);
/* Precondition in the caller's context. Gives up at a fatal signal or a suspend. */
int qlc_runner_precondition_now(struct qlc_runner *r, enum qlc_precondition_order order);
/* Between these two no command waits for its deadline, as with realtime=0. They nest. */
void qlc_runner_begin_hurry(struct qlc_runner *r);
void qlc_runner_end_hurry(struct qlc_runner *r);
/* Finish the commands in progress, then let @rest_ns pass. False if the clock ends sooner. */
bool qlc_runner_rest(struct qlc_runner *r, u64 rest_ns);
void qlc_runner_set_suspending(struct qlc_runner *r, bool suspending);
/*
 * Put @fresh, a new model, in the place of one that has no commands, and keep
 * it busy for @busy_ns. Returns the model time at which that ends.
 */
u64 qlc_runner_replace(struct qlc_runner *r, struct qlc_model *fresh, u64 busy_ns);
void qlc_runner_snapshot(struct qlc_runner *r, struct qlc_snapshot *snapshot);
void qlc_runner_add_age(struct qlc_runner *r, u32 days);
void qlc_runner_add_cycles(struct qlc_runner *r, u32 cycles);

/* While programs are watched: the highest buffer mark that is in NAND by now. */
void qlc_runner_watch_programs(struct qlc_runner *r, bool watch);
u64 qlc_runner_programmed_mark(struct qlc_runner *r);
/* Make every command due, with all its work done. The caller holds off new writes. */
void qlc_runner_finish_commands(struct qlc_runner *r);
void qlc_runner_set_mapped(struct qlc_runner *r, u64 sector, bool mapped);

void qlc_runner_reset_peak(struct qlc_runner *r);
/* qlc_model_check(). The caller must hold submitters off meanwhile. */
const char *qlc_runner_check(struct qlc_runner *r);

#endif
