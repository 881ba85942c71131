// SPDX-License-Identifier: GPL-2.0
/*
 * The sparse store.
 *
 * An xarray holds leaves, and a leaf holds the pages of a run of addresses. So
 * a large request looks up once for many pages, and a large discard unlinks
 * whole leaves and lets a worker free their pages.
 *
 * Copies run under RCU and take no lock. A write first fills the holes in its
 * range with zeroed pages, which readers cannot tell from holes, and only then
 * copies. If a page has gone again by that time, a discard of that whole page
 * overlapped the write, and counts as having come second.
 */
#include <linux/hash.h>
#include <linux/highmem.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "store.h"
#include "workqueues.h"

#define FREES_PER_ALLOCATION	16
#define LEAF_PAGES	128
#define LEAF_SHIFT	(PAGE_SHIFT + ilog2(LEAF_PAGES))
/* The most that is copied in one RCU section. Aligned, so within one leaf. */
#define SPAN_BYTES	SZ_128K

struct qlc_leaf {
	struct page __rcu *pages[LEAF_PAGES];
	struct list_head retired;
	unsigned int nr_pages;
};

/* A place in a chain of bios, and the position in the store that it matches. */
struct cursor {
	struct bio *bio;
	struct bvec_iter iter;
	u64 pos;
	u64 end;
};

static struct kmem_cache *leaf_cache;

static struct qlc_leaf *find_leaf(struct qlc_store *store, u64 pos)
{
	return xa_load(&store->leaves, pos >> LEAF_SHIFT);
}

static struct page __rcu **page_slot(struct qlc_leaf *leaf, u64 pos)
{
	return &leaf->pages[(pos >> PAGE_SHIFT) % LEAF_PAGES];
}

static struct page *find_page(struct qlc_leaf *leaf, u64 pos)
{
	return leaf ? rcu_dereference(*page_slot(leaf, pos)) : NULL;
}

static u64 span_end(u64 pos, u64 end)
{
	return min(end, (pos | (SPAN_BYTES - 1)) + 1);
}

static struct cursor cursor_at(struct bio *bio, u64 pos, u32 len)
{
	return (struct cursor){ .bio = bio, .iter = bio->bi_iter, .pos = pos, .end = pos + len };
}

/* Step over the longest piece that lies in one page of the bio and one of the store. */
static __always_inline struct bio_vec next_piece(struct cursor *at)
{
	struct bio_vec piece;

	while (!at->iter.bi_size) {
		at->bio = at->bio->bi_next;
		at->iter = at->bio->bi_iter;
	}
	piece = bio_iter_iovec(at->bio, at->iter);
	piece.bv_len = min_t(u32, piece.bv_len, PAGE_SIZE - offset_in_page(at->pos));
	bvec_iter_advance_single(at->bio->bi_io_vec, &at->iter, piece.bv_len);
	at->pos += piece.bv_len;
	return piece;
}

static __always_inline bool piece_is_zero(struct bio_vec *piece)
{
	u8 *data = bvec_kmap_local(piece);
	bool zero = !data[0] && !memchr_inv(data, 0, piece->bv_len);

	kunmap_local(data);
	return zero;
}

bool qlc_store_reclaim(struct qlc_store *store)
{
	return flush_work(&store->reclaim_work);
}

static bool charge(struct qlc_store *store, size_t bytes)
{
	while (!qlc_memory_try_charge_data(store->memory, bytes))
		if (!qlc_store_reclaim(store))
			return qlc_memory_try_charge_data(store->memory, bytes);
	return true;
}

/*
 * While nothing but frees reaches a CPU's page list, the kernel drains it in ever
 * larger batches, in the end for half a millisecond with interrupts off. That makes
 * other requests late. An allocation now and then keeps the batches small.
 */
static void keep_drains_short(struct page *freed)
{
	struct page *page;

	if (hash_ptr(freed, ilog2(FREES_PER_ALLOCATION)))
		return;
	page = alloc_page(GFP_NOWAIT | __GFP_HIGHMEM | __GFP_NOWARN);
	if (page)
		__free_page(page);
}

static void release_page(struct qlc_store *store, struct page *page)
{
	__free_page(page);
	keep_drains_short(page);
	qlc_memory_uncharge(store->memory, PAGE_SIZE);
}

static void release_leaf(struct qlc_store *store, struct qlc_leaf *leaf)
{
	unsigned int i;

	for (i = 0; i < LEAF_PAGES; i++) {
		struct page *page = rcu_dereference_protected(leaf->pages[i], true);

		if (page)
			release_page(store, page);
	}
	kmem_cache_free(leaf_cache, leaf);
	qlc_memory_uncharge(store->memory, sizeof(*leaf));
}

