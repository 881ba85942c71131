// SPDX-License-Identifier: GPL-2.0
/* What every command goes through: its buffer, and its sender's rights. */
#include <linux/capability.h>
#include <linux/compat.h>
#include <linux/uaccess.h>

#include "command.h"

static void __user *user_pointer(u64 address)
{
	/* A 32-bit program may have sign-extended it. */
	if (in_compat_syscall())
		address = lower_32_bits(address);
	return u64_to_user_ptr(address);
}

static int import_vectors(struct qlc_nvme_cmd *cmd)
{
	struct iovec *vectors = cmd->inline_vectors;
	ssize_t ret;

	ret = import_iovec(qlc_nvme_direction(cmd), user_pointer(cmd->sqe.addr), cmd->sqe.data_len,
			   ARRAY_SIZE(cmd->inline_vectors), &vectors, &cmd->data);
	if (ret < 0)
		return ret;
	cmd->vectors = vectors;
	return 0;
}

int qlc_nvme_import(struct qlc_nvme_cmd *cmd, bool vectored)
{
	struct iovec *only = cmd->inline_vectors;

	if (vectored)
		return import_vectors(cmd);

	only->iov_base = user_pointer(cmd->sqe.addr);
	only->iov_len = cmd->sqe.data_len;
	if (!access_ok(only->iov_base, only->iov_len))
		return -EFAULT;
	iov_iter_init(&cmd->data, qlc_nvme_direction(cmd), only, 1, only->iov_len);
	return 0;
}

void qlc_nvme_release(struct qlc_nvme_cmd *cmd)
{
	kfree(cmd->vectors);
}

/* Linux refuses these before a real drive sees them. */
int qlc_nvme_check_form(const struct qlc_nvme_cmd *cmd)
{
	if (cmd->sqe.flags || (cmd->sqe.metadata && cmd->sqe.metadata_len) ||
	    iov_iter_count(&cmd->data) > cmd->file.drive->cfg.max_transfer_bytes)
		return -EINVAL;
	return 0;
}

int qlc_nvme_fit_data(struct qlc_nvme_cmd *cmd, u64 bytes)
{
	if (bytes > iov_iter_count(&cmd->data))
		return NVME_SC_INVALID_FIELD;
	iov_iter_truncate(&cmd->data, bytes);
	return 0;
}

static bool is_open_to_all(const struct qlc_nvme_file *file, enum qlc_reach reach)
{
	if (reach == QLC_READS)
		return file->readable && file->kind != QLC_NODE_CONTROLLER;
	return reach == QLC_DESCRIBES && file->kind != QLC_NODE_PARTITION;
}

/* The tools open a node read-only even to format it, so write access cannot be the test. */
int qlc_nvme_authorize(const struct qlc_nvme_file *file, enum qlc_reach reach)
{
	/* Commands address the whole namespace. */
	if (file->kind == QLC_NODE_PARTITION && reach != QLC_DESCRIBES)
		return -EACCES;
	return is_open_to_all(file, reach) || capable(CAP_SYS_ADMIN) ? 0 : -EACCES;
}
