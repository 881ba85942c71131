// SPDX-License-Identifier: GPL-2.0
/*
 * How large the SLC cache is meant to be.
 *
 * The static part is always there. The dynamic part borrows the blocks that the
 * host has not filled, and firmware shrinks it further, in a line between two
 * fills. A burst fills the drive as it goes, yet gets the whole cache that the
 * vendor states for the fill at its start: so the limit is latched then, and
 * follows the fill again once the burst has hit it or folding has begun.
 */
#include "internal.h"

static u32 limit_at_this_fill(const struct qlc_model *m)
{
	const struct qlc_config *cfg = &m->cfg;
	u32 capacity = m->geo.capacity_units;
	u32 unfilled = m->geo.namespace_units - m->map.mapped_units;
	u32 from = div_u64(capacity * cfg->slc_shrink_from_pct, 100);
	u32 to = div_u64(capacity * cfg->slc_shrink_to_pct, 100);
	u32 filled = capacity - unfilled;
	u32 dynamic = cfg->slc_dynamic_max_bytes >> QLC_UNIT_SHIFT;

	if (filled >= to)
		dynamic = 0;
	else if (filled > from)
		dynamic = div_u64((u64)dynamic * (to - filled), to - from);

	return (cfg->slc_static_bytes >> QLC_UNIT_SHIFT) +
	       min(dynamic, unfilled / (u32)cfg->bits_per_cell);
}

u32 qlc_slc_limit(const struct qlc_model *m)
{
	u32 limit = limit_at_this_fill(m);

	return max(limit, m->slc.latched_units);
}

/* Called before @units of host data go into the cache. */
void qlc_slc_written(struct qlc_model *m, u32 units)
{
	if (!m->slc.in_burst) {
		m->slc.in_burst = true;
		m->slc.latched_units = limit_at_this_fill(m);
	}
	if (m->fold.forced)
		m->fold.later_units = min_t(u64, (u64)m->fold.later_units + units, U32_MAX);
	else
		m->fold.start_units = qlc_slc_used(m) + units;
}

void qlc_slc_end_burst(struct qlc_model *m)
{
	m->slc.in_burst = false;
	m->slc.latched_units = 0;
}
