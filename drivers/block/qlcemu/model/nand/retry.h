/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_NAND_RETRY_H
#define QLC_NAND_RETRY_H

#include "wear.h"

#define QLC_MAX_AGE_DAYS	36500U
/* Below this share of their life, cells show no errors of wear. */
#define QLC_WORN_FROM_PPM	250000

struct qlc_retry {
	struct qlc_context *ctx;
	const struct qlc_wear *wear;
	u64 random;
};

void qlc_retry_init(struct qlc_retry *retry, struct qlc_context *ctx, const struct qlc_wear *wear);
u32 qlc_retry_draw(struct qlc_retry *retry, struct qlc_pages pages);

static inline bool qlc_retry_possible(const struct qlc_retry *retry, struct qlc_pages pages)
{
	return unlikely(pages.age_days || retry->wear->used_ppm > QLC_WORN_FROM_PPM);
}

/* How many more times @pages have to be sensed before they can be corrected. */
static inline u32 qlc_retry_count(struct qlc_retry *retry, struct qlc_pages pages)
{
	return qlc_retry_possible(retry, pages) ? qlc_retry_draw(retry, pages) : 0;
}

#endif
