// SPDX-License-Identifier: GPL-2.0
/*
 * A sparse array of numbers, in which 0 takes no memory.
 *
 * An index points to nodes, and nodes to leaves. Both are chunks, and return to
 * the stock when their last entry is cleared, so a returned chunk is all zeros
 * and ready for reuse. A shortlist stands in for a leaf until it overflows.
 *
 * An entry is one 32-bit word, or two in a wide table, so only a drive that needs
 * wide addresses pays for them. An xarray would take eight bytes for every entry,
 * and does not exist in user space.
 */
#include "table.h"

static_assert(sizeof(struct qlc_table_node) <= QLC_CHUNK_BYTES, "a node must fit in a chunk");

static u64 nodes_for(u64 entries, bool wide)
{
	return DIV_ROUND_UP(entries << wide, QLC_NODE_WORDS);
}

u64 qlc_table_index_bytes(u64 entries, bool wide)
{
	return nodes_for(entries, wide) * sizeof(void *);
}

/* At worst, a shortlist has a chunk to itself. */
u64 qlc_table_max_chunks(u64 entries, bool wide)
{
	return nodes_for(entries, wide) + DIV_ROUND_UP(entries << wide, QLC_LEAF_WORDS);
}

int qlc_table_init(struct qlc_table *t, u64 entries, bool wide, struct qlc_chunks *chunks)
{
	t->node = kvcalloc(nodes_for(entries, wide), sizeof(*t->node), GFP_KERNEL);
	if (!t->node)
		return -ENOMEM;
	t->nr_nodes = nodes_for(entries, wide);
	t->wide = wide;
	qlc_shortlists_init(&t->lists, chunks);
	return 0;
}

void qlc_table_destroy(struct qlc_table *t)
{
	u32 i, j;

	for (i = 0; i < t->nr_nodes; i++) {
		for (j = 0; t->node[i] && j < QLC_NODE_LEAVES; j++) {
			qlc_chunk_free(t->node[i]->leaf[j]);
			if (t->node[i]->list[j])
				qlc_shortlist_free(&t->lists, t->node[i]->list[j]);
		}
		qlc_chunk_free(t->node[i]);
		cond_resched();
	}
	kvfree(t->node);
}

/* The node of @word, in which the caller is about to use its place. */
static struct qlc_table_node *occupy(struct qlc_table *t, u64 word)
{
	struct qlc_table_node **node = &t->node[word / QLC_NODE_WORDS];

	if (!*node)
		*node = qlc_chunks_pop(t->lists.chunks);
	if (!(*node)->list[qlc_table_leaf_nr(word)])
		(*node)->places++;
	return *node;
}

/* Add the missing leaf for @index, and return the entry. */
u32 *qlc_table_grow(struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	struct qlc_table_node *node = occupy(t, word);
	u32 i, nr = qlc_table_leaf_nr(word), *leaf = qlc_chunks_pop(t->lists.chunks);
	struct qlc_shortlist *list = node->list[nr];

	if (list) {
		for (i = 0; i < list->words; i++)
			leaf[list->offset[i]] = list->word[i];
		qlc_shortlist_free(&t->lists, list);
		node->list[nr] = NULL;
	}
	node->leaf[nr] = leaf;
	return leaf + word % QLC_LEAF_WORDS;
}

u32 *qlc_table_touch_listed(struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	struct qlc_shortlist **list = &occupy(t, word)->list[qlc_table_leaf_nr(word)];

	if (!*list)
		*list = qlc_shortlist_new(&t->lists);
	return qlc_shortlist_find(*list, word % QLC_LEAF_WORDS) ?:
	       qlc_shortlist_add(*list, word % QLC_LEAF_WORDS, 1 + t->wide) ?:
	       qlc_table_grow(t, index);
}

void qlc_table_clear_listed(struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;

	qlc_shortlist_remove(t->node[word / QLC_NODE_WORDS]->list[qlc_table_leaf_nr(word)],
			     word % QLC_LEAF_WORDS, 1 + t->wide);
}

