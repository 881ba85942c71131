// SPDX-License-Identifier: GPL-2.0
/*
 * Submission. In the submitter's own context, a request's data is copied, the
 * model gives it a deadline, and it is queued for completion. The deadline counts
 * from the request's arrival, so the time that this takes is not added to it.
 *
 * Small requests that arrive together go through each stage as a batch, so that
 * they share one hold of each lock.
 */
#include "completion.h"
#include "payload.h"
#include "queue.h"

/* The pause before a write that found no memory is tried again. */
#define REQUEUE_MS	10
/* A batch's first request waits for the copies of the rest, and must not be made late. */
#define BATCH_REQUESTS	16
#define BATCH_BYTES	SZ_64K

/* Requests of one hardware queue whose data has moved, and that the model has yet to see. */
struct batch {
	struct qlc_cmd *cmds[BATCH_REQUESTS];
	unsigned int nr;
	u32 bytes;
	struct blk_mq_hw_ctx *hctx;
	u64 arrival_host_ns;
};

/* The cursor's place is a bio of a merged block discard, or one of a passthrough's ranges. */
static bool next_range(const struct qlc_cmd *cmd, struct qlc_range_cursor *cursor)
{
	struct qlc_io *io = container_of(cmd, struct qlc_io, cmd);
	struct request *rq = blk_mq_rq_from_pdu(io);
	const struct qlc_range *range = cursor->at;
	const struct bio *bio = cursor->at;

	if (req_op(rq) == REQ_OP_DISCARD) {
		bio = (bio ?: rq->bio)->bi_next;
		if (!bio)
			return false;
		cursor->sector = bio->bi_iter.bi_sector;
		cursor->sectors = bio_sectors(bio);
		cursor->at = bio;
		return true;
	}
	range = range ? range + 1 : io->more_ranges;
	if (!io->nr_more_ranges || range == io->more_ranges + io->nr_more_ranges)
		return false;
	*cursor = (struct qlc_range_cursor){ range->sector, range->sectors, range };
	return true;
}

static bool in_namespace(const struct qlc_drive *drive, const struct qlc_range *range)
{
	u64 capacity = qlc_drive_bytes(drive) >> SECTOR_SHIFT;

	return range->sector <= capacity && range->sectors <= capacity - range->sector;
}

static bool passthrough_is_valid(const struct qlc_drive *drive, struct qlc_io *io)
{
	u32 bytes = blk_rq_bytes(blk_mq_rq_from_pdu(io));
	unsigned int i;

	if (io->op == QLC_OP_FLUSH)
		io->range = (struct qlc_range){};
	if (io->op >= QLC_NR_OPS || !in_namespace(drive, &io->range) ||
	    io->nr_more_ranges >= (io->op == QLC_OP_DISCARD ? QLC_MAX_RANGES : 1))
		return false;
	for (i = 0; i < io->nr_more_ranges; i++)
		if (!in_namespace(drive, &io->more_ranges[i]))
			return false;
	if (!qlc_op_is_transfer(io->op))
		return true;
	return bytes && bytes == io->range.sectors << SECTOR_SHIFT &&
	       bytes <= drive->cfg.max_transfer_bytes;
}

static blk_status_t describe(const struct qlc_drive *drive, struct request *rq, struct qlc_io *io)
{
	struct qlc_range range = { blk_rq_pos(rq), blk_rq_sectors(rq) };

	switch (req_op(rq)) {
	case REQ_OP_READ:
		io->op = QLC_OP_READ;
		break;
	case REQ_OP_WRITE:
		io->op = QLC_OP_WRITE;
		break;
	case REQ_OP_FLUSH:
		io->op = QLC_OP_FLUSH;
		range.sector = 0;
		break;
	case REQ_OP_DISCARD:
		io->op = QLC_OP_DISCARD;
		range.sectors = bio_sectors(rq->bio);
		break;
	case REQ_OP_WRITE_ZEROES:
		io->op = QLC_OP_WRITE_ZEROES;
		break;
	case REQ_OP_DRV_IN:
	case REQ_OP_DRV_OUT:
		return passthrough_is_valid(drive, io) ? BLK_STS_OK : BLK_STS_TARGET;
	default:
		return BLK_STS_NOTSUPP;
	}
	io->fua = rq->cmd_flags & REQ_FUA;
	io->range = range;
	io->nr_more_ranges = 0;
	return BLK_STS_OK;
}

