// SPDX-License-Identifier: GPL-2.0
/* A drive is a model and a store under one set of settings and one memory limit. */
#include "drive.h"

#include <trace/events/qlcemu.h>

unsigned int qlc_order_task(const struct qlc_setting *setting)
{
	return setting->offset == offsetof(struct qlc_config, fold) ? QLC_TASK_FOLD :
								      QLC_TASK_PRECONDITION;
}

static void notify_pollers(struct work_struct *work)
{
	struct qlc_drive *drive = container_of(work, struct qlc_drive, tasks_work);

	sysfs_notify(&drive->dev.kobj, "slc", "fold");
	sysfs_notify(&drive->dev.kobj, NULL, "precondition");
}

static void trace_work(void *context, enum qlc_work work, bool start, u64 now_ns, u64 bytes)
{
	struct qlc_drive *drive = context;

	if (start)
		trace_qlc_work_start(drive->cfg.id, work, now_ns, bytes);
	else
		trace_qlc_work_end(drive->cfg.id, work, now_ns, bytes);
}

static bool maps_nothing(const struct qlc_config *cfg, enum qlc_precondition_order order)
{
	return order == QLC_PRECONDITION_STOP ||
	       (order == QLC_PRECONDITION_CACHE && !cfg->slc_static_bytes &&
		!cfg->slc_dynamic_max_bytes);
}

/* Preconditioning may map the whole drive, and has no way to fail halfway. */
static int check_room_for_map(struct qlc_drive *drive, enum qlc_precondition_order order,
			      struct qlc_error *err)
{
	struct qlc_snapshot now;
	u64 needed;

	if (maps_nothing(&drive->cfg, order))
		return 0;
	qlc_runner_snapshot(&drive->runner, &now);
	needed = qlc_memory_used(&drive->memory) - now.table_bytes +
		 qlc_model_max_bytes(&drive->geo) + QLC_WRITE_MARGIN_BYTES;
	if (needed > drive->memory.limit_bytes)
		return qlc_fail(err, -ENOSPC,
				"precondition: needs a memory_limit of %llu bytes, not %llu",
				needed, drive->memory.limit_bytes);
	return 0;
}

static int give_order(struct qlc_drive *drive, const struct qlc_setting *setting, u64 order,
		      struct qlc_error *err)
{
	int ret;

	if (qlc_order_task(setting) == QLC_TASK_FOLD) {
		qlc_runner_fold(&drive->runner, order);
		return 0;
	}
	ret = check_room_for_map(drive, order, err);
	if (!ret)
		qlc_runner_precondition(&drive->runner, order);
	return ret;
}

static int commit_setting(struct qlc_drive *drive, const struct qlc_setting *setting,
			  struct qlc_config *candidate, struct qlc_error *err)
{
	struct qlc_geometry geo;
	int ret;

	ret = qlc_config_resolve(candidate, &geo, err) ?:
	      qlc_outage_configure(&drive->outage, candidate, err);
	if (ret)
		return ret;
	*qlc_setting_field(setting, &drive->cfg) = *qlc_setting_field(setting, candidate);
	WRITE_ONCE(drive->geo.erase_ns, geo.erase_ns);
	qlc_runner_configure(&drive->runner, &drive->cfg);
	return 0;
}

int qlc_drive_set(struct qlc_drive *drive, const struct qlc_setting *setting, const char *value,
		  struct qlc_error *err)
{
	struct qlc_config *candidate = kmalloc(sizeof(*candidate), GFP_KERNEL);
	int ret;

	if (!candidate)
		return qlc_fail(err, -ENOMEM, "%s: out of memory", setting->key);

	mutex_lock(&drive->lock);
	*candidate = drive->cfg;
	ret = qlc_setting_parse(setting, candidate, value, err);
	if (!ret && (setting->flags & QLC_SET_ORDER))
		ret = give_order(drive, setting, *qlc_setting_field(setting, candidate), err);
	else if (!ret)
		ret = commit_setting(drive, setting, candidate, err);
	mutex_unlock(&drive->lock);

	kfree(candidate);
	return ret;
}

static void release_drive(struct device *dev)
{
	kfree(to_qlc_drive(dev));
}

static void last_user_left(struct percpu_ref *users)
{
	complete(&container_of(users, struct qlc_drive, users)->unused);
}

static int name_drive(struct qlc_drive *drive)
{
	const struct qlc_config *cfg = &drive->cfg;
	u8 id = cfg->id;

	snprintf(drive->model_number, sizeof(drive->model_number), "QLCEMU %s", cfg->name);
	if (cfg->naming == QLC_NAMING_NVME)
		snprintf(drive->node_name, sizeof(drive->node_name), "nvme%u",
			 QLC_NVME_FIRST_INSTANCE + id);
	else
		snprintf(drive->node_name, sizeof(drive->node_name), "qlc%u", id);
	return dev_set_name(&drive->dev, "qlc%u", id);
}

