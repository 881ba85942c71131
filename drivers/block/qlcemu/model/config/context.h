/* SPDX-License-Identifier: GPL-2.0 */
/* What every mechanism may see: the drive's description, the time and the counters. */
#ifndef QLC_CONFIG_CONTEXT_H
#define QLC_CONFIG_CONTEXT_H

#include "../lib/observer.h"
#include "../lib/spread.h"
#include "../lib/stats.h"
#include "geometry.h"

#define QLC_NEVER		U64_MAX

struct qlc_context {
	u64 now_ns;		/* the time of the step that is being taken */
	struct qlc_geometry geo;
	struct qlc_counters counters;
	struct qlc_config cfg;
	struct qlc_observer observer;
};

static inline void qlc_notify(const struct qlc_context *ctx, enum qlc_work work, bool start,
			      u64 units)
{
	if (ctx->observer.work)
		ctx->observer.work(ctx->observer.work_context, work, start, ctx->now_ns,
				   qlc_units_to_bytes(&ctx->geo, units));
}

/* How many dies can write dense cells at once. */
static inline u32 qlc_dense_dies(const struct qlc_config *cfg)
{
	return cfg->active_dies ? min(cfg->active_dies, cfg->dies) : cfg->dies;
}

static inline void qlc_spread_for(struct qlc_spread *spread, const struct qlc_config *cfg, u32 pct)
{
	qlc_spread_set(spread, cfg->spread ? pct : 0);
}

/* When a drive that has been idle since @since_ns will have been so for @delay_ms. */
static inline u64 qlc_idle_due(u64 since_ns, u64 delay_ms)
{
	if (!delay_ms || since_ns == QLC_NEVER)
		return QLC_NEVER;
	return since_ns + delay_ms * NSEC_PER_MSEC;
}

#endif
