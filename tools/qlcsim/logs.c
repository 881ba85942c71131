// SPDX-License-Identifier: GPL-2.0
#include "logs.h"

const char *const op_names[QLC_NR_OPS] = {
	[QLC_OP_READ] = "read",
	[QLC_OP_WRITE] = "write",
	[QLC_OP_FLUSH] = "flush",
	[QLC_OP_DISCARD] = "trim",
	[QLC_OP_WRITE_ZEROES] = "write_zeroes",
};

void logs_start(struct logs *logs, const struct drive *drive)
{
	logs->origin_ns = drive->now_ns;
	logs->last_row_ns = drive->now_ns;
	logs->counters = *qlc_model_counters(drive->model);
	if (logs->series)
		fprintf(logs->series, "time_s,%s,%s,%s,%s\n",
			"read_mbps,read_iops,read_mean_us,read_max_us",
			"write_mbps,write_iops,write_mean_us,write_max_us",
			"trim_mbps,fold_mbps,gc_mbps,nand_write_mbps",
			"mapped_bytes,slc_used_bytes,slc_size_bytes,temperature_c");
	if (logs->requests)
		fputs("issued_ns,op,offset,bytes,latency_ns\n", logs->requests);
}

void logs_add(struct logs *logs, const struct request *req, u64 issued_ns, u64 done_ns)
{
	struct interval_totals *totals = &logs->totals[req->op];
	u64 latency_ns = done_ns - issued_ns;

	if (logs->series) {
		totals->requests++;
		totals->bytes += req->bytes;
		totals->sum_ns += latency_ns;
		totals->max_ns = max(totals->max_ns, latency_ns);
	}
	if (logs->requests)
		fprintf(logs->requests, "%llu,%s,%llu,%llu,%llu\n", issued_ns - logs->origin_ns,
			op_names[req->op], req->offset, req->bytes, latency_ns);
}

static void write_totals(FILE *file, const struct interval_totals *totals, double span_us)
{
	fprintf(file, "%.3f,%.1f,%.3f,%.3f,", totals->bytes / span_us,
		totals->requests * 1e6 / span_us,
		totals->requests ? totals->sum_ns / totals->requests / 1e3 : 0,
		totals->max_ns / 1e3);
}

void logs_write_row(struct logs *logs, const struct drive *drive)
{
	const struct qlc_counters *now = qlc_model_counters(drive->model), *then = &logs->counters;
	double span_us = (drive->now_ns - logs->last_row_ns) / 1e3;
	struct qlc_status status;
	struct qlc_health health;

	if (!logs->series || !span_us)
		return;
	qlc_model_status(drive->model, &status);
	qlc_model_health(drive->model, &health);

	fprintf(logs->series, "%.6f,", (drive->now_ns - logs->origin_ns) / 1e9);
	write_totals(logs->series, &logs->totals[QLC_OP_READ], span_us);
	write_totals(logs->series, &logs->totals[QLC_OP_WRITE], span_us);
	fprintf(logs->series, "%.3f,%.3f,%.3f,%.3f,%llu,%llu,%llu,%.2f\n",
		(now->trim_mapped_bytes - then->trim_mapped_bytes) / span_us,
		(now->fold_bytes - then->fold_bytes) / span_us,
		(now->gc_bytes - then->gc_bytes) / span_us,
		(now->nand_write_bytes - then->nand_write_bytes) / span_us, status.mapped_bytes,
		status.slc_used_bytes, status.slc_size_bytes, health.temperature_mc / 1e3);

	memset(logs->totals, 0, sizeof(logs->totals));
	logs->counters = *now;
	logs->last_row_ns = drive->now_ns;
}
