// SPDX-License-Identifier: GPL-2.0
/*
 * A stand-in for blk-mq.
 *
 * A read or write is split at the drive's largest transfer. Each hardware queue
 * has one flush in flight at most: the flushes that arrive meanwhile wait for it
 * to end, and are then sent as one. A drive without FUA gets the write, and after
 * it a flush, and one that writes through gets neither. There is no I/O scheduler,
 * and no limit of tags.
 */
#include "host.h"
#include "memory.h"

struct host_command {
	struct qlc_cmd cmd;
	struct host_io *io;
};

struct host_queue {
	struct host_io flush;
	struct host_io *covered;	/* by the flush in flight; NULL if there is none */
	struct host_io *waiting;	/* for the next */
	struct host_io **waiting_end;
};

static void send(struct host_io *io);
static void join_flush(struct timer *timer);

/* The drive has done its part of @io, or will have at @done_ns. */
static void end_stage(struct host_io *io, u64 done_ns)
{
	if (io->flushes_left) {
		io->flushes_left--;
		agenda_add(&io->host->agenda, done_ns, &io->timer, join_flush);
	} else {
		agenda_add(&io->host->agenda, done_ns + io->host_ns, &io->timer, io->complete);
	}
}

static void send_flush(struct host_queue *queue)
{
	queue->covered = queue->waiting;
	queue->waiting = NULL;
	queue->waiting_end = &queue->waiting;
	if (queue->covered)
		send(&queue->flush);
}

static void end_flush(struct timer *timer)
{
	struct host_queue *queue = container_of(timer, struct host_queue, flush.timer);
	struct host_io *io;

	for (io = queue->covered; io; io = io->next)
		end_stage(io, io->host->drive->now_ns);
	send_flush(queue);
}

static void join_flush(struct timer *timer)
{
	struct host_io *io = container_of(timer, struct host_io, timer);
	struct host_queue *queue = io->queue;

	io->next = NULL;
	*queue->waiting_end = io;
	queue->waiting_end = &io->next;
	if (!queue->covered)
		send_flush(queue);
}

static bool flush_replaces_fua(const struct host_io *io)
{
	return io->req.fua && io->queue && !drive_has_fua(io->host->drive);
}

static void take_deadline(struct host_command *command)
{
	struct host_io *io = command->io;

	assert(command->cmd.status == QLC_CMD_OK);
	io->deadline_ns = max(io->deadline_ns, command->cmd.deadline_ns);
	if (!--io->undecided)
		end_stage(io, io->deadline_ns);
}

void host_reap(struct host *host)
{
	struct qlc_cmd *cmd;

	while ((cmd = qlc_model_reap(host->drive->model)))
		take_deadline(container_of(cmd, struct host_command, cmd));
}

u32 host_count_commands(const struct host *host, const struct request *req)
{
	u64 limit = host->drive->cfg.max_transfer_bytes;

	return req->op <= QLC_OP_WRITE && req->bytes > limit ? DIV_ROUND_UP(req->bytes, limit) : 1;
}

static bool next_range(const struct qlc_cmd *cmd, struct qlc_range_cursor *cursor)
{
	const struct host_io *io = container_of(cmd, struct host_command, cmd)->io;
	const struct request *range = cursor->at ?: io->ranges;

	if (range == io->ranges + io->nr_ranges)
		return false;
	cursor->sector = range->offset / SECTOR_BYTES;
	cursor->sectors = range->bytes / SECTOR_BYTES;
	cursor->at = range + 1;
	return true;
}

static void send(struct host_io *io)
{
	const struct request *req = &io->req;
	struct drive *drive = io->host->drive;
	u32 i, count = host_count_commands(io->host, req);
	u64 limit = count > 1 ? drive->cfg.max_transfer_bytes : req->bytes;
	bool through = io->queue && drive_writes_through(drive);

	if (count > io->max_commands) {
		io->commands = must_allocate(io->commands, count, sizeof(*io->commands));
		io->max_commands = count;
	}
	io->deadline_ns = drive->now_ns;
	io->undecided = count;
	io->flushes_left = through ? 0 : flush_replaces_fua(io) + req->then_flush;

	for (i = 0; i < count; i++) {
		struct host_command *command = &io->commands[i];

		command->io = io;
		command->cmd.op = req->op;
		command->cmd.fua = req->fua && !through && !flush_replaces_fua(io);
		command->cmd.sector = (req->offset + i * limit) / SECTOR_BYTES;
		command->cmd.sectors = min(limit, req->bytes - i * limit) / SECTOR_BYTES;
		command->cmd.next_range = io->nr_ranges ? next_range : NULL;
		if (drive_submit(drive, &command->cmd) != QLC_PENDING)
			take_deadline(command);
		host_reap(io->host);
	}
}

void host_submit(struct host_io *io)
{
	const struct drive *drive = io->host->drive;

	if (io->req.op != QLC_OP_FLUSH || !io->queue)
		send(io);
	else if (drive_writes_through(drive))
		agenda_add(&io->host->agenda, drive->now_ns, &io->timer, io->complete);
	else
		join_flush(&io->timer);
}

void host_io_init(struct host_io *io, struct host *host, u32 thread,
		  void (*complete)(struct timer *timer))
{
	io->host = host;
	io->queue = thread == HOST_NO_QUEUE ? NULL : &host->queues[thread % host->nr_queues];
	io->complete = complete;
}

void host_io_add_range(struct host_io *io, const struct request *range)
{
	io->ranges = must_allocate(io->ranges, io->nr_ranges + 1, sizeof(*io->ranges));
	io->ranges[io->nr_ranges++] = *range;
}

void host_io_destroy(struct host_io *io)
{
	free(io->ranges);
	free(io->commands);
}

bool host_is_busy(const struct host *host)
{
	return host->agenda.count || qlc_model_has_pending(host->drive->model);
}

u64 host_next_ns(const struct host *host)
{
	const struct qlc_model *model = host->drive->model;

	return min(agenda_next_ns(&host->agenda),
		   qlc_model_has_pending(model) ? qlc_model_next(model) : QLC_NEVER);
}

/*
 * The clock jumps from one timer to the next. While a deadline is still unknown
 * the model is stepped instead, but never past a timer.
 */
bool host_step(struct host *host, u64 limit_ns)
{
	u64 timer_ns = agenda_next_ns(&host->agenda);
	struct drive *drive = host->drive;

	if (qlc_model_has_pending(drive->model) &&
	    qlc_model_next(drive->model) <= min(timer_ns, limit_ns)) {
		assert(qlc_model_next(drive->model) != QLC_NEVER);
		drive_step(drive);
		host_reap(host);
	} else if (timer_ns <= limit_ns) {
		drive->now_ns = timer_ns;
		agenda_fire_next(&host->agenda);
	} else {
		return false;
	}
	return true;
}

void host_create(struct host *host, struct drive *drive)
{
	struct host_queue *queue;

	*host = (struct host){
		.drive = drive,
		.nr_queues = drive->cfg.queues == QLC_AUTO ? 1 : drive->cfg.queues,
	};
	host->queues = must_allocate(NULL, host->nr_queues, sizeof(*host->queues));
	for (queue = host->queues; queue < host->queues + host->nr_queues; queue++) {
		host_io_init(&queue->flush, host, HOST_NO_QUEUE, end_flush);
		queue->flush.req.op = QLC_OP_FLUSH;
		queue->waiting_end = &queue->waiting;
	}
}

void host_destroy(struct host *host)
{
	while (host->nr_queues)
		host_io_destroy(&host->queues[--host->nr_queues].flush);
	free(host->queues);
	agenda_destroy(&host->agenda);
}
