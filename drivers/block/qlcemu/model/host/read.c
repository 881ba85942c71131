// SPDX-License-Identifier: GPL-2.0
/*
 * Reading through the map.
 *
 * A read falls into extents, each a run of units that lie side by side in one
 * program unit. The extents go to their dies together, and each crosses to the
 * host as it comes, so the slowest decides the latency and gets the blame. Units
 * that are unmapped or still in the write buffer touch no NAND.
 *
 * A read that waits for the map cannot start on its die until then. But were the
 * die booked for that later time, it would stand idle while other reads queue. So it
 * is booked at once, and only the read is put off. The load on the dies is exact; the
 * waits for the map and for the die overlap, where in truth they follow each other.
 */
#include "read.h"

#define FRAME_SECTORS_SHIFT	(QLC_FRAME_SHIFT - QLC_SECTOR_SHIFT)

/* Sectors from @first up to @end. */
struct sector_span {
	u64 first;
	u64 end;
};

void qlc_reads_init(struct qlc_reads *reads, struct qlc_map_cache *map_cache,
		    struct qlc_controller *controller, struct qlc_read_ahead *ahead,
		    struct qlc_inflight *inflight)
{
	reads->ctx = map_cache->ctx;
	reads->map = map_cache->map;
	reads->map_cache = map_cache;
	reads->dies = map_cache->dies;
	reads->controller = controller;
	reads->ahead = ahead;
	reads->inflight = inflight;
}

/* The part of @cmd that lies in @units from @unit on. */
static struct sector_span span_in(const struct qlc_cmd *cmd, const struct qlc_geometry *geo,
				  u64 unit, u32 units)
{
	return (struct sector_span){
		.first = max(cmd->sector, unit << geo->sector_shift),
		.end = min(cmd->sector + cmd->sectors, (unit + units) << geo->sector_shift),
	};
}

static u32 sectors_of(struct sector_span span)
{
	return span.end - span.first;
}

static u32 frames_of(struct sector_span span)
{
	return ((span.end - 1) >> FRAME_SECTORS_SHIFT) + 1 - (span.first >> FRAME_SECTORS_SHIFT);
}

static __always_inline void spend_read(struct qlc_cmd *cmd, const struct qlc_die_read *read)
{
	qlc_cmd_spend(cmd, read->blocker, read->blocked_until_ns);
	qlc_cmd_spend(cmd, QLC_CAUSE_NAND, read->end_ns - read->cooling_ns - read->retry_ns);
	if (likely(!(read->cooling_ns | read->retry_ns)))
		return;
	qlc_cmd_spend(cmd, QLC_CAUSE_RETRY, read->end_ns - read->cooling_ns);
	qlc_cmd_spend(cmd, QLC_CAUSE_THERMAL, read->end_ns);
}

/* Sense @pages for a command that could go on at @asked_ns, but for the map. */
static struct qlc_die_read sense(struct qlc_reads *reads, const struct qlc_cmd *cmd,
				 struct qlc_pages pages, u32 frames, u64 asked_ns)
{
	u64 latency_ns = reads->ctx->cfg.nand_latency_ns;
	struct qlc_die_read read = qlc_sense(reads->dies, pages, frames, asked_ns + latency_ns);

	if (read.start_ns < cmd->at_ns + latency_ns)
		read.end_ns += cmd->at_ns + latency_ns - read.start_ns;
	return read;
}

static noinline void read_extents(struct qlc_reads *reads, struct qlc_cmd *cmd, bool followed,
				  u64 asked_ns)
{
	struct qlc_context *ctx = reads->ctx;
	u64 unit = qlc_cmd_first_unit(cmd, &ctx->geo), end = unit + qlc_cmd_units(cmd, &ctx->geo);
	u64 nand_ready_ns = cmd->at_ns + ctx->cfg.nand_latency_ns;
	struct qlc_die_read slowest = {};
	u32 units, dram_sectors = 0;
	u64 end_ns = 0;

	for (; unit < end; unit += units) {
		u64 sent_ns, address = qlc_map_address(reads->map, unit);
		const struct qlc_fetched *fetched;
		struct qlc_die_read read;
		enum qlc_mode mode;
		struct sector_span span;

		if (!qlc_address_in_nand(address)) {
			u32 sectors = sectors_of(span_in(cmd, &ctx->geo, unit, 1));

			if (!address)
				ctx->counters.unmapped_read_bytes += sectors << QLC_SECTOR_SHIFT;
			dram_sectors += sectors;
			units = 1;
			continue;
		}

		units = end - unit;
		fetched = followed ? qlc_read_ahead_find(reads->ahead, unit, &units) : NULL;
		if (fetched) {
			span = span_in(cmd, &ctx->geo, unit, units);
			read = fetched->read;
			mode = fetched->mode;
		} else {
			struct qlc_extent extent = qlc_map_extent(reads->map, unit, address, units);

			units = extent.units;
			span = span_in(cmd, &ctx->geo, unit, units);
			read = sense(reads, cmd, extent.pages, frames_of(span), asked_ns);
			mode = extent.pages.mode;
		}
		if (mode == QLC_SLC)
			ctx->counters.slc_read_bytes += sectors_of(span) << QLC_SECTOR_SHIFT;
		sent_ns = qlc_controller_transfer(reads->controller, false, sectors_of(span),
						  max(read.end_ns, cmd->at_ns));
		if (sent_ns > end_ns) {
			end_ns = sent_ns;
			slowest = read;
		}
	}
	if (dram_sectors) {
		u64 sent_ns = qlc_controller_transfer(reads->controller, false, dram_sectors,
						      cmd->at_ns);

		end_ns = max(end_ns, sent_ns);
	}
	if (followed)
		qlc_read_ahead_fetch(reads->ahead, nand_ready_ns);
	qlc_cmd_spend(cmd, QLC_CAUSE_CONTROLLER, min(nand_ready_ns, slowest.end_ns));
	spend_read(cmd, &slowest);
	qlc_cmd_spend(cmd, QLC_CAUSE_LINK, end_ns);
}

