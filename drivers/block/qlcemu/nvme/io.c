// SPDX-License-Identifier: GPL-2.0
/*
 * I/O commands. Each becomes a request on the disk's own queue, so it shares
 * tags, the store, the model and completion with block requests.
 */
#include <linux/uaccess.h>

#include "io.h"

static_assert(NVME_DSM_MAX_RANGES == QLC_MAX_RANGES);

/* The request that a command comes to. */
struct plan {
	enum qlc_op op;
	bool fua;
	struct qlc_range range;
	const struct qlc_range *more_ranges;
	unsigned int nr_more_ranges;
	bool nothing_to_do;
};

struct io_command {
	int (*plan)(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan);
	enum qlc_op op;
	enum qlc_reach reach;
	u32 effects;
};

static int to_range(const struct qlc_drive *drive, u64 lba, u64 blocks, struct qlc_range *range)
{
	unsigned int shift = qlc_nvme_lba_shift(drive);
	u64 capacity = qlc_drive_bytes(drive) >> shift;

	if (lba > capacity || blocks > capacity - lba)
		return NVME_SC_LBA_RANGE;
	range->sector = lba << (shift - SECTOR_SHIFT);
	range->sectors = blocks << (shift - SECTOR_SHIFT);
	return 0;
}

static int plan_flush(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan)
{
	return 0;
}

static int plan_blocks(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan)
{
	const struct nvme_uring_cmd *sqe = &cmd->sqe;

	io->lba = (u64)sqe->cdw11 << 32 | sqe->cdw10;
	plan->fua = plan->op != QLC_OP_READ && (upper_16_bits(sqe->cdw12) & NVME_RW_FUA);
	return to_range(cmd->file.drive, io->lba, lower_16_bits(sqe->cdw12) + 1, &plan->range);
}

static int plan_transfer(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan)
{
	return plan_blocks(cmd, io, plan) ?:
	       qlc_nvme_fit_data(cmd, plan->range.sectors << SECTOR_SHIFT);
}

/* To the model a compare is a read. */
static int plan_compare(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan)
{
	int ret = plan_transfer(cmd, io, plan);

	if (ret)
		return ret;
	io->compare_bytes = iov_iter_count(&cmd->data);
	io->scratch = kvcalloc(2, io->compare_bytes, GFP_KERNEL);
	if (!io->scratch)
		return -ENOMEM;
	return copy_from_iter_full(io->scratch, io->compare_bytes, &cmd->data) ? 0 : -EFAULT;
}

/* Empty ranges are allowed, and left out. */
static int read_ranges(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, unsigned int *nr)
{
	struct qlc_range *ranges = io->scratch;
	struct nvme_dsm_range given;
	int ret;

	while (iov_iter_count(&cmd->data)) {
		if (!copy_from_iter_full(&given, sizeof(given), &cmd->data))
			return -EFAULT;
		io->lba = le64_to_cpu(given.slba);
		ret = to_range(cmd->file.drive, io->lba, le32_to_cpu(given.nlb), &ranges[*nr]);
		if (ret)
			return ret;
		*nr += given.nlb != 0;
	}
	return 0;
}

/* Attributes other than Deallocate are hints, which the drive ignores. */
static int plan_dataset(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan)
{
	unsigned int nr_given = (cmd->sqe.cdw10 & 0xff) + 1, nr = 0;
	struct qlc_range *ranges;
	int ret;

	ret = qlc_nvme_fit_data(cmd, nr_given * sizeof(struct nvme_dsm_range));
	if (ret)
		return ret;
	ranges = kmalloc_array(nr_given, sizeof(*ranges), GFP_KERNEL);
	if (!ranges)
		return -ENOMEM;
	io->scratch = ranges;
	ret = read_ranges(cmd, io, &nr);
	if (ret)
		return ret;

	plan->nothing_to_do = !nr || !(cmd->sqe.cdw11 & NVME_DSMGMT_AD);
	plan->range = ranges[0];
	plan->more_ranges = ranges + 1;
	plan->nr_more_ranges = nr - 1;
	return 0;
}

