/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_RANGE_H
#define QLC_RANGE_H

#include <linux/types.h>

/* In sectors of 512 bytes, whatever the drive's sector size. */
struct qlc_range {
	u64 sector;
	u64 sectors;
};

#endif
