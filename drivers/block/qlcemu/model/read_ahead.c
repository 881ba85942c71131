// SPDX-License-Identifier: GPL-2.0
/*
 * Reading ahead of a sequential reader.
 *
 * One read keeps only a die or two busy. So once large reads have followed each
 * other for twice the window, firmware fetches the next window into DRAM, and the
 * reader waits only for what has not yet arrived. That is real work for the dies,
 * and wasted if the reader goes elsewhere. One stream is followed. Reads of a
 * page or less pass it by: the dies' page registers serve those.
 */
#include "internal.h"

static struct qlc_piece *piece_at(struct qlc_read_ahead *ra, u32 index)
{
	return &ra->piece[(ra->first + index) % QLC_READ_AHEAD_PIECES];
}

/* Note a read of @unit up to @end. Returns true if it belongs to the stream. */
bool qlc_read_ahead_follow(struct qlc_model *m, u32 unit, u32 end)
{
	struct qlc_read_ahead *ra = &m->read_ahead;

	if (end - unit <= m->geo.page_units)
		return false;
	if (unit != ra->next_unit) {
		ra->start_unit = unit;
		ra->count = 0;
	}
	ra->next_unit = end;
	return true;
}

/* Serve the stream's next units, up to @units of them, if they have been fetched. */
bool qlc_read_ahead_take(struct qlc_model *m, u32 unit, u32 *units, struct qlc_read *read)
{
	struct qlc_read_ahead *ra = &m->read_ahead;
	const struct qlc_piece *piece = piece_at(ra, 0);

	if (!ra->count)
		return false;
	*read = piece->read;
	*units = min(*units, piece->end_unit - unit);
	if (unit + *units == piece->end_unit) {
		ra->first = (ra->first + 1) % QLC_READ_AHEAD_PIECES;
		ra->count--;
	}
	return true;
}

void qlc_read_ahead_fetch(struct qlc_model *m, u64 ready_ns)
{
	struct qlc_read_ahead *ra = &m->read_ahead;
	u32 window = m->cfg.read_ahead_bytes >> QLC_UNIT_SHIFT;
	u32 unit = ra->count ? piece_at(ra, ra->count - 1)->end_unit : ra->next_unit;
	u32 end = min(ra->next_unit + window, m->geo.namespace_units);

	if (ra->next_unit - ra->start_unit <= 2 * window)
		return;

	while (unit < end && ra->count < QLC_READ_AHEAD_PIECES) {
		u32 address = qlc_table_get(&m->map.address, unit);
		u32 units = m->geo.namespace_units - unit;
		struct qlc_piece *piece = piece_at(ra, ra->count);

		if (!qlc_address_in_nand(address))
			return;
		piece->read = qlc_read_piece(m, unit, address, &units, ready_ns);
		unit += units;
		piece->end_unit = unit;
		ra->count++;
	}
}

/* The host is changing @unit up to @end. */
void qlc_read_ahead_invalidate(struct qlc_model *m, u32 unit, u32 end)
{
	struct qlc_read_ahead *ra = &m->read_ahead;

	if (ra->count && end > ra->next_unit && unit < piece_at(ra, ra->count - 1)->end_unit)
		ra->count = 0;
}
