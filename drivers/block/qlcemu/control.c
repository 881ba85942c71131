// SPDX-License-Identifier: GPL-2.0
/* The set of drives, and /sys/class/qlc, through which they come and go. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/delay.h>
#include <linux/module.h>

#include "compat.h"
#include "control.h"
#include "debugfs.h"
#include "disk.h"
#include "model/profiles.h"
#include "nvme/nvme.h"
#include "sizing.h"
#include "sysfs.h"

/* Filesystems choose another layout for a device smaller than this. */
#define SMALL_NAMESPACE_BYTES	SZ_2G

static struct class qlc_class = {
	.name = "qlc",
};

/* Held for the whole of an addition or removal. Nothing of a drive's own takes it. */
static DEFINE_MUTEX(drives_lock);
static struct qlc_drive *drives[QLC_MAX_DRIVES];

static u64 unpromised_bytes(void)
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

static void announce(struct qlc_drive *drive)
{
	struct qlc_snapshot now;

	qlc_runner_snapshot(&drive->runner, &now);
	pr_info("%s: profile %s, scale %llu, capacity %llu MiB, SLC cache %llu MiB%s\n",
		drive->disk->gendisk->disk_name, drive->cfg.name, drive->cfg.scale,
		qlc_drive_bytes(drive) >> 20, now.status.slc_size_bytes >> 20,
		qlc_drive_bytes(drive) < SMALL_NAMESPACE_BYTES ?
		" (note: under 2 GiB, filesystems change their layout)" : "");
}

/* On failure the drive has been stopped. */
static int publish(struct qlc_drive *drive)
{
	int ret;

	drive->dev.class = &qlc_class;
	drive->dev.groups = qlc_sysfs_groups();

	ret = qlc_disk_create(drive);
	if (ret) {
		qlc_drive_stop(drive);
		return ret;
	}
	ret = qlc_nvme_create(drive);
	if (ret) {
		qlc_drive_stop(drive);
		goto destroy_disk;
	}
	ret = device_add(&drive->dev);
	if (ret) {
		qlc_drive_stop(drive);
		goto destroy_nvme;
	}
	ret = qlc_disk_register(drive);
	if (ret) {
		qlc_drive_stop(drive);
		goto delete_device;
	}
	ret = qlc_nvme_register(drive);
	if (ret) {
		qlc_drive_stop(drive);
		goto unregister_disk;
	}
	qlc_debugfs_add(drive);
	return 0;

unregister_disk:
	qlc_disk_unregister(drive);
delete_device:
	device_del(&drive->dev);
destroy_nvme:
	qlc_nvme_destroy(drive);
destroy_disk:
	qlc_disk_destroy(drive);
	return ret;
}

static void unpublish(struct qlc_drive *drive)
{
	qlc_debugfs_remove(drive);
	qlc_drive_stop(drive);
	qlc_nvme_unregister(drive);
	qlc_disk_unregister(drive);
	device_del(&drive->dev);
}

static int add_drive(struct qlc_config *cfg, u64 default_limit_bytes, struct qlc_error *err)
{
	struct qlc_geometry geo;
	struct qlc_drive *drive;
	int ret;

	if (cfg->memory_limit_bytes == QLC_AUTO)
		cfg->memory_limit_bytes = default_limit_bytes;
	ret = choose_id(cfg, err) ?: qlc_choose_size(cfg, &geo, err);
	if (ret)
		return ret;

	drive = qlc_drive_create(cfg, &geo, qlc_disk_bytes(cfg) + qlc_nvme_bytes(), err);
	if (IS_ERR(drive))
		return PTR_ERR(drive);
	ret = publish(drive);
	if (ret) {
		qlc_drive_destroy(drive);
		return qlc_fail(err, ret, "cannot register drive %llu: error %d", cfg->id, ret);
	}

	drives[cfg->id] = drive;
	announce(drive);
	qlc_drive_start(drive);
	return 0;
}

static void destroy_drive(struct qlc_drive *drive)
{
	drives[drive->cfg.id] = NULL;
	qlc_nvme_destroy(drive);
	qlc_disk_destroy(drive);
	qlc_drive_destroy(drive);
}

static int remove_drive(u64 id, struct qlc_error *err)
{
	struct qlc_drive *drive = id < QLC_MAX_DRIVES ? drives[id] : NULL;
	struct gendisk *gendisk;

	if (!drive)
		return qlc_fail(err, -ENODEV, "id: there is no drive %llu", id);

	/*
	 * The claim fails if a partition is claimed too, and holds off new mounts.
	 * It would wait for an eraser's, which lasts as long as any stall ahead of that.
	 */
	gendisk = drive->disk->gendisk;
	if (atomic_read(&drive->erasers) || qlc_bd_prepare_to_claim(gendisk->part0, drive))
		return qlc_fail(err, -EBUSY, "%s is mounted or otherwise claimed",
				gendisk->disk_name);
	unpublish(drive);
	bd_abort_claiming(gendisk->part0, drive);
	destroy_drive(drive);
	return 0;
}

