/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_DRIVE_H
#define QLC_DRIVE_H

#include <linux/completion.h>
#include <linux/device.h>
#include <linux/mutex.h>
#include <linux/percpu-refcount.h>

#include "atomicity.h"
#include "faults/faults.h"
#include "lateness.h"
#include "outage/outage.h"
#include "runner.h"
#include "store.h"

#define QLC_FIRMWARE_REV	"1.0"
/* With naming=nvme, nodes are numbered from here, well clear of real drives. */
#define QLC_NVME_FIRST_INSTANCE	900

struct qlc_disk;
struct qlc_nvme;

/**
 * struct qlc_drive - one emulated drive
 * @dev: /sys/class/qlc/qlcN. A reference to it keeps this structure, with @cfg,
 *	@geo and the names; to use anything else, see qlc_drive_enter()
 * @node_name: the controller's name in /dev; the disk's adds "n1"
 * @model_number: what it is called in Identify and by lsblk
 * @serial: set by qlc_nvme_create()
 * @geo: fixed, but for erase_ns, which follows its setting
 * @lock: guards the live settings in @cfg, and the baselines
 * @cfg: the resolved settings
 * @counters_base: the model's counters at the last reset
 * @lateness_base: the histogram at the last reset
 * @outage_base: the same for power cuts
 * @users: callers between qlc_drive_enter() and qlc_drive_exit()
 * @unused: completed when the last of them has left a stopped drive
 * @erasers: formats and sanitizes that hold the disk's claim, or wait for it
 * @tasks_work: wakes those who poll an order's sysfs file
 * @disk: the block device
 * @nvme: the NVMe controller
 * @debugfs: its directory there
 * @lateness: of all its requests
 * @outage: its power supply
 * @faults: those that it has been told to have
 * @atomicity: used only if it has atomic writes
 * @memory: what it holds, against memory_limit
 * @store: the payload; stays empty with data=none
 * @runner: the model
 */
struct qlc_drive {
	struct device dev;
	char node_name[12];
	char model_number[41];
	char serial[21];
	struct qlc_geometry geo;

	struct mutex lock;	/* taken before the runner's */
	struct qlc_config cfg;
	struct qlc_counters counters_base;
	struct qlc_histogram lateness_base;
	struct qlc_outage_counters outage_base;

	struct percpu_ref users;
	struct completion unused;
	atomic_t erasers;
	struct work_struct tasks_work;
	struct qlc_disk *disk;
	struct qlc_nvme *nvme;
	struct dentry *debugfs;

	struct qlc_lateness lateness;
	struct qlc_outage outage;
	struct qlc_faults faults;
	struct qlc_atomicity atomicity ____cacheline_aligned_in_smp;
	struct qlc_memory memory ____cacheline_aligned_in_smp;
	struct qlc_store store ____cacheline_aligned_in_smp;
	struct qlc_runner runner ____cacheline_aligned_in_smp;
};

static inline struct qlc_drive *to_qlc_drive(struct device *dev)
{
	return container_of(dev, struct qlc_drive, dev);
}

static inline u64 qlc_drive_bytes(const struct qlc_drive *drive)
{
	return drive->geo.namespace_bytes;
}

/*
 * Keep the whole drive, disk included, from being removed; false if removal has
 * begun. Removal waits for the exit, so keep it short. Requests and sysfs files
 * need not call this, as the kernel drains them itself.
 */
static inline bool qlc_drive_enter(struct qlc_drive *drive)
{
	return percpu_ref_tryget_live(&drive->users);
}

static inline void qlc_drive_exit(struct qlc_drive *drive)
{
	percpu_ref_put(&drive->users);
}

static inline bool qlc_drive_is_stopped(struct qlc_drive *drive)
{
	return percpu_ref_is_dying(&drive->users);
}

/*
 * A drive's life: create it from what qlc_choose_size() gave, start it, register
 * @dev, stop it, unregister @dev, destroy it. The last drops the creator's
 * reference. @queue_bytes is charged to the drive.
 */
struct qlc_drive *qlc_drive_create(const struct qlc_config *cfg, const struct qlc_geometry *geo,
				   u64 queue_bytes, struct qlc_error *err);
int qlc_drive_start(struct qlc_drive *drive, struct qlc_error *err);
void qlc_drive_stop(struct qlc_drive *drive);
void qlc_drive_destroy(struct qlc_drive *drive);

/* Change a live setting or give an order. A refusal changes nothing. */
int qlc_drive_set(struct qlc_drive *drive, const struct qlc_setting *setting, const char *value,
		  struct qlc_error *err);
/* The QLC_TASK_* bit of the work that a QLC_SET_ORDER setting starts. */
unsigned int qlc_order_task(const struct qlc_setting *setting);

#endif
