/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_STORE_H
#define QLC_STORE_H

#include <linux/bio.h>
#include <linux/workqueue.h>
#include <linux/xarray.h>

#include "memory.h"

/**
 * struct qlc_store - a drive's payload, by byte position; holes read as zeros
 * @leaves: runs of page pointers; its lock guards every change, and the lists
 * @retired_leaves: unlinked with their pages, but perhaps still being copied
 * @retired_pages: the same for single pages
 * @reclaim_work: frees both lists after a grace period
 * @memory: where all of it is charged
 */
struct qlc_store {
	struct xarray leaves;
	struct list_head retired_leaves;
	struct list_head retired_pages;
	struct work_struct reclaim_work;
	struct qlc_memory *memory;
};

int qlc_store_module_init(void);
void qlc_store_module_exit(void);

/* The memory that a store of this capacity holds when every page is written. */
u64 qlc_store_max_bytes(u64 capacity_bytes);

void qlc_store_init(struct qlc_store *store, struct qlc_memory *memory);
void qlc_store_destroy(struct qlc_store *store);

/*
 * All of these may sleep, and may run at the same time. @bio heads a chain
 * that holds at least @len bytes. A write that fails, with -ENOSPC at the
 * memory limit or with -ENOMEM, has changed no data.
 */
void qlc_store_read(struct qlc_store *store, u64 pos, u32 len, struct bio *bio);
int qlc_store_write(struct qlc_store *store, u64 pos, u32 len, struct bio *bio);
void qlc_store_discard(struct qlc_store *store, u64 pos, u64 len);
/* Wait until discarded memory is uncharged. False if there was none to wait for. */
bool qlc_store_reclaim(struct qlc_store *store);

#endif
