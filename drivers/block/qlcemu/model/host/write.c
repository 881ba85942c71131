// SPDX-License-Identifier: GPL-2.0
/*
 * A write's way into a buffer.
 *
 * Writes get their slots in order of arrival, and only then does their data
 * cross. That completes an ordinary write.
 *
 * A FUA write, or any write with the cache off, completes once its own data is
 * programmed and committed. It has a buffer apart, so that it does not queue
 * behind cached data; when both have work, the dies serve them in turn. It costs
 * the controller more than a cached write, as it must be tracked until then.
 * With power-loss protection the buffer is as safe as NAND, so all writes are ordinary.
 */
#include "write.h"

void qlc_writes_init(struct qlc_writes *writes, struct qlc_reads *reads,
		     struct qlc_buffer buffers[QLC_NR_BUFFERS], struct qlc_inflight *inflight)
{
	writes->ctx = reads->ctx;
	writes->controller = reads->controller;
	writes->reads = reads;
	writes->inflight = inflight;
	writes->buffer = buffers;
}

static __always_inline void take_data(struct qlc_writes *writes, struct qlc_cmd *cmd,
				      enum qlc_buffer_id id, u64 unit, u32 units)
{
	struct qlc_buffer *buffer = &writes->buffer[id];
	u32 slot = qlc_buffer_slot(buffer, qlc_buffer_used(buffer) + units - 1);

	/* The last of its slots is free when the program that used it has ended. */
	qlc_buffer_wait(buffer, cmd, buffer->time_ns[slot]);
	qlc_cmd_reach(cmd, QLC_CAUSE_LINK,
		      qlc_controller_transfer(writes->controller, true, cmd->sectors, cmd->at_ns));
	qlc_read_ahead_invalidate(writes->reads->ahead, unit, unit + units);
	if (units == 1)
		qlc_buffer_take_unit(buffer, unit, slot, cmd->at_ns);
	else
		qlc_buffer_take_units(buffer, unit, units, cmd->at_ns);
	cmd->buffer_mark = buffer->taken_mark;
	qlc_controller_delay(writes->controller, cmd, QLC_CAUSE_CONTROLLER,
			     writes->ctx->cfg.write_latency_ns);

	if (id == QLC_BUFFER_FUA) {
		qlc_buffer_hurry(buffer);
		qlc_cmd_push(&writes->programming, cmd);
	} else {
		qlc_inflight_finish(writes->inflight, cmd);
	}
}

static __always_inline void start(struct qlc_writes *writes, struct qlc_cmd *cmd,
				  enum qlc_buffer_id id, u64 unit, u32 units)
{
	struct qlc_map_cache *map_cache = writes->reads->map_cache;
	struct qlc_context *ctx = writes->ctx;
	u64 map_ready_ns = 0, last_unit = unit + units - 1;

	ctx->counters.write_commands++;
	ctx->counters.host_write_bytes += cmd->sectors << QLC_SECTOR_SHIFT;
	qlc_controller_serve(writes->controller, cmd, ctx->cfg.write_command_ns +
			     (id == QLC_BUFFER_FUA ? ctx->cfg.fua_command_ns : 0));

	/* Its map pages are loaded in any case, but only a partial unit has to wait for them. */
	if (qlc_map_cache_is_needed(map_cache, unit, last_unit, true)) {
		map_ready_ns = qlc_map_cache_load(map_cache, unit, last_unit, true, cmd->at_ns);
		qlc_cmd_spend(cmd, QLC_CAUSE_MAP_MISS,
			      qlc_map_cache_room_ns(map_cache, map_ready_ns));
	}
	if (cmd->sectors != (u64)units << ctx->geo.sector_shift) {
		ctx->counters.partial_writes++;
		qlc_reads_complete_units(writes->reads, cmd, map_ready_ns);
	}

	if (!writes->waiting[id].head && qlc_buffer_fits(&writes->buffer[id], units))
		take_data(writes, cmd, id, unit, units);
	else
		qlc_cmd_push(&writes->waiting[id], cmd);
}

void qlc_writes_start(struct qlc_writes *writes, struct qlc_cmd *cmd)
{
	const struct qlc_context *ctx = writes->ctx;
	u64 unit = qlc_cmd_first_unit(cmd, &ctx->geo);
	u32 units = qlc_cmd_units(cmd, &ctx->geo);
	bool fua = (cmd->fua || !ctx->cfg.write_cache) && !ctx->cfg.power_loss_protection;

	/* The commonest write gets a copy of the code with its constants filled in. */
	if (!fua && units == 1)
		start(writes, cmd, QLC_BUFFER_CACHED, unit, 1);
	else
		start(writes, cmd, fua ? QLC_BUFFER_FUA : QLC_BUFFER_CACHED, unit, units);
}

static bool first_fits(const struct qlc_writes *writes, enum qlc_buffer_id id)
{
	const struct qlc_cmd *cmd = writes->waiting[id].head;

	return cmd && qlc_buffer_fits(&writes->buffer[id], qlc_cmd_units(cmd, &writes->ctx->geo));
}

static bool first_is_programmed(const struct qlc_writes *writes)
{
	return qlc_buffer_has_drained(&writes->buffer[QLC_BUFFER_FUA], writes->programming.head);
}

bool qlc_writes_can_serve(const struct qlc_writes *writes)
{
	return first_is_programmed(writes) || first_fits(writes, QLC_BUFFER_FUA) ||
	       first_fits(writes, QLC_BUFFER_CACHED);
}

static void finish_fua(struct qlc_writes *writes, struct qlc_cmd *cmd)
{
	const struct qlc_buffer *buffer = &writes->buffer[QLC_BUFFER_FUA];

	qlc_buffer_wait(buffer, cmd, buffer->durable_ns);
	qlc_controller_delay(writes->controller, cmd, QLC_CAUSE_FLUSH, writes->ctx->cfg.flush_ns);
	qlc_inflight_finish(writes->inflight, cmd);
}

/* Go on with one of the writes that were waiting, and return it. */
struct qlc_cmd *qlc_writes_serve(struct qlc_writes *writes)
{
	const struct qlc_geometry *geo = &writes->ctx->geo;
	enum qlc_buffer_id id;
	struct qlc_cmd *cmd;

	if (first_is_programmed(writes)) {
		cmd = qlc_cmd_pop(&writes->programming);
		finish_fua(writes, cmd);
		return cmd;
	}
	id = first_fits(writes, QLC_BUFFER_FUA) ? QLC_BUFFER_FUA : QLC_BUFFER_CACHED;
	cmd = qlc_cmd_pop(&writes->waiting[id]);
	take_data(writes, cmd, id, qlc_cmd_first_unit(cmd, geo), qlc_cmd_units(cmd, geo));
	return cmd;
}

void qlc_writes_abort(struct qlc_writes *writes, struct qlc_cmd_queue *aborted)
{
	qlc_cmd_splice(aborted, &writes->programming);
	qlc_cmd_splice(aborted, &writes->waiting[QLC_BUFFER_FUA]);
	qlc_cmd_splice(aborted, &writes->waiting[QLC_BUFFER_CACHED]);
}

/* Give the free die work from a buffer that is due. */
void qlc_writes_drain(struct qlc_writes *writes)
{
	enum qlc_buffer_id id = writes->drained_last == QLC_BUFFER_FUA ? QLC_BUFFER_CACHED :
									  QLC_BUFFER_FUA;

	if (writes->buffer[id].due_ns > writes->ctx->now_ns)
		id = writes->drained_last;
	if (qlc_buffer_drain(&writes->buffer[id]))
		writes->drained_last = id;
}
