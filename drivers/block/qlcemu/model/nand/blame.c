// SPDX-License-Identifier: GPL-2.0
/*
 * Whose fault a wait for the write buffer is.
 *
 * Such a command waits for all the dies, not for one operation. So its wait is
 * split among the causes as the dies' time has lately been.
 */
#include "blame.h"

/* A step's weight fades to 1/e over this many later steps. */
#define FADE_STEPS	64
#define SHARE_SHIFT	10

static_assert(QLC_NR_CAUSES <= 32, "each cause needs a bit");

/* A step starts, and will end at @end_ns. If every die was idle, the past is forgotten. */
void qlc_blame_step(struct qlc_blame *blame, u64 now_ns, u64 end_ns)
{
	bool was_idle = now_ns > blame->quiet_ns;
	u32 left;

	for (left = blame->causes; left; left &= left - 1) {
		u64 *recent_ns = &blame->recent_ns[__ffs(left)];

		*recent_ns = was_idle ? 0 : *recent_ns - DIV_ROUND_UP(*recent_ns, FADE_STEPS);
		if (!*recent_ns)
			blame->causes &= ~BIT(__ffs(left));
	}
	blame->quiet_ns = max(blame->quiet_ns, end_ns);
}

/* Add exactly @wait_ns to @cause_ns. What rounding leaves goes to the first cause. */
void qlc_blame_split(const struct qlc_blame *blame, u64 wait_ns, u64 cause_ns[QLC_NR_CAUSES])
{
	u64 total_ns = 0, left_ns = wait_ns;
	u32 left;

	for (left = blame->causes; left; left &= left - 1)
		total_ns += blame->recent_ns[__ffs(left)];
	for (left = blame->causes; hweight32(left) > 1; left &= ~BIT(__fls(left))) {
		u64 share = div64_u64(blame->recent_ns[__fls(left)] << SHARE_SHIFT, total_ns);
		u64 part_ns = (wait_ns * share) >> SHARE_SHIFT;

		cause_ns[__fls(left)] += part_ns;
		left_ns -= part_ns;
	}
	cause_ns[left ? __ffs(left) : QLC_CAUSE_BUFFER] += left_ns;
}