static __always_inline int write_data(struct qlc_drive *drive, u64 pos, struct request *rq)
{
	if (unlikely(!qlc_memory_admits_writes(&drive->memory))) {
		qlc_store_reclaim(&drive->store);
		if (!qlc_memory_admits_writes(&drive->memory))
			return -ENOSPC;
	}
	if (drive->cfg.data == QLC_DATA_NONE)
		return 0;
	return qlc_payload_write(&drive->store, pos, blk_rq_bytes(rq), rq->bio);
}

static void discard_data(struct qlc_drive *drive, struct qlc_io *io)
{
	struct qlc_range_cursor range = { io->range.sector, io->range.sectors };

	do {
		qlc_store_discard(&drive->store, range.sector << SECTOR_SHIFT,
				  range.sectors << SECTOR_SHIFT);
	} while (next_range(&io->cmd, &range));
}

static __always_inline blk_status_t move_data(struct qlc_drive *drive, struct request *rq,
					      struct qlc_io *io)
{
	u64 pos = io->range.sector << SECTOR_SHIFT;
	int ret;

	switch (io->op) {
	case QLC_OP_READ:
		qlc_payload_read(&drive->store, pos, blk_rq_bytes(rq), rq->bio);
		return BLK_STS_OK;
	case QLC_OP_WRITE:
		ret = write_data(drive, pos, rq);
		if (likely(!ret))
			return BLK_STS_OK;
		if (ret == -ENOMEM)
			return BLK_STS_RESOURCE;
		dev_warn_ratelimited(&drive->dev,
				     "write refused: the drive has reached its memory_limit\n");
		return BLK_STS_NOSPC;
	case QLC_OP_DISCARD:
	case QLC_OP_WRITE_ZEROES:
		discard_data(drive, io);
		return BLK_STS_OK;
	default:
		return BLK_STS_OK;
	}
}

static noinline blk_status_t move_data_locked(struct qlc_drive *drive, struct request *rq,
					      struct qlc_io *io)
{
	bool atomic_write = io->op == QLC_OP_WRITE && blk_rq_bytes(rq) <= drive->cfg.atomic_bytes;
	struct qlc_regions held = qlc_regions_lock(&drive->atomicity,
						   io->range.sector << SECTOR_SHIFT,
						   blk_rq_bytes(rq), atomic_write);
	blk_status_t status = move_data(drive, rq, io);

	qlc_regions_unlock(held);
	return status;
}

static __always_inline blk_status_t move_data_with_faults(struct qlc_drive *drive,
							  struct qlc_io *io)
{
	struct request *rq = blk_mq_rq_from_pdu(io);
	blk_status_t status;

	if (drive->cfg.atomic_bytes && qlc_op_is_transfer(io->op))
		status = move_data_locked(drive, rq, io);
	else
		status = move_data(drive, rq, io);
	if (qlc_faults_concern(&drive->faults, rq) && !status)
		qlc_faults_follow_up(&drive->faults, io,
				     drive->cfg.data == QLC_DATA_NONE ? NULL : &drive->store);
	return status;
}

/* A write that found the host short of memory is tried again, unless its drive is going away. */
static void fail_or_requeue(struct qlc_drive *drive, struct request *rq, blk_status_t status)
{
	struct request_queue *queue = rq->q;

	if (status != BLK_STS_RESOURCE) {
		blk_mq_end_request(rq, status);
	} else if (qlc_drive_is_stopped(drive)) {
		blk_mq_end_request(rq, BLK_STS_IOERR);
	} else {
		blk_mq_requeue_request(rq, false);
		blk_mq_delay_kick_requeue_list(queue, REQUEUE_MS);
	}
}

/* A flush covers what had completed when it first came, however long a fault then holds it. */
static void note_if_flush(struct qlc_drive *drive, struct qlc_io *io)
{
	if (io->op == QLC_OP_FLUSH && !(blk_mq_rq_from_pdu(io)->rq_flags & RQF_DONTPREP))
		qlc_outage_note_flush(&drive->outage, &io->ticket);
}

/* True if a fault has ended the request, or holds it. */
static noinline bool meets_fault(struct qlc_drive *drive, struct qlc_io *io)
{
	note_if_flush(drive, io);
	return !qlc_outage_is_off(&drive->outage) && qlc_faults_intercept(&drive->faults, io);
}

