/* SPDX-License-Identifier: GPL-2.0 */
/* A command, and what the host layer's mechanisms all do with one. */
#ifndef QLC_HOST_CMD_H
#define QLC_HOST_CMD_H

#include "../config/geometry.h"
#include "../lib/stats.h"

#define QLC_PENDING		U64_MAX
/* Most commands have no others, so these alone are added up for every one. */
#define QLC_COMMON_CAUSES \
	(BIT(QLC_CAUSE_LINK) | BIT(QLC_CAUSE_CONTROLLER) | BIT(QLC_CAUSE_NAND))

enum qlc_op {
	QLC_OP_READ,
	QLC_OP_WRITE,
	QLC_OP_FLUSH,
	QLC_OP_DISCARD,
	QLC_OP_WRITE_ZEROES,
	QLC_NR_OPS
};

enum qlc_cmd_status {
	QLC_CMD_OK,
	QLC_CMD_INVALID,	/* outside the namespace, empty or too large; it did nothing */
	QLC_CMD_ABORTED,	/* by qlc_model_abort(); the FTL may have done part of it */
};

/* One of a discard's ranges. */
struct qlc_range_cursor {
	u64 sector;
	u64 sectors;
	const void *at;		/* for next_range() to keep its place; NULL in the first range */
};

struct qlc_cmd_queue {
	struct qlc_cmd *head;
	struct qlc_cmd *tail;
};

/* What the model keeps with a discard or write-zeroes. */
struct qlc_discard {
	u64 first_sector;		/* the bounds of all its ranges */
	u64 end_sector;
	struct qlc_cmd_queue followers;	/* writes that wait for it to end */
};

/**
 * struct qlc_cmd - one command, the model's from submit until it has a deadline
 * @op: what to do
 * @fua: for a write, complete only once the data is in NAND
 * @sector: where the range starts
 * @sectors: its length, for a read or write from 1 up to the largest transfer
 * @next_range: NULL, or for a discard of several ranges a function that moves a
 *	cursor on to the next one and returns false after the last
 * @status: result: how it ended
 * @arrival_ns: result: when the drive received it
 * @deadline_ns: result: when it completes
 * @cause_ns: result: the time between the two, split by cause
 * @buffer_mark: result, for a cached write: its place in the order of programs
 * @rare_causes: private: whether it has time under any but QLC_COMMON_CAUSES
 * @serial: private: how many commands arrived before it
 * @discard: private
 * @next: private: in whichever queue it waits
 * @at_ns: private: how far in time the command has got
 */
struct qlc_cmd {
	enum qlc_op op;
	bool fua;
	u64 sector;
	u64 sectors;
	bool (*next_range)(const struct qlc_cmd *cmd, struct qlc_range_cursor *range);

	enum qlc_cmd_status status;
	u64 arrival_ns;
	u64 deadline_ns;
	u64 cause_ns[QLC_NR_CAUSES];
	u64 buffer_mark;

	bool rare_causes;
	u64 serial;
	struct qlc_discard discard;
	struct qlc_cmd *next;
	u64 at_ns;
};

static inline bool qlc_cmd_is_transfer(const struct qlc_cmd *cmd)
{
	return cmd->op == QLC_OP_READ || cmd->op == QLC_OP_WRITE;
}

static inline void qlc_cmd_push(struct qlc_cmd_queue *q, struct qlc_cmd *cmd)
{
	cmd->next = NULL;
	if (q->head)
		q->tail->next = cmd;
	else
		q->head = cmd;
	q->tail = cmd;
}

static inline struct qlc_cmd *qlc_cmd_pop(struct qlc_cmd_queue *q)
{
	struct qlc_cmd *cmd = q->head;

	if (cmd)
		q->head = cmd->next;
	return cmd;
}

/* Move all of @from to the end of @to. */
static inline void qlc_cmd_splice(struct qlc_cmd_queue *to, struct qlc_cmd_queue *from)
{
	if (!from->head)
		return;
	if (to->head)
		to->tail->next = from->head;
	else
		to->head = from->head;
	to->tail = from->tail;
	from->head = NULL;
}

/* A memset() of this size becomes a string instruction, which is slow to start. */
static inline void qlc_cmd_clear_causes(struct qlc_cmd *cmd)
{
	int i;

#pragma GCC unroll 32
	for (i = 0; i < QLC_NR_CAUSES; i++)
		cmd->cause_ns[i] = 0;
	cmd->rare_causes = false;
}

/* All of a command's time is put down to a cause, so the causes add up. */
static inline void qlc_cmd_add(struct qlc_cmd *cmd, enum qlc_cause cause, u64 time_ns)
{
	cmd->cause_ns[cause] += time_ns;
	cmd->at_ns += time_ns;
	if (!(BIT(cause) & QLC_COMMON_CAUSES))
		cmd->rare_causes = true;
}

/* Move @cmd on to @until_ns, which it has not passed. */
static inline void qlc_cmd_reach(struct qlc_cmd *cmd, enum qlc_cause cause, u64 until_ns)
{
	qlc_cmd_add(cmd, cause, until_ns - cmd->at_ns);
}

/* The same, if it may have. */
static inline void qlc_cmd_spend(struct qlc_cmd *cmd, enum qlc_cause cause, u64 until_ns)
{
	if (until_ns > cmd->at_ns)
		qlc_cmd_reach(cmd, cause, until_ns);
}

static inline struct qlc_range_cursor qlc_cmd_first_range(const struct qlc_cmd *cmd)
{
	return (struct qlc_range_cursor){ cmd->sector, cmd->sectors, NULL };
}

static inline bool qlc_cmd_next_range(const struct qlc_cmd *cmd, struct qlc_range_cursor *range)
{
	return cmd->next_range && cmd->next_range(cmd, range);
}

static inline u64 qlc_cmd_first_unit(const struct qlc_cmd *cmd, const struct qlc_geometry *geo)
{
	return cmd->sector >> geo->sector_shift;
}

/* The units that a read or write touches. */
static inline u32 qlc_cmd_units(const struct qlc_cmd *cmd, const struct qlc_geometry *geo)
{
	return ((cmd->sector + cmd->sectors - 1) >> geo->sector_shift) + 1 -
	       qlc_cmd_first_unit(cmd, geo);
}

#endif