/*
 * What read_extents() comes to for the commonest read: a frame of @unit at most, in
 * NAND and in good condition. Returns false, having done nothing, for any other.
 */
static __always_inline bool read_frame(struct qlc_reads *reads, struct qlc_context *ctx,
				       struct qlc_cmd *cmd, u64 unit)
{
	u64 address = qlc_map_address(reads->map, unit);
	struct qlc_die_read read;
	struct qlc_pages pages;

	if (!qlc_address_in_nand(address))
		return false;
	pages = qlc_map_extent(reads->map, unit, address, 1).pages;
	if (!qlc_sense_is_plain(reads->dies, pages))
		return false;
	if (pages.mode == QLC_SLC)
		ctx->counters.slc_read_bytes += cmd->sectors << QLC_SECTOR_SHIFT;
	qlc_cmd_add(cmd, QLC_CAUSE_CONTROLLER, ctx->cfg.nand_latency_ns);
	read = qlc_sense_plain(reads->dies, pages, 1, cmd->at_ns);
	qlc_cmd_spend(cmd, read.blocker, read.blocked_until_ns);
	qlc_cmd_reach(cmd, QLC_CAUSE_NAND, read.end_ns);
	qlc_cmd_reach(cmd, QLC_CAUSE_LINK,
		      qlc_controller_transfer(reads->controller, false, cmd->sectors, read.end_ns));
	return true;
}

/* Take the read @cmd to its end. */
void qlc_reads_serve(struct qlc_reads *reads, struct qlc_cmd *cmd)
{
	struct qlc_context *ctx = reads->ctx;
	u64 first = cmd->sector, end = first + cmd->sectors;
	u64 unit = first >> ctx->geo.sector_shift, last_unit = (end - 1) >> ctx->geo.sector_shift;
	bool one_frame = !((first ^ (end - 1)) >> FRAME_SECTORS_SHIFT);
	bool followed = qlc_read_ahead_follow(reads->ahead, first, end);
	u64 asked_ns;

	ctx->counters.read_commands++;
	ctx->counters.host_read_bytes += (end - first) << QLC_SECTOR_SHIFT;
	qlc_controller_serve(reads->controller, cmd, ctx->cfg.read_command_ns);
	asked_ns = cmd->at_ns;
	if (qlc_map_cache_is_needed(reads->map_cache, unit, last_unit, false))
		qlc_cmd_reach(cmd, QLC_CAUSE_MAP_MISS,
			      qlc_map_cache_load(reads->map_cache, unit, last_unit, false,
						 asked_ns));
	if (followed || !one_frame || cmd->at_ns != asked_ns || !read_frame(reads, ctx, cmd, unit))
		read_extents(reads, cmd, followed, asked_ns);
	qlc_controller_delay(reads->controller, cmd, QLC_CAUSE_CONTROLLER,
			     ctx->cfg.read_latency_ns);
	qlc_inflight_finish(reads->inflight, cmd);
}

static void read_if_partial(struct qlc_reads *reads, struct qlc_cmd *cmd, u64 unit,
			    u64 map_ready_ns)
{
	const struct qlc_geometry *geo = &reads->ctx->geo;
	struct qlc_die_read read;
	u64 address, asked_ns = cmd->at_ns;

	if (sectors_of(span_in(cmd, geo, unit, 1)) == 1U << geo->sector_shift)
		return;
	address = qlc_map_address(reads->map, unit);
	if (!qlc_address_in_nand(address))
		return;

	qlc_cmd_spend(cmd, QLC_CAUSE_MAP_MISS, map_ready_ns);
	read = sense(reads, cmd, qlc_map_extent(reads->map, unit, address, 1).pages,
		     geo->unit_frames, asked_ns);
	qlc_cmd_add(cmd, QLC_CAUSE_CONTROLLER, reads->ctx->cfg.nand_latency_ns);
	spend_read(cmd, &read);
}

/* A write waits for the old content of the units that it covers in part. */
void qlc_reads_complete_units(struct qlc_reads *reads, struct qlc_cmd *cmd, u64 map_ready_ns)
{
	u64 first = qlc_cmd_first_unit(cmd, &reads->ctx->geo);
	u32 units = qlc_cmd_units(cmd, &reads->ctx->geo);

	read_if_partial(reads, cmd, first, map_ready_ns);
	if (units > 1)
		read_if_partial(reads, cmd, first + units - 1, map_ready_ns);
}
