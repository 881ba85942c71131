// SPDX-License-Identifier: GPL-2.0
/*
 * Reading unwritten space touches no NAND, and so shows a speed that no data would
 * get. Whatever the run reads before it has written or discarded it is therefore
 * written beforehand. Two bitmaps of units keep track, so memory does not grow with
 * a trace.
 */
#include "host.h"
#include "memory.h"
#include "prefill.h"
#include "progress.h"

#define DEPTH		8
#define WORD_BITS	64

struct survey {
	u64 *settled;		/* the run itself has written or discarded them by now */
	u64 *needed;
	u64 unit_bytes;		/* the map's: a write to any part of a unit maps all of it */
	u64 end_unit;		/* past the last one needed */
	u64 needed_units;
	bool for_trace;
};

struct filler {
	struct host host;
	const struct survey *survey;
	u64 unit;
	u64 written_bytes;
	struct host_io ios[DEPTH];
};

static void mark(struct survey *survey, u64 offset, u64 bytes, bool need)
{
	u64 unit = offset / survey->unit_bytes;
	u64 end = DIV_ROUND_UP(offset + bytes, survey->unit_bytes);

	while (unit < end) {
		u64 word = unit / WORD_BITS, count = min(end - unit, WORD_BITS - unit % WORD_BITS);
		u64 bits = U64_MAX >> (WORD_BITS - count) << unit % WORD_BITS;

		unit += count;
		if (!need) {
			survey->settled[word] |= bits;
			continue;
		}
		bits &= ~(survey->settled[word] | survey->needed[word]);
		if (bits) {
			survey->needed[word] |= bits;
			survey->needed_units += __builtin_popcountll(bits);
			survey->end_unit = max(survey->end_unit, unit);
		}
	}
}

static void survey_trace(struct survey *survey, struct spool *trace)
{
	u64 before = survey->needed_units;
	struct request req;

	spool_rewind(trace);
	while (spool_next(trace, &req))
		mark(survey, req.offset, req.bytes, req.op == QLC_OP_READ);
	survey->for_trace |= survey->needed_units > before;
}

static void need_ranges(struct survey *survey, const struct job *job)
{
	const struct copy *copy;

	for (copy = job->copies; copy < job->copies + job->spec.numjobs; copy++)
		if (copy == job->copies || copy->range.offset != copy[-1].range.offset)
			mark(survey, copy->range.offset, copy->range.bytes, true);
}

static void settle_ranges(struct survey *survey, const struct job *job)
{
	const struct copy *copy;

	for (copy = job->copies; copy < job->copies + job->spec.numjobs; copy++) {
		if (copy->fills)
			mark(survey, copy->range.offset,
			     pattern_filled_bytes(&job->spec, &copy->range), false);
		else if (job->spec.rw.dirs == BIT(DIR_TRIM))
			mark(survey, copy->range.offset, copy->range.bytes, false);
	}
}

/* A discard is worth timing only on data, but in mid-run it mostly just clears the drive. */
static bool needs_data(const struct job *job, bool first_group, enum prefill mode)
{
	const struct job_spec *spec = &job->spec;

	return spec_does(spec, DIR_READ) || (spec->overwrite && job->on_file) ||
	       (first_group && (mode != PREFILL_AUTO || spec_does(spec, DIR_TRIM)));
}

static void survey_group(struct survey *survey, const struct plan *plan, struct job *first,
			 enum prefill mode)
{
	struct job *job, *other, *end = group_end(plan, first);

	for (job = first; job < end; job++)
		if (!job->spec.wait_for && needs_data(job, first == plan->jobs, mode))
			need_ranges(survey, job);
	for (job = first; job < end; job++) {
		for (other = first; other < job; other++)
			if (job_waits_for(job, other))
				settle_ranges(survey, other);
		if (job->trace)
			survey_trace(survey, job->trace);
		else if (job->spec.wait_for && needs_data(job, false, mode))
			need_ranges(survey, job);
	}
	for (job = first; job < end && end < plan_end(plan); job++)
		settle_ranges(survey, job);
}

static bool is_needed(const struct survey *survey, u64 unit)
{
	return unit < survey->end_unit && survey->needed[unit / WORD_BITS] >> unit % WORD_BITS & 1;
}

