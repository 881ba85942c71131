/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Keeping an atomic write apart from other reads and writes.
 *
 * NVMe does not let a drive promise that a write survives a power cut whole without
 * promising that no other command sees part of it. Copies normally take no lock, so
 * on such a drive they lock the regions that they touch: exclusively for a write
 * that is small enough to be atomic, and otherwise shared.
 */
#ifndef QLC_ATOMICITY_H
#define QLC_ATOMICITY_H

#include <linux/rwsem.h>

/* A region is as large as any transfer can be, so that none touches more than two. */
#define QLC_REGION_SHIFT	20
#define QLC_REGION_LOCKS	64

struct qlc_atomicity {
	struct rw_semaphore locks[QLC_REGION_LOCKS];
};

/* The locks that a copy holds, in the order in which it takes them. They may be the same. */
struct qlc_regions {
	struct rw_semaphore *low;
	struct rw_semaphore *high;
	bool exclusive;
};

static inline void qlc_atomicity_init(struct qlc_atomicity *atomicity)
{
	unsigned int i;

	for (i = 0; i < QLC_REGION_LOCKS; i++)
		init_rwsem(&atomicity->locks[i]);
}

static inline struct qlc_regions qlc_regions_lock(struct qlc_atomicity *atomicity, u64 pos, u32 len,
						  bool atomic_write)
{
	unsigned int first = (pos >> QLC_REGION_SHIFT) % QLC_REGION_LOCKS;
	unsigned int last = ((pos + len - 1) >> QLC_REGION_SHIFT) % QLC_REGION_LOCKS;
	struct qlc_regions held = {
		.low = &atomicity->locks[min(first, last)],
		.high = &atomicity->locks[max(first, last)],
		.exclusive = atomic_write && first == last,
	};

	if (held.exclusive)
		down_write(held.low);
	else
		down_read(held.low);
	if (held.high != held.low)
		down_read_nested(held.high, SINGLE_DEPTH_NESTING);
	return held;
}

static inline void qlc_regions_unlock(struct qlc_regions held)
{
	if (held.high != held.low)
		up_read(held.high);
	if (held.exclusive)
		up_write(held.low);
	else
		up_read(held.low);
}

#endif
