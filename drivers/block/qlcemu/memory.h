/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A drive's memory account.
 *
 * The model cannot refuse a command that it has accepted, so its tables are
 * charged without asking. Two margins keep them under the limit: stored data
 * stops growing first, which leaves the tables room to follow overwrites, and
 * then writes stop being accepted, which leaves room for those under way.
 */
#ifndef QLC_MEMORY_H
#define QLC_MEMORY_H

#include <linux/atomic.h>
#include <linux/gfp.h>
#include <linux/sizes.h>

/* For allocations on the I/O path: try hard, but never wake the OOM killer. */
#define QLC_GFP			(GFP_NOIO | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)

#define QLC_WRITE_MARGIN_BYTES	SZ_512K
#define QLC_DATA_MARGIN_BYTES	SZ_1M

struct qlc_memory {
	atomic64_t used_bytes;
	atomic64_t reserved_bytes;	/* kept from data, for tables yet to be charged */
	u64 limit_bytes;
};

static inline u64 qlc_memory_used(const struct qlc_memory *memory)
{
	return atomic64_read(&memory->used_bytes);
}

static inline void qlc_memory_charge(struct qlc_memory *memory, u64 bytes)
{
	atomic64_add(bytes, &memory->used_bytes);
}

static inline void qlc_memory_uncharge(struct qlc_memory *memory, u64 bytes)
{
	atomic64_sub(bytes, &memory->used_bytes);
}

static inline void qlc_memory_reserve(struct qlc_memory *memory, u64 bytes)
{
	atomic64_set(&memory->reserved_bytes, bytes);
}

static inline bool qlc_memory_try_charge_data(struct qlc_memory *memory, u64 bytes)
{
	u64 kept_bytes = atomic64_read(&memory->reserved_bytes) + QLC_DATA_MARGIN_BYTES;
	s64 used = atomic64_read(&memory->used_bytes);

	do {
		if (used + bytes + kept_bytes > memory->limit_bytes)
			return false;
	} while (!atomic64_try_cmpxchg(&memory->used_bytes, &used, used + bytes));
	return true;
}

static inline bool qlc_memory_admits_writes(const struct qlc_memory *memory)
{
	return qlc_memory_used(memory) + QLC_WRITE_MARGIN_BYTES <= memory->limit_bytes;
}

#endif
