// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "drive.h"
#include "progress.h"

/* Steps between looks at the reserve and the progress bar. */
#define BUDGET	4096

static void *need(void *memory)
{
	if (!memory)
		errx(EXIT_FAILURE, "out of memory; a larger --scale needs less");
	return memory;
}

void *must_allocate(void *old, size_t count, size_t size)
{
	return need(old ? reallocarray(old, count, size) : calloc(count, size));
}

/*
 * The map takes gigabytes, in small chunks, and is visited at random. Huge pages
 * save most of the faults and TLB misses; without them it is only slower.
 */
static void ask_for_huge_pages(struct drive *drive)
{
	char *top = sbrk(0), *from = drive->heap_top;

	if (top > from) {
		from -= (uintptr_t)from % getpagesize();
		madvise(from, top - from, MADV_HUGEPAGE);
		drive->heap_top = top;
	}
}

static void refill(struct drive *drive)
{
	int wanted;

	for (wanted = qlc_model_chunk_balance(drive->model); wanted > 0; wanted--) {
		qlc_model_give_chunk(drive->model, need(calloc(1, QLC_CHUNK_BYTES)));
		ask_for_huge_pages(drive);
	}
}

void drive_create(struct drive *drive)
{
	drive->heap_top = sbrk(0);
#ifdef M_TOP_PAD
	mallopt(M_TOP_PAD, SZ_64M);
#endif
	drive->model = need(qlc_model_create(&drive->cfg, &drive->geo));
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

	progress_start(&bar, "precondition");
	qlc_model_precondition(drive->model, drive->cfg.precondition);
	while (qlc_model_age(drive->model, BUDGET)) {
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
