// SPDX-License-Identifier: GPL-2.0
/*
 * Reading through the map.
 *
 * A read falls into pieces, each a run of units that lie side by side in one
 * program unit. The pieces go to their dies together, and each crosses to the
 * host as it comes, so the slowest decides the latency and gets the blame. Units
 * that are unmapped or still in the write buffer touch no NAND.
 */
#include "internal.h"

/* Read up to @units from @unit on, which is at @address. Says how many in @units. */
struct qlc_read qlc_read_piece(struct qlc_model *m, u32 unit, u32 address, u32 *units,
			       u64 ready_ns)
{
	const struct qlc_block *block = qlc_address_block(m, address);
	u32 offset = address - 1 - block->first_unit;
	u32 limit = min3(*units, block->written - offset, m->geo.program_units);
	struct qlc_pages pages;

	for (*units = 1; *units < limit; ++*units)
		if (qlc_table_get(&m->map.address, unit + *units) != address + *units)
			break;
	pages = qlc_nand_pages(m, block, offset, units);
	return qlc_nand_read(m, pages, *units, ready_ns);
}

static void spend_read(struct qlc_cmd *cmd, const struct qlc_read *read)
{
	qlc_cmd_spend(cmd, read->blocker, read->blocked_until_ns);
	qlc_cmd_spend(cmd, QLC_CAUSE_NAND, read->end_ns - read->rest_ns);
	qlc_cmd_spend(cmd, QLC_CAUSE_THERMAL, read->end_ns);
}

/* How many of @cmd's sectors lie in @units from @unit on. */
static u32 sectors_in(const struct qlc_cmd *cmd, u32 unit, u32 units)
{
	return min(cmd->sector + cmd->sectors, (u64)(unit + units) * QLC_UNIT_SECTORS) -
	       max(cmd->sector, (u64)unit * QLC_UNIT_SECTORS);
}

void qlc_read_for_host(struct qlc_model *m, struct qlc_cmd *cmd)
{
	u32 unit = qlc_cmd_first_unit(cmd), end = unit + qlc_cmd_units(cmd);
	bool streams = qlc_read_ahead_follow(m, unit, end);
	u32 units, dram_sectors = 0;
	struct qlc_read slowest = {};
	u64 end_ns = 0;

	for (; unit < end; unit += units) {
		u32 address = qlc_table_get(&m->map.address, unit);
		struct qlc_read read;
		u64 sent_ns;

		if (!qlc_address_in_nand(address)) {
			u32 sectors = sectors_in(cmd, unit, 1);

			if (!address)
				m->counters.unmapped_read_bytes += sectors << QLC_SECTOR_SHIFT;
			dram_sectors += sectors;
			units = 1;
			continue;
		}

		units = end - unit;
		if (!streams || !qlc_read_ahead_take(m, unit, &units, &read))
			read = qlc_read_piece(m, unit, address, &units, cmd->at_ns);
		sent_ns = qlc_host_transfer(m, false, sectors_in(cmd, unit, units),
					    max(read.end_ns, cmd->at_ns));
		if (sent_ns > end_ns) {
			end_ns = sent_ns;
			slowest = read;
		}
	}
	if (dram_sectors) {
		u64 sent_ns = qlc_host_transfer(m, false, dram_sectors, cmd->at_ns);

		end_ns = max(end_ns, sent_ns);
	}
	if (streams)
		qlc_read_ahead_fetch(m, cmd->at_ns);
	spend_read(cmd, &slowest);
	qlc_cmd_spend(cmd, QLC_CAUSE_LINK, end_ns);
}

static void read_if_partial(struct qlc_model *m, struct qlc_cmd *cmd, u32 unit, u64 map_ready_ns)
{
	u32 address, units = 1;
	struct qlc_read read;

	if (sectors_in(cmd, unit, 1) == QLC_UNIT_SECTORS)
		return;
	address = qlc_table_get(&m->map.address, unit);
	if (!qlc_address_in_nand(address))
		return;

	qlc_cmd_spend(cmd, QLC_CAUSE_MAP_MISS, map_ready_ns);
	read = qlc_read_piece(m, unit, address, &units, cmd->at_ns);
	spend_read(cmd, &read);
}

/*
 * A write waits for the old content of the units that it covers in part. Its map
 * pages are loaded in any case, but only then does it have to wait for them.
 */
void qlc_read_partial_units(struct qlc_model *m, struct qlc_cmd *cmd)
{
	u32 first = qlc_cmd_first_unit(cmd), last = first + qlc_cmd_units(cmd) - 1;
	u64 map_ready_ns = qlc_map_cache_load(m, cmd);

	if (!((cmd->sector | cmd->sectors) % QLC_UNIT_SECTORS))
		return;
	read_if_partial(m, cmd, first, map_ready_ns);
	if (last != first)
		read_if_partial(m, cmd, last, map_ready_ns);
}
