// SPDX-License-Identifier: GPL-2.0
/*
 * Format and Sanitize, which run with the disk claimed.
 *
 * Both empty the drive at once and keep its controller busy for as long as the
 * erasing would take. Format completes after that time, Sanitize before it.
 */
#include <linux/delay.h>

#include "erase.h"
#include "selftest.h"

#define FORMAT_LBAF		(GENMASK(3, 0) | GENMASK(13, 12))
#define FORMAT_PROTECTION	GENMASK(7, 5)
#define FORMAT_SECURE_ERASE	GENMASK(11, 9)

#define SANITIZE_ACTION		GENMASK(2, 0)
#define STATUS_COMPLETED	1
#define STATUS_IN_PROGRESS	2
#define STATUS_NOTHING_WRITTEN	BIT(8)
#define NO_ESTIMATE		U32_MAX

/* udev opens a disk for a moment after every change, which should not fail a format. */
#define OPENER_TRIES		40
#define OPENER_PAUSE_MS		25

enum secure_erase { NO_SECURE_ERASE, USER_DATA_ERASE, CRYPTOGRAPHIC_ERASE };
enum sanitize_action { EXIT_FAILURE_MODE = 1, BLOCK_ERASE = 2, CRYPTO_ERASE = 4 };

/*
 * All dies erase one block in each plane (a superblock) at the same time. Just
 * dropping the map or the encryption key is assumed to take one such erase.
 */
static u64 erase_ns(const struct qlc_drive *drive, bool every_block)
{
	u64 superblocks = every_block ? drive->geo.blocks + drive->geo.ballast_blocks : 1;

	return superblocks * drive->geo.erase_ns;
}

/* The disk and its partitions are of one class. The disk may have other children. */
static int write_back_cache(struct device *dev, void *disk_dev)
{
	if (dev->class == ((struct device *)disk_dev)->class)
		sync_blockdev(dev_to_bdev(dev));
	return 0;
}

/* Or dirty pages would bring erased data back later. open_mutex keeps the partitions in place. */
static void write_back_caches(struct gendisk *gendisk)
{
	struct device *dev = disk_to_dev(gendisk);

	write_back_cache(dev, dev);
	device_for_each_child(dev, dev, write_back_cache);
}

/*
 * bdev_disk_changed() is the only exported way to remove partitions at once.
 * The usual way, GD_NEED_PART_SCAN, leaves them until the disk is next opened,
 * and that open then reads the partition table with open_mutex held, which
 * stalls every opener until the erase is over. We know that there is no table,
 * so the scan is suppressed. Only if a partition is open is it left for later.
 */
static void drop_partitions(struct gendisk *gendisk)
{
	set_bit(GD_SUPPRESS_PART_SCAN, &gendisk->state);
	if (bdev_disk_changed(gendisk, false))
		set_bit(GD_NEED_PART_SCAN, &gendisk->state);
	clear_bit(GD_SUPPRESS_PART_SCAN, &gendisk->state);
}

static bool has_other_openers(const struct qlc_nvme_file *file)
{
	struct qlc_drive *drive = file->drive;

	return disk_openers(drive->disk->gendisk) + atomic_read(drive->nvme->namespace_openers) >
	       (file->kind != QLC_NODE_CONTROLLER);
}

/*
 * Take the disk's open_mutex; if @alone, at a time when only @file has the disk
 * open. A change of sector size needs that, as openers remember the old size.
 */
static int lock_disk(const struct qlc_nvme_file *file, bool alone)
{
	struct gendisk *gendisk = file->drive->disk->gendisk;
	unsigned int tries;

	for (tries = 0; tries < OPENER_TRIES; tries++) {
		mutex_lock(&gendisk->open_mutex);
		if (!alone || !has_other_openers(file))
			return 0;
		mutex_unlock(&gendisk->open_mutex);
		msleep(OPENER_PAUSE_MS);
	}
	dev_err_ratelimited(&file->drive->dev,
			    "sector size not changed: %s is open elsewhere, or exported\n",
			    gendisk->disk_name);
	return -EBUSY;
}

static int erase(struct qlc_admin *admin, unsigned int lba_shift, u64 busy_ns, u64 *end_ns)
{
	struct qlc_drive *drive = admin->drive;
	struct gendisk *gendisk = drive->disk->gendisk;
	bool resize = lba_shift != qlc_nvme_lba_shift(drive);
	int ret;

	if (qlc_outage_is_off(&drive->outage))
		return NVME_SC_INTERNAL;
	ret = lock_disk(&admin->cmd->file, resize);
	if (ret)
		return ret;
	write_back_caches(gendisk);
	ret = qlc_disk_erase(drive, busy_ns, end_ns);
	if (!ret) {
		if (resize)
			ret = qlc_disk_set_sector_bytes(drive, 1 << lba_shift);
		qlc_disk_drop_caches(gendisk);
		drop_partitions(gendisk);
		kobject_uevent(&disk_to_dev(gendisk)->kobj, KOBJ_CHANGE);
	}
	mutex_unlock(&gendisk->open_mutex);
	return ret;
}

