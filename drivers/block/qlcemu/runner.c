// SPDX-License-Identifier: GPL-2.0
/*
 * Running the model.
 *
 * No thread is dedicated to it. Whoever takes its lock advances it by a few
 * steps, and on unlocking does three chores: it delivers the commands that now
 * have deadlines, allocates or frees the spare chunks that the model's tables
 * grow from, and sets a timer for the model's next step. So on a busy drive the
 * submitters do nearly everything, and on an idle one nothing runs.
 */
#include <linux/delay.h>
#include <linux/freezer.h>
#include <linux/sched/mm.h>
#include <linux/sched/signal.h>

#include "compat.h"
#include "runner.h"
#include "workqueues.h"

/* Model steps in one round, that is, one hold of the lock. */
#define ROUND_STEPS		4
/* The same for preconditioning, whose steps are longer. */
#define PRECONDITION_STEPS	2
/* Rounds that a submitter spends on a pending command before the worker takes over. */
#define SUBMIT_ROUNDS		32
/* Rounds that anyone else takes in a row. */
#define LONG_ROUNDS		1024
/* How far the model may fall behind the clock while no command waits on it. */
#define SLACK_NS		NSEC_PER_MSEC
/* 146 years, which realtime=0 can reach. Later commands bypass the model, so time never wraps. */
#define END_OF_TIME_NS		BIT_ULL(62)
/* Tables up to this size, as of a drive scaled to fit a few GiB, stay in the CPU's cache. */
#define CACHED_TABLE_BYTES	SZ_8M
/* The pause after a failed allocation. */
#define RETRY_MS		10

static void add_spare_chunks(struct qlc_runner *r, int chunks)
{
	while (chunks--) {
		/* __GFP_HIGH, as writeback that the model has accepted waits for this. */
		void *chunk = qlc_chunk_alloc(QLC_GFP | __GFP_HIGH);

		spin_lock(&r->lock);
		if (chunk)
			qlc_model_give_chunk(r->model, chunk);
		r->retry_ns = chunk ? 0 : ktime_get_ns() + RETRY_MS * NSEC_PER_MSEC;
		spin_unlock(&r->lock);
		if (!chunk)
			return;
		qlc_memory_charge(r->memory, QLC_CHUNK_BYTES);
	}
}

static void free_spare_chunks(struct qlc_runner *r, int chunks)
{
	while (chunks--) {
		void *chunk;

		spin_lock(&r->lock);
		chunk = qlc_model_take_chunk(r->model);
		spin_unlock(&r->lock);
		if (!chunk)
			return;
		qlc_chunk_free(chunk);
		qlc_memory_uncharge(r->memory, QLC_CHUNK_BYTES);
		cond_resched();
	}
}

/* Returns @now_ns, moved on by any jump of the clock. */
static u64 note_deadline(struct qlc_runner *r, u64 now_ns, u64 deadline_ns)
{
	r->horizon_ns = max(r->horizon_ns, deadline_ns);
	if (qlc_clock_realtime(&r->clock))
		return now_ns;
	qlc_clock_jump(&r->clock, now_ns, deadline_ns);
	return max(now_ns, deadline_ns);
}

/* Make a list of the commands that have just got their deadlines. */
static noinline struct qlc_cmd *reap_all(struct qlc_runner *r)
{
	struct qlc_cmd *first = qlc_model_reap(r->model), *cmd;
	u64 latest_ns = 0;

	for (cmd = first; cmd; cmd = cmd->next) {
		latest_ns = max(latest_ns, cmd->deadline_ns);
		cmd->next = qlc_model_reap(r->model);
	}
	note_deadline(r, qlc_clock_now(&r->clock), latest_ns);
	return first;
}

