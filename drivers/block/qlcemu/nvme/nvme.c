// SPDX-License-Identifier: GPL-2.0
/* Creating and destroying a drive's controller. */
#include "dispatch/io.h"
#include "nodes/chardev.h"
#include "nvme.h"

/*
 * The parent of every drive. Tools such as blktests take a disk for NVMe if the
 * path of its device in sysfs has "nvme" in it.
 */
static struct device *root;

u64 qlc_nvme_bytes(void)
{
	return sizeof(struct qlc_nvme);
}

int qlc_nvme_create(struct qlc_drive *drive)
{
	struct qlc_nvme *nvme = kzalloc(sizeof(*nvme), GFP_KERNEL);
	int ret;

	if (!nvme)
		return -ENOMEM;
	mutex_init(&nvme->lock);
	spin_lock_init(&nvme->errors.lock);
	nvme->default_write_cache = drive->cfg.write_cache;
	nvme->default_apst = drive->cfg.apst;
	nvme->default_lent_bytes = drive->cfg.host_lends_bytes;
	nvme->threshold_k[QLC_OVER] = qlc_kelvin(drive->cfg.warning_c);
	qlc_nvme_make_identity(drive, &nvme->ids);
	drive->nvme = nvme;
	drive->dev.parent = root;
	drive->faults.report = qlc_nvme_log_block_failure;
	drive->faults.context = nvme;

	ret = qlc_nvme_alloc_nodes(drive);
	if (ret)
		qlc_nvme_destroy(drive);
	return ret;
}

void qlc_nvme_destroy(struct qlc_drive *drive)
{
	qlc_nvme_put_nodes(drive->nvme);
	kfree(drive->nvme);
	drive->nvme = NULL;
}

int qlc_nvme_register(struct qlc_drive *drive)
{
	return qlc_nvme_add_nodes(drive);
}

void qlc_nvme_unregister(struct qlc_drive *drive)
{
	qlc_nvme_delete_nodes(drive);
}

int qlc_nvme_module_init(void)
{
	int ret;

	root = root_device_register("qlcemu-nvme");
	if (IS_ERR(root))
		return PTR_ERR(root);
	ret = qlc_nvme_nodes_init();
	if (ret)
		root_device_unregister(root);
	return ret;
}

void qlc_nvme_module_exit(void)
{
	qlc_nvme_nodes_exit();
	root_device_unregister(root);
}
