// SPDX-License-Identifier: GPL-2.0
/*
 * A bus that is booked ahead, out of order.
 *
 * A read books its transfer when it arrives, for the time when its die will
 * have the data. Were the bus simply "busy until then", one read behind a slow
 * program would hold up every other die. So the gaps stay available.
 *
 * Only a few spans are kept. When they run out the earliest is moved up against
 * its successor, which misplaces some busy time but never loses or adds any.
 */
#include "timeline.h"

void qlc_timeline_init(struct qlc_timeline *tl)
{
	tl->first = tl->span;
	tl->last = tl->span;
}

static void merge_oldest(struct qlc_timeline *tl, u64 now_ns)
{
	struct qlc_span *oldest = tl->first++;

	if (oldest->end_ns > now_ns)
		oldest[1].start_ns -= oldest->end_ns - max(oldest->start_ns, now_ns);
}

static void slide_back(struct qlc_timeline *tl)
{
	struct qlc_span *from, *to = tl->span;

	for (from = tl->first; from <= tl->last; from++)
		*to++ = *from;
	tl->first = tl->span;
	tl->last = to - 1;
}

/* The rest of qlc_timeline_book(), for a bus that is not idle. */
u64 qlc_timeline_fit(struct qlc_timeline *tl, u64 now_ns, u64 ready_ns, u64 busy_ns)
{
	struct qlc_span *first, *end, *next;
	u64 start_ns = ready_ns;

	if (tl->last == tl->first + QLC_TIMELINE_SPANS - 1)
		merge_oldest(tl, now_ns);
	if (tl->last == &tl->span[ARRAY_SIZE(tl->span) - 1])
		slide_back(tl);
	first = tl->first;
	end = tl->last + 1;

	/* Find the span that will follow the new one. */
	next = first->end_ns > ready_ns ? first : end;
	while (next != first && next[-1].end_ns > ready_ns)
		next--;
	for (; next != end && next->start_ns < start_ns + busy_ns; next++)
		start_ns = next->end_ns;

	if (next != first && next[-1].end_ns == start_ns) {
		next[-1].end_ns += busy_ns;
		return start_ns + busy_ns;
	}
	for (tl->last = end; end != next; end--)
		*end = end[-1];
	*next = (struct qlc_span){ start_ns, start_ns + busy_ns };
	return start_ns + busy_ns;
}
