// SPDX-License-Identifier: GPL-2.0
/*
 * The event loop.
 *
 * The state alone decides which step comes next and at what model time, so it
 * does not matter when the caller gets round to running it. A command that
 * arrives while earlier steps are still undone waits in a backlog and is started
 * at its own arrival time, like any other step.
 */
#include "internal.h"

/* Steps that a submission takes on its own account, before and after its command. */
#define SUBMIT_BUDGET	3

static u64 die_work_due(const struct qlc_model *m)
{
	u64 drain_ns = qlc_buffer_drain_due(m), fold_ns = qlc_fold_due(m);
	u64 gc_ns = qlc_gc_idle_due(m);

	return max(min3(drain_ns, fold_ns, gc_ns), m->nand.next->step_end_ns);
}

/* Host data comes first, then folding, then idle GC. */
static void give_die_work(struct qlc_model *m)
{
	struct qlc_step step;

	if (qlc_buffer_drain_due(m) <= m->clock_ns) {
		qlc_buffer_drain(m);
	} else if (qlc_fold_due(m) <= m->clock_ns) {
		qlc_fold_step(m);
	} else if (qlc_gc_find_victim(m)) {
		step = qlc_space_reclaim(m, QLC_PLAN_GC);
		qlc_nand_step(m, &step);
	}
}

static void consider(struct qlc_model *m, enum qlc_event event, u64 due_ns)
{
	due_ns = max(due_ns, m->clock_ns);
	if (due_ns < m->next_ns) {
		m->next_ns = due_ns;
		m->next_event = event;
	}
}

/* Of events at the same time, the one considered first wins. */
static void plan_next(struct qlc_model *m)
{
	m->next_ns = QLC_NEVER;
	if (qlc_buffer_can_serve(m))
		consider(m, QLC_EVENT_SERVE, 0);
	if (m->trim.held.head && !m->trim.blocking)
		consider(m, QLC_EVENT_RELEASE, 0);
	if (m->next_ns != QLC_NEVER)
		return;

	if (m->trim.queue.head)
		consider(m, QLC_EVENT_TRIM, m->trim.next_ns);
	consider(m, QLC_EVENT_DIE, die_work_due(m));
	if (m->backlog.head)
		consider(m, QLC_EVENT_ARRIVAL, m->backlog.head->arrival_ns);
}

static void settle(struct qlc_model *m)
{
	qlc_fold_settle(m);
	plan_next(m);
}

static void take_step(struct qlc_model *m)
{
	m->clock_ns = m->next_ns;
	switch (m->next_event) {
	case QLC_EVENT_SERVE:
		qlc_buffer_serve(m);
		break;
	case QLC_EVENT_RELEASE:
		qlc_host_execute(m, qlc_cmd_pop(&m->trim.held));
		break;
	case QLC_EVENT_TRIM:
		qlc_trim_step(m);
		qlc_fold_settle(m);
		break;
	case QLC_EVENT_DIE:
		give_die_work(m);
		qlc_fold_settle(m);
		break;
	case QLC_EVENT_ARRIVAL:
		qlc_host_arrive(m, qlc_cmd_pop(&m->backlog));
		break;
	}
	plan_next(m);
}

static bool is_behind(const struct qlc_model *m)
{
	return min(m->next_ns, m->thermal.next_tick_ns) <= m->seen_ns;
}

static bool take_steps(struct qlc_model *m, unsigned int budget)
{
	for (; is_behind(m); budget--) {
		if (!budget)
			return false;
		if (m->thermal.next_tick_ns <= m->next_ns)
			qlc_thermal_step(m, min(m->next_ns, m->seen_ns));
		else if (!qlc_reserve_starved(&m->reserve))
			take_step(m);
		else
			return false;
	}
	return true;
}

/* Returns true if the model has caught up with the latest time passed in. */
static inline bool catch_up(struct qlc_model *m, unsigned int budget)
{
	if (is_behind(m) && !take_steps(m, budget))
		return false;
	m->clock_ns = m->seen_ns;
	return true;
}

u64 qlc_model_advance(struct qlc_model *m, u64 now_ns, unsigned int budget)
{
	m->seen_ns = max(m->seen_ns, now_ns);
	return catch_up(m, budget) ? m->next_ns : min(m->next_ns, m->seen_ns);
}

u64 qlc_model_next(const struct qlc_model *m)
{
	return m->next_ns;
}

