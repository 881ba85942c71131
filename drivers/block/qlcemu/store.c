// SPDX-License-Identifier: GPL-2.0
/*
 * The sparse store.
 *
 * An xarray holds leaves, and a leaf holds the pages of a run of addresses. So
 * a large request looks up once for many pages, and a large discard unlinks
 * whole leaves and lets a worker free their pages, after a grace period.
 *
 * On a large drive most scattered writes are alone in their leaves. So a small
 * write gets a narrow leaf, which a full one replaces when it has company.
 */
#include <linux/highmem.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "pages.h"
#include "store.h"
#include "workqueues.h"

/* One high-order allocation is cheaper than several pages, but not worth any reclaim. */
#define RUN_GFP		(GFP_NOWAIT | __GFP_NOMEMALLOC | __GFP_NOWARN)
#define DATA_GFP	(__GFP_HIGHMEM | __GFP_ZERO)
/*
 * An xarray does not tell what it allocates. A leaf with no neighbours costs it a
 * node of 64 pointers and a header, so every leaf is charged that much.
 */
#define NODE_BYTES	(72 * sizeof(void *))
#define NARROW_SLOTS	4

/* For full leaves, whose size suits no cache of kmalloc's. */
static struct kmem_cache *leaf_cache;

static size_t leaf_bytes(unsigned int nr_slots)
{
	return sizeof(struct qlc_leaf) + nr_slots * sizeof(struct page *);
}

bool qlc_store_reclaim(struct qlc_store *store)
{
	return flush_work(&store->reclaim_work);
}

static bool charge(struct qlc_store *store, size_t bytes)
{
	if (unlikely(store->restoring)) {
		qlc_memory_charge(store->memory, bytes);
		return true;
	}
	while (!qlc_memory_try_charge_data(store->memory, bytes))
		if (!qlc_store_reclaim(store))
			return qlc_memory_try_charge_data(store->memory, bytes);
	return true;
}

static void release_page(struct qlc_store *store, struct page *page)
{
	qlc_free_page(page);
	qlc_memory_uncharge(store->memory, PAGE_SIZE);
}

static struct qlc_leaf *alloc_leaf(struct qlc_store *store, u64 pos, unsigned int nr_slots)
{
	size_t bytes = leaf_bytes(nr_slots);
	struct qlc_leaf *leaf;

	if (!charge(store, bytes + NODE_BYTES))
		return ERR_PTR(-ENOSPC);
	leaf = nr_slots == NARROW_SLOTS ? kzalloc(bytes, QLC_GFP) :
					  kmem_cache_zalloc(leaf_cache, QLC_GFP);
	if (!leaf) {
		qlc_memory_uncharge(store->memory, bytes + NODE_BYTES);
		return ERR_PTR(-ENOMEM);
	}
	leaf->first_slot = round_down(qlc_leaf_slot(leaf, pos), nr_slots);
	leaf->nr_slots = nr_slots;
	return leaf;
}

static void free_leaf(struct qlc_store *store, struct qlc_leaf *leaf)
{
	qlc_memory_uncharge(store->memory, leaf_bytes(leaf->nr_slots) + NODE_BYTES);
	if (leaf->nr_slots == NARROW_SLOTS)
		kfree(leaf);
	else
		kmem_cache_free(leaf_cache, leaf);
}

static void release_leaf(struct qlc_store *store, struct qlc_leaf *leaf)
{
	unsigned int i;

	for (i = 0; i < leaf->nr_slots; i++) {
		struct page *page = rcu_dereference_protected(leaf->pages[i], true);

		if (page)
			release_page(store, page);
	}
	free_leaf(store, leaf);
}

/* A slot that is taken keeps its page. */
static void put_run(struct qlc_store *store, struct qlc_leaf *leaf, u64 pos, struct page *page,
		    unsigned int nr)
{
	struct page __rcu **slot = &leaf->pages[qlc_leaf_slot(leaf, pos)];

	for (; nr--; slot++, page++) {
		if (rcu_access_pointer(*slot)) {
			release_page(store, page);
		} else {
			rcu_assign_pointer(*slot, page);
			leaf->nr_pages++;
		}
	}
}