static const struct io_command commands[] = {
	[nvme_cmd_flush] = { plan_flush, QLC_OP_FLUSH, QLC_CHANGES },
	[nvme_cmd_write] = { plan_transfer, QLC_OP_WRITE, QLC_CHANGES, NVME_CMD_EFFECTS_LBCC },
	[nvme_cmd_read] = { plan_transfer, QLC_OP_READ, QLC_READS },
	[nvme_cmd_compare] = { plan_compare, QLC_OP_READ, QLC_READS },
	[nvme_cmd_write_zeroes] = { plan_blocks, QLC_OP_WRITE_ZEROES, QLC_CHANGES,
				    NVME_CMD_EFFECTS_LBCC },
	[nvme_cmd_dsm] = { plan_dataset, QLC_OP_DISCARD, QLC_CHANGES, NVME_CMD_EFFECTS_LBCC },
};

static const struct io_command *find_command(u8 opcode)
{
	return opcode < ARRAY_SIZE(commands) && commands[opcode].plan ? &commands[opcode] : NULL;
}

u32 qlc_nvme_io_effects(u8 opcode)
{
	const struct io_command *command = find_command(opcode);

	return command ? NVME_CMD_EFFECTS_CSUPP | command->effects : 0;
}

static int make_plan(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct plan *plan)
{
	const struct io_command *command = find_command(cmd->sqe.opcode);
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
	if (qlc_nvme_sanitizing(cmd->file.drive))
		return NVME_SC_SANITIZE_IN_PROGRESS;
	plan->op = command->op;
	return command->plan(cmd, io, plan);
}

static int map_data(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, struct request *rq)
{
	int ret;

	if (io->compare_bytes)
		return qlc_rq_map_kern(rq, io->scratch + io->compare_bytes, io->compare_bytes);
	/* A misaligned read is copied out at its end, which only the sender can do. */
	if (cmd->polled_ring && req_op(rq) == REQ_OP_DRV_IN && user_backed_iter(&cmd->data) &&
	    iov_iter_alignment(&cmd->data) & queue_dma_alignment(rq->q))
		return -EINVAL;
	/* The flag covers pages that are pinned, and this covers those that are copied. */
	if (cmd->data.nofault)
		pagefault_disable();
	ret = blk_rq_map_user_iov(rq->q, rq, NULL, &cmd->data, GFP_NOIO);
	if (cmd->data.nofault)
		pagefault_enable();
	io->bio = rq->bio;
	return ret;
}

static void describe_request(struct request *rq, const struct plan *plan)
{
	struct qlc_io *pdu = blk_mq_rq_to_pdu(rq);

	pdu->op = plan->op;
	pdu->fua = plan->fua;
	pdu->range = plan->range;
	pdu->more_ranges = plan->more_ranges;
	pdu->nr_more_ranges = plan->nr_more_ranges;
	/* The sender gets the status, so the kernel's log need not. */
	rq->rq_flags |= RQF_QUIET;
}

static int make_request(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, const struct plan *plan,
			blk_opf_t flags, struct request **rqp)
{
	enum req_op op = plan->op == QLC_OP_READ ? REQ_OP_DRV_IN : REQ_OP_DRV_OUT;
	struct request *rq;
	int ret = 0;

	rq = blk_mq_alloc_request(cmd->file.drive->disk->gendisk->queue, op | flags,
				  flags & REQ_NOWAIT ? BLK_MQ_REQ_NOWAIT : 0);
	if (IS_ERR(rq))
		return PTR_ERR(rq);
	if (plan->op == QLC_OP_READ || plan->op == QLC_OP_WRITE)
		ret = map_data(cmd, io, rq);
	if (ret) {
		blk_mq_free_request(rq);
		return ret;
	}
	describe_request(rq, plan);
	io->hw_queue = rq->mq_hctx->queue_num;
	*rqp = rq;
	return 0;
}

