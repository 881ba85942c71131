// SPDX-License-Identifier: GPL-2.0
/* The results, for people. */
#include <err.h>

#include "figures.h"
#include "report.h"

static double gib(u64 bytes)
{
	return (double)bytes / SZ_1G;
}

static void print_op(FILE *file, const struct tally *tally, enum qlc_op index)
{
	const struct op_tally *op = &tally->op[index];
	const struct moments *latency = &op->latency_ns;
	double rate = per_second(op->bytes, tally);
	size_t i;

	fprintf(file, "  %s: %llu requests, %.0f IOPS", op_name(index), latency->count,
		per_second(latency->count, tally));
	if (index != QLC_OP_FLUSH)
		fprintf(file, ", %.1f MB/s (%.1f MiB/s), %.3f GiB", rate / 1e6, rate / SZ_1M,
			gib(op->bytes));
	fprintf(file, "\n    latency, us: mean %.1f, min %.1f", moments_mean(latency) / 1e3,
		latency->min / 1e3);
	for (i = 0; i < ARRAY_SIZE(percentiles); i++)
		fprintf(file, ", p%g %.1f", percentiles[i].pct,
			latency_percentile_ns(op, percentiles[i].pct) / 1e3);
	fprintf(file, ", max %.1f\n", latency->max / 1e3);
}

static void print_causes(FILE *file, const struct qlc_counters *counters)
{
	const char *separator = "  the drive's latency by cause:";
	double total_ns = 0;
	int i;

	for (i = 0; i < QLC_NR_CAUSES; i++)
		total_ns += counters->cause_ns[i];
	for (i = 0; i < QLC_NR_CAUSES; i++) {
		double pct = 100 * ratio(counters->cause_ns[i], total_ns);

		if (pct >= 0.5) {
			fprintf(file, "%s %s %.0f %%", separator, qlc_causes[i].name, pct);
			separator = ",";
		}
	}
	if (total_ns)
		fputc('\n', file);
}

static void print_drive(FILE *file, const struct job *job, const struct qlc_config *cfg)
{
	const struct qlc_counters *counters = &job->counters;

	print_causes(file, counters);
	if (counters->host_read_bytes && (job->status.slc_size_bytes || counters->slc_read_bytes))
		fprintf(file, "  reads from SLC: %.0f %%\n", slc_read_pct(counters));
	if (counters->host_write_bytes)
		fprintf(file, "  write amplification: %.2f (%.3f GiB folded, %.3f GiB collected)\n",
			write_amplification(counters), gib(counters->fold_bytes),
			gib(counters->gc_bytes));
	if (counters->partial_writes || (counters->write_commands && cfg->unit_bytes > SZ_4K))
		fprintf(file,
			"  partial writes: %llu of %llu (%.0f %%) cover part of a %llu KiB unit\n",
			counters->partial_writes, counters->write_commands,
			100 * ratio(counters->partial_writes, counters->write_commands),
			cfg->unit_bytes / 1024);
	fprintf(file, "  at the end: %.3f GiB mapped, ", gib(job->status.mapped_bytes));
	if (job->status.slc_size_bytes)
		fprintf(file, "SLC cache %.3f of %.3f GiB, ", gib(job->status.slc_used_bytes),
			gib(job->status.slc_size_bytes));
	fprintf(file, "%.0f C\n", job->health.temperature_mc / 1e3);
}

/* The drive's figures are those of the job that ran longest. */
static void print_jobs(FILE *file, const struct job *first, const struct job *end,
		       const struct qlc_config *cfg)
{
	const struct job *job, *longest = first;
	struct tally tally = {};
	int op;

	for (job = first; job < end; job++) {
		tally_merge(&tally, &job->tally);
		if (job->tally.runtime_ns > longest->tally.runtime_ns)
			longest = job;
		fprintf(file, "%s%s", job == first ? "\n" : ", ", job->spec.name);
	}
	fprintf(file, ": %.3f s\n", tally.runtime_ns / 1e9);
	for (op = 0; op < QLC_NR_OPS; op++)
		if (tally.op[op].latency_ns.count)
			print_op(file, &tally, op);
	print_drive(file, longest, cfg);
	tally_clear(&tally);
}

/* Just past the last job that group_reporting puts together with @first. */
static const struct job *reporting_end(const struct plan *plan, const struct job *first)
{
	const struct job *job = first + 1;

	while (job < plan_end(plan) && first->spec.group_reporting && !job->spec.stonewall &&
	       !job->spec.new_group)
		job++;
	return job;
}

void report_text(FILE *file, const struct plan *plan, const struct drive *drive)
{
	const struct job *job;

	fprintf(file, "%s, scale %llu, ballast %llu %%: %.3f GiB", drive->cfg.name,
		drive->cfg.scale, drive->cfg.ballast_pct, gib(drive_bytes(drive)));
	if (plan->prefilled_bytes)
		fprintf(file, ", of which %.3f GiB were written beforehand",
			gib(plan->prefilled_bytes));
	fputc('\n', file);
	for (job = plan->jobs; job < plan_end(plan); job = reporting_end(plan, job))
		print_jobs(file, job, reporting_end(plan, job), &drive->cfg);
}

void report_remarks(const struct plan *plan)
{
	const struct job *job;
	int i;

	for (job = plan->jobs; job < plan_end(plan); job++) {
		double unmapped = ratio(job->counters.unmapped_read_bytes,
					job->counters.host_read_bytes);

		if (job->tally.op[QLC_OP_READ].bytes && unmapped > 0.01)
			warnx("job %s: %.0f %% of the reads found nothing written, %s",
			      job->spec.name, 100 * unmapped, "and so touched no NAND");
		for (i = 0; job->trace && i < NR_TRACE_REMARKS; i++)
			if (job->trace->summary.remarks[i])
				warnx("job %s: %s: %llu", job->spec.name, trace_remarks[i].help,
				      job->trace->summary.remarks[i]);
	}
}