/* The xarray does not tell what it allocates: a node is charged while any leaf uses it. */
static bool has_node_to_itself(struct qlc_store *store, unsigned long index)
{
	struct qlc_leaf *leaf;
	unsigned long other;

	xa_for_each_range(&store->leaves, other, leaf, index & ~XA_CHUNK_MASK,
			  index | XA_CHUNK_MASK)
		if (other != index)
			return false;
	return true;
}

static int add_leaf(struct qlc_store *store, unsigned long index)
{
	struct qlc_leaf *leaf;
	int ret;

	if (!charge(store, sizeof(*leaf)))
		return -ENOSPC;
	leaf = kmem_cache_zalloc(leaf_cache, QLC_GFP);
	if (!leaf) {
		qlc_memory_uncharge(store->memory, sizeof(*leaf));
		return -ENOMEM;
	}

	xa_lock(&store->leaves);
	ret = __xa_insert(&store->leaves, index, leaf, QLC_GFP);
	if (!ret && has_node_to_itself(store, index))
		qlc_memory_charge(store->memory, sizeof(struct xa_node));
	xa_unlock(&store->leaves);

	if (ret)
		release_leaf(store, leaf);
	return ret == -EBUSY ? 0 : ret;
}

/* -ENOENT without a leaf, and -EEXIST if another writer came first. */
static int link_page(struct qlc_store *store, u64 pos, struct page *page)
{
	struct qlc_leaf *leaf;
	int ret = 0;

	xa_lock(&store->leaves);
	leaf = find_leaf(store, pos);
	if (!leaf) {
		ret = -ENOENT;
	} else if (rcu_access_pointer(*page_slot(leaf, pos))) {
		ret = -EEXIST;
	} else {
		rcu_assign_pointer(*page_slot(leaf, pos), page);
		leaf->nr_pages++;
	}
	xa_unlock(&store->leaves);
	return ret;
}

static int add_page(struct qlc_store *store, u64 pos)
{
	struct page *page;
	int ret;

	if (!charge(store, PAGE_SIZE))
		return -ENOSPC;
	page = alloc_page(QLC_GFP | __GFP_HIGHMEM | __GFP_ZERO);
	if (!page) {
		qlc_memory_uncharge(store->memory, PAGE_SIZE);
		return -ENOMEM;
	}

	while ((ret = link_page(store, pos, page)) == -ENOENT) {
		ret = add_leaf(store, pos >> LEAF_SHIFT);
		if (ret)
			break;
	}
	if (ret)
		release_page(store, page);
	return ret == -EEXIST ? 0 : ret;
}

static void retire_pages(struct qlc_store *store, struct qlc_leaf *leaf, u64 pos, u64 end)
{
	for (; pos < end; pos += PAGE_SIZE) {
		struct page *page = rcu_replace_pointer(*page_slot(leaf, pos), NULL,
							lockdep_is_held(&store->leaves.xa_lock));

		if (page) {
			list_add(&page->lru, &store->retired_pages);
			leaf->nr_pages--;
		}
	}
}

static void retire_leaf(struct qlc_store *store, struct qlc_leaf *leaf, unsigned long index)
{
	if (has_node_to_itself(store, index))
		qlc_memory_uncharge(store->memory, sizeof(struct xa_node));
	__xa_erase(&store->leaves, index);
	list_add(&leaf->retired, &store->retired_leaves);
}

