// SPDX-License-Identifier: GPL-2.0
/*
 * A cut has two halves. The first is one instant: from it on no request completes
 * without an error, so what is durable is fixed. The second runs in a worker, as
 * the first may come in the middle of a submission. It has the model finish the
 * commands that it holds, so that it has seen all that the store has; then it rolls
 * the store back, and maps or unmaps each affected unit to match.
 */
#include <linux/sysfs.h>

#include "../workqueues.h"
#include "outage.h"

static void match_model(struct qlc_cut *cut, u64 sector, bool has_data)
{
	qlc_runner_set_mapped(container_of(cut, struct qlc_outage, cut)->runner, sector, has_data);
}

static void carry_out(struct work_struct *work)
{
	struct qlc_outage *o = container_of(work, struct qlc_outage, work);

	mutex_lock(&o->lock);
	qlc_runner_finish_commands(o->runner);
	o->lost_bytes += qlc_versions_roll_back(&o->versions, &o->cut);
	mutex_unlock(&o->lock);
	sysfs_notify(o->kobj, "outage", "power");
}

static void cut_power(struct qlc_outage *o)
{
	qlc_versions_set_off(&o->versions, true);
	WRITE_ONCE(o->cuts, o->cuts + 1);
	memset(o->countdown, 0, sizeof(o->countdown));
	qlc_hold_set_closed(o->hold, QLC_HOLD_POWER_OFF, true);
	if (o->stopped)
		return;
	o->cut = (struct qlc_cut){
		.loss = o->loss,
		.seed = o->seed,
		.programmed_mark = qlc_runner_programmed_mark(o->runner),
		.settled = match_model,
	};
	queue_work(qlc_bulk_wq, &o->work);
}

static void save_versions(struct qlc_outage *o, const struct qlc_cmd *cmd,
			  struct qlc_ticket *ticket)
{
	struct qlc_range_cursor range = qlc_cmd_first_range(cmd);

	qlc_versions_begin_change(&o->versions, ticket);
	do {
		qlc_versions_save(&o->versions, range.sector, range.sectors,
				  cmd->op != QLC_OP_WRITE);
	} while (qlc_cmd_next_range(cmd, &range));
}

static bool is_due(const struct qlc_outage *o, const struct qlc_cmd *cmd)
{
	return o->countdown[QLC_COUNT_REQUESTS] == 1 ||
	       (o->countdown[QLC_COUNT_FLUSHES] == 1 && cmd->op == QLC_OP_FLUSH);
}

bool qlc_outage_begin(struct qlc_outage *o, const struct qlc_cmd *cmd, struct qlc_ticket *ticket)
{
	/* Look first, so as not to wait for the rollback. */
	if (qlc_outage_is_off(o))
		return false;
	mutex_lock(&o->lock);
	if (is_due(o, cmd) && !qlc_outage_is_off(o))
		cut_power(o);
	if (qlc_outage_is_off(o)) {
		mutex_unlock(&o->lock);
		return false;
	}
	if (cmd->op != QLC_OP_FLUSH && o->tracking && o->has_data)
		save_versions(o, cmd, ticket);
	return true;
}

void qlc_outage_changed(struct qlc_outage *o, const struct qlc_cmd *cmd, bool made, bool again)
{
	qlc_versions_end_change(&o->versions, made);
	if (o->countdown[QLC_COUNT_REQUESTS] && !again)
		o->countdown[QLC_COUNT_REQUESTS]--;
	if (o->countdown[QLC_COUNT_FLUSHES] && cmd->op == QLC_OP_FLUSH)
		o->countdown[QLC_COUNT_FLUSHES]--;
}

void qlc_outage_end(struct qlc_outage *o)
{
	mutex_unlock(&o->lock);
}

bool qlc_outage_complete(struct qlc_outage *o, const struct qlc_cmd *cmd,
			 struct qlc_ticket *ticket)
{
	bool ok = cmd->status == QLC_CMD_OK;
	enum qlc_ending ending = QLC_ENDED_CACHED;

	if (ok && cmd->op == QLC_OP_FLUSH)
		ending = QLC_ENDED_FLUSH;
	else if (ok && (cmd->fua || READ_ONCE(o->write_through)))
		ending = QLC_ENDED_DURABLE;
	return qlc_versions_complete(&o->versions, ticket, ending,
				     ok && cmd->op == QLC_OP_WRITE && ending == QLC_ENDED_CACHED ?
				     cmd->buffer_mark : 0);
}

static int refuse_untracked(const char *key, struct qlc_error *err)
{
	return qlc_fail(err, -EINVAL,
			"%s: a cut needs outage/loss to be none, model, random or all", key);
}

int qlc_outage_cut(struct qlc_outage *o, struct qlc_error *err)
{
	int ret = 0;

	mutex_lock(&o->lock);
	if (!o->tracking)
		ret = refuse_untracked("outage/power", err);
	else if (!qlc_outage_is_off(o))
		cut_power(o);
	mutex_unlock(&o->lock);
	qlc_outage_settle(o);
	return ret;
}

