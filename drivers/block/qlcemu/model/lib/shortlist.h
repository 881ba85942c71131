/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_LIB_SHORTLIST_H
#define QLC_LIB_SHORTLIST_H

#include "chunks.h"

#define QLC_SHORTLIST_WORDS	20U

/* A few of a leaf's words, in no order. The words of a wide entry stay side by side. */
struct qlc_shortlist {
	u32 word[QLC_SHORTLIST_WORDS];
	u16 offset[QLC_SHORTLIST_WORDS];	/* of each word in the leaf */
	u8 words;
	u8 place;				/* in its chunk */
};

struct qlc_shortlists {
	struct qlc_chunks *chunks;
	struct list_head unfilled;		/* chunks that have room for another */
	u32 nr_chunks;
};

void qlc_shortlists_init(struct qlc_shortlists *pool, struct qlc_chunks *chunks);
struct qlc_shortlist *qlc_shortlist_new(struct qlc_shortlists *pool);
void qlc_shortlist_free(struct qlc_shortlists *pool, struct qlc_shortlist *list);
/* Each works on an entry of @width words. Adding returns NULL if the list is full. */
u32 *qlc_shortlist_add(struct qlc_shortlist *list, u32 offset, u32 width);
void qlc_shortlist_remove(struct qlc_shortlist *list, u32 offset, u32 width);

static inline u32 *qlc_shortlist_find(struct qlc_shortlist *list, u32 offset)
{
	size_t i;

	for (i = 0; i < list->words; i++)
		if (list->offset[i] == offset)
			return &list->word[i];
	return NULL;
}

#endif
