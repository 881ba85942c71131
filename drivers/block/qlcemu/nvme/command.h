/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A command, whether it came by ioctl or by io_uring.
 *
 * Functions that run one return 0, a positive NVMe status, or a negative errno
 * for what a real drive would never have seen, such as a bad pointer.
 */
#ifndef QLC_NVME_COMMAND_H
#define QLC_NVME_COMMAND_H

#include <linux/nvme_ioctl.h>
#include <linux/uio.h>

#include "controller.h"

enum qlc_node_kind {
	QLC_NODE_CONTROLLER,
	QLC_NODE_NAMESPACE,
	QLC_NODE_DISK,
	QLC_NODE_PARTITION,
};

/* The open file that a command came through. */
struct qlc_nvme_file {
	struct qlc_drive *drive;
	enum qlc_node_kind kind;
	bool readable;
	bool exclusive;		/* it holds the disk's claim */
};

/**
 * struct qlc_nvme_cmd - a command, for as long as its sender is in the kernel
 * @file: where it came from
 * @sqe: a copy of what was sent; every form of command starts like this one
 * @result: dword 0 of its completion
 * @polled_ring: whoever polls its ring will finish it
 * @data: the sender's buffer
 * @vectors: what @data is made of, if that had to be allocated
 * @inline_vectors: otherwise
 */
struct qlc_nvme_cmd {
	struct qlc_nvme_file file;
	struct nvme_uring_cmd sqe;
	u32 result;
	bool polled_ring;
	struct iov_iter data;
	struct iovec *vectors;
	struct iovec inline_vectors[UIO_FASTIOV];
};

/* What a command can do, which decides who may send it. */
enum qlc_reach {
	QLC_DESCRIBES,
	QLC_READS,
	QLC_CHANGES,
};

static inline bool qlc_nvme_names_all(u32 nsid)
{
	return nsid == QLC_NSID || nsid == NVME_NSID_ALL;
}

/* For commands that need not name a namespace at all. */
static inline bool qlc_nvme_names_another(u32 nsid)
{
	return nsid && !qlc_nvme_names_all(nsid);
}

/* The opcode's lowest bit says whether data goes to the drive. */
static inline int qlc_nvme_direction(const struct qlc_nvme_cmd *cmd)
{
	return cmd->sqe.opcode & 1 ? WRITE : READ;
}

/* command.c. Set up @data from @sqe, and release it whether or not that succeeded. */
int qlc_nvme_import(struct qlc_nvme_cmd *cmd, bool vectored);
void qlc_nvme_release(struct qlc_nvme_cmd *cmd);
int qlc_nvme_check_form(const struct qlc_nvme_cmd *cmd);
int qlc_nvme_authorize(const struct qlc_nvme_file *file, enum qlc_reach reach);
/* Cut @data down to the bytes that the command moves. */
int qlc_nvme_fit_data(struct qlc_nvme_cmd *cmd, u64 bytes);

/* errors.c. Log @ret if it is an NVMe status, and return it as the sender should see it. */
int qlc_nvme_conclude(struct qlc_drive *drive, int ret, bool admin, u32 nsid, u64 lba);

/* admin.c. It may sleep for long. */
int qlc_nvme_run_admin(struct qlc_nvme_cmd *cmd);

/* ioctl.c and uring.c */
long qlc_nvme_ioctl(const struct qlc_nvme_file *file, unsigned int request, void __user *arg);
int qlc_nvme_uring_cmd(const struct qlc_nvme_file *file, struct io_uring_cmd *ioucmd,
		       unsigned int issue_flags);
int qlc_nvme_uring_poll(struct qlc_drive *drive, struct io_uring_cmd *ioucmd);

#endif
