/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_LIB_TABLE_H
#define QLC_LIB_TABLE_H

#include "shortlist.h"

/* No answer of the model depends on these; they only trade memory against speed. */
#define QLC_LEAF_WORDS		(QLC_CHUNK_BYTES / 4U)
#define QLC_NODE_LEAVES		128U
#define QLC_NODE_WORDS		(QLC_NODE_LEAVES * QLC_LEAF_WORDS)

/* In each place it has a leaf, a shortlist, or neither. */
struct qlc_table_node {
	u32 *leaf[QLC_NODE_LEAVES];
	struct qlc_shortlist *list[QLC_NODE_LEAVES];
	u16 entries[QLC_NODE_LEAVES];	/* that are not 0, in each place */
	u32 places;			/* that are in use */
};

struct qlc_table {
	struct qlc_table_node **node;
	u32 nr_nodes;
	bool wide;			/* an entry takes two words */
	struct qlc_shortlists lists;
};

int qlc_table_init(struct qlc_table *t, u64 entries, bool wide, struct qlc_chunks *chunks);
void qlc_table_destroy(struct qlc_table *t);
u64 qlc_table_index_bytes(u64 entries, bool wide);
u64 qlc_table_max_chunks(u64 entries, bool wide);
u32 *qlc_table_grow(struct qlc_table *t, u64 index);
u32 *qlc_table_touch_listed(struct qlc_table *t, u64 index);
void qlc_table_clear_listed(struct qlc_table *t, u64 index);
void qlc_table_prune(struct qlc_table *t, u64 index);
u64 qlc_table_skip(const struct qlc_table *t, u64 index);
u64 qlc_table_next_listed(const struct qlc_table *t, u64 index);
bool qlc_table_is_empty(const struct qlc_table *t, u64 first, u32 count);
/* Returns NULL or what is wrong, and adds to the totals. */
const char *qlc_table_check(const struct qlc_table *t, u32 *chunks, u64 *entries);

static inline u64 qlc_entry_get(const u32 *entry, bool wide)
{
	return unlikely(wide) ? (u64)entry[1] << 32 | entry[0] : entry[0];
}

static inline void qlc_entry_set(u32 *entry, bool wide, u64 value)
{
	entry[0] = (u32)value;
	if (unlikely(wide))
		entry[1] = value >> 32;
}

static inline u32 *qlc_entry_next(u32 *entry, bool wide)
{
	return entry + 1 + wide;
}

static inline u32 qlc_table_leaf_nr(u64 word)
{
	return word / QLC_LEAF_WORDS % QLC_NODE_LEAVES;
}

/* How many entries from @index on, up to @count, are neighbours in a leaf. */
static inline u32 qlc_table_run(const struct qlc_table *t, u64 index, u32 count)
{
	u32 word = (index << t->wide) % QLC_LEAF_WORDS;

	return min(count, (QLC_LEAF_WORDS - word) >> t->wide);
}

/* The entry in its leaf, or NULL if there is no leaf. */
static inline u32 *qlc_table_in_leaf(const struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	const struct qlc_table_node *node = t->node[word / QLC_NODE_WORDS];
	u32 *leaf = node ? node->leaf[qlc_table_leaf_nr(word)] : NULL;

	return leaf ? leaf + word % QLC_LEAF_WORDS : NULL;
}

/* The entry, wherever it is. NULL means that it is 0. */
static __always_inline u32 *qlc_table_find(const struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	const struct qlc_table_node *node = t->node[word / QLC_NODE_WORDS];
	u32 nr = qlc_table_leaf_nr(word);

	if (!node)
		return NULL;
	if (likely(node->leaf[nr]))
		return node->leaf[nr] + word % QLC_LEAF_WORDS;
	return node->list[nr] ? qlc_shortlist_find(node->list[nr], word % QLC_LEAF_WORDS) : NULL;
}

/* Make room for one entry. It may move when any other is touched or cleared. */
static inline u32 *qlc_table_touch(struct qlc_table *t, u64 index)
{
	return qlc_table_in_leaf(t, index) ?: qlc_table_touch_listed(t, index);
}

/* Make room for a run of entries. A table that is touched only so has no shortlists. */
static inline u32 *qlc_table_touch_run(struct qlc_table *t, u64 index)
{
	return qlc_table_in_leaf(t, index) ?: qlc_table_grow(t, index);
}

static __always_inline u64 qlc_table_get(const struct qlc_table *t, u64 index)
{
	const u32 *entry = qlc_table_find(t, index);

	return entry ? qlc_entry_get(entry, t->wide) : 0;
}

/*
 * Callers set a run of entries through the pointer, then report by how many
 * the non-zero ones grew or shrank. That may free the run.
 */
static inline void qlc_table_count(struct qlc_table *t, u64 index, int change)
{
	u64 word = index << t->wide;
	u16 *entries = &t->node[word / QLC_NODE_WORDS]->entries[qlc_table_leaf_nr(word)];

	*entries += change;
	if (!*entries)
		qlc_table_prune(t, index);
}

/* Set the entry of @index, which is not 0, to 0. */
static inline void qlc_table_clear(struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	struct qlc_table_node *node = t->node[word / QLC_NODE_WORDS];
	u32 leaf_nr = qlc_table_leaf_nr(word);

	if (likely(node->leaf[leaf_nr]))
		qlc_entry_set(node->leaf[leaf_nr] + word % QLC_LEAF_WORDS, t->wide, 0);
	else
		qlc_table_clear_listed(t, index);
	if (!--node->entries[leaf_nr])
		qlc_table_prune(t, index);
}

#endif
