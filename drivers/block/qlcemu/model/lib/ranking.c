// SPDX-License-Identifier: GPL-2.0
/*
 * Which of many items has the least key, without looking at them all.
 *
 * The items are the leaves of a binary tree, in which every node holds the least
 * key below it. The children of node N are nodes 2N and 2N + 1. A change follows
 * one path up, and a search one path down.
 */
#include "ranking.h"

static u32 first_item(u32 items)
{
	return items > 1 ? 2U << __fls(items - 1) : 1;
}

u64 qlc_ranking_bytes(u32 items)
{
	return 2 * first_item(items) * sizeof(u64);
}

/* Every item starts with @key. */
int qlc_ranking_init(struct qlc_ranking *ranking, u32 items, u64 key)
{
	u32 i;

	ranking->first_item = first_item(items);
	ranking->key = kvzalloc(qlc_ranking_bytes(items), GFP_KERNEL);
	if (!ranking->key)
		return -ENOMEM;
	for (i = 1; i < 2 * ranking->first_item; i++)
		ranking->key[i] = QLC_UNRANKED;
	for (i = 0; i < items; i++)
		qlc_ranking_lower(ranking, i, key);
	return 0;
}

void qlc_ranking_destroy(struct qlc_ranking *ranking)
{
	kvfree(ranking->key);
}

void qlc_ranking_set(struct qlc_ranking *ranking, u32 item, u64 key)
{
	size_t node = ranking->first_item + item;
	u64 *keys = ranking->key;

	for (; node > 1; node /= 2) {
		keys[node] = key;
		key = min(key, keys[node ^ 1]);
	}
	keys[1] = key;
}

u32 qlc_ranking_first(const struct qlc_ranking *ranking)
{
	const u64 *keys = ranking->key;
	size_t node = 1;

	while (node < ranking->first_item)
		node = 2 * node + (keys[2 * node] != keys[1]);
	return node - ranking->first_item;
}
