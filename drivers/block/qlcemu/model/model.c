// SPDX-License-Identifier: GPL-2.0
/*
 * The event loop.
 *
 * The state alone decides which step comes next and at what model time, so it
 * does not matter when the caller gets round to running it. A command that
 * arrives while earlier steps are still undone waits in a backlog and is started
 * at its own arrival time, like any other step.
 */
#include "assembly.h"

/* Steps that a submission takes on its own account, before and after its command. */
#define SUBMIT_BUDGET	3

static __always_inline u64 die_work_due(const struct qlc_model *m)
{
	u64 drain_ns = qlc_buffers_due(m->buffer);
	u64 background_ns = qlc_background_due(&m->background, qlc_model_idle_from(m));

	return max(min(drain_ns, background_ns), m->dies.free_ns);
}

/* Host data comes first. */
static void give_die_work(struct qlc_model *m)
{
	if (qlc_buffers_due(m->buffer) <= m->ctx.now_ns)
		qlc_writes_drain(&m->writes);
	else
		qlc_background_step(&m->background, qlc_model_idle_from(m));
}

/* Of events at the same time, the one considered last wins. */
static void consider(struct qlc_model *m, enum qlc_event event, u64 due_ns)
{
	due_ns = max(due_ns, m->ctx.now_ns);
	if (due_ns <= m->next_ns) {
		m->next_ns = due_ns;
		m->next_event = event;
	}
}

static noinline void plan_with_commands(struct qlc_model *m)
{
	m->next_ns = QLC_NEVER;
	if (m->inflight.count && qlc_admission_can_serve(&m->admission)) {
		consider(m, QLC_EVENT_SERVE, 0);
		return;
	}
	if (m->backlog.head)
		consider(m, QLC_EVENT_ARRIVAL, m->backlog.head->arrival_ns);
	consider(m, QLC_EVENT_DIE, die_work_due(m));
	if (m->inflight.count)
		consider(m, QLC_EVENT_TRIM, qlc_admission_trim_due(&m->admission));
}

static __always_inline void plan_next(struct qlc_model *m)
{
	if (qlc_model_has_pending(m)) {
		plan_with_commands(m);
		return;
	}
	m->next_ns = max(die_work_due(m), m->ctx.now_ns);
	m->next_event = QLC_EVENT_DIE;
}

/* After anything that may have changed the cache's content or size. */
static void settle(struct qlc_model *m)
{
	qlc_fold_settle(&m->fold, m->buffer[QLC_BUFFER_CACHED].drained_mark);
	qlc_background_settle(&m->background);
	plan_next(m);
}

/* A drive does not sleep while it has work of its own. */
static void wake(struct qlc_model *m, u64 idle_from_ns)
{
	u64 quiet_ns = max(idle_from_ns, m->dies.blame.quiet_ns);

	if (!qlc_background_work(&m->background, idle_from_ns))
		qlc_controller_stall(&m->controller, QLC_CAUSE_WAKE,
				     qlc_power_awake_ns(&m->ctx, quiet_ns));
}

static __always_inline void arrive(struct qlc_model *m, struct qlc_cmd *cmd)
{
	if (unlikely(m->ctx.cfg.apst))
		wake(m, qlc_model_idle_from(m));
	if (unlikely(m->background.mid_rest))
		qlc_background_end_rest(&m->background, qlc_model_idle_from(m));
	qlc_admission_arrive(&m->admission, cmd);
	plan_next(m);
}

static void take_step(struct qlc_model *m)
{
	m->ctx.now_ns = m->next_ns;
	switch (m->next_event) {
	case QLC_EVENT_SERVE:
		qlc_admission_serve(&m->admission);
		plan_next(m);
		break;
	case QLC_EVENT_TRIM:
		qlc_admission_trim_step(&m->admission);
		settle(m);
		break;
	case QLC_EVENT_DIE:
		give_die_work(m);
		settle(m);
		break;
	case QLC_EVENT_ARRIVAL:
		arrive(m, qlc_cmd_pop(&m->backlog));
		break;
	}
}

static bool is_behind(const struct qlc_model *m)
{
	return m->next_ns <= m->seen_ns || m->heat.next_tick_ns <= m->seen_ns;
}

