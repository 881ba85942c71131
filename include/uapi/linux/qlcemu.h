/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/* The vendor-specific NVMe command and log page of a qlcemu drive. */
#ifndef _UAPI_LINUX_QLCEMU_H
#define _UAPI_LINUX_QLCEMU_H

#include <linux/types.h>

/* An admin command without data. Dword 10 holds the action. It returns at once. */
#define QLCEMU_ADMIN_FOLD	0xd0
#define QLCEMU_FOLD_START	1
#define QLCEMU_FOLD_STOP	2

#define QLCEMU_LOG_FOLD		0xd0
#define QLCEMU_FOLD_LOG_VERSION	1

/**
 * struct qlcemu_fold_log - the SLC cache, and the folding that empties it
 * @version: QLCEMU_FOLD_LOG_VERSION; a later one only gives meaning to reserved bytes
 * @running: 1 during a fold that was ordered, or that idleness began
 * @progress_pct: of that fold; 100 when none is running
 * @reserved3: zero
 * @slc_size_bytes: the cache's size at the drive's present fill
 * @slc_used_bytes: how much of it is taken
 * @fold_bytes: all that the drive has folded, for any reason
 * @reserved32: zero
 */
struct qlcemu_fold_log {
	__u8	version;
	__u8	running;
	__u8	progress_pct;
	__u8	reserved3[5];
	__le64	slc_size_bytes;
	__le64	slc_used_bytes;
	__le64	fold_bytes;
	__u8	reserved32[480];
};

#endif