/* Much cheaper than faulting in for writing, which takes the fault path for every page. */
static bool is_resident(const struct iov_iter *data)
{
	struct page *pages[UIO_FASTIOV];
	struct iov_iter rest = *data;
	ssize_t bytes;
	size_t offset;

	if (!user_backed_iter(data))
		return true;
	rest.nofault = true;
	while (iov_iter_count(&rest)) {
		bytes = iov_iter_get_pages2(&rest, pages, SIZE_MAX, ARRAY_SIZE(pages), &offset);
		if (bytes <= 0)
			return false;
		release_pages(pages, DIV_ROUND_UP(offset + bytes, PAGE_SIZE));
	}
	return true;
}

/*
 * A page fault may need a request on this same queue, so take it while holding none.
 * The last try may fault after all: pinning unshares pages, which touching does not.
 */
static int make_request_resident(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io,
				 const struct plan *plan, blk_opf_t flags, struct request **rqp)
{
	struct iov_iter *data = &cmd->data;
	size_t missing = 0;
	int ret;

	if (plan->op != QLC_OP_READ && plan->op != QLC_OP_WRITE)
		return make_request(cmd, io, plan, flags, rqp);

	/*
	 * Only a small buffer is tried untouched. For a larger one the block layer
	 * allocates a list of pages, which it leaks if it then cannot pin them.
	 */
	if (iov_iter_npages(data, UIO_FASTIOV + 1) <= UIO_FASTIOV) {
		data->nofault = true;
		ret = make_request(cmd, io, plan, flags, rqp);
		data->nofault = false;
		if (ret != -EFAULT)
			return ret;
	}

	if (plan->op == QLC_OP_WRITE)
		missing = fault_in_iov_iter_readable(data, iov_iter_count(data));
	else if (!is_resident(data))
		missing = fault_in_iov_iter_writeable(data, iov_iter_count(data));
	return missing ? -EFAULT : make_request(cmd, io, plan, flags, rqp);
}

int qlc_nvme_io_prepare(struct qlc_nvme_cmd *cmd, struct qlc_nvme_io *io, blk_opf_t flags,
			struct request **rqp)
{
	struct qlc_drive *drive = cmd->file.drive;
	struct plan plan = {};
	int ret;

	*io = (struct qlc_nvme_io){};
	*rqp = NULL;
	if (!qlc_drive_enter(drive))
		return -ENODEV;
	ret = make_plan(cmd, io, &plan);
	if (!ret && !plan.nothing_to_do)
		ret = make_request_resident(cmd, io, &plan, flags, rqp);
	/* From here on removal waits for the request instead. */
	qlc_drive_exit(drive);

	if (*rqp)
		return 0;
	kvfree(io->scratch);
	return qlc_nvme_conclude(drive, ret, false, cmd->sqe.nsid, io->lba);
}

/* Without a plug, a queue that may block would hand the request to a worker. */
void qlc_nvme_io_send(struct request *rq)
{
	struct blk_plug plug;

	blk_start_plug(&plug);
	blk_execute_rq_nowait(rq, qlc_rq_must_skip_plug(rq));
	blk_finish_plug(&plug);
}

static int outcome(const struct qlc_nvme_io *io)
{
	if (io->status == BLK_STS_NOSPC)
		return NVME_SC_CAP_EXCEEDED;
	if (io->status)
		return NVME_SC_INTERNAL;
	if (io->compare_bytes &&
	    memcmp(io->scratch, io->scratch + io->compare_bytes, io->compare_bytes))
		return NVME_SC_COMPARE_FAILED;
	return 0;
}

int qlc_nvme_io_finish(struct qlc_drive *drive, struct qlc_nvme_io *io)
{
	int ret = blk_rq_unmap_user(io->bio) ?: outcome(io);

	kvfree(io->scratch);
	return qlc_nvme_conclude(drive, ret, false, QLC_NSID, io->lba);
}