/* Put @nr pages in a new leaf; -EAGAIN if another writer has just added one. */
static int add_leaf(struct qlc_store *store, u64 pos, struct page *page, unsigned int nr)
{
	bool narrow = (pos >> PAGE_SHIFT) % NARROW_SLOTS + nr <= NARROW_SLOTS;
	struct qlc_leaf *leaf = alloc_leaf(store, pos, narrow ? NARROW_SLOTS : QLC_DATA_LEAF_PAGES);
	int ret;

	if (IS_ERR(leaf))
		return PTR_ERR(leaf);
	put_run(store, leaf, pos, page, nr);
	ret = xa_insert(&store->leaves, pos >> QLC_DATA_LEAF_SHIFT, leaf, QLC_GFP);
	if (ret)
		free_leaf(store, leaf);
	return ret == -EBUSY ? -EAGAIN : ret;
}

/* A copy that is under way in the narrow leaf still reaches the right pages. */
static int widen_leaf(struct qlc_store *store, u64 pos)
{
	struct qlc_leaf *full = alloc_leaf(store, pos, QLC_DATA_LEAF_PAGES), *old;

	if (IS_ERR(full))
		return PTR_ERR(full);
	xa_lock(&store->leaves);
	old = qlc_store_leaf(store, pos);
	if (old && old->nr_slots == NARROW_SLOTS) {
		memcpy(&full->pages[old->first_slot], old->pages, NARROW_SLOTS * sizeof(void *));
		full->nr_pages = old->nr_pages;
		/* Replacing an entry allocates nothing, and so cannot fail. */
		__xa_store(&store->leaves, pos >> QLC_DATA_LEAF_SHIFT, full, GFP_NOWAIT);
		qlc_memory_uncharge(store->memory, leaf_bytes(NARROW_SLOTS) + NODE_BYTES);
		kfree_rcu(old, rcu);
	} else {
		free_leaf(store, full);
	}
	xa_unlock(&store->leaves);
	return 0;
}

/* Put @nr pages in their leaf, or return -EAGAIN when that is worth another try. */
static int link_run(struct qlc_store *store, u64 pos, struct page *page, unsigned int nr)
{
	struct qlc_leaf *leaf;
	bool fits;

	xa_lock(&store->leaves);
	leaf = qlc_store_leaf(store, pos);
	fits = leaf && (u64)qlc_leaf_slot(leaf, pos) + nr <= leaf->nr_slots;
	if (fits)
		put_run(store, leaf, pos, page, nr);
	xa_unlock(&store->leaves);

	if (fits)
		return 0;
	return leaf ? widen_leaf(store, pos) ?: -EAGAIN : add_leaf(store, pos, page, nr);
}

/* Allocate up to @nr adjacent pages, which can be freed singly, and set @nr to how many. */
static struct page *alloc_run(unsigned int *nr)
{
	unsigned int order = min(ilog2(*nr), PAGE_ALLOC_COSTLY_ORDER);
	struct page *page = order ? alloc_pages(RUN_GFP | DATA_GFP, order) : NULL;

	if (!page) {
		*nr = 1;
		return alloc_page(QLC_GFP | DATA_GFP);
	}
	split_page(page, order);
	*nr = 1U << order;
	return page;
}

/* Returns how many of @nr pages were added, or an error. */
static int add_run(struct qlc_store *store, u64 pos, unsigned int nr)
{
	struct page *page = alloc_run(&nr);
	int ret;

	if (!page)
		return -ENOMEM;
	do {
		ret = link_run(store, pos, page, nr);
	} while (ret == -EAGAIN);
	if (!ret)
		return nr;
	while (nr--)
		__free_page(page + nr);
	return ret;
}

