/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_DISK_H
#define QLC_DISK_H

#include "completion.h"

/* A drive's block device. */
struct qlc_disk {
	struct gendisk *gendisk;
	struct blk_mq_tag_set tag_set;
	struct qlc_runner_client client;
	unsigned int nr_hw_queues;
	struct qlc_hw_queue hw_queues[];
};

/* The memory that the queues and requests of such a drive take. */
u64 qlc_disk_bytes(const struct qlc_config *cfg);

/* Create and destroy enclose the time in which the drive's device is registered. */
int qlc_disk_create(struct qlc_drive *drive);
void qlc_disk_destroy(struct qlc_drive *drive);
int qlc_disk_register(struct qlc_drive *drive);
/* Waits for all requests, so stop the drive first. */
void qlc_disk_unregister(struct qlc_drive *drive);

/*
 * Leave the drive as new, but for its wear, counters and heat. It is then busy
 * for @busy_ns, until model time @end_ns. A failure changes nothing.
 */
int qlc_disk_erase(struct qlc_drive *drive, u64 busy_ns, u64 *end_ns);
int qlc_disk_set_sector_bytes(struct qlc_drive *drive, unsigned int bytes);

#endif
