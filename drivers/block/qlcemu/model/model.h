/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The drive model: commands go in, deadlines come out.
 *
 * It has no clock, lock or payload. The caller serialises all calls and passes
 * model time in; a time earlier than one already seen counts as that one. Only
 * create, destroy and check may sleep or run long. The answers depend on the
 * settings and the commands, never on when or how often the model is advanced.
 */
#ifndef QLC_MODEL_H
#define QLC_MODEL_H

#include "config/context.h"
#include "host/cmd.h"
#include "host/power.h"
#include "lib/chunks.h"

struct qlc_model;

/* Bits of qlc_model_tasks(): long work that was ordered, or that idleness began. */
#define QLC_TASK_FOLD		BIT(0)
#define QLC_TASK_PRECONDITION	BIT(1)

/* What the owner must know after a submit or an advance, for the price of one call. */
struct qlc_chores {
	u64 next_ns;
	int chunk_balance;
	unsigned int tasks;
	bool has_pending;
	bool can_reap;
};

struct qlc_status {
	u64 mapped_bytes;	/* of the namespace */
	u64 free_bytes;		/* erasable NAND, counted in dense mode */
	u64 slc_size_bytes;
	u64 slc_used_bytes;
	u64 slc_peak_bytes;	/* since qlc_model_reset_peak() */
	u32 fold_pct;		/* progress; 100 when none is running */
	u32 precondition_pct;
	u32 working;		/* BIT(enum qlc_work): in progress now, for any reason */
};

struct qlc_health {
	u32 temperature_mc;
	u32 throttle_pct;	/* share of NAND time given up to cool down */
	u64 throttle_events;
	u64 warning_s;		/* time in each band */
	u64 critical_s;
	u64 slc_erases;		/* of superblocks */
	u64 dense_erases;
	u32 min_erases;		/* of any one block, in either mode */
	u32 max_erases;
	u32 mean_erases;
	u32 used_ppm;		/* of the rated cycles */
};

/* @cfg and @geo come from qlc_config_resolve(). NULL when out of memory. */
struct qlc_model *qlc_model_create(const struct qlc_config *cfg, const struct qlc_geometry *geo);
void qlc_model_destroy(struct qlc_model *m);
void qlc_model_observe(struct qlc_model *m, qlc_observer_fn *observer, void *context);
void qlc_model_observe_programs(struct qlc_model *m, qlc_program_fn *observer, void *context);
/*
 * Give a new model the clock, counters, wear, heat and observers of the one that it
 * replaces, which has the same blocks and is then good only to be destroyed.
 */
void qlc_model_inherit(struct qlc_model *m, struct qlc_model *old);
/* Keep the controller from starting any command before @until_ns. */
void qlc_model_occupy(struct qlc_model *m, u64 until_ns);

/*
 * Returns the deadline, or QLC_PENDING: then qlc_model_reap() hands the command
 * back once a later call has fixed its deadline, which is normally well before
 * that time comes. Reap after every submit and advance.
 */
u64 qlc_model_submit(struct qlc_model *m, u64 now_ns, struct qlc_cmd *cmd);
struct qlc_cmd *qlc_model_reap(struct qlc_model *m);
/* A hint, with no effect on any answer, that a command for @sector is coming. */
void qlc_model_prefetch(const struct qlc_model *m, u64 sector);
bool qlc_model_has_pending(const struct qlc_model *m);
/* End every pending command now, with QLC_CMD_ABORTED, and make it reapable. */
void qlc_model_abort(struct qlc_model *m);

/*
 * Take up to @budget steps (each a few thousand instructions at most) towards
 * @now_ns, and return qlc_model_next(): when the next step is due, or QLC_NEVER.
 * If the budget or the chunks ran out, it returns no later than @now_ns. With
 * nothing pending, calling late costs only some catching up in the next submit.
 */
u64 qlc_model_advance(struct qlc_model *m, u64 now_ns, unsigned int budget);
u64 qlc_model_next(const struct qlc_model *m);

/*
 * These act at the model's own clock, so advance it first. Configure takes the
 * live settings of a resolved @cfg, and leaves the orders alone.
 */
void qlc_model_configure(struct qlc_model *m, const struct qlc_config *cfg);
void qlc_model_fold(struct qlc_model *m, enum qlc_fold_order order);
void qlc_model_precondition(struct qlc_model *m, enum qlc_precondition_order order);
/* Preconditioning takes no model time: call this until it returns false. */
bool qlc_model_precondition_step(struct qlc_model *m, unsigned int budget);
/*
 * Map or unmap the unit of @sector in no time, to agree with the data after a power
 * cut. If it returns false, see to the chunks and call it again.
 */
bool qlc_model_set_mapped(struct qlc_model *m, u64 sector, bool mapped);
/* Ages stop growing at 100 years, and added cycles at a million. */
void qlc_model_add_age(struct qlc_model *m, u32 days);
void qlc_model_add_cycles(struct qlc_model *m, u32 cycles);
void qlc_model_reset_peak(struct qlc_model *m);
/* Forget all heat, as if the drive had been left to cool. */
void qlc_model_cool(struct qlc_model *m);

/*
 * The tables grow from a stock of chunks, and the model stands still while
 * it is nearly empty. The balance is how many chunks it wants (above 0) or has
 * to spare (below 0), and stays 0 over a wide band. Only host writes and
 * preconditioning make the tables grow for good.
 */
int qlc_model_chunk_balance(const struct qlc_model *m);
void qlc_model_give_chunk(struct qlc_model *m, void *chunk);
void *qlc_model_take_chunk(struct qlc_model *m);	/* NULL when none is spare */
/* Memory held now, and the most that a model of this geometry can ever hold. */
u64 qlc_model_bytes(const struct qlc_model *m);
u64 qlc_model_max_bytes(const struct qlc_geometry *geo);

unsigned int qlc_model_tasks(const struct qlc_model *m);
void qlc_model_chores(const struct qlc_model *m, struct qlc_chores *chores);
const struct qlc_counters *qlc_model_counters(const struct qlc_model *m);
void qlc_model_status(const struct qlc_model *m, struct qlc_status *status);
void qlc_model_health(const struct qlc_model *m, struct qlc_health *health);

/* Recount everything. Returns NULL, or the first invariant that does not hold. */
const char *qlc_model_check(const struct qlc_model *m);

#endif