/* Make a hole of whole pages within one leaf. */
static void punch(struct qlc_store *store, u64 pos, u64 end)
{
	bool whole = end - pos == BIT_ULL(LEAF_SHIFT);
	struct qlc_leaf *leaf;

	xa_lock(&store->leaves);
	leaf = find_leaf(store, pos);
	if (leaf) {
		if (!whole)
			retire_pages(store, leaf, pos, end);
		if (whole || !leaf->nr_pages)
			retire_leaf(store, leaf, pos >> LEAF_SHIFT);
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

static __always_inline bool span_has_holes(struct qlc_leaf *leaf, u64 pos, u64 end)
{
	for (pos = round_down(pos, PAGE_SIZE); pos < end; pos += PAGE_SIZE)
		if (!find_page(leaf, pos))
			return true;
	return false;
}

static bool has_holes(struct qlc_store *store, u64 pos, u64 end)
{
	bool holes = false;

	for (; pos < end && !holes; pos = span_end(pos, end)) {
		rcu_read_lock();
		holes = span_has_holes(find_leaf(store, pos), pos, span_end(pos, end));
		rcu_read_unlock();
	}
	return holes;
}

static noinline int fill_holes(struct qlc_store *store, u64 start, u32 len, struct bio *bio)
{
	struct cursor at = cursor_at(bio, start, len);
	int ret = 0;

	while (at.pos < at.end && !ret) {
		u64 pos = at.pos;
		struct bio_vec piece = next_piece(&at);

		if (has_holes(store, pos, at.pos) && !piece_is_zero(&piece))
			ret = add_page(store, pos);
	}
	return ret;
}

static __always_inline void read_piece(struct qlc_leaf *leaf, struct cursor *at)
{
	struct page *page = find_page(leaf, at->pos);
	size_t offset = offset_in_page(at->pos);
	struct bio_vec piece = next_piece(at);

	if (page) {
		memcpy_page(piece.bv_page, piece.bv_offset, page, offset, piece.bv_len);
		flush_dcache_page(piece.bv_page);
	} else {
		memzero_bvec(&piece);
	}
}

static __always_inline void write_piece(struct qlc_store *store, struct qlc_leaf *leaf,
					struct cursor *at)
{
	struct page *page = find_page(leaf, at->pos);
	size_t offset = offset_in_page(at->pos);
	struct bio_vec piece = next_piece(at);

	if (!page)
		return;
	if (piece.bv_len == PAGE_SIZE && piece_is_zero(&piece))
		punch(store, at->pos - PAGE_SIZE, at->pos);
	else
		memcpy_page(page, offset, piece.bv_page, piece.bv_offset, piece.bv_len);
}

static __always_inline void copy(struct qlc_store *store, struct cursor at, bool write)
{
	for (;;) {
		u64 stop = span_end(at.pos, at.end);
		struct qlc_leaf *leaf;

		rcu_read_lock();
		leaf = find_leaf(store, at.pos);
		while (at.pos < stop) {
			if (write)
				write_piece(store, leaf, &at);
			else
				read_piece(leaf, &at);
		}
		rcu_read_unlock();

		if (at.pos >= at.end)
			return;
		cond_resched();
	}
}

void qlc_store_read(struct qlc_store *store, u64 pos, u32 len, struct bio *bio)
{
	copy(store, cursor_at(bio, pos, len), false);
}

/* The common write, within one span and over stored pages, needs only one look-up. */
static bool overwrite_span(struct qlc_store *store, struct cursor at)
{
	struct qlc_leaf *leaf;
	bool stored;

	if (span_end(at.pos, at.end) != at.end)
		return false;
	rcu_read_lock();
	leaf = find_leaf(store, at.pos);
	stored = !span_has_holes(leaf, at.pos, at.end);
	while (stored && at.pos < at.end)
		write_piece(store, leaf, &at);
	rcu_read_unlock();
	return stored;
}

int qlc_store_write(struct qlc_store *store, u64 pos, u32 len, struct bio *bio)
{
	int ret;

	if (overwrite_span(store, cursor_at(bio, pos, len)))
		return 0;
	ret = has_holes(store, pos, pos + len) ? fill_holes(store, pos, len, bio) : 0;
	if (!ret)
		copy(store, cursor_at(bio, pos, len), true);
	return ret;
}

static void zero_within_page(struct qlc_store *store, u64 pos, u64 end)
{
	struct page *page;

	if (pos >= end)
		return;
	rcu_read_lock();
	page = find_page(find_leaf(store, pos), pos);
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

	xa_for_each_range(&store->leaves, index, leaf, first >> LEAF_SHIFT,
			  (last - 1) >> LEAF_SHIFT) {
		u64 start = (u64)index << LEAF_SHIFT;

		punch(store, max(first, start), min(last, start + BIT_ULL(LEAF_SHIFT)));
		cond_resched();
	}
}

u64 qlc_store_max_bytes(u64 capacity_bytes)
{
	u64 leaves = (capacity_bytes >> LEAF_SHIFT) + 1;
	u64 nodes = (leaves >> XA_CHUNK_SHIFT) + 1;

	return round_up(capacity_bytes, PAGE_SIZE) + leaves * sizeof(struct qlc_leaf) +
	       nodes * sizeof(struct xa_node);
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
	leaf_cache = KMEM_CACHE(qlc_leaf, 0);
	return leaf_cache ? 0 : -ENOMEM;
}

void qlc_store_module_exit(void)
{
	kmem_cache_destroy(leaf_cache);
}
