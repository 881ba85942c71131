/* SPDX-License-Identifier: GPL-2.0 */
/* The model on a virtual clock, kept supplied with memory as the driver would. */
#ifndef QLCSIM_DRIVE_H
#define QLCSIM_DRIVE_H

#include "model.h"

struct drive {
	struct qlc_config cfg;
	struct qlc_geometry geo;
	struct qlc_model *model;
	u64 now_ns;
	u64 max_memory_bytes;
};

/* @drive->cfg and @drive->geo have been resolved. */
void drive_create(struct drive *drive);
/* Ends the program, naming @purpose, if the map of @bytes of data would not fit in memory. */
void drive_need_memory(const struct drive *drive, u64 bytes, const char *purpose);
u64 drive_submit(struct drive *drive, struct qlc_cmd *cmd);
/* Do a bounded amount of the work that is due next. */
void drive_step(struct drive *drive);
/* Do all work up to @until_ns, and set the clock to it. */
void drive_run_until(struct drive *drive, u64 until_ns);
void drive_precondition(struct drive *drive);
void drive_fold(struct drive *drive);

/* Its settings, with a mark in place of each order, so that a new order shows. */
struct qlc_config drive_without_orders(const struct drive *drive);
/* Take @cfg, which came from that and differs in live settings at most. It needs no model. */
int drive_change(struct drive *drive, struct qlc_config *cfg, struct qlc_error *err);

static inline u64 drive_bytes(const struct drive *drive)
{
	return drive->geo.namespace_bytes;
}

/* Linux sends neither flushes nor FUA to a drive that has no cache to lose. */
static inline bool drive_writes_through(const struct drive *drive)
{
	return drive->cfg.power_loss_protection;
}

static inline bool drive_has_fua(const struct drive *drive)
{
	return drive->cfg.interface != QLC_INTERFACE_SATA;
}

#endif
