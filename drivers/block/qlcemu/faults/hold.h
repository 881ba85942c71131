/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FAULTS_HOLD_H
#define QLC_FAULTS_HOLD_H

#include <linux/hrtimer.h>
#include <linux/workqueue.h>

#include "../io.h"

/* Why no request may wait. Each is set and cleared on its own. */
enum qlc_hold_reason {
	QLC_HOLD_STOPPED,
	QLC_HOLD_SUSPENDING,
	QLC_HOLD_CLAIMING,
	QLC_HOLD_POWER_OFF,
};

/**
 * struct qlc_hold - the requests that a fault keeps waiting
 * @lock: guards the next three, and the fault of each request in @ios
 * @ios: the requests
 * @wake_ns: host time for which @timer is set, or KTIME_MAX
 * @closed: a bit for each reason that no request may wait
 * @timer: starts @work
 * @work: releases those that are due
 */
struct qlc_hold {
	spinlock_t lock;	/* never taken in interrupt context */
	struct hlist_head ios;
	u64 wake_ns;
	unsigned long closed;
	struct hrtimer timer;
	struct work_struct work;
};

void qlc_hold_init(struct qlc_hold *hold);
void qlc_hold_destroy(struct qlc_hold *hold);
/* Keep @io until host time @until_ns. False if the hold is closed. */
bool qlc_hold_add(struct qlc_hold *hold, struct qlc_io *io, u64 until_ns);
/* Release @io to fail as aborted. False if it is not held. */
bool qlc_hold_abort(struct qlc_hold *hold, struct qlc_io *io);
void qlc_hold_release_all(struct qlc_hold *hold);
/* Closing releases every request. */
void qlc_hold_set_closed(struct qlc_hold *hold, enum qlc_hold_reason reason, bool closed);

#endif
