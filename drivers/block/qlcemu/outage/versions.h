/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a power cut could undo. The caller serialises all calls, which may sleep,
 * except for qlc_versions_complete() and qlc_versions_is_off().
 */
#ifndef QLC_OUTAGE_VERSIONS_H
#define QLC_OUTAGE_VERSIONS_H

#include <linux/rbtree.h>
#include <linux/spinlock.h>

#include "../model/config/settings.h"
#include "../store.h"

struct qlc_change;

/**
 * struct qlc_ticket - a request's part in this; all zeros before its first use
 * @change: for a write or discard in flight, what it changed
 * @covers: for a flush, how many changes had completed when it was submitted
 */
struct qlc_ticket {
	struct qlc_change *change;
	u64 covers;
};

/**
 * struct qlc_versions - the older versions of a store's data
 * @store: holds the newest
 * @unit_shift: log2 of the mapping unit in bytes
 * @limit_bytes: the most memory that versions may take
 * @used_bytes: how much they do
 * @spilled_bytes: all that became durable for lack of room
 * @tree: every version, by unit and then by age
 * @changes: every change, in the order of submission
 * @current_change: the one that is being made, or NULL
 * @abandoned: the store is about to be freed, so a rollback need not finish
 * @lock: guards the rest, and the tickets
 * @completed: changes that wait for a flush, in the order of completion
 * @durable: changes that were durable as they completed
 * @completions: how many changes have completed
 * @flushed: how many of those a completed flush has covered
 * @last_mark: the highest buffer mark of any of them
 * @off: the power is off
 */
struct qlc_versions {
	struct qlc_store *store;
	unsigned int unit_shift;
	u64 limit_bytes;
	u64 used_bytes;
	u64 spilled_bytes;
	struct rb_root tree;
	struct list_head changes;
	struct qlc_change *current_change;
	bool abandoned;

	spinlock_t lock;	/* taken in interrupt context */
	struct list_head completed;
	struct list_head durable;
	u64 completions;
	u64 flushed;
	u64 last_mark;
	bool off;
};

/**
 * struct qlc_cut - what to lose, of the changes that are not durable
 * @loss: the policy
 * @seed: for QLC_LOSS_RANDOM
 * @programmed_mark: for QLC_LOSS_MODEL, the highest buffer mark that is in NAND
 * @settled: called for each unit that had versions, once its content is final
 */
struct qlc_cut {
	enum qlc_loss loss;
	u32 seed;
	u64 programmed_mark;
	void (*settled)(struct qlc_cut *cut, u64 sector, bool has_data);
};

enum qlc_ending {
	QLC_ENDED_CACHED,
	QLC_ENDED_DURABLE,	/* by FUA, or as the cache is off or protected */
	QLC_ENDED_FLUSH,
};

void qlc_versions_init(struct qlc_versions *v, struct qlc_store *store, unsigned int unit_bytes);
void qlc_versions_set_limit(struct qlc_versions *v, u64 limit_bytes);
/* Drop every version, which makes the store's present content durable. */
void qlc_versions_clear(struct qlc_versions *v);
/* The model is new, and counts its buffer marks from zero again. */
void qlc_versions_restart_marks(struct qlc_versions *v);

/*
 * To change the store: begin, save each range, change it, and end. None of these
 * fails. With @zeroing, the range is about to read as zeros. End with @made false
 * if the store was left as it was.
 */
void qlc_versions_begin_change(struct qlc_versions *v, struct qlc_ticket *ticket);
void qlc_versions_save(struct qlc_versions *v, u64 sector, u64 sectors, bool zeroing);
void qlc_versions_end_change(struct qlc_versions *v, bool made);
void qlc_versions_begin_flush(struct qlc_versions *v, struct qlc_ticket *ticket);
/*
 * Call this before a request's submitter learns of its end. False if the power is
 * off: it must then fail. @buffer_mark is a cached write's, and otherwise 0.
 */
bool qlc_versions_complete(struct qlc_versions *v, struct qlc_ticket *ticket,
			   enum qlc_ending ending, u64 buffer_mark);

void qlc_versions_set_off(struct qlc_versions *v, bool off);
/* With the power off, undo what @cut loses, and drop every version. Returns the bytes undone. */
u64 qlc_versions_roll_back(struct qlc_versions *v, struct qlc_cut *cut);

static inline bool qlc_versions_is_off(const struct qlc_versions *v)
{
	return READ_ONCE(v->off);
}

#endif
