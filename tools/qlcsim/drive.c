// SPDX-License-Identifier: GPL-2.0
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "drive.h"
#include "memory.h"
#include "progress.h"

/* Model steps between refills of its memory. */
#define BUDGET		4096
#define HUGE_PAGE_BYTES	SZ_2M
#define HEAP_STEP_BYTES	SZ_64M
/* Past this share of the machine's memory, the kernel would soon end us without a word. */
#define MAX_MEMORY_PCT	75

/*
 * The map takes gigabytes, in small chunks, and is visited at random. Huge pages
 * for the heap ahead of @chunk save most of the page faults and TLB misses.
 */
static void ask_for_huge_pages(const struct drive *drive, char *chunk)
{
	uintptr_t within = (uintptr_t)chunk % HUGE_PAGE_BYTES;

	if (within >= 2 * QLC_CHUNK_BYTES || qlc_model_bytes(drive->model) < HEAP_STEP_BYTES / 4)
		return;
#ifdef M_TOP_PAD
	mallopt(M_TOP_PAD, HEAP_STEP_BYTES);
#endif
	madvise(chunk - within, HEAP_STEP_BYTES, MADV_HUGEPAGE);
}

static void refill(struct drive *drive)
{
	int wanted;

	for (wanted = qlc_model_chunk_balance(drive->model); wanted > 0; wanted--) {
		void *chunk = must_allocate(NULL, 1, QLC_CHUNK_BYTES);

		if (qlc_model_bytes(drive->model) > drive->max_memory_bytes)
			errx(EXIT_FAILURE, "the map has outgrown %llu MiB of memory; %s",
			     drive->max_memory_bytes / SZ_1M, "give a larger --scale");
		ask_for_huge_pages(drive, chunk);
		qlc_model_give_chunk(drive->model, chunk);
	}
}

void drive_create(struct drive *drive)
{
	u64 ram_bytes = (u64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
	struct rlimit data;

	getrlimit(RLIMIT_DATA, &data);
	drive->max_memory_bytes = min_t(u64, ram_bytes / 100 * MAX_MEMORY_PCT, data.rlim_cur);
	drive->model = must_have(qlc_model_create(&drive->cfg, &drive->geo));
}

void drive_need_memory(const struct drive *drive, u64 bytes, const char *purpose)
{
	u64 whole_bytes = qlc_model_max_bytes(&drive->geo), factor = 2;
	double needed = (double)whole_bytes * bytes / drive_bytes(drive);

	if (needed <= drive->max_memory_bytes)
		return;
	while (whole_bytes / factor > min_t(u64, drive->max_memory_bytes / 2, SZ_1G))
		factor *= 2;
	errx(EXIT_FAILURE, "%s takes %.0f MiB of memory, of %llu at most; try --scale=%llu",
	     purpose, needed / SZ_1M, drive->max_memory_bytes / SZ_1M, factor * drive->cfg.scale);
}

u64 drive_submit(struct drive *drive, struct qlc_cmd *cmd)
{
	refill(drive);
	return qlc_model_submit(drive->model, drive->now_ns, cmd);
}

void drive_step(struct drive *drive)
{
	refill(drive);
	qlc_model_advance(drive->model, qlc_model_next(drive->model), BUDGET);
}

void drive_run_until(struct drive *drive, u64 until_ns)
{
	drive->now_ns = until_ns;
	do {
		refill(drive);
	} while (qlc_model_advance(drive->model, until_ns, BUDGET) <= until_ns);
}

void drive_precondition(struct drive *drive)
{
	struct qlc_status status;
	struct progress bar;

	if (drive->cfg.precondition == QLC_PRECONDITION_SEQUENTIAL ||
	    drive->cfg.precondition == QLC_PRECONDITION_RANDOM)
		drive_need_memory(drive, drive_bytes(drive), "preconditioning");
	progress_start(&bar, "precondition");
	qlc_model_precondition(drive->model, drive->cfg.precondition);
	while (qlc_model_precondition_step(drive->model, BUDGET)) {
		refill(drive);
		qlc_model_status(drive->model, &status);
		progress_update(&bar, status.precondition_pct / 100.0);
	}
	progress_finish(&bar);
}

void drive_fold(struct drive *drive)
{
	struct qlc_status status;
	struct progress bar;

	progress_start(&bar, "fold");
	drive_run_until(drive, drive->now_ns);
	qlc_model_fold(drive->model, QLC_FOLD_START);
	do {
		drive_run_until(drive, drive->now_ns + 100 * NSEC_PER_MSEC);
		qlc_model_status(drive->model, &status);
		progress_update(&bar, status.fold_pct / 100.0);
	} while (qlc_model_tasks(drive->model) & QLC_TASK_FOLD ||
		 status.working & BIT(QLC_WORK_FOLD));
	progress_finish(&bar);
}

struct qlc_config drive_without_orders(const struct drive *drive)
{
	struct qlc_config cfg = drive->cfg;

	cfg.fold = QLC_AUTO;
	cfg.precondition = QLC_AUTO;
	return cfg;
}

static int check_live(const struct qlc_config *old, const struct qlc_config *cfg,
		      struct qlc_error *err)
{
	const struct qlc_setting *s;

	for (s = qlc_settings; s < qlc_settings + qlc_nr_settings; s++)
		if (!(s->flags & QLC_SET_LIVE) &&
		    *qlc_setting_field(s, old) != *qlc_setting_field(s, cfg))
			return qlc_fail(err, -EINVAL, "%s cannot change in mid-run; %s", s->key,
					"set it before the first job");
	if (cfg->precondition != QLC_AUTO)
		return qlc_fail(err, -EINVAL, "precondition cannot start in mid-run");
	return 0;
}

int drive_change(struct drive *drive, struct qlc_config *cfg, struct qlc_error *err)
{
	int ret = check_live(&drive->cfg, cfg, err);
	u64 fold = cfg->fold;

	cfg->fold = drive->cfg.fold;
	cfg->precondition = drive->cfg.precondition;
	ret = ret ?: qlc_config_resolve(cfg, &drive->geo, err);
	if (ret)
		return ret;
	drive->cfg = *cfg;
	if (!drive->model)
		return 0;
	drive_run_until(drive, drive->now_ns);
	qlc_model_configure(drive->model, cfg);
	if (fold != QLC_AUTO)
		qlc_model_fold(drive->model, fold);
	return 0;
}
