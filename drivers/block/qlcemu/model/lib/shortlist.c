// SPDX-License-Identifier: GPL-2.0
/*
 * What stands in for a table's leaf while that would be nearly empty.
 *
 * Scattered writes to a large drive put one or two entries in each leaf. A shortlist
 * holds those in a thirtieth of the room. Shortlists share chunks, and a chunk
 * returns to the stock, all zeros, with its last one.
 */
#include "shortlist.h"

#define LISTS_PER_CHUNK		32
#define ALL_TAKEN		U32_MAX

struct shared_chunk {
	struct list_head link;
	u32 taken;		/* a bit for each list */
	struct qlc_shortlist list[LISTS_PER_CHUNK];
};

static_assert(sizeof(struct shared_chunk) <= QLC_CHUNK_BYTES, "the lists must fit in a chunk");

void qlc_shortlists_init(struct qlc_shortlists *pool, struct qlc_chunks *chunks)
{
	pool->chunks = chunks;
	INIT_LIST_HEAD(&pool->unfilled);
}

struct qlc_shortlist *qlc_shortlist_new(struct qlc_shortlists *pool)
{
	struct shared_chunk *chunk;
	u32 place;

	if (list_empty(&pool->unfilled)) {
		chunk = qlc_chunks_pop(pool->chunks);
		list_add_tail(&chunk->link, &pool->unfilled);
		pool->nr_chunks++;
	}
	chunk = list_first_entry(&pool->unfilled, struct shared_chunk, link);
	place = __ffs(~chunk->taken);
	chunk->taken |= BIT(place);
	if (chunk->taken == ALL_TAKEN)
		list_del(&chunk->link);
	chunk->list[place].place = place;
	return &chunk->list[place];
}

void qlc_shortlist_free(struct qlc_shortlists *pool, struct qlc_shortlist *list)
{
	struct shared_chunk *chunk = container_of(list - list->place, struct shared_chunk, list[0]);

	if (chunk->taken == ALL_TAKEN)
		list_add_tail(&chunk->link, &pool->unfilled);
	chunk->taken &= ~BIT(list->place);
	memset(list, 0, sizeof(*list));
	if (chunk->taken)
		return;
	list_del(&chunk->link);
	memset(&chunk->link, 0, sizeof(chunk->link));
	qlc_chunks_push(pool->chunks, chunk);
	pool->nr_chunks--;
}

u32 *qlc_shortlist_add(struct qlc_shortlist *list, u32 offset, u32 width)
{
	u32 i, first = list->words;

	if (first + width > QLC_SHORTLIST_WORDS)
		return NULL;
	for (i = 0; i < width; i++) {
		list->offset[first + i] = offset + i;
		list->word[first + i] = 0;
	}
	list->words += width;
	return &list->word[first];
}

void qlc_shortlist_remove(struct qlc_shortlist *list, u32 offset, u32 width)
{
	u32 i, gap = qlc_shortlist_find(list, offset) - list->word;

	list->words -= width;
	for (i = 0; i < width; i++) {
		list->offset[gap + i] = list->offset[list->words + i];
		list->word[gap + i] = list->word[list->words + i];
	}
}