/* Drop the emptied leaf or shortlist of @index. */
void qlc_table_prune(struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	struct qlc_table_node *node = t->node[word / QLC_NODE_WORDS];
	u32 nr = qlc_table_leaf_nr(word);

	if (node->leaf[nr])
		qlc_chunks_push(t->lists.chunks, node->leaf[nr]);
	else
		qlc_shortlist_free(&t->lists, node->list[nr]);
	node->leaf[nr] = NULL;
	node->list[nr] = NULL;
	if (--node->places)
		return;
	qlc_chunks_push(t->lists.chunks, node);
	t->node[word / QLC_NODE_WORDS] = NULL;
}

/* The first index of the next leaf, or of the next node if @index has none. */
u64 qlc_table_skip(const struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	u32 span = t->node[word / QLC_NODE_WORDS] ? QLC_LEAF_WORDS : QLC_NODE_WORDS;

	return ((word | (span - 1)) + 1) >> t->wide;
}

/* The first entry from @index on in its shortlist, or else the first of the next leaf. */
u64 qlc_table_next_listed(const struct qlc_table *t, u64 index)
{
	u64 word = index << t->wide;
	const struct qlc_table_node *node = t->node[word / QLC_NODE_WORDS];
	const struct qlc_shortlist *list = node ? node->list[qlc_table_leaf_nr(word)] : NULL;
	u32 i, from = word % QLC_LEAF_WORDS, next = QLC_LEAF_WORDS;

	for (i = 0; list && i < list->words; i++)
		if (list->offset[i] >= from && list->offset[i] < next)
			next = list->offset[i];
	return (word - from + next) >> t->wide;
}

/* Whether a range, which consists of whole leaves, is all zeros. */
bool qlc_table_is_empty(const struct qlc_table *t, u64 first, u32 count)
{
	u64 word = first << t->wide;
	u64 end = min((first + count) << t->wide, (u64)t->nr_nodes * QLC_NODE_WORDS);

	while (word < end) {
		const struct qlc_table_node *node = t->node[word / QLC_NODE_WORDS];

		if (!node) {
			word = (word | (QLC_NODE_WORDS - 1)) + 1;
			continue;
		}
		/* A node has at least one entry, so there is no need to look for it. */
		if (node->entries[qlc_table_leaf_nr(word)] ||
		    (!(word % QLC_NODE_WORDS) && word + QLC_NODE_WORDS <= end))
			return false;
		word += QLC_LEAF_WORDS;
	}
	return true;
}

static const char *check_place(const struct qlc_table_node *node, u32 nr, bool wide)
{
	const struct qlc_shortlist *list = node->list[nr];
	const u32 *words = list ? list->word : node->leaf[nr];
	u32 i, entries = 0, count = list ? list->words : QLC_LEAF_WORDS;

	for (i = 0; words && i < count; i += 1 + wide)
		entries += !!qlc_entry_get(words + i, wide);
	if (words && !entries)
		return "an empty leaf was not freed";
	if (list && (node->leaf[nr] || entries << wide != count))
		return "a shortlist is stale";
	return entries == node->entries[nr] ? NULL : "a leaf's count is wrong";
}

const char *qlc_table_check(const struct qlc_table *t, u32 *chunks, u64 *entries)
{
	u32 i, j;

	*chunks += t->lists.nr_chunks;
	for (i = 0; i < t->nr_nodes; i++) {
		const struct qlc_table_node *node = t->node[i];
		u32 places = 0;

		if (!node)
			continue;
		for (j = 0; j < QLC_NODE_LEAVES; j++) {
			const char *fault = check_place(node, j, t->wide);

			if (fault)
				return fault;
			places += node->leaf[j] || node->list[j];
			*chunks += !!node->leaf[j];
			*entries += node->entries[j];
		}
		if (!places || places != node->places)
			return "a node's count is wrong";
		++*chunks;
	}
	return NULL;
}