int qlc_admin_format(struct qlc_admin *admin)
{
	const struct nvme_uring_cmd *sqe = &admin->cmd->sqe;
	u32 secure = FIELD_GET(FORMAT_SECURE_ERASE, sqe->cdw10), lbaf = sqe->cdw10 & FORMAT_LBAF;
	int ret;

	if (!qlc_nvme_names_all(sqe->nsid))
		return NVME_SC_INVALID_NS;
	if (secure > CRYPTOGRAPHIC_ERASE)
		return NVME_SC_INVALID_FIELD;
	if (lbaf > 1 || (sqe->cdw10 & FORMAT_PROTECTION))
		return NVME_SC_INVALID_FORMAT;

	ret = erase(admin, lbaf ? ilog2(SZ_4K) : SECTOR_SHIFT,
		    erase_ns(admin->drive, secure == USER_DATA_ERASE), &admin->done_ns);
	if (!ret)
		qlc_self_test_interrupt(admin->drive, QLC_SELF_TEST_FORMATTED);
	return ret;
}

static int start_sanitize(struct qlc_admin *admin, u64 busy_ns)
{
	struct qlc_drive *drive = admin->drive;
	struct qlc_sanitize *sanitize = &drive->nvme->sanitize;
	struct qlc_snapshot now;
	u64 end_ns;
	int ret;

	ret = erase(admin, qlc_nvme_lba_shift(drive), busy_ns, &end_ns);
	if (ret)
		return ret;
	qlc_self_test_interrupt(drive, QLC_SELF_TEST_SANITIZED);
	qlc_runner_snapshot(&drive->runner, &now);
	sanitize->cdw10 = admin->cmd->sqe.cdw10;
	sanitize->host_write_bytes = now.counters.host_write_bytes;
	sanitize->start_ns = end_ns - busy_ns;
	atomic64_set(&sanitize->end_ns, end_ns);
	return 0;
}

int qlc_admin_sanitize(struct qlc_admin *admin)
{
	const struct nvme_uring_cmd *sqe = &admin->cmd->sqe;
	u32 action = FIELD_GET(SANITIZE_ACTION, sqe->cdw10);

	if (qlc_nvme_names_another(sqe->nsid))
		return NVME_SC_INVALID_NS;
	/* No sanitize fails, so there is never a failure mode to leave. */
	if (action == EXIT_FAILURE_MODE)
		return 0;
	if (action != BLOCK_ERASE && action != CRYPTO_ERASE)
		return NVME_SC_INVALID_FIELD;
	/* No-Deallocate changes nothing: erased data is not rewritten, and reads as zeros. */
	return start_sanitize(admin, erase_ns(admin->drive, action == BLOCK_ERASE));
}

static void estimate_times(const struct qlc_drive *drive, struct qlc_sanitize_times *times)
{
	times->overwrite_s = cpu_to_le32(NO_ESTIMATE);
	times->block_erase_s = cpu_to_le32(DIV_ROUND_UP_ULL(erase_ns(drive, true), NSEC_PER_SEC));
	times->crypto_erase_s = cpu_to_le32(DIV_ROUND_UP_ULL(erase_ns(drive, false), NSEC_PER_SEC));
}

void qlc_log_sanitize(struct qlc_drive *drive, void *page)
{
	struct qlc_sanitize *sanitize = &drive->nvme->sanitize;
	u64 end_ns = atomic64_read(&sanitize->end_ns);
	u16 status = sanitize->cdw10 ? STATUS_COMPLETED : 0, progress = U16_MAX;
	struct qlc_sanitize_log *log = page;
	struct qlc_snapshot now;

	qlc_runner_snapshot(&drive->runner, &now);
	if (now.now_ns < end_ns) {
		status = STATUS_IN_PROGRESS;
		progress = mul_u64_u64_div_u64(now.now_ns - sanitize->start_ns, U16_MAX,
					       max(end_ns - sanitize->start_ns, 1ULL));
	} else if (now.counters.host_write_bytes == sanitize->host_write_bytes) {
		status |= STATUS_NOTHING_WRITTEN;
	}
	log->progress = cpu_to_le16(progress);
	log->status = cpu_to_le16(status);
	log->cdw10 = cpu_to_le32(sanitize->cdw10);
	estimate_times(drive, &log->times);
	log->no_deallocate_times = log->times;
}
