// SPDX-License-Identifier: GPL-2.0
/*
 * Copying between bios and the store.
 *
 * Copies run under RCU and take no lock. A write first fills the holes in its
 * range with zeroed pages, which readers cannot tell from holes, and only then
 * copies. If a page has gone again by that time, a discard of that whole page
 * ran at the same time, and the result is as if the discard had come later.
 */
#include <linux/highmem.h>
#include <linux/sched.h>

#include "payload.h"

/* A span is what one RCU section copies. It is aligned, and so lies within one leaf. */
#define SPAN_BYTES	SZ_128K

/* A place in a chain of bios, and the position in the store that it matches. */
struct cursor {
	struct bio *bio;
	struct bvec_iter iter;
	u64 pos;
	u64 end;
};

static u64 span_end(u64 pos, u64 end)
{
	return min(end, (pos | (SPAN_BYTES - 1)) + 1);
}

static struct cursor cursor_at(struct bio *bio, u64 pos, u32 len)
{
	return (struct cursor){ .bio = bio, .iter = bio->bi_iter, .pos = pos, .end = pos + len };
}

/* Step over the longest segment that lies in one page of the bio and one of the store. */
static __always_inline struct bio_vec next_segment(struct cursor *at)
{
	struct bio_vec seg;

	while (!at->iter.bi_size) {
		at->bio = at->bio->bi_next;
		at->iter = at->bio->bi_iter;
	}
	seg = bio_iter_iovec(at->bio, at->iter);
	seg.bv_len = min_t(u32, seg.bv_len, PAGE_SIZE - offset_in_page(at->pos));
	bvec_iter_advance_single(at->bio->bi_io_vec, &at->iter, seg.bv_len);
	at->pos += seg.bv_len;
	return seg;
}

static __always_inline bool segment_is_zero(struct bio_vec *seg)
{
	u8 *data = bvec_kmap_local(seg);
	/* Real data often starts with a zero byte, so try the last one too before scanning. */
	bool zero = !data[0] && !data[seg->bv_len - 1] && !memchr_inv(data, 0, seg->bv_len);

	kunmap_local(data);
	return zero;
}

static __always_inline bool span_has_holes(struct qlc_leaf *leaf, u64 pos, u64 end)
{
	for (pos = round_down(pos, PAGE_SIZE); pos < end; pos += PAGE_SIZE)
		if (!qlc_leaf_page(leaf, pos))
			return true;
	return false;
}

/* Step over one span, adding a page for each hole that is to hold more than zeros. */
static int fill_span(struct qlc_store *store, struct cursor *at)
{
	u64 start = round_down(at->pos, PAGE_SIZE), stop = span_end(at->pos, at->end);
	unsigned long wanted = 0;
	unsigned int first, end;
	struct qlc_leaf *leaf;
	int ret;

	BUILD_BUG_ON(SPAN_BYTES / PAGE_SIZE > BITS_PER_LONG);
	rcu_read_lock();
	leaf = qlc_store_leaf(store, start);
	while (at->pos < stop) {
		u64 pos = at->pos;
		struct bio_vec seg = next_segment(at);

		if (!qlc_leaf_page(leaf, pos) && !segment_is_zero(&seg))
			wanted |= BIT((pos - start) >> PAGE_SHIFT);
	}
	rcu_read_unlock();

	for_each_set_bitrange(first, end, &wanted, BITS_PER_LONG) {
		ret = qlc_store_add_pages(store, start + first * PAGE_SIZE, end - first);
		if (ret)
			return ret;
	}
	return 0;
}

static __always_inline void read_segment(struct qlc_leaf *leaf, u64 pos, struct bio_vec seg)
{
	struct page *page = qlc_leaf_page(leaf, pos);

	if (page) {
		memcpy_page(seg.bv_page, seg.bv_offset, page, offset_in_page(pos), seg.bv_len);
		flush_dcache_page(seg.bv_page);
	} else {
		memzero_bvec(&seg);
	}
}

