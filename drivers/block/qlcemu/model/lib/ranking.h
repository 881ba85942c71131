/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_LIB_RANKING_H
#define QLC_LIB_RANKING_H

#include "env.h"

/* The key of an item that is not in the running. */
#define QLC_UNRANKED		U64_MAX

struct qlc_ranking {
	u64 *key;	/* of node 1, the root, and its descendants; the items come last */
	u32 first_item;	/* a power of two */
};

int qlc_ranking_init(struct qlc_ranking *ranking, u32 items, u64 key);
void qlc_ranking_destroy(struct qlc_ranking *ranking);
u64 qlc_ranking_bytes(u32 items);
void qlc_ranking_set(struct qlc_ranking *ranking, u32 item, u64 key);
/* The item with the least key; of equals, the first. */
u32 qlc_ranking_first(const struct qlc_ranking *ranking);

static inline u64 qlc_ranking_least(const struct qlc_ranking *ranking)
{
	return ranking->key[1];
}

static inline u64 qlc_ranking_key(const struct qlc_ranking *ranking, u32 item)
{
	return ranking->key[ranking->first_item + item];
}

/* A quicker qlc_ranking_set(), for a key that is not above the old one. */
static inline void qlc_ranking_lower(struct qlc_ranking *ranking, u32 item, u64 key)
{
	u64 *keys = ranking->key;
	size_t node;

	/* Node 0 has the key 0, and so stops the climb. */
	for (node = ranking->first_item + item; keys[node] > key; node /= 2)
		keys[node] = key;
}

#endif