/* Unlock without setting the timer, for a caller that will lock again. */
static __always_inline void unlock_and_deliver(struct qlc_runner *r,
					       const struct qlc_chores *chores)
	__releases(&r->lock)
{
	struct qlc_cmd *cmd = chores->can_reap ? reap_all(r) : NULL, *next;

	if (unlikely(chores->tasks != r->tasks) && !r->stopped) {
		r->tasks = chores->tasks;
		queue_work(qlc_bulk_wq, r->tasks_work);
	}
	spin_unlock(&r->lock);

	for (; cmd; cmd = next) {
		next = cmd->next;
		r->client->deliver(cmd);
	}
	if (unlikely(chores->chunk_balance > 0))
		add_spare_chunks(r, chores->chunk_balance);
	else if (unlikely(chores->chunk_balance < 0))
		free_spare_chunks(r, -chores->chunk_balance);
}

static inline u64 next_wake_ns(struct qlc_runner *r, const struct qlc_chores *chores)
{
	if (chores->next_ns == QLC_NEVER || r->stopped)
		return KTIME_MAX;
	if (chores->has_pending && !qlc_clock_realtime(&r->clock))
		return 0;
	return __qlc_clock_to_host(&r->clock, chores->next_ns) +
	       (chores->has_pending ? 0 : SLACK_NS);
}

static __always_inline void unlock_and_arm(struct qlc_runner *r)
	__releases(&r->lock)
{
	struct qlc_chores chores;
	u64 wake_ns;

	qlc_model_chores(r->model, &chores);
	wake_ns = max(next_wake_ns(r, &chores), r->retry_ns);
	/* The timer only moves earlier: a needless wake-up costs less than moving it each time. */
	if (wake_ns < r->wake_ns) {
		r->wake_ns = wake_ns;
		hrtimer_start(&r->timer, ns_to_ktime(wake_ns), HRTIMER_MODE_ABS_PINNED);
	}
	unlock_and_deliver(r, &chores);
}

/* Outside real time, the model runs until no command is pending, and the clock follows. */
static bool must_run_ahead(struct qlc_runner *r)
{
	return !qlc_clock_realtime(&r->clock) && qlc_model_has_pending(r->model) &&
	       qlc_model_next(r->model) != QLC_NEVER;
}

/* Returns true if there is more to do right away. */
static bool run_round(struct qlc_runner *r)
{
	u64 now_ns = qlc_clock_now(&r->clock), until_ns = now_ns;
	unsigned int steps;

	if (!must_run_ahead(r))
		return qlc_model_advance(r->model, now_ns, ROUND_STEPS) <= now_ns;

	for (steps = 0; steps < ROUND_STEPS; steps++) {
		until_ns = max(until_ns, qlc_model_next(r->model));
		qlc_model_advance(r->model, until_ns, 1);
		if (!must_run_ahead(r))
			break;
	}
	qlc_clock_jump(&r->clock, now_ns, until_ns);
	return steps == ROUND_STEPS;
}

/* An allocation has just failed, so the model may be unable to take a step. */
static bool is_starved(const struct qlc_runner *r)
{
	return unlikely(r->retry_ns) && ktime_get_ns() < r->retry_ns;
}

static void relax_lock(struct qlc_runner *r)
	__must_hold(&r->lock)
{
	struct qlc_chores chores;

	qlc_model_chores(r->model, &chores);
	unlock_and_deliver(r, &chores);
	cond_resched();
	spin_lock(&r->lock);
}

/* Bring the model up to the clock, letting go of the lock between rounds. */
static void catch_up(struct qlc_runner *r, unsigned int rounds)
	__must_hold(&r->lock)
{
	while (!r->stopped && run_round(r) && --rounds && !is_starved(r))
		relax_lock(r);
}

/* The way in for all but submitters. */
static void enter(struct qlc_runner *r)
	__acquires(&r->lock)
{
	down_read(&r->check_sem);
	spin_lock(&r->lock);
}

static void enter_and_catch_up(struct qlc_runner *r)
	__acquires(&r->lock)
{
	enter(r);
	catch_up(r, LONG_ROUNDS);
}

static void leave(struct qlc_runner *r)
	__releases(&r->lock)
{
	unlock_and_arm(r);
	up_read(&r->check_sem);
}

