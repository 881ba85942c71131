/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The controller's state. Only those who have entered the drive may use it.
 *
 * Nothing here runs by itself: a self-test or sanitize is a span of model time,
 * and whoever looks works out how far it has got.
 */
#ifndef QLC_NVME_CONTROLLER_H
#define QLC_NVME_CONTROLLER_H

#include <linux/uuid.h>

#include "../disk.h"
#include "nvme.h"
#include "spec.h"

#define QLC_NSID		1
#define QLC_ERROR_ENTRIES	16
#define QLC_NS_PER_MINUTE	(60ULL * NSEC_PER_SEC)
#define QLC_NS_PER_HOUR		(60 * QLC_NS_PER_MINUTE)

struct qlc_nvme_node;

enum qlc_threshold { QLC_OVER, QLC_UNDER, QLC_NR_THRESHOLDS };

struct qlc_self_test {
	u8 code;		/* of the test that is running, or 0 */
	u64 start_ns;
	u64 end_ns;
	unsigned int nr_results;
	struct qlc_self_test_result results[QLC_SELF_TEST_RESULTS];	/* newest first */
};

/* The latest one. */
struct qlc_sanitize {
	u32 cdw10;		/* 0 if there has been none */
	u64 start_ns;
	atomic64_t end_ns;	/* I/O commands read this without the lock */
	u64 host_write_bytes;	/* the model's counter at the time */
};

struct qlc_errors {
	spinlock_t lock;	/* I/O commands fail too */
	u64 count;
	struct qlc_error_entry entries[QLC_ERROR_ENTRIES];	/* newest first */
};

struct qlc_nvme {
	struct qlc_nvme_node *controller_node;
	struct qlc_nvme_node *namespace_node;
	bool default_write_cache;
	struct qlc_errors errors;

	struct mutex lock;	/* held for an admin command or a reset; guards what follows */
	u16 threshold_k[QLC_NR_THRESHOLDS];
	struct qlc_self_test self_test;
	struct qlc_sanitize sanitize;
};

struct qlc_identifiers {
	u8 eui64[NVME_NIDT_EUI64_LEN];
	u8 nguid[NVME_NIDT_NGUID_LEN];
	uuid_t uuid;
};

static inline u64 qlc_nvme_now_ns(struct qlc_drive *drive)
{
	return qlc_clock_now(&drive->runner.clock);
}

static inline unsigned int qlc_nvme_lba_shift(const struct qlc_drive *drive)
{
	return ilog2(queue_logical_block_size(drive->disk->gendisk->queue));
}

static inline bool qlc_nvme_sanitizing(struct qlc_drive *drive)
{
	u64 end_ns = atomic64_read(&drive->nvme->sanitize.end_ns);

	return end_ns && qlc_nvme_now_ns(drive) < end_ns;
}

/* controller.c */
int qlc_nvme_reset(struct qlc_drive *drive);

/* identity.c */
void qlc_nvme_identifiers(const struct qlc_drive *drive, struct qlc_identifiers *ids);

/* nodes.c. Put the nodes even if allocating them failed. */
int qlc_nvme_alloc_nodes(struct qlc_drive *drive);
void qlc_nvme_put_nodes(struct qlc_nvme *nvme);
unsigned int qlc_nvme_namespace_openers(const struct qlc_nvme *nvme);

#endif
