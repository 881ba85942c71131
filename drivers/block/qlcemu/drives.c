// SPDX-License-Identifier: GPL-2.0
/*
 * Adding and removing drives.
 *
 * A drive is added in three stages. It is built, which takes its id and its
 * memory limit. It is preconditioned, which may take minutes and so runs without
 * the lock. Only then is it published, so user space never meets half a drive.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <linux/string_helpers.h>

#include "claim.h"
#include "debugfs.h"
#include "drives.h"
#include "nvme/nvme.h"
#include "sizing.h"
#include "sysfs.h"

/* The size of file that the load message takes as its example. */
#define EXAMPLE_MIB	100

struct class qlc_class = {
	.name = "qlc",
};

static const struct block_device_operations disk_ops = {
	.owner		= THIS_MODULE,
	.ioctl		= qlc_nvme_disk_ioctl,
	.compat_ioctl	= blkdev_compat_ptr_ioctl,
	.free_disk	= qlc_disk_free,
};

/* Removal holds this while it waits for a drive's sysfs files, so none of them may take it. */
static DEFINE_MUTEX(drives_lock);
static struct qlc_drive *drives[QLC_MAX_DRIVES];
static bool loaded;

static bool is_published(struct qlc_drive *drive)
{
	return device_is_registered(&drive->dev);
}

/* The host's RAM, less the memory limits of all drives. */
static u64 uncommitted_bytes(void)
{
	u64 bytes = qlc_host_ram_bytes();
	unsigned int id;

	for (id = 0; id < QLC_MAX_DRIVES; id++)
		if (drives[id])
			bytes -= min(bytes, drives[id]->memory.limit_bytes);
	return bytes;
}

static int choose_id(struct qlc_config *cfg, struct qlc_error *err)
{
	if (cfg->id != QLC_AUTO) {
		if (drives[cfg->id])
			return qlc_fail(err, -EEXIST, "id: drive %llu exists", cfg->id);
		return 0;
	}
	for (cfg->id = 0; cfg->id < QLC_MAX_DRIVES; cfg->id++)
		if (!drives[cfg->id])
			return 0;
	return qlc_fail(err, -ENOSPC, "id: all %d are in use", QLC_MAX_DRIVES);
}

static struct qlc_drive *build(struct qlc_config *cfg, u64 default_limit_bytes,
			       struct qlc_error *err)
{
	struct qlc_geometry geo;
	struct qlc_drive *drive;
	int ret;

	ret = choose_id(cfg, err) ?: qlc_choose_size(cfg, default_limit_bytes, &geo, err);
	if (ret)
		return ERR_PTR(ret);
	drive = qlc_drive_create(cfg, &geo, qlc_disk_bytes(cfg) + qlc_nvme_bytes(), err);
	if (IS_ERR(drive))
		return drive;
	drive->dev.class = &qlc_class;
	drive->dev.groups = qlc_sysfs_groups();

	ret = qlc_disk_create(drive, &disk_ops) ?: qlc_nvme_create(drive);
	if (ret) {
		qlc_drive_stop(drive);
		if (drive->disk)
			qlc_disk_destroy(drive);
		qlc_drive_destroy(drive);
		return ERR_PTR(qlc_fail(err, ret, "cannot make drive %llu: error %d",
					cfg->id, ret));
	}
	drives[cfg->id] = drive;
	return drive;
}

static void destroy(struct qlc_drive *drive)
{
	drives[drive->cfg.id] = NULL;
	qlc_nvme_destroy(drive);
	qlc_disk_destroy(drive);
	qlc_drive_destroy(drive);
}

static void announce(struct qlc_drive *drive)
{
	const char *name = drive->disk->gendisk->disk_name;
	u64 scale = drive->cfg.scale;
	struct qlc_snapshot now;
	char real_size[16];

	qlc_runner_snapshot(&drive->runner, &now);
	pr_info("%s: profile %s, scale %llu, capacity %llu MiB, SLC cache %llu MiB\n", name,
		drive->cfg.name, scale, qlc_drive_bytes(drive) >> 20,
		now.status.slc_size_bytes >> 20);
	if (scale > 1) {
		string_get_size(EXAMPLE_MIB * scale, SZ_1M, STRING_UNITS_2, real_size,
				sizeof(real_size));
		pr_info("%s: this is a miniature: %d MiB here is %s on the real drive; speeds and idle times are the same\n",
			name, EXAMPLE_MIB, real_size);
	}
	if (qlc_full_drive_bytes(&drive->cfg, &drive->geo) > drive->memory.limit_bytes)
		pr_info("%s: it cannot be filled: writes fail at its memory_limit of %llu MiB\n",
			name, drive->memory.limit_bytes >> 20);
}