static bool take_steps(struct qlc_model *m, unsigned int budget)
{
	for (; is_behind(m); budget--) {
		if (!budget)
			return false;
		if (m->heat.next_tick_ns <= m->next_ns)
			qlc_heat_step(&m->heat, &m->ctx.cfg, min(m->next_ns, m->seen_ns));
		else if (!qlc_chunks_starved(&m->chunks))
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
	m->ctx.now_ns = m->seen_ns;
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
	now_ns = max(m->seen_ns, now_ns);
	m->seen_ns = now_ns;
	cmd->status = QLC_CMD_OK;
	cmd->arrival_ns = now_ns;
	cmd->at_ns = now_ns;
	cmd->deadline_ns = QLC_PENDING;
	qlc_cmd_clear_causes(cmd);

	if (!catch_up(m, SUBMIT_BUDGET) || qlc_chunks_starved(&m->chunks)) {
		qlc_cmd_push(&m->backlog, cmd);
		plan_next(m);
		return QLC_PENDING;
	}

	m->inflight.submitting = cmd;
	arrive(m, cmd);
	if (m->next_ns <= m->seen_ns)
		catch_up(m, SUBMIT_BUDGET);
	m->inflight.submitting = NULL;
	return cmd->deadline_ns;
}

struct qlc_cmd *qlc_model_reap(struct qlc_model *m)
{
	return qlc_cmd_pop(&m->inflight.done);
}

void qlc_model_prefetch(const struct qlc_model *m, u64 sector)
{
	u64 unit = sector >> m->ctx.geo.sector_shift;

	if (unit < m->ctx.geo.namespace_units)
		__builtin_prefetch(qlc_table_find(&m->map.address, unit));
}

bool qlc_model_has_pending(const struct qlc_model *m)
{
	return m->inflight.count || m->backlog.head;
}

void qlc_model_abort(struct qlc_model *m)
{
	struct qlc_cmd_queue aborted = {};
	struct qlc_cmd *cmd;

	qlc_admission_abort(&m->admission, &aborted);
	qlc_cmd_splice(&aborted, &m->backlog);
	m->inflight.count = 0;
	for (cmd = aborted.head; cmd; cmd = cmd->next) {
		cmd->status = QLC_CMD_ABORTED;
		cmd->deadline_ns = m->seen_ns;
	}
	qlc_cmd_splice(&m->inflight.done, &aborted);
	plan_next(m);
}

void qlc_model_occupy(struct qlc_model *m, u64 until_ns)
{
	qlc_controller_stall(&m->controller, QLC_CAUSE_CONTROLLER, until_ns);
}

void qlc_model_configure(struct qlc_model *m, const struct qlc_config *cfg)
{
	struct qlc_config *own = &m->ctx.cfg;
	const struct qlc_setting *s;

	if (cfg->slc_static_bytes != own->slc_static_bytes ||
	    cfg->slc_dynamic_max_bytes != own->slc_dynamic_max_bytes) {
		qlc_slc_end_burst(&m->slc);
		m->fold.resized = true;
	}

	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++)
		if (s->flags & QLC_SET_LIVE)
			*qlc_setting_field(s, own) = *qlc_setting_field(s, cfg);
	m->ctx.geo.erase_ns = qlc_scaled_erase_ns(own, &m->ctx.geo);
	qlc_cells_configure(&m->cells);
	qlc_dies_configure(&m->dies);
	qlc_map_cache_configure(&m->map_cache);
	qlc_controller_configure(&m->controller);
	settle(m);
}

void qlc_model_fold(struct qlc_model *m, enum qlc_fold_order order)
{
	struct qlc_buffer *buffer = &m->buffer[QLC_BUFFER_CACHED];

	qlc_fold_order(&m->fold, order, order == QLC_FOLD_START ? qlc_buffer_hurry(buffer) : 0);
	settle(m);
}

void qlc_model_precondition(struct qlc_model *m, enum qlc_precondition_order order)
{
	qlc_precondition_order(&m->precondition, order);
	settle(m);
}

bool qlc_model_precondition_step(struct qlc_model *m, unsigned int budget)
{
	bool more;

	if (!qlc_precondition_running(&m->precondition))
		return false;
	qlc_precondition_run(&m->precondition, budget);
	more = qlc_precondition_running(&m->precondition);
	/* Idle time counts from its end, as it would after real writes. */
	if (!more) {
		qlc_inflight_touch(&m->inflight);
		qlc_background_end_rest(&m->background, QLC_NEVER);
	}
	settle(m);
	return more;
}

bool qlc_model_set_mapped(struct qlc_model *m, u64 sector, bool mapped)
{
	u64 unit = sector >> m->ctx.geo.sector_shift;
	bool done = true;

	if (unit >= m->ctx.geo.namespace_units || mapped == !!qlc_map_address(&m->map, unit))
		return true;
	qlc_read_ahead_invalidate(&m->read_ahead, unit, unit + 1);
	if (mapped)
		done = qlc_precondition_write(&m->precondition, unit);
	else
		qlc_map_unmap(&m->map, &unit, unit + 1);
	settle(m);
	return done;
}

void qlc_model_add_age(struct qlc_model *m, u32 days)
{
	qlc_blocks_add_age(&m->blocks, days);
}

void qlc_model_add_cycles(struct qlc_model *m, u32 cycles)
{
	qlc_wear_add_cycles(&m->wear, cycles);
}

void qlc_model_cool(struct qlc_model *m)
{
	qlc_heat_forget(&m->heat, &m->ctx.cfg);
}