u64 qlc_model_submit(struct qlc_model *m, u64 now_ns, struct qlc_cmd *cmd)
{
	m->seen_ns = max(m->seen_ns, now_ns);
	cmd->arrival_ns = m->seen_ns;
	cmd->at_ns = m->seen_ns;
	cmd->deadline_ns = QLC_PENDING;
	memset(cmd->cause_ns, 0, sizeof(cmd->cause_ns));

	if (!catch_up(m, SUBMIT_BUDGET) || qlc_reserve_starved(&m->reserve)) {
		qlc_cmd_push(&m->backlog, cmd);
		plan_next(m);
		return QLC_PENDING;
	}

	m->submitting = cmd;
	qlc_host_arrive(m, cmd);
	plan_next(m);
	catch_up(m, SUBMIT_BUDGET);
	m->submitting = NULL;
	return cmd->deadline_ns;
}

struct qlc_cmd *qlc_model_reap(struct qlc_model *m)
{
	return qlc_cmd_pop(&m->done);
}

void qlc_model_prefetch(const struct qlc_model *m, u64 sector)
{
	__builtin_prefetch(qlc_table_find(&m->map.address, sector / QLC_UNIT_SECTORS));
}

bool qlc_model_has_pending(const struct qlc_model *m)
{
	return m->host.outstanding || m->backlog.head;
}

void qlc_model_abort(struct qlc_model *m)
{
	struct qlc_cmd_queue *queues[] = {
		&m->buffer.flushing, &m->buffer.waiting, &m->trim.queue, &m->trim.held, &m->backlog,
	};
	struct qlc_cmd *cmd;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(queues); i++) {
		while ((cmd = qlc_cmd_pop(queues[i]))) {
			cmd->deadline_ns = m->seen_ns;
			qlc_cmd_push(&m->done, cmd);
		}
	}
	m->host.outstanding = 0;
	m->trim.started = false;
	m->trim.blocking = false;
	plan_next(m);
}

void qlc_model_configure(struct qlc_model *m, const struct qlc_config *cfg)
{
	const struct qlc_setting *s;

	if (cfg->slc_static_bytes != m->cfg.slc_static_bytes ||
	    cfg->slc_dynamic_max_bytes != m->cfg.slc_dynamic_max_bytes)
		qlc_slc_end_burst(m);

	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++)
		if (s->flags & QLC_SET_LIVE)
			*qlc_setting_field(s, &m->cfg) = *qlc_setting_field(s, cfg);
	settle(m);
}

void qlc_model_fold(struct qlc_model *m, enum qlc_fold_order order)
{
	qlc_fold_order(m, order);
	settle(m);
}

void qlc_model_precondition(struct qlc_model *m, enum qlc_ageing order)
{
	qlc_age_order(m, order);
	settle(m);
}

bool qlc_model_age(struct qlc_model *m, unsigned int budget)
{
	if (!m->age.total_units)
		return false;
	qlc_age_run(m, budget);
	settle(m);
	return m->age.total_units;
}

unsigned int qlc_model_tasks(const struct qlc_model *m)
{
	return (qlc_fold_running(m) ? QLC_TASK_FOLD : 0) |
	       (m->age.total_units ? QLC_TASK_PRECONDITION : 0);
}

const struct qlc_counters *qlc_model_counters(const struct qlc_model *m)
{
	return &m->counters;
}

void qlc_model_status(const struct qlc_model *m, struct qlc_status *status)
{
	const struct qlc_age *age = &m->age;

	*status = (struct qlc_status){
		.mapped_bytes = qlc_units_to_bytes(m->map.mapped_units),
		.free_bytes = qlc_units_to_bytes(qlc_space_free(m)),
		.slc_size_bytes = qlc_units_to_bytes(qlc_space_cache_size(m)),
		.slc_used_bytes = qlc_units_to_bytes(qlc_slc_used(m)),
		.fold_pct = qlc_fold_pct(m),
		.precondition_pct = 100,
	};
	if (age->total_units)
		status->precondition_pct = div64_u64(age->done_units * 100, age->total_units);
	if (qlc_nand_busy_with(m, QLC_CAUSE_FOLD))
		status->working |= BIT(QLC_WORK_FOLD);
	if (qlc_nand_busy_with(m, QLC_CAUSE_GC))
		status->working |= BIT(QLC_WORK_GC);
	if (m->trim.queue.head || m->trim.next_ns > m->clock_ns)
		status->working |= BIT(QLC_WORK_TRIM);
}