static void write_next(struct timer *timer)
{
	struct host_io *io = container_of(timer, struct host_io, timer);
	struct filler *filler = container_of(io->host, struct filler, host);
	const struct survey *survey = filler->survey;
	const struct drive *drive = io->host->drive;
	u64 first, unit = filler->unit;

	while (unit < survey->end_unit && !is_needed(survey, unit))
		unit = survey->needed[unit / WORD_BITS] ? unit + 1 : round_up(unit + 1, WORD_BITS);
	for (first = unit; is_needed(survey, unit); unit++)
		if ((unit - first) * survey->unit_bytes >= drive->cfg.max_transfer_bytes)
			break;
	filler->unit = unit;
	if (unit == first)
		return;
	io->req = (struct request){
		.op = QLC_OP_WRITE, .offset = first * survey->unit_bytes,
		.bytes = (unit - first) * survey->unit_bytes,
	};
	filler->written_bytes += io->req.bytes;
	host_submit(io);
}

static void drain(struct filler *filler, struct progress *bar)
{
	const struct survey *survey = filler->survey;
	u64 steps = 0;

	while (host_is_busy(&filler->host)) {
		host_step(&filler->host, QLC_NEVER);
		if (++steps % 4096 == 0)
			progress_update(bar, (double)filler->written_bytes / survey->unit_bytes /
					survey->needed_units);
	}
}

static void write_needed(const struct survey *survey, struct drive *drive)
{
	struct filler filler = { .survey = survey };
	struct progress bar;
	struct host_io *io;

	progress_start(&bar, "prefill");
	host_create(&filler.host, drive);
	for (io = filler.ios; io < filler.ios + DEPTH; io++) {
		host_io_init(io, &filler.host, 0, write_next);
		write_next(&io->timer);
	}
	drain(&filler, &bar);
	filler.ios->req = (struct request){ .op = QLC_OP_FLUSH };
	host_submit(filler.ios);
	drain(&filler, &bar);

	host_destroy(&filler.host);
	for (io = filler.ios; io < filler.ios + DEPTH; io++)
		host_io_destroy(io);
	progress_finish(&bar);
}

void prefill(struct plan *plan, struct drive *drive, enum prefill mode)
{
	struct survey survey = { .unit_bytes = drive->cfg.unit_bytes };
	u64 words = drive_bytes(drive) / survey.unit_bytes / WORD_BITS + 1;
	struct job *job;

	if (mode == PREFILL_NONE)
		return;
	survey.settled = must_allocate(NULL, words, sizeof(u64));
	survey.needed = must_allocate(NULL, words, sizeof(u64));
	/* A trace that is asked to run on a written drive gets all of it written. */
	for (job = plan->jobs; job < group_end(plan, plan->jobs); job++)
		if (job->trace && mode != PREFILL_AUTO)
			mark(&survey, 0, drive_bytes(drive), true);
	for (job = plan->jobs; job < plan_end(plan); job = group_end(plan, job))
		survey_group(&survey, plan, job, mode);
	free(survey.settled);

	plan->prefilled_bytes = survey.needed_units * survey.unit_bytes;
	drive_need_memory(drive, plan->prefilled_bytes, "writing what the run reads");
	if (survey.needed_units)
		write_needed(&survey, drive);
	free(survey.needed);
	/* What a trace reads was written long before it was recorded. */
	if (mode == PREFILL_FOLDED || (mode == PREFILL_AUTO && survey.for_trace))
		drive_fold(drive);
}

static bool reads_any_of(const struct job *job, const struct range *range)
{
	const struct copy *copy;

	for (copy = job->copies; copy < job->copies + job->spec.numjobs; copy++)
		if (copy->range.offset < range->offset + range->bytes &&
		    range->offset < copy->range.offset + copy->range.bytes)
			return spec_does(&job->spec, DIR_READ);
	return job->trace;
}

bool prefill_relies_on(const struct plan *plan, const struct job *job, const struct copy *copy)
{
	const struct job *later;
	bool after = false;

	if (!copy->fills || (!job->spec.runtime_ns && !job->spec.exitall))
		return false;
	for (later = job + 1; later < plan_end(plan); later++) {
		after |= later->spec.stonewall || job_waits_for(later, job);
		if (after && reads_any_of(later, &copy->range))
			return true;
	}
	return false;
}
