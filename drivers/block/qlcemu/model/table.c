// SPDX-License-Identifier: GPL-2.0
/*
 * A sparse array of u32, in which 0 takes no memory.
 *
 * An index points to nodes, and nodes to leaves of 1,024 entries. Both are
 * chunks from a reserve, so that the model never allocates, and both return to
 * it when their last entry is cleared. A returned chunk is therefore all zeros
 * and ready for reuse. An xarray would take twice the memory for each entry,
 * and does not exist in user space.
 */
#include "table.h"

/* The reserve asks to be brought back to FULL once it is outside LOW..HIGH. */
#define RESERVE_LOW	(3 * QLC_STEP_CHUNKS)
#define RESERVE_FULL	(4 * QLC_STEP_CHUNKS)
#define RESERVE_HIGH	(6 * QLC_STEP_CHUNKS)

static_assert(sizeof(struct qlc_table_node) <= QLC_CHUNK_BYTES, "a node must fit in a chunk");

static void push(struct qlc_reserve *reserve, void *chunk)
{
	memcpy(chunk, &reserve->first, sizeof(void *));
	reserve->first = chunk;
	reserve->spare++;
}

static void *pop(struct qlc_reserve *reserve)
{
	void *chunk = reserve->first;

	memcpy(&reserve->first, chunk, sizeof(void *));
	memset(chunk, 0, sizeof(void *));
	reserve->spare--;
	return chunk;
}

void qlc_reserve_give(struct qlc_reserve *reserve, void *chunk)
{
	push(reserve, chunk);
	reserve->total++;
}

void *qlc_reserve_take(struct qlc_reserve *reserve)
{
	if (reserve->spare <= RESERVE_FULL)
		return NULL;
	reserve->total--;
	return pop(reserve);
}

int qlc_reserve_balance(const struct qlc_reserve *reserve)
{
	if (reserve->spare >= RESERVE_LOW && reserve->spare <= RESERVE_HIGH)
		return 0;
	return RESERVE_FULL - (int)reserve->spare;
}

u64 qlc_reserve_max_bytes(void)
{
	return RESERVE_HIGH * QLC_CHUNK_BYTES;
}

int qlc_reserve_init(struct qlc_reserve *reserve)
{
	while (reserve->spare < RESERVE_FULL) {
		void *chunk = qlc_chunk_alloc(GFP_KERNEL);

		if (!chunk)
			return -ENOMEM;
		qlc_reserve_give(reserve, chunk);
	}
	return 0;
}

void qlc_reserve_destroy(struct qlc_reserve *reserve)
{
	while (reserve->spare) {
		qlc_chunk_free(pop(reserve));
		cond_resched();
	}
}

u64 qlc_table_index_bytes(u32 entries)
{
	return DIV_ROUND_UP(entries, QLC_NODE_ENTRIES) * sizeof(void *);
}

u64 qlc_table_max_chunks(u32 entries)
{
	return DIV_ROUND_UP(entries, QLC_NODE_ENTRIES) + DIV_ROUND_UP(entries, QLC_LEAF_ENTRIES);
}

int qlc_table_init(struct qlc_table *t, u32 entries, struct qlc_reserve *reserve)
{
	u32 nr_nodes = DIV_ROUND_UP(entries, QLC_NODE_ENTRIES);

	t->node = kvcalloc(nr_nodes, sizeof(*t->node), GFP_KERNEL);
	if (!t->node)
		return -ENOMEM;
	t->nr_nodes = nr_nodes;
	t->reserve = reserve;
	return 0;
}

void qlc_table_destroy(struct qlc_table *t)
{
	u32 i, j;

	for (i = 0; i < t->nr_nodes; i++) {
		for (j = 0; t->node[i] && j < QLC_NODE_LEAVES; j++)
			qlc_chunk_free(t->node[i]->leaf[j]);
		qlc_chunk_free(t->node[i]);
		cond_resched();
	}
	kvfree(t->node);
}

/* Add the missing leaf for @index, and return the entry. */
u32 *qlc_table_grow(struct qlc_table *t, u32 index)
{
	struct qlc_table_node **node = &t->node[index / QLC_NODE_ENTRIES];
	u32 *leaf = pop(t->reserve);

	if (!*node)
		*node = pop(t->reserve);
	(*node)->leaf[qlc_table_leaf_nr(index)] = leaf;
	(*node)->leaves++;
	return leaf + index % QLC_LEAF_ENTRIES;
}

/* Drop the emptied leaf of @index. */
void qlc_table_prune(struct qlc_table *t, u32 index)
{
	struct qlc_table_node **node = &t->node[index / QLC_NODE_ENTRIES];
	u32 **leaf = &(*node)->leaf[qlc_table_leaf_nr(index)];

	push(t->reserve, *leaf);
	*leaf = NULL;
	if (--(*node)->leaves)
		return;
	push(t->reserve, *node);
	*node = NULL;
}

/* Where the next leaf may be, given that @index has none. */
u32 qlc_table_skip(const struct qlc_table *t, u32 index)
{
	u32 span = t->node[index / QLC_NODE_ENTRIES] ? QLC_LEAF_ENTRIES : QLC_NODE_ENTRIES;

	return (index | (span - 1)) + 1;
}
