/* SPDX-License-Identifier: GPL-2.0 */
/* The module's workqueues. Writeback may depend on either, so both have a rescuer. */
#ifndef QLC_WORKQUEUES_H
#define QLC_WORKQUEUES_H

#include <linux/workqueue.h>

/* High priority, for short work that commands are waiting on. */
extern struct workqueue_struct *qlc_urgent_wq;
/* For long work, which should not take the CPU from the benchmark. */
extern struct workqueue_struct *qlc_bulk_wq;

#endif