int qlc_store_add_pages(struct qlc_store *store, u64 pos, unsigned int nr)
{
	int added;

	if (!charge(store, nr * PAGE_SIZE))
		return -ENOSPC;
	for (; nr; nr -= added, pos += added * PAGE_SIZE) {
		added = add_run(store, pos, nr);
		if (added < 0) {
			qlc_memory_uncharge(store->memory, nr * PAGE_SIZE);
			return added;
		}
	}
	return 0;
}

static void retire_pages(struct qlc_store *store, struct qlc_leaf *leaf, u64 pos, u64 end)
{
	for (; pos < end; pos += PAGE_SIZE) {
		unsigned int slot = qlc_leaf_slot(leaf, pos);
		struct page *page;

		if (slot >= leaf->nr_slots)
			continue;
		page = rcu_replace_pointer(leaf->pages[slot], NULL,
					   lockdep_is_held(&store->leaves.xa_lock));
		if (page) {
			list_add(&page->lru, &store->retired_pages);
			leaf->nr_pages--;
		}
	}
}

static void retire_leaf(struct qlc_store *store, struct qlc_leaf *leaf, unsigned long index)
{
	__xa_erase(&store->leaves, index);
	list_add(&leaf->retired, &store->retired_leaves);
}

void qlc_store_punch(struct qlc_store *store, u64 pos, u64 end)
{
	bool whole = end - pos == BIT_ULL(QLC_DATA_LEAF_SHIFT);
	struct qlc_leaf *leaf;

	xa_lock(&store->leaves);
	leaf = qlc_store_leaf(store, pos);
	if (leaf) {
		if (!whole)
			retire_pages(store, leaf, pos, end);
		if (whole || !leaf->nr_pages)
			retire_leaf(store, leaf, pos >> QLC_DATA_LEAF_SHIFT);
		queue_work(qlc_bulk_wq, &store->reclaim_work);
	}
	xa_unlock(&store->leaves);
}

static void reclaim_retired(struct work_struct *work)
{
	struct qlc_store *store = container_of(work, struct qlc_store, reclaim_work);
	struct qlc_leaf *leaf, *next_leaf;
	struct page *page, *next_page;
	LIST_HEAD(leaves);
	LIST_HEAD(pages);

	xa_lock(&store->leaves);
	list_splice_init(&store->retired_leaves, &leaves);
	list_splice_init(&store->retired_pages, &pages);
	xa_unlock(&store->leaves);

	synchronize_rcu();

	list_for_each_entry_safe(leaf, next_leaf, &leaves, retired) {
		release_leaf(store, leaf);
		cond_resched();
	}
	list_for_each_entry_safe(page, next_page, &pages, lru) {
		list_del(&page->lru);
		release_page(store, page);
		cond_resched();
	}
}

static void zero_within_page(struct qlc_store *store, u64 pos, u64 end)
{
	struct page *page;

	if (pos >= end)
		return;
	rcu_read_lock();
	page = qlc_leaf_page(qlc_store_leaf(store, pos), pos);
	if (page)
		memzero_page(page, offset_in_page(pos), end - pos);
	rcu_read_unlock();
}

void qlc_store_discard(struct qlc_store *store, u64 pos, u64 len)
{
	u64 end = pos + len;
	u64 first = min(round_up(pos, PAGE_SIZE), end);
	u64 last = max(round_down(end, PAGE_SIZE), first);
	struct qlc_leaf *leaf;
	unsigned long index;

	zero_within_page(store, pos, first);
	zero_within_page(store, last, end);
	if (first == last)
		return;

	xa_for_each_range(&store->leaves, index, leaf, first >> QLC_DATA_LEAF_SHIFT,
			  (last - 1) >> QLC_DATA_LEAF_SHIFT) {
		u64 start = (u64)index << QLC_DATA_LEAF_SHIFT;

		qlc_store_punch(store, max(first, start),
				min(last, start + BIT_ULL(QLC_DATA_LEAF_SHIFT)));
		cond_resched();
	}
}

