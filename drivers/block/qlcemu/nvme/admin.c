// SPDX-License-Identifier: GPL-2.0
/*
 * Admin commands bypass the queue and the model, so asking a drive how it is
 * does not end its idleness. They run one at a time in the sender's task.
 */
#include <linux/sched/signal.h>
#include <uapi/linux/qlcemu.h>

#include "admin.h"

/* How often a waiting command looks at the clock, whose pace may change. */
#define POLL_MS			10

#define EXCLUDES_ALL_COMMANDS	(2 << 16)
#define ERASES			(NVME_CMD_EFFECTS_LBCC | EXCLUDES_ALL_COMMANDS)

struct admin_command {
	int (*run)(struct qlc_admin *admin);
	u8 opcode;
	enum qlc_reach reach;
	u32 effects;
	bool while_sanitizing;
};

/* The specification lets a drive decline, which bit 0 reports. */
static int admin_abort(struct qlc_admin *admin)
{
	admin->cmd->result = 1;
	return 0;
}

static const struct admin_command commands[] = {
	{ qlc_admin_get_log, nvme_admin_get_log_page, QLC_DESCRIBES, .while_sanitizing = true },
	{ qlc_admin_identify, nvme_admin_identify, QLC_DESCRIBES, .while_sanitizing = true },
	{ admin_abort, nvme_admin_abort_cmd, QLC_CHANGES, .while_sanitizing = true },
	{ qlc_admin_set_features, nvme_admin_set_features, QLC_CHANGES, .while_sanitizing = true },
	{ qlc_admin_get_features, nvme_admin_get_features, QLC_DESCRIBES,
	  .while_sanitizing = true },
	{ qlc_admin_self_test, nvme_admin_dev_self_test, QLC_CHANGES },
	{ qlc_admin_format, nvme_admin_format_nvm, QLC_CHANGES, ERASES | NVME_CMD_EFFECTS_NCC },
	{ qlc_admin_sanitize, nvme_admin_sanitize_nvm, QLC_CHANGES, ERASES },
	{ qlc_admin_fold, QLCEMU_ADMIN_FOLD, QLC_CHANGES },
};

static const struct admin_command *find_command(u8 opcode)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(commands); i++)
		if (commands[i].opcode == opcode)
			return &commands[i];
	return NULL;
}

u32 qlc_admin_effects(u8 opcode)
{
	const struct admin_command *command = find_command(opcode);

	return command ? NVME_CMD_EFFECTS_CSUPP | command->effects : 0;
}

static int run(const struct admin_command *command, struct qlc_admin *admin)
{
	struct qlc_drive *drive = admin->drive;
	int ret = -EINTR;

	if (!qlc_drive_enter(drive))
		return -ENODEV;
	if (!mutex_lock_killable(&drive->nvme->lock)) {
		if (!command->while_sanitizing && qlc_nvme_sanitizing(drive))
			ret = NVME_SC_SANITIZE_IN_PROGRESS;
		else
			ret = command->run(admin);
		mutex_unlock(&drive->nvme->lock);
	}
	qlc_drive_exit(drive);
	return ret;
}

static struct gendisk *get_gendisk(struct qlc_drive *drive)
{
	struct gendisk *gendisk;

	if (!qlc_drive_enter(drive))
		return NULL;
	gendisk = drive->disk->gendisk;
	get_device(disk_to_dev(gendisk));
	qlc_drive_exit(drive);
	return gendisk;
}

/*
 * The claim fails if the disk or a partition is mounted, and holds off new
 * mounts. Removal holds it too while it waits for those who have entered the
 * drive, so it has to be taken from outside.
 */
static int run_claimed(const struct admin_command *command, struct qlc_admin *admin)
{
	struct gendisk *gendisk = get_gendisk(admin->drive);
	int ret;

	if (!gendisk)
		return -ENODEV;
	atomic_inc(&admin->drive->erasers);
	ret = qlc_bd_prepare_to_claim(gendisk->part0, admin);
	if (ret) {
		dev_err_ratelimited(&admin->drive->dev,
				    "not erased: %s is mounted or otherwise claimed\n",
				    gendisk->disk_name);
	} else {
		ret = run(command, admin);
		bd_abort_claiming(gendisk->part0, admin);
	}
	atomic_dec(&admin->drive->erasers);
	put_device(disk_to_dev(gendisk));
	return ret;
}

/* Removing the drive takes its clock out of real time, which ends the wait. */
static int wait_until(struct qlc_drive *drive, u64 model_ns)
{
	while (qlc_clock_realtime(&drive->runner.clock) && qlc_nvme_now_ns(drive) < model_ns) {
		if (fatal_signal_pending(current))
			return -EINTR;
		schedule_timeout_killable(msecs_to_jiffies(POLL_MS));
	}
	return 0;
}

static int send_reply(struct qlc_admin *admin)
{
	struct iov_iter *data = &admin->cmd->data;
	size_t bytes = min_t(u64, admin->reply_bytes, QLC_PAGE_BYTES - admin->reply_offset);
	int ret = qlc_nvme_fit_data(admin->cmd, admin->reply_bytes);

	if (ret || !admin->reply_bytes)
		return ret;
	if (copy_to_iter(admin->page + admin->reply_offset, bytes, data) != bytes)
		return -EFAULT;
	bytes = iov_iter_count(data);
	return iov_iter_zero(bytes, data) == bytes ? 0 : -EFAULT;
}

static int execute(const struct admin_command *command, struct qlc_nvme_cmd *cmd)
{
	struct qlc_admin admin = { .drive = cmd->file.drive, .cmd = cmd };
	int ret;

	admin.page = kzalloc(QLC_PAGE_BYTES, GFP_KERNEL);
	if (!admin.page)
		return -ENOMEM;
	if ((command->effects & NVME_CMD_EFFECTS_LBCC) && !cmd->file.exclusive)
		ret = run_claimed(command, &admin);
	else
		ret = run(command, &admin);
	if (!ret)
		ret = wait_until(admin.drive, admin.done_ns) ?: send_reply(&admin);
	kfree(admin.page);
	return ret;
}

int qlc_nvme_run_admin(struct qlc_nvme_cmd *cmd)
{
	const struct admin_command *command = find_command(cmd->sqe.opcode);
	int ret;

	ret = qlc_nvme_check_form(cmd) ?:
	      qlc_nvme_authorize(&cmd->file, command ? command->reach : QLC_CHANGES);
	if (!ret)
		ret = command ? execute(command, cmd) : NVME_SC_INVALID_OPCODE;
	return qlc_nvme_conclude(cmd->file.drive, ret, true, cmd->sqe.nsid, 0);
}