static noinline void bypass_model(const struct qlc_runner *r, struct qlc_cmd *cmd)
{
	if (!r->stopped)
		pr_warn_once(KBUILD_MODNAME ": a drive is out of model time; add it anew\n");
	cmd->status = QLC_CMD_OK;
	cmd->arrival_ns = 0;
	cmd->deadline_ns = 0;
	memset(cmd->cause_ns, 0, sizeof(cmd->cause_ns));
}

unsigned int qlc_runner_submit(struct qlc_runner *r, struct qlc_cmd **cmds, unsigned int nr,
			       u64 host_ns)
{
	unsigned int nr_fixed = 0, i;
	u64 now_ns;

	spin_lock(&r->lock);
	/* A large map misses the CPU's cache. Overlapping the misses halves the time here. */
	if (r->max_table_bytes > CACHED_TABLE_BYTES)
		for (i = 1; i < nr; i++)
			qlc_model_prefetch(r->model, cmds[i]->sector);
	now_ns = __qlc_clock_to_model(&r->clock, host_ns);
	for (i = 0; i < nr; i++) {
		struct qlc_cmd *cmd = cmds[i];

		if (unlikely(r->stopped || now_ns >= END_OF_TIME_NS)) {
			bypass_model(r, cmd);
		} else if (qlc_model_submit(r->model, now_ns, cmd) != QLC_PENDING) {
			now_ns = note_deadline(r, now_ns, cmd->deadline_ns);
		} else {
			relax_lock(r);
			catch_up(r, SUBMIT_ROUNDS);
			now_ns = __qlc_clock_to_model(&r->clock, host_ns);
			continue;
		}
		cmds[nr_fixed++] = cmd;
	}
	unlock_and_arm(r);
	return nr_fixed;
}

static enum hrtimer_restart wake_worker(struct hrtimer *timer)
{
	struct qlc_runner *r = container_of(timer, struct qlc_runner, timer);

	queue_work(qlc_urgent_wq, &r->advance_work);
	return HRTIMER_NORESTART;
}

static void advance_model(struct work_struct *work)
{
	struct qlc_runner *r = container_of(work, struct qlc_runner, advance_work);

	enter_and_catch_up(r);
	r->wake_ns = KTIME_MAX;
	leave(r);
}

/* Preconditioning cannot fail, so data may not take the room that its tables will need. */
static void set_aside_table_room(struct qlc_runner *r)
{
	u64 held_bytes = min(qlc_model_bytes(r->model), r->max_table_bytes);
	bool preconditioning = qlc_model_tasks(r->model) & QLC_TASK_PRECONDITION;

	qlc_memory_set_aside(r->memory, preconditioning ? r->max_table_bytes - held_bytes : 0);
}

/* Precondition for a few milliseconds. Returns true if there is more to do. */
static bool precondition_some(struct qlc_runner *r)
{
	bool more = true, starved = false;
	unsigned int rounds;

	for (rounds = 0; rounds < LONG_ROUNDS && more && !starved; rounds++) {
		enter(r);
		more = !r->stopped && qlc_model_precondition_step(r->model, PRECONDITION_STEPS);
		starved = is_starved(r);
		set_aside_table_room(r);
		leave(r);
		cond_resched();
	}
	if (starved)
		msleep(RETRY_MS);
	return more;
}

static void precondition_in_worker(struct work_struct *work)
{
	if (precondition_some(container_of(work, struct qlc_runner, precondition_work)))
		queue_work(qlc_bulk_wq, work);
}

static void order_preconditioning(struct qlc_runner *r, enum qlc_precondition_order order)
{
	enter_and_catch_up(r);
	qlc_model_precondition(r->model, order);
	set_aside_table_room(r);
	leave(r);
}

void qlc_runner_precondition(struct qlc_runner *r, enum qlc_precondition_order order)
{
	order_preconditioning(r, order);
	queue_work(qlc_bulk_wq, &r->precondition_work);
}

static bool caller_must_return(void)
{
	return fatal_signal_pending(current) || (freezing(current) && signal_pending(current));
}

int qlc_runner_precondition_now(struct qlc_runner *r, enum qlc_precondition_order order)
{
	order_preconditioning(r, order);
	while (precondition_some(r))
		if (caller_must_return())
			return -ERESTARTSYS;
	return 0;
}

