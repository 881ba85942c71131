// SPDX-License-Identifier: GPL-2.0
/*
 * The host, which is infinitely fast.
 *
 * A job has a slot for each request that it may have in flight. A slot takes the
 * next request, waits until that is due, issues it and waits for its deadline.
 * The clock jumps from one such moment to the next. While a deadline is still
 * unknown the model is stepped, but never past a moment at which the host acts.
 */
#include <sys/stat.h>

#include "agenda.h"
#include "engine.h"
#include "pattern.h"
#include "progress.h"
#include "trace.h"

#define EVENTS_PER_REDRAW	4096

enum slot_state { SLOT_STARTING, SLOT_WAITING, SLOT_IN_FLIGHT };

/* As in the block layer, a request is split at the drive's largest transfer. */
struct piece {
	struct qlc_cmd cmd;
	struct slot *slot;
};

struct slot {
	enum slot_state state;
	struct job *job;
	struct pattern *pattern;
	struct request req;
	u64 issued_ns;
	u64 deadline_ns;
	u32 undecided;		/* pieces without a deadline */
	u32 max_pieces;
	struct piece *pieces;
};

struct engine {
	struct drive *drive;
	struct logs *logs;
	struct input_error *err;
	struct slot *slots;
	struct pattern *patterns;
	u32 nr_slots;
	u32 nr_patterns;
	struct agenda agenda;
};

static void piece_decided(struct engine *eng, struct piece *piece)
{
	struct slot *slot = piece->slot;

	slot->deadline_ns = max(slot->deadline_ns, piece->cmd.deadline_ns);
	if (!--slot->undecided)
		agenda_add(&eng->agenda, slot->deadline_ns, slot);
}

static void reap(struct engine *eng)
{
	struct qlc_cmd *cmd;

	while ((cmd = qlc_model_reap(eng->drive->model)))
		piece_decided(eng, container_of(cmd, struct piece, cmd));
}

static void issue(struct engine *eng, struct slot *slot)
{
	const struct request *req = &slot->req;
	u64 limit = req->op <= QLC_OP_WRITE ? eng->drive->cfg.max_transfer_bytes : req->bytes;
	u32 i, count = req->bytes > limit ? DIV_ROUND_UP(req->bytes, limit) : 1;

	if (count > slot->max_pieces) {
		slot->pieces = must_allocate(slot->pieces, count, sizeof(*slot->pieces));
		slot->max_pieces = count;
	}
	slot->state = SLOT_IN_FLIGHT;
	slot->issued_ns = eng->drive->now_ns;
	slot->deadline_ns = slot->issued_ns;
	slot->undecided = count;

	for (i = 0; i < count; i++) {
		struct piece *piece = &slot->pieces[i];

		piece->slot = slot;
		piece->cmd.op = req->op;
		piece->cmd.fua = req->fua;
		piece->cmd.sector = (req->offset + i * limit) / SECTOR_BYTES;
		piece->cmd.sectors = min(limit, req->bytes - i * limit) / SECTOR_BYTES;
		piece->cmd.next_range = NULL;
		if (drive_submit(eng->drive, &piece->cmd) != QLC_PENDING)
			piece_decided(eng, piece);
		reap(eng);
	}
}

static const struct qlc_counters *counters_now(struct engine *eng)
{
	drive_run_until(eng->drive, eng->drive->now_ns);
	reap(eng);
	return qlc_model_counters(eng->drive->model);
}

static void start_measuring(struct engine *eng, struct job *job)
{
	job->measuring = true;
	job->counters = *counters_now(eng);
}

static void finish_job(struct engine *eng, struct job *job)
{
	u64 *growth = (u64 *)&job->counters;
	const u64 *total;
	size_t i;

	if (!job->measuring)
		start_measuring(eng, job);
	total = (const u64 *)counters_now(eng);
	for (i = 0; i < sizeof(job->counters) / sizeof(u64); i++)
		growth[i] = total[i] - growth[i];

	job->end_ns = max(eng->drive->now_ns, job->measure_ns);
	qlc_model_status(eng->drive->model, &job->status);
	qlc_model_health(eng->drive->model, &job->health);
}

static void record(struct engine *eng, const struct slot *slot)
{
	struct op_result *result = &slot->job->result[slot->req.op];

	logs_add(eng->logs, &slot->req, slot->issued_ns, slot->deadline_ns);
	if (slot->job->measuring) {
		result->bytes += slot->req.bytes;
		latency_add(&result->latency, slot->deadline_ns - slot->issued_ns);
	}
}

/* Returns 1 and when the request is due, 0 if the slot has no more to do, or an error. */
static int take_request(struct engine *eng, struct slot *slot, u64 *due_ns)
{
	struct job *job = slot->job;
	int ret = job->trace ? trace_next(job->trace, &slot->req, eng->err) :
			       pattern_next(slot->pattern, !job->measuring, &slot->req);

	if (ret <= 0)
		return ret;
	/* A full-size map is far larger than the processor's caches. */
	if (!job->trace)
		qlc_model_prefetch(eng->drive->model, pattern_ahead(slot->pattern) / SECTOR_BYTES);

	*due_ns = eng->drive->now_ns;
	if (!(job->trace && job->spec.no_stall))
		*due_ns = max(*due_ns, job->start_ns + slot->req.due_ns);
	return !job->spec.runtime_ns || *due_ns < job->measure_ns + job->spec.runtime_ns;
}

