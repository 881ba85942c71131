/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_STORE_H
#define QLC_STORE_H

#include <linux/mm.h>
#include <linux/workqueue.h>
#include <linux/xarray.h>

#include "memory.h"

#define QLC_DATA_LEAF_PAGES	128
#define QLC_DATA_LEAF_SHIFT	(PAGE_SHIFT + ilog2(QLC_DATA_LEAF_PAGES))

/* It has a slot for each of its pages, or if it is narrow only for a few, from @first_slot on. */
struct qlc_leaf {
	union {
		struct list_head retired;
		struct rcu_head rcu;
	};
	u16 first_slot;
	u16 nr_slots;
	u16 nr_pages;
	struct page __rcu *pages[];
};

/**
 * struct qlc_store - a drive's payload, by byte position; holes read as zeros
 * @leaves: runs of page pointers; its lock guards every change, and the lists
 * @retired_leaves: unlinked with their pages, but perhaps still being copied
 * @retired_pages: the same for single pages
 * @reclaim_work: frees both lists after a grace period
 * @restoring: pages are being added whatever the memory limit says
 * @memory: where all of it is charged
 */
struct qlc_store {
	struct xarray leaves;
	struct list_head retired_leaves;
	struct list_head retired_pages;
	struct work_struct reclaim_work;
	bool restoring;
	struct qlc_memory *memory;
};

int qlc_store_module_init(void);
void qlc_store_module_exit(void);

/* The memory that a store of this capacity holds when every page is written. */
u64 qlc_store_max_bytes(u64 capacity_bytes);

void qlc_store_init(struct qlc_store *store, struct qlc_memory *memory);
void qlc_store_destroy(struct qlc_store *store);

/* Under RCU, or the store's lock. */
static inline struct qlc_leaf *qlc_store_leaf(struct qlc_store *store, u64 pos)
{
	XA_STATE(xas, &store->leaves, pos >> QLC_DATA_LEAF_SHIFT);
	struct qlc_leaf *leaf;

	do {
		leaf = xas_load(&xas);
	} while (xas_retry(&xas, leaf));
	return leaf;
}

/* Not below @leaf->nr_slots if it has no slot for @pos. */
static inline unsigned int qlc_leaf_slot(const struct qlc_leaf *leaf, u64 pos)
{
	return (unsigned int)(pos >> PAGE_SHIFT) % QLC_DATA_LEAF_PAGES - leaf->first_slot;
}

/* Under RCU. NULL for a hole, which is also what a missing leaf or slot is. */
static inline struct page *qlc_leaf_page(struct qlc_leaf *leaf, u64 pos)
{
	if (!leaf || qlc_leaf_slot(leaf, pos) >= leaf->nr_slots)
		return NULL;
	return rcu_dereference(leaf->pages[qlc_leaf_slot(leaf, pos)]);
}

/* Make a hole of whole pages within one leaf. Never sleeps. */
void qlc_store_punch(struct qlc_store *store, u64 pos, u64 end);

/* For @len bytes within one page: whether any is not zero, and a copy of them. */
bool qlc_store_has_data(struct qlc_store *store, u64 pos, unsigned int len);
void qlc_store_read(struct qlc_store *store, u64 pos, void *data, unsigned int len);

/* The rest may sleep. This turns holes within one leaf into zeroed pages. */
int qlc_store_add_pages(struct qlc_store *store, u64 pos, unsigned int nr);
/*
 * Put back @len bytes within one page, or zeros if @data is NULL. It ignores the
 * memory limit, so that only -ENOMEM can fail it. There must be no other writer.
 */
int qlc_store_restore(struct qlc_store *store, u64 pos, const void *data, unsigned int len);
/* The first position from @pos on that has a page, or @end if none before that has. */
u64 qlc_store_next_page(struct qlc_store *store, u64 pos, u64 end);
void qlc_store_discard(struct qlc_store *store, u64 pos, u64 len);
/* Wait until discarded memory is uncharged. False if there was none to wait for. */
bool qlc_store_reclaim(struct qlc_store *store);

#endif