/*
 * On leaving real time the clock jumps past every deadline given out, so that
 * waiting requests complete, and none is left over when real time resumes.
 */
static void update_pace(struct qlc_runner *r)
{
	bool realtime = r->realtime && !r->hurrying && !r->suspending && !r->stopped;

	if (!realtime)
		qlc_clock_jump(&r->clock, qlc_clock_now(&r->clock), r->horizon_ns);
	qlc_clock_set_pace(&r->clock, r->slowdown, realtime);
}

static void leave_at_new_pace(struct qlc_runner *r)
	__releases(&r->lock)
{
	update_pace(r);
	leave(r);
	if (r->client)
		r->client->retime(r->client);
}

void qlc_runner_configure(struct qlc_runner *r, const struct qlc_config *cfg)
{
	enter_and_catch_up(r);
	if (!r->stopped)
		qlc_model_configure(r->model, cfg);
	r->slowdown = cfg->slowdown;
	r->realtime = cfg->realtime;
	leave_at_new_pace(r);
}

void qlc_runner_set_suspending(struct qlc_runner *r, bool suspending)
{
	enter(r);
	r->suspending = suspending;
	leave_at_new_pace(r);
}

void qlc_runner_begin_hurry(struct qlc_runner *r)
{
	enter(r);
	r->hurrying++;
	leave_at_new_pace(r);
}

void qlc_runner_end_hurry(struct qlc_runner *r)
{
	enter(r);
	r->hurrying--;
	leave_at_new_pace(r);
}

/* Run the model up to @end_ns, which the clock has passed. A worker does what is left undone. */
static void run_until(struct qlc_runner *r, u64 end_ns)
	__must_hold(&r->lock)
{
	while (!r->stopped && qlc_model_advance(r->model, end_ns, ROUND_STEPS) <= end_ns &&
	       !is_starved(r) && !caller_must_return())
		relax_lock(r);
}

bool qlc_runner_rest(struct qlc_runner *r, u64 rest_ns)
{
	u64 now_ns;
	bool fits;

	qlc_runner_begin_hurry(r);
	enter_and_catch_up(r);
	relax_lock(r);
	now_ns = qlc_clock_now(&r->clock);
	fits = now_ns + rest_ns < END_OF_TIME_NS;
	if (fits) {
		qlc_clock_jump(&r->clock, now_ns, now_ns + rest_ns);
		run_until(r, now_ns + rest_ns);
	}
	leave(r);
	qlc_runner_end_hurry(r);
	return fits;
}

void qlc_runner_fold(struct qlc_runner *r, enum qlc_fold_order order)
{
	enter_and_catch_up(r);
	qlc_model_fold(r->model, order);
	leave(r);
}

u64 qlc_runner_replace(struct qlc_runner *r, struct qlc_model *fresh, u64 busy_ns)
{
	struct qlc_model *old;
	u64 end_ns;

	qlc_memory_charge(r->memory, qlc_model_bytes(fresh));
	enter_and_catch_up(r);
	old = r->model;
	end_ns = qlc_clock_now(&r->clock) + busy_ns;
	qlc_model_inherit(fresh, old);
	qlc_model_occupy(fresh, end_ns);
	r->model = fresh;
	memset(&r->programs, 0, sizeof(r->programs));
	note_deadline(r, end_ns - busy_ns, end_ns);
	leave(r);

	qlc_memory_uncharge(r->memory, qlc_model_bytes(old));
	qlc_model_destroy(old);
	return end_ns;
}

void qlc_runner_snapshot(struct qlc_runner *r, struct qlc_snapshot *snapshot)
{
	enter_and_catch_up(r);
	snapshot->counters = *qlc_model_counters(r->model);
	qlc_model_status(r->model, &snapshot->status);
	qlc_model_health(r->model, &snapshot->health);
	snapshot->now_ns = qlc_clock_now(&r->clock);
	snapshot->table_bytes = qlc_model_bytes(r->model);
	snapshot->tasks = qlc_model_tasks(r->model);
	leave(r);
}

