// SPDX-License-Identifier: GPL-2.0
/*
 * A command's way in: it is checked, held for as long as it may not start, and
 * handed to the mechanism that serves it.
 *
 * Commands are held while a discard blocks the drive. On SATA, flushes and
 * discards cannot be queued beside other commands: they start once all earlier
 * ones have completed, and later ones are held behind them. (They do not wait for
 * a discard that goes on in the background, nor for the writes that follow it.)
 */
#include "admission.h"
#include "order.h"

void qlc_admission_init(struct qlc_admission *adm, struct qlc_writes *writes,
			struct qlc_flushes *flushes, struct qlc_trim *trim)
{
	adm->ctx = writes->ctx;
	adm->inflight = writes->inflight;
	adm->reads = writes->reads;
	adm->writes = writes;
	adm->flushes = flushes;
	adm->trim = trim;
}

static bool is_discard(const struct qlc_cmd *cmd)
{
	return cmd->op == QLC_OP_DISCARD || cmd->op == QLC_OP_WRITE_ZEROES;
}

static bool runs_alone(const struct qlc_admission *adm, const struct qlc_cmd *cmd)
{
	const struct qlc_config *cfg = &adm->ctx->cfg;

	if (qlc_cmd_is_transfer(cmd) || cfg->interface != QLC_INTERFACE_SATA)
		return false;
	return !is_discard(cmd) || cfg->trim_mode != QLC_TRIM_FREE;
}

static enum qlc_cause cause_of(const struct qlc_cmd *cmd)
{
	return is_discard(cmd) ? QLC_CAUSE_TRIM : QLC_CAUSE_FLUSH;
}

static bool in_namespace(const struct qlc_context *ctx, u64 sector, u64 sectors)
{
	u64 capacity = ctx->geo.namespace_sectors;

	return sector <= capacity && sectors <= capacity - sector;
}

/* Check a discard's ranges, and note their bounds. */
static bool survey_discard(const struct qlc_context *ctx, struct qlc_cmd *cmd)
{
	struct qlc_range_cursor range = qlc_cmd_first_range(cmd);
	struct qlc_discard *discard = &cmd->discard;

	*discard = (struct qlc_discard){ .first_sector = range.sector };
	do {
		if (!in_namespace(ctx, range.sector, range.sectors))
			return false;
		discard->first_sector = min(discard->first_sector, range.sector);
		discard->end_sector = max(discard->end_sector, range.sector + range.sectors);
	} while (qlc_cmd_next_range(cmd, &range));
	return true;
}

static bool accept(const struct qlc_context *ctx, struct qlc_cmd *cmd)
{
	if (qlc_cmd_is_transfer(cmd))
		return qlc_transfer_is_valid(&ctx->geo, cmd);
	return cmd->op == QLC_OP_FLUSH || survey_discard(ctx, cmd);
}

static void start_write(struct qlc_admission *adm, struct qlc_cmd *cmd)
{
	const struct qlc_cmd_queue *discards = &adm->trim->queue;
	struct qlc_cmd *earlier = discards->head ? qlc_order_earlier_discard(discards, cmd) : NULL;

	if (earlier)
		qlc_cmd_push(&earlier->discard.followers, cmd);
	else
		qlc_writes_start(adm->writes, cmd);
}

static void start(struct qlc_admission *adm, struct qlc_cmd *cmd)
{
	if (cmd->op == QLC_OP_READ) {
		qlc_reads_serve(adm->reads, cmd);
		return;
	}
	if (cmd->op == QLC_OP_WRITE) {
		start_write(adm, cmd);
		return;
	}

	if (runs_alone(adm, cmd)) {
		adm->held_cause = cause_of(cmd);
		qlc_controller_stall(adm->writes->controller, cause_of(cmd),
				     adm->inflight->busy_until_ns);
	}
	if (is_discard(cmd))
		qlc_trim_start(adm->trim, cmd);
	else
		qlc_flushes_start(adm->flushes, cmd);
}

static bool may_start(const struct qlc_admission *adm, const struct qlc_cmd *cmd)
{
	if (adm->trim->blocking || qlc_flushes_block(adm->flushes))
		return false;
	return !runs_alone(adm, cmd) || !qlc_writes_pending(adm->writes);
}

/* The rest of qlc_admission_arrive(). */
void qlc_admission_examine(struct qlc_admission *adm, struct qlc_cmd *cmd)
{
	if (!accept(adm->ctx, cmd)) {
		cmd->status = QLC_CMD_INVALID;
		qlc_inflight_finish(adm->inflight, cmd);
	} else if ((!adm->held.head && may_start(adm, cmd)) ||
		   (is_discard(cmd) && !runs_alone(adm, cmd))) {
		start(adm, cmd);
	} else {
		qlc_cmd_push(&adm->held, cmd);
	}
}

/* Whether a command that was waiting can go on now. */
bool qlc_admission_can_serve(const struct qlc_admission *adm)
{
	return qlc_flushes_can_serve(adm->flushes) || qlc_writes_can_serve(adm->writes) ||
	       (adm->held.head && may_start(adm, adm->held.head));
}

void qlc_admission_serve(struct qlc_admission *adm)
{
	struct qlc_cmd *cmd;

	if (qlc_flushes_can_serve(adm->flushes)) {
		qlc_flushes_serve(adm->flushes);
		return;
	}
	if (qlc_writes_can_serve(adm->writes)) {
		cmd = qlc_writes_serve(adm->writes);
	} else {
		cmd = qlc_cmd_pop(&adm->held);
		qlc_cmd_spend(cmd, runs_alone(adm, cmd) ? cause_of(cmd) : adm->held_cause,
			      adm->ctx->now_ns);
		start(adm, cmd);
	}
	if (cmd == adm->awaited)
		adm->awaited = NULL;
}

static const struct qlc_cmd *earlier_write(const struct qlc_admission *adm,
					   const struct qlc_cmd *discard)
{
	return qlc_order_earlier_write(&adm->held, discard) ?:
	       qlc_order_earlier_write(&adm->writes->waiting[QLC_BUFFER_CACHED], discard) ?:
	       qlc_order_earlier_write(&adm->writes->waiting[QLC_BUFFER_FUA], discard);
}

void qlc_admission_trim_step(struct qlc_admission *adm)
{
	struct qlc_trim *trim = adm->trim;
	struct qlc_cmd *discard = trim->queue.head;

	adm->awaited = trim->started ? NULL : earlier_write(adm, discard);
	if (adm->awaited) {
		qlc_trim_end_slice(trim);
		return;
	}
	adm->held_cause = QLC_CAUSE_TRIM;
	qlc_trim_step(trim);
	if (!trim->started)
		qlc_cmd_splice(&adm->held, &discard->discard.followers);
}

/* Move every waiting command to @aborted. */
void qlc_admission_abort(struct qlc_admission *adm, struct qlc_cmd_queue *aborted)
{
	qlc_flushes_abort(adm->flushes, aborted);
	qlc_writes_abort(adm->writes, aborted);
	qlc_trim_abort(adm->trim, aborted);
	qlc_cmd_splice(aborted, &adm->held);
	adm->awaited = NULL;
}
