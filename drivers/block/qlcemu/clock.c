// SPDX-License-Identifier: GPL-2.0
#include <linux/math64.h>
#include <linux/overflow.h>

#include "clock.h"

static u64 scaled_ns(const struct qlc_clock *clock, u64 host_ns)
{
	u64 elapsed_ns = host_ns - min(host_ns, clock->epoch_ns);
	u32 slowdown = READ_ONCE(clock->slowdown);

	return clock->base_ns + (slowdown == 1 ? elapsed_ns : div_u64(elapsed_ns, slowdown));
}

void qlc_clock_init(struct qlc_clock *clock, u32 slowdown, bool realtime)
{
	seqlock_init(&clock->lock);
	clock->epoch_ns = ktime_get_ns();
	clock->base_ns = 0;
	clock->slowdown = slowdown;
	clock->realtime = realtime;
	atomic64_set(&clock->jumped_ns, 0);
}

void qlc_clock_set_pace(struct qlc_clock *clock, u32 slowdown, bool realtime)
{
	unsigned long flags;
	u64 host_ns;

	write_seqlock_irqsave(&clock->lock, flags);
	host_ns = ktime_get_ns();
	clock->base_ns = scaled_ns(clock, host_ns);
	clock->epoch_ns = host_ns;
	WRITE_ONCE(clock->slowdown, slowdown);
	WRITE_ONCE(clock->realtime, realtime);
	write_sequnlock_irqrestore(&clock->lock, flags);
}

u64 qlc_clock_to_model(struct qlc_clock *clock, u64 host_ns)
{
	unsigned int seq;
	u64 model_ns;

	do {
		seq = read_seqbegin(&clock->lock);
		model_ns = scaled_ns(clock, host_ns);
	} while (read_seqretry(&clock->lock, seq));
	return model_ns + atomic64_read(&clock->jumped_ns);
}

u64 qlc_clock_to_host(struct qlc_clock *clock, u64 model_ns)
{
	u64 base_ns, epoch_ns, slowdown, ahead_ns;
	unsigned int seq;

	do {
		seq = read_seqbegin(&clock->lock);
		base_ns = clock->base_ns;
		epoch_ns = clock->epoch_ns;
		slowdown = clock->slowdown;
	} while (read_seqretry(&clock->lock, seq));
	base_ns += atomic64_read(&clock->jumped_ns);

	if (check_mul_overflow(model_ns - min(model_ns, base_ns), slowdown, &ahead_ns) ||
	    ahead_ns > KTIME_MAX / 2)
		return KTIME_MAX;
	return epoch_ns + ahead_ns;
}
