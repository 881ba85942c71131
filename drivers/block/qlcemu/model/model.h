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

#include "geometry.h"

#define QLC_NEVER		U64_MAX
#define QLC_PENDING		U64_MAX
/* The tables are made of chunks of this size. */
#define QLC_CHUNK_BYTES		4096
#define qlc_chunk_alloc(gfp)	qlc_zalloc_small(QLC_CHUNK_BYTES, gfp)
#define qlc_chunk_free(chunk)	qlc_free_small(chunk, QLC_CHUNK_BYTES)

struct qlc_model;

enum qlc_op {
	QLC_OP_READ,
	QLC_OP_WRITE,
	QLC_OP_FLUSH,
	QLC_OP_DISCARD,
	QLC_OP_WRITE_ZEROES,
	QLC_NR_OPS
};

/* What a command's time was spent on, or waiting for. */
enum qlc_cause {
	QLC_CAUSE_LINK,
	QLC_CAUSE_CONTROLLER,
	QLC_CAUSE_MAP_MISS,
	QLC_CAUSE_NAND,
	QLC_CAUSE_BUFFER,
	QLC_CAUSE_FOLD,
	QLC_CAUSE_GC,
	QLC_CAUSE_TRIM,
	QLC_CAUSE_THERMAL,
	QLC_NR_CAUSES
};

extern const char *const qlc_cause_names[QLC_NR_CAUSES];

/**
 * struct qlc_cmd - one command, the model's from submit until it has a deadline
 * @op: what to do
 * @fua: for a write, complete only once the data is in NAND
 * @sector: where the range starts; it must lie inside the namespace
 * @sectors: its length, for a read or write from 1 up to the largest transfer
 * @next_range: NULL, or for a discard of several ranges a function that puts the
 *	next one in @sector and @sectors and returns false after the last
 * @arrival_ns: result: when the drive received it
 * @deadline_ns: result: when it completes
 * @cause_ns: result: the time between the two, split by cause
 * @next: private
 * @at_ns: private: how far in time the command has got
 * @durable_slot: private: buffer position that must reach NAND first
 */
struct qlc_cmd {
	enum qlc_op op;
	bool fua;
	u64 sector;
	u64 sectors;
	bool (*next_range)(struct qlc_cmd *cmd);

	u64 arrival_ns;
	u64 deadline_ns;
	u64 cause_ns[QLC_NR_CAUSES];

	struct qlc_cmd *next;
	u64 at_ns;
	u64 durable_slot;
};

/* Totals since creation, all u64; a reader that wants to reset them keeps a baseline. */
struct qlc_counters {
	u64 host_read_bytes;
	u64 host_write_bytes;
	u64 read_commands;
	u64 write_commands;
	u64 flush_commands;
	u64 nand_write_bytes;
	u64 fold_bytes;
	u64 gc_bytes;
	u64 trim_bytes;
	u64 trim_mapped_bytes;
	u64 trim_commands;
	u64 unmapped_read_bytes;
	u64 map_misses;
	u64 busy_ns;		/* with at least one command outstanding */
	u64 cause_ns[QLC_NR_CAUSES];
};

/* Bits of qlc_model_tasks(): long work that was ordered, or that idleness began. */
#define QLC_TASK_FOLD		BIT(0)
#define QLC_TASK_PRECONDITION	BIT(1)

enum qlc_work { QLC_WORK_FOLD, QLC_WORK_GC, QLC_WORK_TRIM };

struct qlc_status {
	u64 mapped_bytes;	/* of the namespace */
	u64 free_bytes;		/* erasable NAND, counted in dense mode */
	u64 slc_size_bytes;
	u64 slc_used_bytes;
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

/*
 * Told when the folding or collection of a block, or a discard, starts (with
 * the bytes that it faces) and ends (with the bytes that it moved or unmapped).
 */
typedef void qlc_observer_fn(void *context, enum qlc_work work, bool start, u64 now_ns,
			     u64 bytes);

/* @cfg and @geo come from qlc_config_resolve(). NULL when out of memory. */
struct qlc_model *qlc_model_create(const struct qlc_config *cfg, const struct qlc_geometry *geo);
void qlc_model_destroy(struct qlc_model *m);
void qlc_model_observe(struct qlc_model *m, qlc_observer_fn *observer, void *context);
/* Give a new model the clock, counters, wear and heat of the one that it replaces. */
void qlc_model_inherit(struct qlc_model *m, const struct qlc_model *old);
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
/* Make every pending command reapable and due. */
void qlc_model_abort(struct qlc_model *m);

/*
 * Take up to @budget steps (each a few thousand instructions at most) towards
 * @now_ns, and return qlc_model_next(): when the next step is due, or QLC_NEVER.
 * If the budget or the reserve ran out, it returns no later than @now_ns. With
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
void qlc_model_precondition(struct qlc_model *m, enum qlc_ageing order);
/* Preconditioning takes no model time: call this until it returns false. */
bool qlc_model_age(struct qlc_model *m, unsigned int budget);

/*
 * The tables grow from a reserve of chunks, and the model stands still while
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
const struct qlc_counters *qlc_model_counters(const struct qlc_model *m);
void qlc_model_status(const struct qlc_model *m, struct qlc_status *status);
void qlc_model_health(const struct qlc_model *m, struct qlc_health *health);

/* Recount everything. Returns NULL, or the first invariant that does not hold. */
const char *qlc_model_check(const struct qlc_model *m);

#endif