static int init_parts(struct qlc_drive *drive)
{
	int ret;

	ret = name_drive(drive);
	if (ret)
		return ret;
	ret = percpu_ref_init(&drive->users, last_user_left, 0, GFP_KERNEL);
	if (ret)
		return ret;
	ret = qlc_lateness_init(&drive->lateness, &drive->dev);
	if (ret)
		goto exit_users;
	ret = qlc_runner_init(&drive->runner, &drive->cfg, &drive->geo, &drive->memory,
			      &drive->tasks_work);
	if (ret)
		goto destroy_lateness;
	qlc_model_observe(drive->runner.model, trace_work, drive);
	qlc_store_init(&drive->store, &drive->memory);
	qlc_outage_init(&drive->outage, &drive->cfg, &drive->store, &drive->runner,
			&drive->faults.hold, &drive->dev.kobj);
	qlc_faults_init(&drive->faults);
	return 0;

destroy_lateness:
	qlc_lateness_destroy(&drive->lateness);
exit_users:
	percpu_ref_exit(&drive->users);
	return ret;
}

static struct qlc_drive *alloc_drive(const struct qlc_config *cfg, const struct qlc_geometry *geo)
{
	struct qlc_drive *drive = kzalloc(sizeof(*drive), GFP_KERNEL);

	if (!drive)
		return NULL;
	device_initialize(&drive->dev);
	drive->dev.release = release_drive;
	drive->cfg = *cfg;
	drive->geo = *geo;
	drive->memory.limit_bytes = cfg->memory_limit_bytes;
	mutex_init(&drive->lock);
	qlc_atomicity_init(&drive->atomicity);
	init_completion(&drive->unused);
	INIT_WORK(&drive->tasks_work, notify_pollers);

	if (init_parts(drive)) {
		put_device(&drive->dev);
		return NULL;
	}
	return drive;
}

static int check_room(struct qlc_drive *drive, struct qlc_error *err)
{
	u64 needed = qlc_memory_used(&drive->memory) + QLC_DATA_MARGIN_BYTES;

	if (needed > drive->memory.limit_bytes)
		return qlc_fail(err, -ERANGE,
				"memory_limit: the empty drive needs %llu bytes, not %llu",
				needed, drive->memory.limit_bytes);
	return check_room_for_map(drive, drive->cfg.precondition, err);
}

struct qlc_drive *qlc_drive_create(const struct qlc_config *cfg, const struct qlc_geometry *geo,
				   u64 queue_bytes, struct qlc_error *err)
{
	struct qlc_drive *drive = alloc_drive(cfg, geo);
	int ret;

	if (!drive)
		return ERR_PTR(qlc_fail(err, -ENOMEM, "no memory for the drive's tables"));
	qlc_memory_charge(&drive->memory, sizeof(*drive) + queue_bytes);

	ret = check_room(drive, err) ?: qlc_outage_configure(&drive->outage, cfg, err);
	if (ret) {
		qlc_drive_stop(drive);
		qlc_drive_destroy(drive);
		return ERR_PTR(ret);
	}
	return drive;
}

/* Carry out the orders that came with the settings. */
int qlc_drive_start(struct qlc_drive *drive, struct qlc_error *err)
{
	int ret = 0;

	if (drive->cfg.precondition != QLC_PRECONDITION_STOP)
		ret = qlc_runner_precondition_now(&drive->runner, drive->cfg.precondition);
	if (ret)
		return qlc_fail(err, ret, "precondition: interrupted, so the drive was not made");
	if (drive->cfg.fold != QLC_FOLD_STOP)
		qlc_runner_fold(&drive->runner, drive->cfg.fold);
	return 0;
}

void qlc_drive_stop(struct qlc_drive *drive)
{
	percpu_ref_kill(&drive->users);
	qlc_runner_stop(&drive->runner);
	qlc_outage_stop(&drive->outage);
	qlc_hold_set_closed(&drive->faults.hold, QLC_HOLD_STOPPED, true);
	cancel_work_sync(&drive->tasks_work);
	wait_for_completion(&drive->unused);
}

void qlc_drive_destroy(struct qlc_drive *drive)
{
	qlc_outage_forget(&drive->outage);
	qlc_faults_destroy(&drive->faults);
	qlc_store_destroy(&drive->store);
	qlc_runner_destroy(&drive->runner);
	qlc_lateness_destroy(&drive->lateness);
	/* This leaves the counter dead, so qlc_drive_enter() keeps failing safely. */
	percpu_ref_exit(&drive->users);
	put_device(&drive->dev);
}
