// SPDX-License-Identifier: GPL-2.0
/*
 * Preconditioning: hours of writes, without the hours.
 *
 * Made-up writes take the real way through the cache, folding and GC, but skip
 * the buffer and the dies, so they take no time. They cover the namespace once
 * in order, and for a random precondition go on for twice its size at seeded
 * random places, by when write amplification is steady. They wear the blocks,
 * and appear in no counter. Commands may run in between.
 */
#include "internal.h"

#define RANDOM_PASSES	2

void qlc_age_order(struct qlc_model *m, enum qlc_ageing order)
{
	u64 passes = order == QLC_AGE_RANDOM ? 1 + RANDOM_PASSES : order == QLC_AGE_SEQUENTIAL;

	m->age.total_units = passes * m->geo.namespace_units;
	m->age.done_units = 0;
	m->age.random = m->cfg.seed;
}

static void write_units(struct qlc_model *m, enum qlc_mode mode)
{
	struct qlc_age *age = &m->age;
	u32 i, size = m->geo.namespace_units;

	for (i = 0; i < m->geo.program_units && !qlc_reserve_starved(&m->reserve); i++) {
		u32 unit = age->done_units < size ? age->done_units :
						    qlc_random_below(&age->random, size);

		qlc_map_claim(m, unit);
		qlc_space_write(m, mode, &unit, 1, 0);
		if (++age->done_units == age->total_units) {
			age->total_units = 0;
			/* Idle time counts from here, as it would after real writes. */
			m->host.busy_until_ns = max(m->host.busy_until_ns, m->clock_ns);
			return;
		}
	}
}

static void age_step(struct qlc_model *m)
{
	enum qlc_plan plan = qlc_space_plan(m, m->geo.program_units);

	if (plan == QLC_PLAN_FOLD || plan == QLC_PLAN_GC)
		qlc_space_reclaim(m, plan);
	else
		write_units(m, (enum qlc_mode)plan);
}

void qlc_age_run(struct qlc_model *m, unsigned int budget)
{
	const struct qlc_counters counters = m->counters;
	const u64 erases = m->nand.erases;

	/* Stop early enough that no step is cut short, or the result would depend on that. */
	for (; budget && m->age.total_units && m->reserve.spare >= 2 * QLC_STEP_CHUNKS; budget--)
		age_step(m);

	m->counters = counters;
	m->nand.erases = erases;
	m->gc.exhausted = false;
}