static ssize_t profiles_show(QLC_CLASS_CONST struct class *class,
			     QLC_CLASS_CONST struct class_attribute *attr, char *buf)
{
	unsigned int i;
	int len = 0;

	for (i = 0; qlc_profile_name(i); i++)
		len += sysfs_emit_at(buf, len, "%s\n", qlc_profile_name(i));
	return len;
}

static int add_as_told(struct qlc_config *cfg, const char *text, struct qlc_error *err)
{
	return qlc_config_parse(cfg, text, err) ?: add_drive(cfg, unpromised_bytes() / 2, err);
}

static int remove_as_told(struct qlc_config *cfg, const char *text, struct qlc_error *err)
{
	int ret = qlc_config_set(cfg, "id", text, err);

	if (!ret && cfg->id == QLC_AUTO)
		return qlc_fail(err, -EINVAL, "id: expected the number of a drive");
	return ret ?: remove_drive(cfg->id, err);
}

static ssize_t change_drives(const struct class_attribute *attr, const char *buf, size_t count,
			     int (*change)(struct qlc_config *, const char *, struct qlc_error *))
{
	struct qlc_config *cfg = kmalloc(sizeof(*cfg), GFP_KERNEL);
	struct qlc_error err;
	int ret;

	if (!cfg)
		return -ENOMEM;
	qlc_config_init(cfg);
	mutex_lock(&drives_lock);
	ret = qlc_sysfs_check_text(buf, count, &err) ?: change(cfg, buf, &err);
	mutex_unlock(&drives_lock);
	kfree(cfg);

	if (ret)
		pr_err("%s: %s\n", attr->attr.name, err.text);
	return ret ?: count;
}

static ssize_t add_store(QLC_CLASS_CONST struct class *class,
			 QLC_CLASS_CONST struct class_attribute *attr, const char *buf,
			 size_t count)
{
	return change_drives(attr, buf, count, add_as_told);
}

static ssize_t remove_store(QLC_CLASS_CONST struct class *class,
			    QLC_CLASS_CONST struct class_attribute *attr, const char *buf,
			    size_t count)
{
	return change_drives(attr, buf, count, remove_as_told);
}

static CLASS_ATTR_RO(profiles);
static CLASS_ATTR_WO(add);
static CLASS_ATTR_WO(remove);

static const struct class_attribute *const class_files[] = {
	&class_attr_profiles,
	&class_attr_add,
	&class_attr_remove,
};

static int add_first_drives(const struct qlc_config *template, unsigned int nr_drives)
{
	struct qlc_config *cfg = kmalloc(sizeof(*cfg), GFP_KERNEL);
	struct qlc_error err;
	unsigned int i;
	int ret = 0;

	if (!cfg)
		return -ENOMEM;
	mutex_lock(&drives_lock);
	for (i = 0; i < nr_drives && !ret; i++) {
		*cfg = *template;
		ret = add_drive(cfg, div_u64(qlc_host_ram_bytes(), 2 * nr_drives), &err);
	}
	mutex_unlock(&drives_lock);
	kfree(cfg);

	if (ret)
		pr_err("%s\n", err.text);
	return ret;
}

/* A module that fails to load is freed, even if udev has one of its disks open. */
static void wait_for_openers(void)
{
#if defined(MODULE) && defined(CONFIG_MODULE_UNLOAD)
	while (module_refcount(THIS_MODULE) > 1)
		msleep(20);
#endif
}

int qlc_control_init(const struct qlc_config *cfg, unsigned int nr_drives)
{
	unsigned int i;
	int ret;

	ret = class_register(&qlc_class);
	if (ret)
		return ret;
	ret = add_first_drives(cfg, nr_drives);
	for (i = 0; i < ARRAY_SIZE(class_files) && !ret; i++)
		ret = class_create_file(&qlc_class, class_files[i]);
	if (ret) {
		qlc_control_exit();
		wait_for_openers();
	}
	return ret;
}

void qlc_control_exit(void)
{
	unsigned int i;

	/* This waits for writers, and after it nothing else changes the set. */
	for (i = 0; i < ARRAY_SIZE(class_files); i++)
		class_remove_file(&qlc_class, class_files[i]);

	for (i = 0; i < QLC_MAX_DRIVES; i++) {
		if (drives[i]) {
			unpublish(drives[i]);
			destroy_drive(drives[i]);
		}
	}
	class_unregister(&qlc_class);
}
