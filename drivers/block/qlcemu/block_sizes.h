/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The sizes that a drive tells its host about. Identify and the queue's limits both
 * come from here, so that they agree as they would under Linux's NVMe driver.
 */
#ifndef QLC_BLOCK_SIZES_H
#define QLC_BLOCK_SIZES_H

#include "model/config/settings.h"

/**
 * struct qlc_block_sizes - of a drive in one LBA format
 * @logical_bytes: a sector
 * @physical_bytes: the least write that is both efficient and atomic
 * @preferred_bytes: writes are best in multiples of this; 0 if the drive does not say
 * @atomic_bytes: a write within an aligned piece of this size is atomic; 0 if the
 *	drive does not say
 */
struct qlc_block_sizes {
	u32 logical_bytes;
	u32 physical_bytes;
	u32 preferred_bytes;
	u32 atomic_bytes;
};

static inline struct qlc_block_sizes qlc_block_sizes(const struct qlc_config *cfg, u32 sector_bytes)
{
	/* Drives with the usual mapping unit keep quiet about it. */
	u32 preferred_bytes = cfg->unit_bytes > SZ_4K ? cfg->unit_bytes : 0;
	u32 atomic_bytes = cfg->atomic_bytes;

	return (struct qlc_block_sizes){
		.logical_bytes = sector_bytes,
		.physical_bytes = min(preferred_bytes, atomic_bytes) ?: sector_bytes,
		.preferred_bytes = preferred_bytes,
		.atomic_bytes = atomic_bytes,
	};
}

#endif
