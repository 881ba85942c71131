// SPDX-License-Identifier: GPL-2.0
#include "clock.h"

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
	clock->base_ns = qlc_clock_without_jumps(clock, host_ns);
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
		model_ns = __qlc_clock_to_model(clock, host_ns);
	} while (read_seqretry(&clock->lock, seq));
	return model_ns;
}

u64 qlc_clock_to_host(struct qlc_clock *clock, u64 model_ns)
{
	unsigned int seq;
	u64 host_ns;

	do {
		seq = read_seqbegin(&clock->lock);
		host_ns = __qlc_clock_to_host(clock, model_ns);
	} while (read_seqretry(&clock->lock, seq));
	return host_ns;
}