/* False if there is no page to copy to. */
static __always_inline bool write_segment(struct qlc_store *store, struct qlc_leaf *leaf, u64 pos,
					  struct bio_vec seg)
{
	struct page *page = qlc_leaf_page(leaf, pos);

	if (!page)
		return false;
	if (seg.bv_len == PAGE_SIZE && segment_is_zero(&seg))
		qlc_store_punch(store, pos, pos + PAGE_SIZE);
	else
		memcpy_page(page, offset_in_page(pos), seg.bv_page, seg.bv_offset, seg.bv_len);
	return true;
}

static __always_inline void copy(struct qlc_store *store, struct cursor at, bool write)
{
	for (;;) {
		u64 stop = span_end(at.pos, at.end);
		struct qlc_leaf *leaf;

		rcu_read_lock();
		leaf = qlc_store_leaf(store, at.pos);
		while (at.pos < stop) {
			u64 pos = at.pos;

			if (write)
				write_segment(store, leaf, pos, next_segment(&at));
			else
				read_segment(leaf, pos, next_segment(&at));
		}
		rcu_read_unlock();

		if (at.pos >= at.end)
			return;
		cond_resched();
	}
}

/* Most small requests are a single segment, and need no cursor. */
static __always_inline bool is_whole_request(const struct bio_vec *seg, u64 pos, u32 len)
{
	return seg->bv_len == len && offset_in_page(pos) + len <= PAGE_SIZE;
}

static noinline void read_spans(struct qlc_store *store, u64 pos, u32 len, struct bio *bio)
{
	copy(store, cursor_at(bio, pos, len), false);
}

void qlc_payload_read(struct qlc_store *store, u64 pos, u32 len, struct bio *bio)
{
	struct bio_vec seg = bio_iovec(bio);

	if (!is_whole_request(&seg, pos, len)) {
		read_spans(store, pos, len, bio);
		return;
	}
	rcu_read_lock();
	read_segment(qlc_store_leaf(store, pos), pos, seg);
	rcu_read_unlock();
}

/* A write within one span and over stored pages needs only one look-up. */
static bool overwrite_span(struct qlc_store *store, struct cursor at)
{
	struct qlc_leaf *leaf;

	if (span_end(at.pos, at.end) != at.end)
		return false;
	rcu_read_lock();
	leaf = qlc_store_leaf(store, at.pos);
	if (span_has_holes(leaf, at.pos, at.end)) {
		rcu_read_unlock();
		return false;
	}
	while (at.pos < at.end) {
		u64 pos = at.pos;

		write_segment(store, leaf, pos, next_segment(&at));
	}
	rcu_read_unlock();
	return true;
}

static noinline int write_spans(struct qlc_store *store, u64 pos, u32 len, struct bio *bio)
{
	struct cursor at = cursor_at(bio, pos, len);
	int ret;

	if (overwrite_span(store, at))
		return 0;
	while (at.pos < at.end) {
		ret = fill_span(store, &at);
		if (ret)
			return ret;
		cond_resched();
	}
	copy(store, cursor_at(bio, pos, len), true);
	return 0;
}

static __always_inline bool overwrite_segment(struct qlc_store *store, u64 pos, struct bio_vec seg)
{
	bool stored;

	rcu_read_lock();
	stored = write_segment(store, qlc_store_leaf(store, pos), pos, seg);
	rcu_read_unlock();
	return stored;
}

int qlc_payload_write(struct qlc_store *store, u64 pos, u32 len, struct bio *bio)
{
	struct bio_vec seg = bio_iovec(bio);
	int ret;

	if (!is_whole_request(&seg, pos, len))
		return write_spans(store, pos, len, bio);
	if (overwrite_segment(store, pos, seg) || segment_is_zero(&seg))
		return 0;
	ret = qlc_store_add_pages(store, round_down(pos, PAGE_SIZE), 1);
	if (!ret)
		overwrite_segment(store, pos, seg);
	return ret;
}