bool qlc_store_has_data(struct qlc_store *store, u64 pos, unsigned int len)
{
	bool has_data = false;
	struct page *page;

	rcu_read_lock();
	page = qlc_leaf_page(qlc_store_leaf(store, pos), pos);
	if (page) {
		u8 *data = kmap_local_page(page);

		has_data = memchr_inv(data + offset_in_page(pos), 0, len);
		kunmap_local(data);
	}
	rcu_read_unlock();
	return has_data;
}

void qlc_store_read(struct qlc_store *store, u64 pos, void *data, unsigned int len)
{
	struct page *page;

	rcu_read_lock();
	page = qlc_leaf_page(qlc_store_leaf(store, pos), pos);
	if (page)
		memcpy_from_page(data, page, offset_in_page(pos), len);
	else
		memset(data, 0, len);
	rcu_read_unlock();
}

/* False if there is no page to copy to. */
static bool write_within_page(struct qlc_store *store, u64 pos, const void *data, unsigned int len)
{
	struct page *page;

	rcu_read_lock();
	page = qlc_leaf_page(qlc_store_leaf(store, pos), pos);
	if (page)
		memcpy_to_page(page, offset_in_page(pos), data, len);
	rcu_read_unlock();
	return page;
}

int qlc_store_restore(struct qlc_store *store, u64 pos, const void *data, unsigned int len)
{
	u64 page_pos = round_down(pos, PAGE_SIZE);
	int ret = 0;

	if (!data || !memchr_inv(data, 0, len)) {
		zero_within_page(store, pos, pos + len);
		if (!qlc_store_has_data(store, page_pos, PAGE_SIZE))
			qlc_store_punch(store, page_pos, page_pos + PAGE_SIZE);
		return 0;
	}
	store->restoring = true;
	while (!ret && !write_within_page(store, pos, data, len))
		ret = qlc_store_add_pages(store, page_pos, 1);
	store->restoring = false;
	return ret;
}

u64 qlc_store_next_page(struct qlc_store *store, u64 pos, u64 end)
{
	unsigned long index = pos >> QLC_DATA_LEAF_SHIFT;
	struct qlc_leaf *leaf;

	rcu_read_lock();
	while (pos < end) {
		leaf = xa_find(&store->leaves, &index, (end - 1) >> QLC_DATA_LEAF_SHIFT,
			       XA_PRESENT);
		pos = leaf ? max(pos, (u64)index << QLC_DATA_LEAF_SHIFT) : end;
		if (!leaf || qlc_leaf_page(leaf, pos))
			break;
		pos = round_down(pos, PAGE_SIZE) + PAGE_SIZE;
		index = pos >> QLC_DATA_LEAF_SHIFT;
	}
	rcu_read_unlock();
	return min(pos, end);
}

u64 qlc_store_max_bytes(u64 capacity_bytes)
{
	u64 leaves = (capacity_bytes >> QLC_DATA_LEAF_SHIFT) + 1;

	return round_up(capacity_bytes, PAGE_SIZE) +
	       leaves * (leaf_bytes(QLC_DATA_LEAF_PAGES) + NODE_BYTES);
}

void qlc_store_init(struct qlc_store *store, struct qlc_memory *memory)
{
	xa_init(&store->leaves);
	INIT_LIST_HEAD(&store->retired_leaves);
	INIT_LIST_HEAD(&store->retired_pages);
	INIT_WORK(&store->reclaim_work, reclaim_retired);
	store->memory = memory;
}

void qlc_store_destroy(struct qlc_store *store)
{
	struct qlc_leaf *leaf;
	unsigned long index;

	qlc_store_reclaim(store);
	xa_for_each(&store->leaves, index, leaf) {
		release_leaf(store, leaf);
		cond_resched();
	}
	xa_destroy(&store->leaves);
}

int qlc_store_module_init(void)
{
	leaf_cache = kmem_cache_create("qlc_leaf", leaf_bytes(QLC_DATA_LEAF_PAGES), 0, 0, NULL);
	return leaf_cache ? 0 : -ENOMEM;
}

void qlc_store_module_exit(void)
{
	kmem_cache_destroy(leaf_cache);
}
