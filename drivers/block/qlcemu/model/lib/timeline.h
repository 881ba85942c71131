/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_LIB_TIMELINE_H
#define QLC_LIB_TIMELINE_H

#include "env.h"

#define QLC_TIMELINE_SPANS	16U

struct qlc_span {
	u64 start_ns;
	u64 end_ns;
};

/* Busy spans in time order. They slide along the array, so that none has to wrap. */
struct qlc_timeline {
	struct qlc_span *first;
	struct qlc_span *last;
	struct qlc_span span[3 * QLC_TIMELINE_SPANS];
};

void qlc_timeline_init(struct qlc_timeline *tl);
u64 qlc_timeline_fit(struct qlc_timeline *tl, u64 now_ns, u64 ready_ns, u64 busy_ns);

/* Book the first gap of @busy_ns from @ready_ns on, and return its end. */
static __always_inline u64 qlc_timeline_book(struct qlc_timeline *tl, u64 now_ns, u64 ready_ns,
					     u64 busy_ns)
{
	struct qlc_span *last = tl->last;

	if (last->end_ns > now_ns)
		return qlc_timeline_fit(tl, now_ns, ready_ns, busy_ns);
	tl->first = last;
	*last = (struct qlc_span){ ready_ns, ready_ns + busy_ns };
	return ready_ns + busy_ns;
}

#endif
