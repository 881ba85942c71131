/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Giving memory back without making requests late.
 *
 * Freed pages collect on a CPU's list, which the kernel drains with interrupts
 * off. It drains ever larger batches, in the end for half a millisecond, while
 * nothing is allocated. It does so at once after a run of frees that are larger
 * than a page, as those of a slab of large objects are.
 */
#ifndef QLC_PAGES_H
#define QLC_PAGES_H

#include <linux/gfp.h>
#include <linux/hash.h>
#include <linux/kmemleak.h>
#include <linux/mm.h>
#include <linux/slab.h>

#define QLC_FREES_PER_ALLOCATION	16

/* An allocation now and then keeps the batches small. */
static inline void qlc_free_page(struct page *page)
{
	bool interject = !hash_ptr(page, ilog2(QLC_FREES_PER_ALLOCATION));

	__free_page(page);
	page = interject ? alloc_page(GFP_NOWAIT | __GFP_HIGHMEM | __GFP_NOWARN) : NULL;
	if (page)
		__free_page(page);
}

/* Zeroed memory, which bypasses the slab if it is exactly a page. */
static inline void *qlc_zalloc_small(size_t bytes, gfp_t gfp)
{
	void *memory;

	if (bytes != PAGE_SIZE)
		return kzalloc(bytes, gfp);
	memory = (void *)get_zeroed_page(gfp);
	kmemleak_alloc(memory, bytes, 1, gfp);
	return memory;
}

static inline void qlc_free_small(void *memory, size_t bytes)
{
	if (!memory || bytes != PAGE_SIZE) {
		kfree(memory);
		return;
	}
	kmemleak_free(memory);
	qlc_free_page(virt_to_page(memory));
}

#endif
