/* SPDX-License-Identifier: GPL-2.0 */
/* Power cuts: when one comes, and what it does to the requests, the store and the model. */
#ifndef QLC_OUTAGE_H
#define QLC_OUTAGE_H

#include <linux/kobject.h>
#include <linux/mutex.h>

#include "../faults/hold.h"
#include "../runner.h"
#include "versions.h"

/* What a countdown to a cut counts. Reads are no requests here. */
enum qlc_countdown { QLC_COUNT_REQUESTS, QLC_COUNT_FLUSHES, QLC_NR_COUNTDOWNS };

/**
 * struct qlc_outage - a drive's power supply
 * @tracking: outage/loss is not "untracked"
 * @write_through: a change is durable when it completes
 * @has_data: the drive keeps its payload
 * @lock: guards the rest. While tracking, a request that is no read holds it from
 *	before it changes the store until the model has it, so both see one order.
 * @loss: the setting
 * @seed: the setting
 * @countdown: how many of each kind until a cut, or 0
 * @stopped: the drive is going away
 * @cut: the latest cut
 * @cuts: how many there have been
 * @lost_bytes: what they have undone
 * @versions: what the next could undo, and whether the power is off
 * @work: carries a cut out
 * @runner: the drive's
 * @hold: the requests that faults keep waiting, which a cut fails too
 * @queue: the disk's, once there is one
 * @kobj: the drive's directory, whose outage/power can be polled
 */
struct qlc_outage {
	bool tracking;
	bool write_through;
	bool has_data;

	struct mutex lock;	/* taken in the I/O path */
	enum qlc_loss loss;
	u32 seed;
	u64 countdown[QLC_NR_COUNTDOWNS];
	bool stopped;
	struct qlc_cut cut;
	unsigned int cuts;
	u64 lost_bytes;
	struct qlc_versions versions;
	struct work_struct work;
	struct qlc_runner *runner;
	struct qlc_hold *hold;
	struct request_queue *queue;
	struct kobject *kobj;
};

/* Totals since the drive was made. */
struct qlc_outage_counters {
	u64 lost_bytes;
	u64 spilled_bytes;
};

void qlc_outage_init(struct qlc_outage *o, const struct qlc_config *cfg, struct qlc_store *store,
		     struct qlc_runner *runner, struct qlc_hold *hold, struct kobject *kobj);
/* Take the live settings of @cfg. Callers take turns. A refusal changes nothing. */
int qlc_outage_configure(struct qlc_outage *o, const struct qlc_config *cfg, struct qlc_error *err);
/* After this, a cut no longer calls the runner. */
void qlc_outage_stop(struct qlc_outage *o);
/* Drop every version: for an erase, which replaces the model, and before the store is freed. */
void qlc_outage_forget(struct qlc_outage *o);

static inline bool qlc_outage_is_tracking(const struct qlc_outage *o)
{
	return READ_ONCE(o->tracking);
}

static inline bool qlc_outage_is_off(const struct qlc_outage *o)
{
	return qlc_versions_is_off(&o->versions);
}

static inline unsigned int qlc_outage_cuts(const struct qlc_outage *o)
{
	return READ_ONCE(o->cuts);
}

/* A flush will cover the changes that have completed by this call. */
static inline void qlc_outage_note_flush(struct qlc_outage *o, struct qlc_ticket *ticket)
{
	qlc_versions_begin_flush(&o->versions, ticket);
}

/*
 * While tracking, a request that is no read goes: begin, change the store, changed,
 * submit to the model, end. If begin returns false the power is off, and that is all.
 * @made is false if the request left the store alone, and @again if it is requeued.
 */
bool qlc_outage_begin(struct qlc_outage *o, const struct qlc_cmd *cmd, struct qlc_ticket *ticket);
void qlc_outage_changed(struct qlc_outage *o, const struct qlc_cmd *cmd, bool made, bool again);
void qlc_outage_end(struct qlc_outage *o);
/* For any request, in any context. False if the power is off, so that it must fail. */
bool qlc_outage_complete(struct qlc_outage *o, const struct qlc_cmd *cmd,
			 struct qlc_ticket *ticket);

/* Cut the power now, or at the @count'th of a @kind from now; 0 disarms. */
int qlc_outage_cut(struct qlc_outage *o, struct qlc_error *err);
int qlc_outage_arm(struct qlc_outage *o, enum qlc_countdown kind, u64 count, struct qlc_error *err);
u64 qlc_outage_countdown(struct qlc_outage *o, enum qlc_countdown kind);
/* Wait until a cut has been carried out. */
void qlc_outage_settle(struct qlc_outage *o);
/* After that, and with no request in flight, switch the power on. */
void qlc_outage_restore(struct qlc_outage *o);
void qlc_outage_read(struct qlc_outage *o, struct qlc_outage_counters *counters);

#endif
