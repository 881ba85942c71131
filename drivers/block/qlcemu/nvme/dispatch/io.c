// SPDX-License-Identifier: GPL-2.0
/*
 * Running I/O commands. Each becomes a request on the disk's own queue, so it
 * shares tags, the store, the model and completion with block requests.
 *
 * The order is: pin the buffer, enter the drive, take a tag. Removal waits for
 * those who have entered, and a reset or format for every tag, so neither may
 * be held across a page fault. blk_rq_map_user() needs the tag first, which is
 * why the bio is built here.
 */
#include "io.h"
#include "opcodes.h"

static size_t transfer_bytes(const struct qlc_nvme_io *io)
{
	return io->plan.range.sectors << SECTOR_SHIFT;
}

/* The checks that need neither the buffer's pages nor a live drive. */
static int check_command(const struct qlc_nvme_cmd *cmd, const struct qlc_io_opcode *command)
{
	u32 nsid = cmd->sqe.nsid;
	int ret;

	ret = qlc_nvme_check_form(cmd) ?:
	      qlc_nvme_authorize(&cmd->file, command ? command->reach : QLC_CHANGES);
	if (ret)
		return ret;
	if (!command)
		return NVME_SC_INVALID_OPCODE;
	if (command->op == QLC_OP_FLUSH ? !qlc_nvme_names_all(nsid) : nsid != QLC_NSID)
		return NVME_SC_INVALID_NS;
	return 0;
}

static struct qlc_nvme_io *alloc_io(struct qlc_nvme_cmd *cmd, enum qlc_op op)
{
	struct qlc_nvme_io *io;

	/* The other commands ignore any buffer. */
	if (!qlc_op_is_transfer(op) && op != QLC_OP_DISCARD)
		iov_iter_truncate(&cmd->data, 0);
	io = kvzalloc(struct_size(io, pieces, iov_iter_npages(&cmd->data, INT_MAX)), GFP_KERNEL);
	if (io) {
		io->opcode = cmd->sqe.opcode;
		io->plan.op = op;
	}
	return io;
}

static void free_io(struct qlc_nvme_io *io)
{
	qlc_nvme_buffer_unpin(&io->buffer, io->rq && io->opcode == nvme_cmd_read);
	bio_uninit(&io->bio);
	kvfree(io->bounce);
	kfree(io->plan.ranges);
	kvfree(io);
}

static int bounce_if_needed(struct qlc_nvme_io *io, struct iov_iter *data,
			    struct request_queue *queue)
{
	size_t bytes = transfer_bytes(io);

	if (io->opcode != nvme_cmd_compare &&
	    !(iov_iter_alignment(data) & queue_dma_alignment(queue)))
		return 0;
	io->bounce = kvmalloc(bytes, GFP_KERNEL);
	if (!io->bounce)
		return -ENOMEM;
	if (io->plan.op == QLC_OP_WRITE && !copy_from_iter_full(io->bounce, bytes, data))
		return -EFAULT;
	return 0;
}

static int attach_data(struct qlc_nvme_io *io, struct request *rq)
{
	if (io->bounce)
		return qlc_rq_map_kern(rq, io->bounce, transfer_bytes(io));
	bio_init(&io->bio, NULL, io->pieces, io->buffer.nr_pieces, req_op(rq));
	io->bio.bi_vcnt = io->buffer.nr_pieces;
	io->bio.bi_iter.bi_size = transfer_bytes(io);
	return blk_rq_append_bio(rq, &io->bio);
}

static void describe_request(struct request *rq, const struct qlc_nvme_plan *plan)
{
	struct qlc_io *pdu = blk_mq_rq_to_pdu(rq);

	pdu->op = plan->op;
	pdu->fua = plan->fua;
	pdu->range = plan->range;
	pdu->more_ranges = plan->ranges ? plan->ranges + 1 : NULL;
	pdu->nr_more_ranges = plan->ranges ? plan->nr_ranges - 1 : 0;
	/* The sender gets the status, so the block layer need not log it. */
	rq->rq_flags |= RQF_QUIET;
}

static int make_request(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, blk_opf_t flags)
{
	struct request_queue *queue = cmd->file.drive->disk->gendisk->queue;
	enum req_op op = io->plan.op == QLC_OP_READ ? REQ_OP_DRV_IN : REQ_OP_DRV_OUT;
	bool transfer = qlc_op_is_transfer(io->plan.op);
	struct request *rq;
	int ret;

	ret = transfer ? bounce_if_needed(io, &cmd->data, queue) : 0;
	if (ret)
		return ret;
	rq = blk_mq_alloc_request(queue, op | flags, flags & REQ_NOWAIT ? BLK_MQ_REQ_NOWAIT : 0);
	if (IS_ERR(rq))
		return PTR_ERR(rq);
	ret = transfer ? attach_data(io, rq) : 0;
	if (ret) {
		blk_mq_free_request(rq);
		return ret;
	}
	describe_request(rq, &io->plan);
	io->rq = rq;
	return 0;
}

