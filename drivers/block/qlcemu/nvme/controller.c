// SPDX-License-Identifier: GPL-2.0
/* The controller's life: made, reset, destroyed. */
#include "admin.h"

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
	nvme->threshold_k[QLC_OVER] = qlc_kelvin(drive->cfg.warning_c);
	drive->nvme = nvme;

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

/* Linux sends again what a reset cancels. Letting it finish comes to the same. */
int qlc_nvme_reset(struct qlc_drive *drive)
{
	struct request_queue *queue = drive->disk->gendisk->queue;
	int ret;

	qlc_unfreeze_queue(queue, qlc_freeze_queue(queue));

	if (mutex_lock_killable(&drive->nvme->lock))
		return -EINTR;
	ret = qlc_features_reset(drive);
	if (!ret)
		qlc_self_test_interrupt(drive, QLC_SELF_TEST_RESET);
	mutex_unlock(&drive->nvme->lock);
	return ret;
}
