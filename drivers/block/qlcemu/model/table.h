/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_TABLE_H
#define QLC_TABLE_H

#include "model.h"

#define QLC_LEAF_ENTRIES	(QLC_CHUNK_BYTES / 4U)
#define QLC_NODE_LEAVES		256U
#define QLC_NODE_ENTRIES	(QLC_NODE_LEAVES * QLC_LEAF_ENTRIES)

/* More chunks than any one step of the model can take. */
#define QLC_STEP_CHUNKS		16

/* Zeroed chunks, linked through their first word. */
struct qlc_reserve {
	void *first;
	u32 spare;
	u32 total;	/* spare or in a table */
};

struct qlc_table_node {
	u32 *leaf[QLC_NODE_LEAVES];
	u16 entries[QLC_NODE_LEAVES];
	u32 leaves;
};

struct qlc_table {
	struct qlc_table_node **node;
	u32 nr_nodes;
	struct qlc_reserve *reserve;
};

void qlc_reserve_give(struct qlc_reserve *reserve, void *chunk);
void *qlc_reserve_take(struct qlc_reserve *reserve);
int qlc_reserve_balance(const struct qlc_reserve *reserve);
int qlc_reserve_init(struct qlc_reserve *reserve);
void qlc_reserve_destroy(struct qlc_reserve *reserve);
u64 qlc_reserve_max_bytes(void);

static inline bool qlc_reserve_starved(const struct qlc_reserve *reserve)
{
	return reserve->spare < QLC_STEP_CHUNKS;
}

int qlc_table_init(struct qlc_table *t, u32 entries, struct qlc_reserve *reserve);
void qlc_table_destroy(struct qlc_table *t);
u64 qlc_table_index_bytes(u32 entries);
u64 qlc_table_max_chunks(u32 entries);
u32 *qlc_table_grow(struct qlc_table *t, u32 index);
void qlc_table_prune(struct qlc_table *t, u32 index);
u32 qlc_table_skip(const struct qlc_table *t, u32 index);

static inline u32 qlc_table_leaf_nr(u32 index)
{
	return index / QLC_LEAF_ENTRIES % QLC_NODE_LEAVES;
}

/* How many entries from @index on, up to @count, are neighbours in memory. */
static inline u32 qlc_table_run(u32 index, u32 count)
{
	return min(count, QLC_LEAF_ENTRIES - index % QLC_LEAF_ENTRIES);
}

/* The entry, or NULL if it and all its neighbours are 0. */
static inline u32 *qlc_table_find(const struct qlc_table *t, u32 index)
{
	const struct qlc_table_node *node = t->node[index / QLC_NODE_ENTRIES];
	u32 *leaf = node ? node->leaf[qlc_table_leaf_nr(index)] : NULL;

	return leaf ? leaf + index % QLC_LEAF_ENTRIES : NULL;
}

static inline u32 *qlc_table_touch(struct qlc_table *t, u32 index)
{
	return qlc_table_find(t, index) ?: qlc_table_grow(t, index);
}

static inline u32 qlc_table_get(const struct qlc_table *t, u32 index)
{
	const u32 *entry = qlc_table_find(t, index);

	return entry ? *entry : 0;
}

/*
 * Callers write a run of entries through the pointer, then report by how many
 * the non-zero ones grew or shrank. That may free the run.
 */
static inline void qlc_table_count(struct qlc_table *t, u32 index, int change)
{
	u16 *entries = &t->node[index / QLC_NODE_ENTRIES]->entries[qlc_table_leaf_nr(index)];

	*entries += change;
	if (!*entries)
		qlc_table_prune(t, index);
}

#endif