int qlc_outage_arm(struct qlc_outage *o, enum qlc_countdown kind, u64 count, struct qlc_error *err)
{
	int ret = 0;

	mutex_lock(&o->lock);
	if (count && !o->tracking)
		ret = refuse_untracked(kind == QLC_COUNT_FLUSHES ? "outage/after_flushes" :
								   "outage/after_requests", err);
	else
		o->countdown[kind] = count;
	mutex_unlock(&o->lock);
	return ret;
}

u64 qlc_outage_countdown(struct qlc_outage *o, enum qlc_countdown kind)
{
	u64 countdown;

	mutex_lock(&o->lock);
	countdown = o->countdown[kind];
	mutex_unlock(&o->lock);
	return countdown;
}

void qlc_outage_settle(struct qlc_outage *o)
{
	/* A cut holds the lock from when the power is seen to be off until its work is queued. */
	mutex_lock(&o->lock);
	mutex_unlock(&o->lock);
	flush_work(&o->work);
}

void qlc_outage_restore(struct qlc_outage *o)
{
	/* First, as the next cut may come at once. */
	qlc_hold_set_closed(o->hold, QLC_HOLD_POWER_OFF, false);
	qlc_versions_set_off(&o->versions, false);
}

void qlc_outage_read(struct qlc_outage *o, struct qlc_outage_counters *counters)
{
	qlc_outage_settle(o);
	mutex_lock(&o->lock);
	counters->lost_bytes = o->lost_bytes;
	counters->spilled_bytes = o->versions.spilled_bytes;
	mutex_unlock(&o->lock);
}

static void take_settings(struct qlc_outage *o, const struct qlc_config *cfg)
{
	bool tracking = cfg->outage_loss != QLC_LOSS_UNTRACKED;

	o->loss = cfg->outage_loss;
	o->seed = cfg->outage_seed;
	WRITE_ONCE(o->write_through, !cfg->write_cache || cfg->power_loss_protection);
	/* A cut that is yet to be carried out needs all its versions. */
	if (qlc_outage_is_off(o))
		o->versions.limit_bytes = cfg->outage_limit_bytes;
	else
		qlc_versions_set_limit(&o->versions, cfg->outage_limit_bytes);
	if (tracking == o->tracking)
		return;

	/* Clear first: a request that completes untracked must have no change left. */
	qlc_versions_clear(&o->versions);
	memset(o->countdown, 0, sizeof(o->countdown));
	qlc_runner_watch_programs(o->runner, tracking);
	WRITE_ONCE(o->tracking, tracking);
}

int qlc_outage_configure(struct qlc_outage *o, const struct qlc_config *cfg, struct qlc_error *err)
{
	bool starting = o->queue && !o->tracking && cfg->outage_loss != QLC_LOSS_UNTRACKED;
	u64 ram_bytes = (u64)totalram_pages() << PAGE_SHIFT;
	int ret = 0;

	if (cfg->outage_limit_bytes > ram_bytes)
		return qlc_fail(err, -ERANGE,
				"outage/limit_bytes: at most this machine's %llu bytes", ram_bytes);
	/* An untracked write that landed after a tracked one would be undone along with it. */
	if (starting)
		blk_mq_quiesce_queue(o->queue);
	mutex_lock(&o->lock);
	if (cfg->outage_loss == QLC_LOSS_UNTRACKED && qlc_outage_is_off(o))
		ret = qlc_fail(err, -EBUSY, "outage/loss: switch outage/power on first");
	else
		take_settings(o, cfg);
	mutex_unlock(&o->lock);
	if (starting)
		blk_mq_unquiesce_queue(o->queue);
	return ret;
}

void qlc_outage_init(struct qlc_outage *o, const struct qlc_config *cfg, struct qlc_store *store,
		     struct qlc_runner *runner, struct qlc_hold *hold, struct kobject *kobj)
{
	mutex_init(&o->lock);
	qlc_versions_init(&o->versions, store, cfg->unit_bytes);
	INIT_WORK(&o->work, carry_out);
	o->has_data = cfg->data == QLC_DATA_RAM;
	o->runner = runner;
	o->hold = hold;
	o->kobj = kobj;
}

void qlc_outage_stop(struct qlc_outage *o)
{
	WRITE_ONCE(o->versions.abandoned, true);
	mutex_lock(&o->lock);
	o->stopped = true;
	mutex_unlock(&o->lock);
	flush_work(&o->work);
}

void qlc_outage_forget(struct qlc_outage *o)
{
	mutex_lock(&o->lock);
	qlc_versions_clear(&o->versions);
	qlc_versions_restart_marks(&o->versions);
	mutex_unlock(&o->lock);
}
