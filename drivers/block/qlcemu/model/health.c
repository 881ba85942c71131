// SPDX-License-Identifier: GPL-2.0
/*
 * Temperature and wear.
 *
 * The drive is one lump of heat. Each second it moves a fixed part of the way
 * to a temperature set by the share of that second which its dies spent reading
 * and programming. From the warning threshold on, dies rest between operations,
 * more the hotter it is. Seconds are worked off when someone next looks, so an
 * idle drive needs no timer. Power states are not modelled.
 *
 * An erase uses up a share of a block's life that depends on the cell mode.
 * Wear is only reported: a worn drive is no slower.
 */
#include "internal.h"

#define MC_PER_C		1000
#define MAX_THROTTLE_PCT	90
#define PPM			1000000
/* Cooling down takes hundreds of seconds, too many for one step. */
#define STEP_TICKS		24

static s32 idle_mc(const struct qlc_config *cfg)
{
	return (cfg->ambient_c + cfg->idle_rise_c) * MC_PER_C;
}

void qlc_thermal_init(struct qlc_model *m)
{
	m->thermal.temperature_mc = idle_mc(&m->cfg);
	m->thermal.next_tick_ns = NSEC_PER_SEC;
}

/* Empty @busy_ns, and return it in thousandths of all the dies' second. */
static s32 take_load(const struct qlc_config *cfg, u64 *busy_ns)
{
	u64 taken_ns = min_t(u64, *busy_ns, cfg->dies * NSEC_PER_SEC);

	*busy_ns = 0;
	return taken_ns ? div_u64(taken_ns, cfg->dies * NSEC_PER_MSEC) : 0;
}

static void count_seconds(struct qlc_thermal *th, const struct qlc_config *cfg, u64 seconds)
{
	u32 temperature_c = th->temperature_mc / MC_PER_C;

	if (temperature_c >= cfg->critical_c)
		th->critical_s += seconds;
	else if (temperature_c >= cfg->warning_c)
		th->warning_s += seconds;
	th->next_tick_ns += seconds * NSEC_PER_SEC;
}

static void set_throttle(struct qlc_thermal *th, const struct qlc_config *cfg)
{
	s32 over_mc = th->temperature_mc - (s32)cfg->warning_c * MC_PER_C;
	s32 band_mc = (cfg->critical_c - cfg->warning_c) * MC_PER_C;
	u32 pct = DIV_ROUND_UP(clamp(over_mc, 0, band_mc) * MAX_THROTTLE_PCT, band_mc);

	th->throttle_events += pct && !th->throttle_pct;
	th->throttle_pct = pct;
}

static void tick(struct qlc_thermal *th, const struct qlc_config *cfg)
{
	s32 idle_c = cfg->idle_rise_c, lag_s = cfg->thermal_lag_s;
	s32 read_c = max_t(s32, cfg->read_rise_c, idle_c) - idle_c;
	s32 write_c = max_t(s32, cfg->write_rise_c, idle_c) - idle_c;
	s32 gap_mc = idle_mc(cfg) + read_c * take_load(cfg, &th->read_ns) +
		     write_c * take_load(cfg, &th->program_ns) - th->temperature_mc;

	/* Round away from zero, so that the gap really closes. */
	th->temperature_mc += (gap_mc + (gap_mc < 0 ? 1 - lag_s : lag_s - 1)) / lag_s;
	set_throttle(th, cfg);
	count_seconds(th, cfg, 1);
}

/* Work off some of the seconds up to @now_ns. */
void qlc_thermal_step(struct qlc_model *m, u64 now_ns)
{
	const struct qlc_config *cfg = &m->cfg;
	struct qlc_thermal *th = &m->thermal;
	unsigned int ticks;

	for (ticks = 0; ticks < STEP_TICKS && th->next_tick_ns <= now_ns; ticks++) {
		tick(th, cfg);
		if (th->temperature_mc == idle_mc(cfg) && th->next_tick_ns <= now_ns)
			count_seconds(th, cfg,
				      div_u64(now_ns - th->next_tick_ns, NSEC_PER_SEC) + 1);
	}
}

static void report_wear(const struct qlc_model *m, struct qlc_health *health)
{
	u32 i, all_blocks = m->geo.blocks + m->geo.ballast_blocks;
	u64 used_ppm;

	health->slc_erases = m->stream[QLC_SLC].erases;
	health->dense_erases = m->stream[QLC_DENSE].erases;
	health->mean_erases = div_u64(health->slc_erases + health->dense_erases, all_blocks);
	health->min_erases = m->geo.ballast_blocks ? 0 : U32_MAX;
	health->max_erases = 0;
	for (i = 0; i < m->geo.blocks; i++) {
		health->min_erases = min(health->min_erases, m->block[i].erases);
		health->max_erases = max(health->max_erases, m->block[i].erases);
	}

	used_ppm = div_u64(health->slc_erases * PPM, m->cfg.slc_cycles) +
		   div_u64(health->dense_erases * PPM, m->cfg.dense_cycles);
	health->used_ppm = min_t(u64, div_u64(used_ppm, all_blocks), U32_MAX);
}

void qlc_model_health(const struct qlc_model *m, struct qlc_health *health)
{
	const struct qlc_thermal *th = &m->thermal;

	health->temperature_mc = th->temperature_mc;
	health->throttle_pct = th->throttle_pct;
	health->throttle_events = th->throttle_events;
	health->warning_s = th->warning_s;
	health->critical_s = th->critical_s;
	report_wear(m, health);
}
