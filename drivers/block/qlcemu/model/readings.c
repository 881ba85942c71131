// SPDX-License-Identifier: GPL-2.0
/* What the model tells about its state. Nothing here changes an answer. */
#include "assembly.h"

unsigned int qlc_model_tasks(const struct qlc_model *m)
{
	return (qlc_fold_running(&m->fold, qlc_model_idle_from(m)) ? QLC_TASK_FOLD : 0) |
	       (qlc_precondition_running(&m->precondition) ? QLC_TASK_PRECONDITION : 0);
}

void qlc_model_chores(const struct qlc_model *m, struct qlc_chores *chores)
{
	chores->next_ns = m->next_ns;
	chores->has_pending = m->inflight.count || m->backlog.head;
	chores->can_reap = m->inflight.done.head;
	chores->chunk_balance = qlc_chunks_balance(&m->chunks);
	chores->tasks = qlc_model_tasks(m);
}

const struct qlc_counters *qlc_model_counters(const struct qlc_model *m)
{
	return &m->ctx.counters;
}

void qlc_model_status(const struct qlc_model *m, struct qlc_status *status)
{
	const struct qlc_geometry *geo = &m->ctx.geo;

	*status = (struct qlc_status){
		.mapped_bytes = qlc_units_to_bytes(geo, m->map.mapped_units),
		.free_bytes = qlc_units_to_bytes(geo, qlc_space_free(&m->space)),
		.slc_size_bytes = qlc_units_to_bytes(geo, qlc_space_cache_size(&m->space)),
		.slc_used_bytes = qlc_units_to_bytes(geo, qlc_slc_used(&m->slc)),
		.slc_peak_bytes = qlc_units_to_bytes(geo, m->slc.peak_units),
		.fold_pct = qlc_fold_pct(&m->fold, qlc_model_idle_from(m)),
		.precondition_pct = qlc_precondition_pct(&m->precondition),
		.working = qlc_background_work(&m->background, qlc_model_idle_from(m)),
	};
	if (qlc_dies_busy_with(&m->dies, QLC_CAUSE_FOLD))
		status->working |= BIT(QLC_WORK_FOLD);
	if (qlc_dies_busy_with(&m->dies, QLC_CAUSE_GC))
		status->working |= BIT(QLC_WORK_GC);
	if (qlc_trim_running(&m->trim))
		status->working |= BIT(QLC_WORK_TRIM);
}

void qlc_model_reset_peak(struct qlc_model *m)
{
	m->slc.peak_units = qlc_slc_used(&m->slc);
}

void qlc_model_health(const struct qlc_model *m, struct qlc_health *health)
{
	struct qlc_erase_range erases = qlc_wear_range(&m->wear);

	*health = (struct qlc_health){
		.temperature_mc = m->heat.temperature_mc,
		.throttle_pct = m->heat.throttle_pct,
		.throttle_events = m->heat.throttle_events,
		.warning_s = m->heat.warning_s,
		.critical_s = m->heat.critical_s,
		.slc_erases = m->wear.mode_erases[QLC_SLC],
		.dense_erases = m->wear.mode_erases[QLC_DENSE],
		.min_erases = erases.min,
		.max_erases = erases.max,
		.mean_erases = erases.mean,
		.used_ppm = m->wear.used_ppm,
	};
}
