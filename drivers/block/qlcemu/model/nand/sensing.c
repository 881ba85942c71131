// SPDX-License-Identifier: GPL-2.0
/*
 * A read's way through its die and channel.
 *
 * A stream is laid out one program unit (a page in each plane) to a die, in turn,
 * so a read goes to the die that its address implies. There it queues behind earlier
 * reads, and behind one step at most (dies.c). A die that can suspend a step lets the
 * read in after nand/suspend_ns, and finishes that much later.
 *
 * Newer dies sense in each plane independently, so reads of different planes do
 * not wait for each other. A step still takes the whole die.
 */
#include "sensing.h"

static u64 planes_free_ns(const struct qlc_die *die, u32 planes)
{
	u64 free_ns = 0;

	for (; planes; planes &= planes - 1)
		free_ns = max(free_ns, die->plane_free_ns[__ffs(planes)]);
	return free_ns;
}

static void occupy_planes(struct qlc_die *die, u32 planes, u64 until_ns)
{
	for (; planes; planes &= planes - 1) {
		u64 *free_ns = &die->plane_free_ns[__ffs(planes)];

		*free_ns = max(*free_ns, until_ns);
	}
}

/* With a @cache_read, the die senses while its last read crosses the channel. */
static __always_inline struct qlc_die_read sense(struct qlc_dies *dies, struct qlc_pages pages,
						 u32 frames, u64 ready_ns, bool cache_read)
{
	bool by_plane = dies->ctx->cfg.independent_planes;
	struct qlc_die *die = qlc_die_of(dies, pages);
	u64 free_ns = by_plane ? planes_free_ns(die, pages.planes) : die->busy_until_ns;
	struct qlc_die_read read;

	if (cache_read)
		free_ns = min(free_ns, die->array_free_ns);
	read = qlc_sense_on(dies, die, pages, frames, ready_ns, free_ns, false);
	if (by_plane)
		occupy_planes(die, pages.planes, read.end_ns);
	return read;
}

struct qlc_die_read qlc_sense(struct qlc_dies *dies, struct qlc_pages pages, u32 frames,
			      u64 ready_ns)
{
	return sense(dies, pages, frames, ready_ns, false);
}

struct qlc_die_read qlc_sense_ahead(struct qlc_dies *dies, struct qlc_pages pages, u32 frames,
				    u64 ready_ns)
{
	return sense(dies, pages, frames, ready_ns, dies->ctx->cfg.cache_read);
}

/* Map pages are kept in SLC mode, spread over dies and planes. Returns when @page is read. */
u64 qlc_sense_map(struct qlc_dies *dies, u32 page, u64 ready_ns)
{
	const struct qlc_context *ctx = dies->ctx;
	struct qlc_pages pages = {
		.number = page,
		.mode = QLC_SLC,
		.planes = BIT(page / ctx->geo.dies % (u32)ctx->cfg.planes),
	};

	return sense(dies, pages, 1, ready_ns, false).end_ns;
}
