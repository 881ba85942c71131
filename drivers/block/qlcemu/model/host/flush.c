// SPDX-License-Identifier: GPL-2.0
/*
 * Flush.
 *
 * A flush waits until all that the buffer held at its start is programmed, and
 * then for firmware to commit: to record in NAND where that data went. For a
 * share of the commit the controller starts no command, so flushes slow the reads
 * and writes beside them, and follow each other. One commit serves all flushes
 * that are ready when it starts, and on some drives takes longer for each write
 * that it records, so that many synced writers gain little from sharing it.
 *
 * With power-loss protection a flush has nothing to wait for.
 */
#include "flush.h"

/* Firmware has recorded older writes on its own by then. */
#define MAX_UNCOMMITTED_WRITES	16

void qlc_flushes_init(struct qlc_flushes *flushes, struct qlc_buffer *buffer,
		      struct qlc_controller *controller, struct qlc_inflight *inflight)
{
	flushes->ctx = inflight->ctx;
	flushes->buffer = buffer;
	flushes->controller = controller;
	flushes->inflight = inflight;
}

void qlc_flushes_start(struct qlc_flushes *flushes, struct qlc_cmd *cmd)
{
	flushes->ctx->counters.flush_commands++;
	qlc_controller_serve(flushes->controller, cmd, flushes->ctx->cfg.write_command_ns);
	if (flushes->ctx->cfg.power_loss_protection) {
		qlc_inflight_finish(flushes->inflight, cmd);
		return;
	}
	cmd->buffer_mark = qlc_buffer_hurry(flushes->buffer);
	qlc_cmd_push(&flushes->waiting, cmd);
}

static void commit(struct qlc_flushes *flushes, struct qlc_cmd *cmd)
{
	const struct qlc_config *cfg = &flushes->ctx->cfg;
	struct qlc_span *busy = &flushes->commit_busy;
	u64 writes = flushes->ctx->counters.write_commands, commit_ns;

	if (cmd->at_ns > busy->start_ns) {
		commit_ns = cfg->flush_ns + cfg->flush_write_ns *
			    min_t(u64, writes - flushes->committed_writes, MAX_UNCOMMITTED_WRITES);
		commit_ns = qlc_spread_ns(&flushes->controller->spread, commit_ns);
		flushes->committed_writes = writes;
		busy->start_ns = max(cmd->at_ns, busy->end_ns);
		busy->end_ns = busy->start_ns;
		flushes->commit_end_ns = busy->start_ns + commit_ns;
		/* With nothing new to record, it holds up nobody else. */
		if (cfg->flush_busy_pct && cmd->buffer_mark != flushes->commit_mark) {
			busy->end_ns += div_u64(commit_ns * cfg->flush_busy_pct, 100);
			qlc_controller_plan_commit(flushes->controller, *busy);
		}
	}
	flushes->commit_mark = cmd->buffer_mark;
	qlc_cmd_spend(cmd, QLC_CAUSE_FLUSH, flushes->commit_end_ns);
}

/* Finish the first flush, whose data has been drained. */
void qlc_flushes_serve(struct qlc_flushes *flushes)
{
	bool blocks = qlc_flushes_block(flushes);
	struct qlc_cmd *cmd = qlc_cmd_pop(&flushes->waiting);

	qlc_buffer_wait(flushes->buffer, cmd, flushes->buffer->durable_ns);
	commit(flushes, cmd);
	if (blocks)
		qlc_controller_stall(flushes->controller, QLC_CAUSE_FLUSH, cmd->at_ns);
	qlc_inflight_finish(flushes->inflight, cmd);
}
