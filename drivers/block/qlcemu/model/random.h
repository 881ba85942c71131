/* SPDX-License-Identifier: GPL-2.0 */
/* SplitMix64, so that a seed means the same in every build. */
#ifndef QLC_RANDOM_H
#define QLC_RANDOM_H

#include "env.h"

/* All but its last step, which only the low bits need. */
static inline u64 qlc_random_mix(u64 *state)
{
	u64 x = *state += 0x9e3779b97f4a7c15ULL;

	x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
	return (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
}

static inline u64 qlc_random_u64(u64 *state)
{
	u64 x = qlc_random_mix(state);

	return x ^ (x >> 31);
}

static inline u32 qlc_random_below(u64 *state, u32 limit)
{
	return ((qlc_random_mix(state) >> 32) * limit) >> 32;
}

#endif
