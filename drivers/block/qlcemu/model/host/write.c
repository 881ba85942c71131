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
				      enum qlc_buffer_id id)
{
	const struct qlc_context *ctx = writes->ctx;
	struct qlc_buffer *buffer = &writes->buffer[id];
	u64 unit = qlc_cmd_first_unit(cmd, &ctx->geo);
	u32 units = qlc_cmd_units(cmd, &ctx->geo);

	qlc_buffer_wait(buffer, cmd, qlc_buffer_free_ns(buffer, units));
	qlc_cmd_spend(cmd, QLC_CAUSE_LINK,
		      qlc_controller_transfer(writes->controller, true, cmd->sectors, cmd->at_ns));
	qlc_read_ahead_invalidate(writes->reads->ahead, unit, unit + units);
	if (units == 1)
		qlc_buffer_take_unit(buffer, unit, cmd->at_ns);
	else
		qlc_buffer_take_units(buffer, unit, units, cmd->at_ns);
	cmd->buffer_mark = buffer->taken_mark;
	qlc_controller_delay(writes->controller, cmd, QLC_CAUSE_CONTROLLER,
			     ctx->cfg.write_latency_ns);

	if (id == QLC_BUFFER_FUA) {
		qlc_buffer_hurry(buffer);
		qlc_cmd_push(&writes->programming, cmd);
	} else {
		qlc_inflight_finish(writes->inflight, cmd);
	}
}

void qlc_writes_start(struct qlc_writes *writes, struct qlc_cmd *cmd)
{
	struct qlc_context *ctx = writes->ctx;
	enum qlc_buffer_id id = QLC_BUFFER_CACHED;
	u64 map_ready_ns, command_ns = ctx->cfg.write_command_ns;
	u64 unit = qlc_cmd_first_unit(cmd, &ctx->geo);
	u32 units = qlc_cmd_units(cmd, &ctx->geo);

	if ((cmd->fua || !ctx->cfg.write_cache) && !ctx->cfg.power_loss_protection) {
		id = QLC_BUFFER_FUA;
		command_ns += ctx->cfg.fua_command_ns;
	}
	ctx->counters.write_commands++;
	ctx->counters.host_write_bytes += cmd->sectors << QLC_SECTOR_SHIFT;
	qlc_controller_serve(writes->controller, cmd, command_ns);

	/* Its map pages are loaded in any case, but only a partial unit has to wait for them. */
	map_ready_ns = qlc_map_cache_load(writes->reads->map_cache, unit, units, true, cmd->at_ns);
	if (cmd->sectors != (u64)units << ctx->geo.sector_shift) {
		ctx->counters.partial_writes++;
		qlc_reads_complete_units(writes->reads, cmd, map_ready_ns);
	}

	if (!writes->waiting[id].head && qlc_buffer_fits(&writes->buffer[id], units))
		take_data(writes, cmd, id);
	else
		qlc_cmd_push(&writes->waiting[id], cmd);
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
	enum qlc_buffer_id id;
	struct qlc_cmd *cmd;

	if (first_is_programmed(writes)) {
		cmd = qlc_cmd_pop(&writes->programming);
		finish_fua(writes, cmd);
		return cmd;
	}
	id = first_fits(writes, QLC_BUFFER_FUA) ? QLC_BUFFER_FUA : QLC_BUFFER_CACHED;
	cmd = qlc_cmd_pop(&writes->waiting[id]);
	take_data(writes, cmd, id);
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
