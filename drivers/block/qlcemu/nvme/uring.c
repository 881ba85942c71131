// SPDX-License-Identifier: GPL-2.0
/* Commands that come through io_uring, on the character nodes. */
#include "io.h"

#define BIG_ENTRIES	(IO_URING_F_SQE128 | IO_URING_F_CQE32)

static_assert(sizeof(struct qlc_nvme_io) <= sizeof_field(struct io_uring_cmd, pdu));
static_assert(IS_ALIGNED(offsetof(struct io_uring_cmd, pdu), sizeof(long)));

static struct qlc_nvme_io *io_of(struct io_uring_cmd *ioucmd)
{
	return (struct qlc_nvme_io *)ioucmd->pdu;
}

static void finish_io(struct io_uring_cmd *ioucmd, unsigned int issue_flags)
{
	const struct qlc_nvme_file *file = ioucmd->file->private_data;

	qlc_uring_cmd_done(ioucmd, qlc_nvme_io_finish(file->drive, io_of(ioucmd)), 0, issue_flags);
}

QLC_DEFINE_URING_CALLBACK(finish_in_task, finish_io)

static enum rq_end_io_ret end_request(QLC_END_IO_PARAMETERS)
{
	struct io_uring_cmd *ioucmd = rq->end_io_data;

	io_of(ioucmd)->status = status;
	io_uring_cmd_complete_in_task(ioucmd, finish_in_task);
	return RQ_END_IO_FREE;
}

/* While io_uring waits for a dying polled ring it polls, but runs no task work. */
static enum rq_end_io_ret end_polled_request(QLC_END_IO_PARAMETERS)
{
	struct qlc_nvme_io *io = io_of(rq->end_io_data);

	io->status = status;
	/* Pairs with qlc_nvme_uring_poll(), which may then free the command. */
	smp_store_release(&io->ended, true);
	return RQ_END_IO_FREE;
}

static int start_io(struct qlc_nvme_cmd *cmd, struct io_uring_cmd *ioucmd, unsigned int issue_flags)
{
	blk_opf_t flags = 0;
	struct request *rq;
	int ret;

	cmd->polled_ring = issue_flags & IO_URING_F_IOPOLL;
	if (issue_flags & IO_URING_F_NONBLOCK)
		flags |= REQ_NOWAIT;
	if (cmd->polled_ring && cmd->file.drive->cfg.poll_queues)
		flags |= REQ_POLLED;
	ret = qlc_nvme_io_prepare(cmd, io_of(ioucmd), flags, &rq);
	if (!rq)
		return ret;
	rq->end_io = cmd->polled_ring ? end_polled_request : end_request;
	rq->end_io_data = ioucmd;
	qlc_nvme_io_send(rq);
	return -EIOCBQUEUED;
}

static int import(struct qlc_nvme_cmd *cmd, struct io_uring_cmd *ioucmd, unsigned int issue_flags)
{
	bool vectored = ioucmd->cmd_op == NVME_URING_CMD_IO_VEC ||
			ioucmd->cmd_op == NVME_URING_CMD_ADMIN_VEC;

	/* The ring is shared with the sender, so read the command once. */
	memcpy(&cmd->sqe, qlc_uring_cmd_payload(ioucmd), sizeof(cmd->sqe));
	barrier();

	if (!(ioucmd->flags & IORING_URING_CMD_FIXED) || !cmd->sqe.data_len)
		return qlc_nvme_import(cmd, vectored);
	if (vectored)
		return -EINVAL;
	return qlc_uring_cmd_import_fixed(ioucmd, cmd->sqe.addr, cmd->sqe.data_len,
					  qlc_nvme_direction(cmd), &cmd->data, issue_flags);
}

static int issue(const struct qlc_nvme_file *file, struct io_uring_cmd *ioucmd,
		 unsigned int issue_flags, bool admin)
{
	struct qlc_nvme_cmd cmd = { .file = *file };
	int ret = import(&cmd, ioucmd, issue_flags);

	if (!ret)
		ret = admin ? qlc_nvme_run_admin(&cmd) : start_io(&cmd, ioucmd, issue_flags);
	qlc_nvme_release(&cmd);
	if (ret < 0)
		return ret;

	/* Only this way does a completion carry dword 0. */
	qlc_uring_cmd_done(ioucmd, ret, cmd.result, issue_flags);
	return -EIOCBQUEUED;
}

int qlc_nvme_uring_cmd(const struct qlc_nvme_file *file, struct io_uring_cmd *ioucmd,
		       unsigned int issue_flags)
{
	if ((issue_flags & BIG_ENTRIES) != BIG_ENTRIES)
		return -EOPNOTSUPP;

	switch (ioucmd->cmd_op) {
	case NVME_URING_CMD_IO:
	case NVME_URING_CMD_IO_VEC:
		return issue(file, ioucmd, issue_flags, false);
	case NVME_URING_CMD_ADMIN:
	case NVME_URING_CMD_ADMIN_VEC:
		if (issue_flags & IO_URING_F_IOPOLL)
			return -EOPNOTSUPP;
		/* It may sleep, so have io_uring send it again from a worker. */
		if (issue_flags & IO_URING_F_NONBLOCK)
			return -EAGAIN;
		return issue(file, ioucmd, issue_flags, true);
	default:
		return -ENOTTY;
	}
}

/* The request may be gone, so poll its queue. A stopped drive completes without being polled. */
int qlc_nvme_uring_poll(struct qlc_drive *drive, struct io_uring_cmd *ioucmd)
{
	struct qlc_nvme_io *io = io_of(ioucmd);

	if (qlc_drive_enter(drive)) {
		qlc_hw_queue_poll(&drive->disk->hw_queues[io->hw_queue], NULL);
		qlc_drive_exit(drive);
	}
	/* Pairs with end_polled_request(). */
	if (!smp_load_acquire(&io->ended))
		return 0;
	io->ended = false;
	finish_io(ioucmd, IO_URING_F_UNLOCKED);
	return 1;
}