/* A failure destroys the drive. */
static int publish(struct qlc_drive *drive, struct qlc_error *err)
{
	bool has_disk = false;
	int ret;

	ret = device_add(&drive->dev) ?: qlc_disk_register(drive, qlc_nvme_disk_groups);
	if (!ret) {
		has_disk = true;
		ret = qlc_nvme_register(drive);
	}
	if (!ret) {
		qlc_debugfs_add(drive);
		announce(drive);
		return 0;
	}

	qlc_fail(err, ret, "cannot register drive %llu: error %d", drive->cfg.id, ret);
	qlc_drive_stop(drive);
	if (has_disk)
		qlc_disk_unregister(drive);
	if (is_published(drive))
		device_del(&drive->dev);
	destroy(drive);
	return ret;
}

/* Stop the drive, and take away whatever user space can see of it. */
static void withdraw(struct qlc_drive *drive)
{
	qlc_debugfs_remove(drive);
	qlc_drive_stop(drive);
	if (!is_published(drive))
		return;
	qlc_nvme_unregister(drive);
	qlc_disk_unregister(drive);
	device_del(&drive->dev);
}

int qlc_drives_add(struct qlc_config *cfg, struct qlc_error *err)
{
	struct qlc_drive *drive;
	int ret;

	mutex_lock(&drives_lock);
	if (loaded)
		drive = build(cfg, uncommitted_bytes() / 2, err);
	else
		drive = ERR_PTR(qlc_fail(err, -EBUSY, "the module is still loading"));
	mutex_unlock(&drives_lock);
	if (IS_ERR(drive))
		return PTR_ERR(drive);

	ret = qlc_drive_start(drive, err);

	mutex_lock(&drives_lock);
	if (ret) {
		withdraw(drive);
		destroy(drive);
	} else {
		ret = publish(drive, err);
	}
	mutex_unlock(&drives_lock);
	return ret;
}

static int remove_locked(u64 id, struct qlc_error *err)
{
	struct qlc_drive *drive = id < QLC_MAX_DRIVES ? drives[id] : NULL;
	int ret;

	if (!drive)
		return qlc_fail(err, -ENODEV, "id: there is no drive %llu", id);
	if (!is_published(drive))
		return qlc_fail(err, -EBUSY, "id: drive %llu is still being added", id);

	ret = qlc_disk_begin_removal(drive, err);
	if (ret)
		return ret;
	withdraw(drive);
	qlc_disk_end_removal(drive);
	destroy(drive);
	return 0;
}

int qlc_drives_remove(u64 id, struct qlc_error *err)
{
	int ret;

	mutex_lock(&drives_lock);
	ret = remove_locked(id, err);
	mutex_unlock(&drives_lock);
	return ret;
}

int qlc_drives_build_first(const struct qlc_config *template, unsigned int nr,
			   struct qlc_error *err)
{
	struct qlc_config *cfg = kmalloc(sizeof(*cfg), GFP_KERNEL);
	struct qlc_drive *drive;
	unsigned int i;
	int ret = 0;

	if (!cfg)
		return qlc_fail(err, -ENOMEM, "out of memory");
	for (i = 0; i < nr && !ret; i++) {
		*cfg = *template;
		mutex_lock(&drives_lock);
		drive = build(cfg, div_u64(qlc_host_ram_bytes(), 2 * nr), err);
		mutex_unlock(&drives_lock);
		ret = PTR_ERR_OR_ZERO(drive) ?: qlc_drive_start(drive, err);
	}
	kfree(cfg);
	return ret;
}

void qlc_drives_publish_first(void)
{
	struct qlc_error err;
	unsigned int id;

	mutex_lock(&drives_lock);
	for (id = 0; id < QLC_MAX_DRIVES; id++)
		if (drives[id] && publish(drives[id], &err))
			pr_err("%s\n", err.text);
	loaded = true;
	mutex_unlock(&drives_lock);
}

void qlc_drives_remove_all(void)
{
	unsigned int id;

	mutex_lock(&drives_lock);
	for (id = 0; id < QLC_MAX_DRIVES; id++) {
		if (drives[id]) {
			withdraw(drives[id]);
			destroy(drives[id]);
		}
	}
	mutex_unlock(&drives_lock);
}

struct qlc_drive *qlc_drives_enter(const char *name)
{
	struct qlc_drive *found = NULL;
	unsigned int id;

	mutex_lock(&drives_lock);
	for (id = 0; id < QLC_MAX_DRIVES && !found; id++) {
		struct qlc_drive *drive = drives[id];

		if (drive && is_published(drive) && !strcmp(dev_name(&drive->dev), name) &&
		    qlc_drive_enter(drive))
			found = drive;
	}
	mutex_unlock(&drives_lock);
	return found;
}

void qlc_drives_set_suspending(bool suspending)
{
	unsigned int id;

	mutex_lock(&drives_lock);
	for (id = 0; id < QLC_MAX_DRIVES; id++) {
		if (drives[id]) {
			qlc_runner_set_suspending(&drives[id]->runner, suspending);
			qlc_hold_set_closed(&drives[id]->faults.hold, QLC_HOLD_SUSPENDING,
					    suspending);
		}
	}
	mutex_unlock(&drives_lock);
}
