/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The controller's state. Use it only between qlc_drive_enter() and
 * qlc_drive_exit(), or from a sysfs file.
 *
 * There are no timers or workers. A self-test or sanitize is stored as its start
 * and end in model time, and its progress is computed when a command asks.
 */
#ifndef QLC_NVME_CONTROLLER_H
#define QLC_NVME_CONTROLLER_H

#include "../../disk.h"
#include "../../drive.h"
#include "compat.h"
#include "errors.h"
#include "identity.h"
#include "spec.h"

#define QLC_NSID		1
/* Power state 0 works. The model has one other, the deepest that Linux would use. */
#define QLC_SLEEP_STATE		1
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

/* The latest sanitize operation. */
struct qlc_sanitize {
	u32 cdw10;		/* 0 if there has been none */
	u64 start_ns;
	atomic64_t end_ns;	/* I/O commands read this without the lock */
	u64 host_write_bytes;	/* the model's counter when it began */
};

struct qlc_nvme {
	struct qlc_nvme_node *controller_node;
	struct qlc_nvme_node *namespace_node;
	const atomic_t *namespace_openers;	/* in the node, which may outlive this */
	struct qlc_identifiers ids;
	bool default_write_cache;
	bool default_apst;
	u64 default_lent_bytes;
	bool log_io_errors;	/* in the kernel's log too */
	struct qlc_errors errors;

	struct mutex lock;	/* held for an admin command or a reset; guards what follows */
	u16 threshold_k[QLC_NR_THRESHOLDS];
	struct qlc_self_test self_test;
	struct qlc_sanitize sanitize;
};

static inline u16 qlc_kelvin(u32 celsius)
{
	return celsius + 273;
}

static inline u64 qlc_nvme_now_ns(struct qlc_drive *drive)
{
	return qlc_clock_now(&drive->runner.clock);
}

static inline unsigned int qlc_nvme_lba_shift(const struct qlc_drive *drive)
{
	return ilog2(queue_logical_block_size(drive->disk->gendisk->queue));
}

static inline bool qlc_nvme_can_sleep(const struct qlc_drive *drive)
{
	return drive->cfg.sleep_entry_us || drive->cfg.sleep_exit_us;
}

static inline bool qlc_nvme_has_volatile_cache(const struct qlc_drive *drive)
{
	return !drive->cfg.power_loss_protection;
}

static inline bool qlc_nvme_borrows_memory(const struct qlc_drive *drive)
{
	return drive->cfg.host_buffer_preferred_bytes;
}

/* Host memory is counted in pages of 4 KiB. */
static inline u32 qlc_nvme_pages(u64 bytes)
{
	return DIV_ROUND_UP_ULL(bytes, SZ_4K);
}

static inline u64 qlc_nvme_blocks_in_use(struct qlc_drive *drive)
{
	struct qlc_snapshot now;

	qlc_runner_snapshot(&drive->runner, &now);
	return now.status.mapped_bytes >> qlc_nvme_lba_shift(drive);
}

static inline bool qlc_nvme_sanitizing(struct qlc_drive *drive)
{
	u64 end_ns = atomic64_read(&drive->nvme->sanitize.end_ns);

	return end_ns && qlc_nvme_now_ns(drive) < end_ns;
}

#endif
