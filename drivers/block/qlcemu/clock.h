/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Model time, which is host time (CLOCK_MONOTONIC) divided by the slowdown,
 * plus whatever has been jumped over. Any context may read it; the caller
 * serialises changes.
 */
#ifndef QLC_CLOCK_H
#define QLC_CLOCK_H

#include <linux/atomic.h>
#include <linux/ktime.h>
#include <linux/math64.h>
#include <linux/overflow.h>
#include <linux/seqlock.h>

struct qlc_clock {
	seqlock_t lock;		/* guards the next three */
	u64 epoch_ns;		/* host time of the last change of pace */
	u64 base_ns;		/* model time then, without jumps */
	u32 slowdown;
	bool realtime;
	atomic64_t jumped_ns;
};

void qlc_clock_init(struct qlc_clock *clock, u32 slowdown, bool realtime);
void qlc_clock_set_pace(struct qlc_clock *clock, u32 slowdown, bool realtime);
u64 qlc_clock_to_model(struct qlc_clock *clock, u64 host_ns);
/* A time too far ahead to matter gives KTIME_MAX. */
u64 qlc_clock_to_host(struct qlc_clock *clock, u64 model_ns);

static inline u64 qlc_clock_without_jumps(const struct qlc_clock *clock, u64 host_ns)
{
	u64 elapsed_ns = host_ns - min(host_ns, clock->epoch_ns);
	u32 slowdown = READ_ONCE(clock->slowdown);

	return clock->base_ns + (slowdown == 1 ? elapsed_ns : div_u64(elapsed_ns, slowdown));
}

/* The two conversions, for a caller that holds off changes of pace. */
static inline u64 __qlc_clock_to_model(const struct qlc_clock *clock, u64 host_ns)
{
	return qlc_clock_without_jumps(clock, host_ns) + atomic64_read(&clock->jumped_ns);
}

static inline u64 __qlc_clock_to_host(const struct qlc_clock *clock, u64 model_ns)
{
	u64 base_ns = clock->base_ns + atomic64_read(&clock->jumped_ns), ahead_ns;

	if (check_mul_overflow(model_ns - min(model_ns, base_ns), (u64)clock->slowdown,
			       &ahead_ns) || ahead_ns > KTIME_MAX / 2)
		return KTIME_MAX;
	return clock->epoch_ns + ahead_ns;
}

static inline u64 qlc_clock_now(struct qlc_clock *clock)
{
	return qlc_clock_to_model(clock, ktime_get_ns());
}

/* False when commands complete without waiting for their deadlines. */
static inline bool qlc_clock_realtime(const struct qlc_clock *clock)
{
	return READ_ONCE(clock->realtime);
}

/* Jump from @now_ns, a recent reading, to @target_ns if that is later. */
static inline void qlc_clock_jump(struct qlc_clock *clock, u64 now_ns, u64 target_ns)
{
	if (target_ns > now_ns)
		atomic64_add(target_ns - now_ns, &clock->jumped_ns);
}

#endif
