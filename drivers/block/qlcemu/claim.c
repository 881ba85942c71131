// SPDX-License-Identifier: GPL-2.0
/* What needs the disk to itself: removal, an export, and the end of a power cut. */
#include "claim.h"

static int refuse_as_claimed(struct qlc_drive *drive, struct qlc_error *err)
{
	return qlc_fail(err, -EBUSY, "%s is mounted or otherwise claimed",
			drive->disk->gendisk->disk_name);
}

/*
 * An exclusive open would wait for the disk's open_mutex, which any opener may hold
 * for as long as a stall lasts. bd_prepare_to_claim() takes the claim alone, and
 * fails if a partition is claimed too. It does wait for a claim that is being made,
 * as by a partition scan, so the drive then hurries that along.
 */
static int claim_briefly(struct qlc_drive *drive)
{
	struct block_device *whole = drive->disk->gendisk->part0;
	bool contended = READ_ONCE(whole->bd_claiming);
	int ret;

	if (atomic_read(&drive->erasers))
		return -EBUSY;
	if (contended) {
		qlc_runner_begin_hurry(&drive->runner);
		qlc_hold_set_closed(&drive->faults.hold, QLC_HOLD_CLAIMING, true);
	}
	ret = qlc_bd_prepare_to_claim(whole, drive);
	if (contended) {
		qlc_hold_set_closed(&drive->faults.hold, QLC_HOLD_CLAIMING, false);
		qlc_runner_end_hurry(&drive->runner);
	}
	return ret;
}

int qlc_disk_begin_removal(struct qlc_drive *drive, struct qlc_error *err)
{
	struct qlc_disk *disk = drive->disk;
	int ret = 0;

	if (!mutex_trylock(&disk->claim_lock))
		return refuse_as_claimed(drive, err);
	if (disk->export_claim)
		ret = qlc_fail(err, -EBUSY, "%s is exported; unexport it first",
			       dev_name(&drive->dev));
	else if (claim_briefly(drive))
		ret = refuse_as_claimed(drive, err);
	disk->removing = !ret;
	mutex_unlock(&disk->claim_lock);
	return ret;
}

void qlc_disk_end_removal(struct qlc_drive *drive)
{
	bd_abort_claiming(drive->disk->gendisk->part0, drive);
}

/* The kernel's NVMe target opens its disk without claiming it, so the driver does that for it. */
static int claim_for_export(struct qlc_drive *drive, struct qlc_error *err)
{
	struct qlc_disk *disk = drive->disk;
	QLC_BDEV_CLAIM *claim;

	if (disk->removing)
		return qlc_fail(err, -ENODEV, "exported: the drive is being removed");
	claim = qlc_bdev_claim(disk_devt(disk->gendisk), disk);
	if (PTR_ERR(claim) == -EBUSY)
		return refuse_as_claimed(drive, err);
	if (IS_ERR(claim))
		return qlc_fail(err, PTR_ERR(claim), "exported: cannot open the disk: error %ld",
				PTR_ERR(claim));
	WRITE_ONCE(disk->export_claim, claim);
	return 0;
}

int qlc_disk_set_exported(struct qlc_drive *drive, bool exported, struct qlc_error *err)
{
	struct qlc_disk *disk = drive->disk;
	int ret = 0;

	if (mutex_lock_killable(&disk->claim_lock))
		return qlc_fail(err, -EINTR, "exported: interrupted");
	if (exported && !disk->export_claim) {
		ret = claim_for_export(drive, err);
	} else if (!exported && disk->export_claim) {
		qlc_bdev_release(disk->export_claim, disk);
		WRITE_ONCE(disk->export_claim, NULL);
	}
	mutex_unlock(&disk->claim_lock);
	return ret;
}

/*
 * All that was sent before now must fail, also what is still in the block layer, so
 * the queue is drained first.
 */
static void power_on(struct qlc_drive *drive)
{
	struct gendisk *gendisk = drive->disk->gendisk;
	unsigned int flags;

	qlc_outage_settle(&drive->outage);
	mutex_lock(&gendisk->open_mutex);
	qlc_disk_drop_caches(gendisk);
	flags = qlc_freeze_queue(gendisk->queue);
	qlc_outage_restore(&drive->outage);
	qlc_unfreeze_queue(gendisk->queue, flags);
	mutex_unlock(&gendisk->open_mutex);
	sysfs_notify(&drive->dev.kobj, "outage", "power");
}

static int power_on_if_unused(struct qlc_drive *drive, struct qlc_error *err)
{
	if (drive->disk->removing)
		return qlc_fail(err, -ENODEV, "outage/power: the drive is being removed");
	if (claim_briefly(drive))
		return qlc_fail(err, -EBUSY, "outage/power: %s is mounted, exported or %s",
				drive->disk->gendisk->disk_name, "otherwise claimed");
	power_on(drive);
	bd_abort_claiming(drive->disk->gendisk->part0, drive);
	return 0;
}

int qlc_disk_restore_power(struct qlc_drive *drive, struct qlc_error *err)
{
	int ret = 0;

	if (mutex_lock_killable(&drive->disk->claim_lock))
		return qlc_fail(err, -EINTR, "outage/power: interrupted");
	if (qlc_outage_is_off(&drive->outage))
		ret = power_on_if_unused(drive, err);
	mutex_unlock(&drive->disk->claim_lock);
	return ret;
}
