/* SPDX-License-Identifier: GPL-2.0 */
/* A drive's NVMe controller, as the rest of the driver sees it. */
#ifndef QLC_NVME_H
#define QLC_NVME_H

#include "../compat.h"
#include "../drive.h"

int qlc_nvme_module_init(void);
void qlc_nvme_module_exit(void);

/* The memory that a controller takes. */
u64 qlc_nvme_bytes(void);

/* Create it before the disk is registered, and destroy it once the drive has stopped. */
int qlc_nvme_create(struct qlc_drive *drive);
void qlc_nvme_destroy(struct qlc_drive *drive);
/* The character nodes come after the disk. Those who have one open keep only the node. */
int qlc_nvme_register(struct qlc_drive *drive);
void qlc_nvme_unregister(struct qlc_drive *drive);

/* For the disk. */
extern const struct attribute_group *qlc_nvme_disk_groups[];
int qlc_nvme_disk_ioctl(struct block_device *bdev, QLC_BLK_MODE mode, unsigned int request,
			unsigned long arg);

#endif