static int serve(struct engine *eng, struct slot *slot)
{
	u64 due_ns, now_ns = eng->drive->now_ns;
	struct job *job = slot->job;
	int ret;

	if (!job->measuring && now_ns >= job->measure_ns)
		start_measuring(eng, job);
	if (slot->state == SLOT_WAITING) {
		issue(eng, slot);
		return 0;
	}
	if (slot->state == SLOT_IN_FLIGHT)
		record(eng, slot);

	ret = take_request(eng, slot, &due_ns);
	if (ret <= 0) {
		if (!--job->busy_slots)
			finish_job(eng, job);
		return ret;
	}
	/* A trace keeps its order, so it queues behind its requests that are due now. */
	if (due_ns > now_ns || job->trace) {
		slot->state = SLOT_WAITING;
		agenda_add(&eng->agenda, due_ns, slot);
	} else {
		issue(eng, slot);
	}
	return 0;
}

/* Returns 1 after an event, 0 when there is none left, or an error. */
static int next_event(struct engine *eng)
{
	u64 host_ns = agenda_next_ns(&eng->agenda), row_ns = logs_row_due_ns(eng->logs);
	struct drive *drive = eng->drive;

	if (qlc_model_has_pending(drive->model) &&
	    qlc_model_next(drive->model) <= min(host_ns, row_ns)) {
		assert(qlc_model_next(drive->model) != QLC_NEVER);
		drive_step(drive);
		reap(eng);
	} else if (host_ns == QLC_NEVER && !qlc_model_has_pending(drive->model)) {
		return 0;
	} else if (row_ns < host_ns) {
		drive_run_until(drive, row_ns);
		logs_write_row(eng->logs, drive);
	} else {
		drive->now_ns = host_ns;
		return serve(eng, agenda_take(&eng->agenda)) ?: 1;
	}
	return 1;
}

static double trace_done(const struct trace *trace)
{
	struct stat st;

	if (fstat(fileno(trace->reader.file), &st) || !S_ISREG(st.st_mode) || !st.st_size)
		return 0;
	return (double)ftello(trace->reader.file) / st.st_size;
}

static double job_done(const struct job *job, u64 now_ns)
{
	const struct job_spec *spec = &job->spec;
	double by_time = 0, bytes = 0;
	int op;

	if (!job->busy_slots)
		return 1;
	if (spec->runtime_ns && now_ns > job->start_ns)
		by_time = (double)(now_ns - job->start_ns) / (spec->ramp_ns + spec->runtime_ns);
	if (job->trace)
		return max(by_time, trace_done(job->trace));
	if (spec->time_based)
		return by_time;

	for (op = 0; op < QLC_NR_OPS; op++)
		bytes += job->result[op].bytes;
	return max(by_time, bytes / spec->io_size.value / spec->numjobs);
}

static void show_progress(struct progress *bar, const struct job *jobs, unsigned int count,
			  u64 now_ns)
{
	double done = 1;

	if (!bar->enabled)
		return;
	while (count--)
		done = min(done, job_done(&jobs[count], now_ns));
	progress_update(bar, done);
}

static void add_job(struct engine *eng, struct job *job)
{
	const struct job_spec *spec = &job->spec;
	u32 copy, i;

	job->start_ns = eng->drive->now_ns + spec->delay_ns;
	job->measure_ns = job->start_ns + spec->ramp_ns;
	job->busy_slots = spec->numjobs * spec->iodepth;

	for (copy = 0; copy < spec->numjobs; copy++) {
		struct pattern *pattern = &eng->patterns[eng->nr_patterns++];

		pattern_init(pattern, spec, job->number * AGENDA_SIZE + copy);
		for (i = 0; i < spec->iodepth; i++) {
			struct slot *slot = &eng->slots[eng->nr_slots++];

			slot->job = job;
			slot->pattern = pattern;
			agenda_add(&eng->agenda, job->start_ns, slot);
		}
	}
}

static void destroy(struct engine *eng)
{
	/* After an error the model still holds commands that are about to be freed. */
	qlc_model_abort(eng->drive->model);
	reap(eng);
	while (eng->nr_slots)
		free(eng->slots[--eng->nr_slots].pieces);
	free(eng->patterns);
	free(eng->slots);
	free(eng);
}

int engine_run(struct drive *drive, struct logs *logs, struct job *jobs, unsigned int count,
	       struct input_error *err)
{
	struct engine *eng = must_allocate(NULL, 1, sizeof(*eng));
	unsigned int i, events = 0;
	struct progress bar;
	int ret;

	eng->drive = drive;
	eng->logs = logs;
	eng->err = err;
	eng->slots = must_allocate(NULL, AGENDA_SIZE, sizeof(*eng->slots));
	eng->patterns = must_allocate(NULL, AGENDA_SIZE, sizeof(*eng->patterns));
	for (i = 0; i < count; i++)
		add_job(eng, &jobs[i]);

	progress_start(&bar, jobs[0].spec.name);
	while ((ret = next_event(eng)) > 0)
		if (++events % EVENTS_PER_REDRAW == 0)
			show_progress(&bar, jobs, count, drive->now_ns);
	progress_finish(&bar);
	destroy(eng);
	return ret;
}