void qlc_runner_add_age(struct qlc_runner *r, u32 days)
{
	enter_and_catch_up(r);
	qlc_model_add_age(r->model, days);
	leave(r);
}

void qlc_runner_add_cycles(struct qlc_runner *r, u32 cycles)
{
	enter_and_catch_up(r);
	qlc_model_add_cycles(r->model, cycles);
	leave(r);
}

void qlc_runner_watch_programs(struct qlc_runner *r, bool watch)
{
	enter(r);
	qlc_model_observe_programs(r->model, watch ? qlc_programs_note : NULL, &r->programs);
	leave(r);
}

u64 qlc_runner_programmed_mark(struct qlc_runner *r)
{
	u64 mark;

	enter_and_catch_up(r);
	mark = qlc_programs_mark_at(&r->programs, qlc_clock_now(&r->clock));
	leave(r);
	return mark;
}

/* Leave, and return whether to try again: not if @done. Waits out a shortage of memory. */
static bool leave_to_retry(struct qlc_runner *r, bool done)
	__releases(&r->lock)
{
	bool retry = !done && !r->stopped, starved = is_starved(r);

	leave(r);
	if (retry && starved)
		msleep(RETRY_MS);
	cond_resched();
	return retry;
}

void qlc_runner_finish_commands(struct qlc_runner *r)
{
	qlc_runner_begin_hurry(r);
	do {
		enter_and_catch_up(r);
	} while (leave_to_retry(r, !qlc_model_has_pending(r->model)));
	qlc_runner_end_hurry(r);
}

void qlc_runner_set_mapped(struct qlc_runner *r, u64 sector, bool mapped)
{
	do {
		enter(r);
	} while (leave_to_retry(r, qlc_model_set_mapped(r->model, sector, mapped)));
}

void qlc_runner_reset_peak(struct qlc_runner *r)
{
	enter_and_catch_up(r);
	qlc_model_reset_peak(r->model);
	leave(r);
}

const char *qlc_runner_check(struct qlc_runner *r)
{
	const char *broken;
	unsigned int flags;

	down_write(&r->check_sem);
	/* Reclaim must not write to a drive that is waiting for us. */
	flags = memalloc_noio_save();
	broken = qlc_model_check(r->model);
	memalloc_noio_restore(flags);
	up_write(&r->check_sem);
	return broken;
}

int qlc_runner_init(struct qlc_runner *r, const struct qlc_config *cfg,
		    const struct qlc_geometry *geo, struct qlc_memory *memory,
		    struct work_struct *tasks_work)
{
	r->model = qlc_model_create(cfg, geo);
	if (!r->model)
		return -ENOMEM;
	qlc_memory_charge(memory, qlc_model_bytes(r->model));

	spin_lock_init(&r->lock);
	r->wake_ns = KTIME_MAX;
	r->slowdown = cfg->slowdown;
	r->realtime = cfg->realtime;
	qlc_clock_init(&r->clock, cfg->slowdown, cfg->realtime);
	r->memory = memory;
	r->max_table_bytes = qlc_model_max_bytes(geo);
	r->tasks_work = tasks_work;
	init_rwsem(&r->check_sem);
	qlc_hrtimer_setup(&r->timer, wake_worker);
	INIT_WORK(&r->advance_work, advance_model);
	INIT_WORK(&r->precondition_work, precondition_in_worker);

	/* This gives the model its first spare chunks. */
	enter(r);
	leave(r);
	return 0;
}

void qlc_runner_stop(struct qlc_runner *r)
{
	enter(r);
	r->stopped = true;
	qlc_model_abort(r->model);
	leave_at_new_pace(r);

	/* A worker may still be calling the client, which is about to be freed. */
	hrtimer_cancel(&r->timer);
	cancel_work_sync(&r->advance_work);
	cancel_work_sync(&r->precondition_work);
}

void qlc_runner_destroy(struct qlc_runner *r)
{
	/* An order may have come in since the stop. */
	cancel_work_sync(&r->precondition_work);
	qlc_model_destroy(r->model);
	r->model = NULL;
}