/* Move the data and tell the model, so that a power cut can undo it. */
static noinline blk_status_t submit_tracked(struct qlc_drive *drive, struct qlc_io *io,
					    u64 arrival_host_ns)
{
	struct qlc_outage *outage = &drive->outage;
	struct qlc_cmd *cmd = &io->cmd;
	bool has_deadline = false;
	blk_status_t status;

	note_if_flush(drive, io);
	if (!qlc_outage_begin(outage, &io->cmd, &io->ticket))
		return BLK_STS_IOERR;
	status = move_data_with_faults(drive, io);
	qlc_outage_changed(outage, &io->cmd, !status, status == BLK_STS_RESOURCE);
	if (!status)
		has_deadline = qlc_runner_submit(&drive->runner, &cmd, 1, arrival_host_ns);
	qlc_outage_end(outage);
	if (has_deadline)
		qlc_complete_on_time(&cmd, 1);
	return status;
}

static void submit_batch(struct qlc_drive *drive, struct batch *batch)
{
	unsigned int nr = batch->nr;

	if (nr)
		nr = qlc_runner_submit(&drive->runner, batch->cmds, nr, batch->arrival_host_ns);
	if (nr)
		qlc_complete_on_time(batch->cmds, nr);
	batch->nr = 0;
	batch->bytes = 0;
}

/* Submit @batch unless @rq can join it. Only reads and writes do: a discard can take long. */
static void make_room(struct qlc_drive *drive, struct batch *batch, struct request *rq)
{
	const struct qlc_io *io = blk_mq_rq_to_pdu(rq);
	u32 bytes = qlc_op_is_transfer(io->op) ? blk_rq_bytes(rq) : BATCH_BYTES;

	if (batch->nr == BATCH_REQUESTS || batch->bytes + bytes > BATCH_BYTES ||
	    (batch->nr && batch->hctx != rq->mq_hctx))
		submit_batch(drive, batch);
	batch->bytes += bytes;
	batch->hctx = rq->mq_hctx;
}

static blk_status_t execute(struct qlc_drive *drive, struct qlc_io *io, struct batch *batch)
{
	blk_status_t status;

	if (unlikely(qlc_outage_is_tracking(&drive->outage))) {
		if (io->op != QLC_OP_READ) {
			submit_batch(drive, batch);
			return submit_tracked(drive, io, batch->arrival_host_ns);
		}
		if (qlc_outage_is_off(&drive->outage))
			return BLK_STS_IOERR;
	}
	make_room(drive, batch, blk_mq_rq_from_pdu(io));
	status = move_data_with_faults(drive, io);
	if (likely(!status))
		batch->cmds[batch->nr++] = &io->cmd;
	return status;
}

static void start(struct qlc_drive *drive, struct request *rq, struct batch *batch)
{
	struct qlc_io *io = blk_mq_rq_to_pdu(rq);
	blk_status_t status;

	blk_mq_start_request(rq);
	status = describe(drive, rq, io);
	if (likely(!status)) {
		io->cmd.sector = io->range.sector;
		io->cmd.sectors = io->range.sectors;
		io->cmd.op = io->op;
		io->cmd.fua = io->fua;
		io->cmd.next_range = io->op == QLC_OP_DISCARD ? next_range : NULL;
		if (qlc_faults_concern(&drive->faults, rq) && meets_fault(drive, io))
			return;
		status = execute(drive, io, batch);
	}
	if (unlikely(status))
		fail_or_requeue(drive, rq, status);
}

/* Submit @rq, and if @chained those that follow it. */
static void submit(struct request *rq, bool chained)
{
	struct batch batch = { .arrival_host_ns = ktime_get_ns() };
	struct qlc_drive *drive = rq->q->queuedata;
	struct request *next;

	for (; rq; rq = next) {
		next = chained ? rq->rq_next : NULL;
		start(drive, rq, &batch);
	}
	submit_batch(drive, &batch);
}

blk_status_t qlc_queue_rq(struct blk_mq_hw_ctx *hctx, const struct blk_mq_queue_data *data)
{
	submit(data->rq, false);
	return BLK_STS_OK;
}

void qlc_queue_rqs(QLC_RQ_LIST *list)
{
	submit(qlc_rq_list_take(list), true);
}