static int plan_request(struct qlc_nvme_cmd *cmd, const struct qlc_io_opcode *command,
			struct qlc_nvme_io *io, blk_opf_t flags)
{
	struct qlc_drive *drive = cmd->file.drive;
	int ret;

	if (!qlc_drive_enter(drive))
		return -ENODEV;
	if (qlc_nvme_sanitizing(drive))
		ret = NVME_SC_SANITIZE_IN_PROGRESS;
	else
		ret = command->plan(cmd, &io->plan);
	if (!ret && !io->plan.nothing_to_do)
		ret = make_request(cmd, io, flags);
	/* From here on, removal waits for the request instead. */
	qlc_drive_exit(drive);
	return ret;
}

static int conclude(struct qlc_drive *drive, struct qlc_nvme_io *io, int ret)
{
	ret = qlc_nvme_conclude(drive, ret, false, QLC_NSID, io->plan.lba);
	free_io(io);
	return ret;
}

int qlc_nvme_io_prepare(struct qlc_nvme_cmd *cmd, blk_opf_t flags, struct qlc_nvme_io **iop)
{
	const struct qlc_io_opcode *command = qlc_find_io_opcode(cmd->sqe.opcode);
	int ret = check_command(cmd, command);
	struct qlc_nvme_io *io;

	*iop = NULL;
	if (ret)
		return qlc_nvme_conclude(cmd->file.drive, ret, false, cmd->sqe.nsid, 0);
	io = alloc_io(cmd, command->op);
	if (!io)
		return -ENOMEM;
	ret = qlc_nvme_buffer_pin(&io->buffer, io->pieces, &cmd->data) ?:
	      plan_request(cmd, command, io, flags);
	if (!io->rq)
		return conclude(cmd->file.drive, io, ret);
	*iop = io;
	return 0;
}

/* Without a plug, a queue that may block would hand the request to a worker. */
void qlc_nvme_io_send(struct qlc_nvme_io *io)
{
	struct blk_plug plug;

	blk_start_plug(&plug);
	blk_execute_rq_nowait(io->rq, qlc_rq_must_skip_plug(io->rq));
	blk_finish_plug(&plug);
}

static int failure_status(enum qlc_op op, blk_status_t status)
{
	switch (status) {
	case BLK_STS_NOSPC:
		return NVME_SC_CAP_EXCEEDED;
	case BLK_STS_TARGET:
		return NVME_SC_LBA_RANGE;
	case BLK_STS_MEDIUM:
		return op == QLC_OP_READ ? NVME_SC_READ_ERROR : NVME_SC_WRITE_FAULT;
	case BLK_STS_TIMEOUT:
		return NVME_SC_ABORT_REQ;
	default:
		return NVME_SC_INTERNAL;
	}
}

/* The first block that an injected fault is in. */
static u64 failed_lba(const struct qlc_io *pdu)
{
	struct request *rq = blk_mq_rq_from_pdu((void *)pdu);

	return pdu->fault.hit.sector >> (ilog2(queue_logical_block_size(rq->q)) - SECTOR_SHIFT);
}

void qlc_nvme_log_block_failure(void *context, const struct qlc_io *pdu)
{
	struct qlc_nvme *nvme = context;
	u16 status = qlc_nvme_final_status(failure_status(pdu->op, pdu->fault.status));

	qlc_errors_record(&nvme->errors, false, status, QLC_NSID, failed_lba(pdu));
}

void qlc_nvme_io_ended(struct qlc_nvme_io *io, blk_status_t status)
{
	const struct qlc_io *pdu = blk_mq_rq_to_pdu(io->rq);

	io->status = status;
	if (unlikely(status == BLK_STS_MEDIUM))
		io->plan.lba = failed_lba(pdu);
}

static int deliver_data(struct qlc_nvme_io *io)
{
	if (io->opcode == nvme_cmd_compare &&
	    !qlc_nvme_buffer_equals(&io->buffer, io->bounce, transfer_bytes(io)))
		return NVME_SC_COMPARE_FAILED;
	if (io->opcode == nvme_cmd_read && io->bounce)
		qlc_nvme_buffer_fill(&io->buffer, io->bounce, transfer_bytes(io));
	return 0;
}

int qlc_nvme_io_finish(struct qlc_drive *drive, struct qlc_nvme_io *io)
{
	return conclude(drive, io, io->status ? failure_status(io->plan.op, io->status) :
						deliver_data(io));
}
