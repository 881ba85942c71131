// SPDX-License-Identifier: GPL-2.0
/*
 * An undo log, by mapping unit.
 *
 * A change is one write, discard or write-zeroes. For each unit that it touches
 * it leaves a version: which sectors it replaced, and what they held. When the
 * change becomes durable its versions go, and its sectors are struck from all
 * older versions, since nothing older may come back there. Other sectors of the
 * same unit are not affected.
 *
 * Completion may run in an interrupt, so it only moves a change to a list. The
 * next submitter, or the cut, drops the versions of those that are now durable.
 *
 * A cut walks each unit's versions from the newest. A change that survives settles
 * its sectors; one that is lost puts back the old data of those not yet settled.
 * A version is kept or lost whole, so a change tears only between units. An atomic
 * write lies within one, and needs nothing more.
 */
#include <linux/bitmap.h>
#include <linux/blk_types.h>
#include <linux/delay.h>

#include "../model/lib/random.h"
#include "versions.h"

/* Old data is kept in blocks of the smallest mapping unit, which no page is smaller than. */
#define BLOCK_BYTES		SZ_4K
#define BLOCK_SECTORS		(BLOCK_BYTES >> SECTOR_SHIFT)
#define MAX_UNIT_SECTORS	(SZ_64K >> SECTOR_SHIFT)
#define RETRY_MS		10

/**
 * struct qlc_change - a request that changed the store, and is not yet durable
 * @submitted: in qlc_versions.changes
 * @ended: in qlc_versions.completed or .durable, or in neither while in flight
 * @versions: what it replaced
 * @ticket: its request's, while that is in flight
 * @completion: its place in the order of completions, from 1; 0 while in flight
 * @buffer_mark: the model has programmed it once it has programmed this mark
 */
struct qlc_change {
	struct list_head submitted;
	struct list_head ended;
	struct list_head versions;
	struct qlc_ticket *ticket;
	u64 completion;
	u64 buffer_mark;
};

/**
 * struct qlc_version - what one change replaced in one unit
 * @node: in qlc_versions.tree
 * @sibling: in its change's list
 * @change: that change
 * @unit: where
 * @sectors: those of the unit that it can still bring back
 * @blocks: the old data; NULL for zeros, and for a block that it did not touch
 */
struct qlc_version {
	struct rb_node node;
	struct list_head sibling;
	struct qlc_change *change;
	u64 unit;
	DECLARE_BITMAP(sectors, MAX_UNIT_SECTORS);
	void *blocks[];
};

static unsigned int unit_sectors(const struct qlc_versions *v)
{
	return 1U << (v->unit_shift - SECTOR_SHIFT);
}

static unsigned int unit_blocks(const struct qlc_versions *v)
{
	return unit_sectors(v) / BLOCK_SECTORS;
}

static size_t version_bytes(const struct qlc_versions *v)
{
	return sizeof(struct qlc_version) + unit_blocks(v) * sizeof(void *);
}

static struct qlc_version *to_version(const struct rb_node *node)
{
	return rb_entry_safe(node, struct qlc_version, node);
}

static bool unit_is_lower(struct rb_node *a, const struct rb_node *b)
{
	return to_version(a)->unit < to_version(b)->unit;
}

/* The oldest version of the first unit from @unit on that has one, or NULL. */
static struct qlc_version *first_from(struct qlc_versions *v, u64 unit)
{
	struct rb_node *node = v->tree.rb_node, *found = NULL;

	while (node) {
		if (to_version(node)->unit >= unit) {
			found = node;
			node = node->rb_left;
		} else {
			node = node->rb_right;
		}
	}
	return to_version(found);
}

/* The next version of the same unit, or NULL. */
static struct qlc_version *newer(const struct qlc_version *version)
{
	struct qlc_version *next = to_version(rb_next(&version->node));

	return next && next->unit == version->unit ? next : NULL;
}

static void free_version(struct qlc_versions *v, struct qlc_version *version)
{
	unsigned int i;

	for (i = 0; i < unit_blocks(v); i++) {
		if (version->blocks[i])
			v->used_bytes -= BLOCK_BYTES;
		qlc_free_small(version->blocks[i], BLOCK_BYTES);
	}
	rb_erase(&version->node, &v->tree);
	list_del(&version->sibling);
	v->used_bytes -= version_bytes(v);
	kfree(version);
}

/* Strike @sectors from the versions of @unit that are older than @until, or from all. */
static void strike(struct qlc_versions *v, u64 unit, const unsigned long *sectors,
		   const struct qlc_version *until)
{
	struct qlc_version *version = first_from(v, unit), *next;

	for (; version && version->unit == unit && version != until; version = next) {
		next = newer(version);
		if (!bitmap_andnot(version->sectors, version->sectors, sectors, MAX_UNIT_SECTORS))
			free_version(v, version);
	}
}

static void make_durable(struct qlc_versions *v, struct qlc_version *version)
{
	strike(v, version->unit, version->sectors, version);
	free_version(v, version);
}

static struct qlc_version *first_version(struct qlc_change *change)
{
	return list_first_entry_or_null(&change->versions, struct qlc_version, sibling);
}

static struct qlc_change *oldest_change(struct qlc_versions *v)
{
	return list_first_entry_or_null(&v->changes, struct qlc_change, submitted);
}

/* Forget @change, after passing each of its versions to @dispose, which frees it. */
static void drop_change(struct qlc_versions *v, struct qlc_change *change,
			void (*dispose)(struct qlc_versions *v, struct qlc_version *version))
{
	struct qlc_version *version;

	while ((version = first_version(change))) {
		dispose(v, version);
		cond_resched();
	}
	spin_lock_irq(&v->lock);
	if (change->ticket)
		change->ticket->change = NULL;
	list_del(&change->ended);
	spin_unlock_irq(&v->lock);

	list_del(&change->submitted);
	v->used_bytes -= sizeof(*change);
	kfree(change);
}

static struct qlc_change *next_durable(struct qlc_versions *v)
{
	struct qlc_change *change;

	spin_lock_irq(&v->lock);
	change = list_first_entry_or_null(&v->completed, struct qlc_change, ended);
	if (!change || change->completion > v->flushed)
		change = list_first_entry_or_null(&v->durable, struct qlc_change, ended);
	spin_unlock_irq(&v->lock);
	return change;
}

static void drop_durable(struct qlc_versions *v)
{
	struct qlc_change *change;

	while ((change = next_durable(v)))
		drop_change(v, change, make_durable);
}

static void count_spill(struct qlc_versions *v, const unsigned long *sectors)
{
	v->spilled_bytes += bitmap_weight(sectors, MAX_UNIT_SECTORS) << SECTOR_SHIFT;
}

/* Past the limit the oldest changes become durable, as a full cache would write them out. */
static void keep_limit(struct qlc_versions *v)
{
	struct qlc_version *version;
	struct qlc_change *change;

	while (v->used_bytes > v->limit_bytes && (change = oldest_change(v))) {
		version = first_version(change);
		if (version) {
			count_spill(v, version->sectors);
			make_durable(v, version);
		} else if (change != v->current_change) {
			drop_change(v, change, make_durable);
		} else {
			break;
		}
		cond_resched();
	}
}

void qlc_versions_set_limit(struct qlc_versions *v, u64 limit_bytes)
{
	v->limit_bytes = limit_bytes;
	drop_durable(v);
	keep_limit(v);
}

void qlc_versions_clear(struct qlc_versions *v)
{
	struct qlc_change *change;

	while ((change = oldest_change(v)))
		drop_change(v, change, free_version);
}

void qlc_versions_restart_marks(struct qlc_versions *v)
{
	spin_lock_irq(&v->lock);
	v->last_mark = 0;
	spin_unlock_irq(&v->lock);
}

void qlc_versions_begin_change(struct qlc_versions *v, struct qlc_ticket *ticket)
{
	struct qlc_change *change;

	drop_durable(v);
	change = kzalloc(sizeof(*change), QLC_GFP);
	v->current_change = change;
	if (!change)
		return;
	list_add_tail(&change->submitted, &v->changes);
	INIT_LIST_HEAD(&change->ended);
	INIT_LIST_HEAD(&change->versions);
	change->ticket = ticket;
	ticket->change = change;
	v->used_bytes += sizeof(*change);
}

static u64 block_pos(const struct qlc_versions *v, u64 unit, unsigned int block)
{
	return (unit << v->unit_shift) + block * BLOCK_BYTES;
}

static bool add_version(struct qlc_versions *v, u64 unit, const unsigned long *sectors)
{
	unsigned int block = find_first_bit(sectors, MAX_UNIT_SECTORS) / BLOCK_SECTORS;
	unsigned int last = find_last_bit(sectors, MAX_UNIT_SECTORS) / BLOCK_SECTORS;
	struct qlc_version *version = kzalloc(version_bytes(v), QLC_GFP);

	if (!version)
		return false;
	version->change = v->current_change;
	version->unit = unit;
	bitmap_copy(version->sectors, sectors, MAX_UNIT_SECTORS);
	/* Among equals rb_add() puts the new node last, which keeps a unit's versions by age. */
	rb_add(&version->node, &v->tree, unit_is_lower);
	list_add_tail(&version->sibling, &v->current_change->versions);
	v->used_bytes += version_bytes(v);

	for (; block <= last; block++) {
		u64 pos = block_pos(v, unit, block);

		if (!qlc_store_has_data(v->store, pos, BLOCK_BYTES))
			continue;
		version->blocks[block] = qlc_zalloc_small(BLOCK_BYTES, QLC_GFP);
		if (!version->blocks[block]) {
			free_version(v, version);
			return false;
		}
		v->used_bytes += BLOCK_BYTES;
		qlc_store_read(v->store, pos, version->blocks[block], BLOCK_BYTES);
	}
	return true;
}

/* Without memory for a version, the change is durable in this unit at once. */
static void save_unit(struct qlc_versions *v, u64 unit, unsigned int first, unsigned int count)
{
	DECLARE_BITMAP(sectors, MAX_UNIT_SECTORS) = {};

	bitmap_set(sectors, first, count);
	if (!v->current_change || !add_version(v, unit, sectors)) {
		strike(v, unit, sectors, NULL);
		count_spill(v, sectors);
	}
	keep_limit(v);
}

/* Zeroing a hole needs no version, unless it has older ones to strike when it is durable. */
static u64 skip_holes(struct qlc_versions *v, u64 sector, u64 end)
{
	unsigned int shift = v->unit_shift - SECTOR_SHIFT;
	struct qlc_version *version = first_from(v, sector >> shift);

	if (version)
		end = clamp(version->unit << shift, sector, end);
	return qlc_store_next_page(v->store, sector << SECTOR_SHIFT, end << SECTOR_SHIFT) >>
	       SECTOR_SHIFT;
}

void qlc_versions_save(struct qlc_versions *v, u64 sector, u64 sectors, bool zeroing)
{
	u64 end = sector + sectors;
	unsigned int first, count;

	for (;; sector += count) {
		if (zeroing)
			sector = skip_holes(v, sector, end);
		if (sector >= end)
			return;
		first = sector & (unit_sectors(v) - 1);
		count = min_t(u64, unit_sectors(v) - first, end - sector);
		save_unit(v, sector >> (v->unit_shift - SECTOR_SHIFT), first, count);
		cond_resched();
	}
}

void qlc_versions_end_change(struct qlc_versions *v, bool made)
{
	struct qlc_change *change = v->current_change;

	v->current_change = NULL;
	if (change && (!made || !first_version(change)))
		drop_change(v, change, free_version);
}

void qlc_versions_begin_flush(struct qlc_versions *v, struct qlc_ticket *ticket)
{
	spin_lock_irq(&v->lock);
	ticket->covers = v->completions;
	spin_unlock_irq(&v->lock);
}

static void complete_change(struct qlc_versions *v, struct qlc_change *change, bool durable,
			    u64 buffer_mark)
{
	change->completion = ++v->completions;
	/* The model programs nothing for a discard, which goes to NAND with the next write. */
	change->buffer_mark = buffer_mark ?: v->last_mark + 1;
	v->last_mark = max(v->last_mark, buffer_mark);
	list_add_tail(&change->ended, durable ? &v->durable : &v->completed);
}

bool qlc_versions_complete(struct qlc_versions *v, struct qlc_ticket *ticket,
			   enum qlc_ending ending, u64 buffer_mark)
{
	struct qlc_change *change;
	unsigned long flags;
	bool on;

	spin_lock_irqsave(&v->lock, flags);
	on = !v->off;
	change = ticket->change;
	if (change)
		change->ticket = NULL;
	if (on && change)
		complete_change(v, change, ending == QLC_ENDED_DURABLE, buffer_mark);
	if (on && ending == QLC_ENDED_FLUSH)
		v->flushed = max(v->flushed, ticket->covers);
	ticket->change = NULL;
	spin_unlock_irqrestore(&v->lock, flags);
	return on;
}

void qlc_versions_set_off(struct qlc_versions *v, bool off)
{
	spin_lock_irq(&v->lock);
	WRITE_ONCE(v->off, off);
	spin_unlock_irq(&v->lock);
}

/* Flushed data may be among what is put back, so this waits for memory rather than fail. */
static void put_back(struct qlc_versions *v, const struct qlc_version *version,
		     const unsigned long *sectors)
{
	unsigned int first, end = 0;

	while ((first = find_next_bit(sectors, MAX_UNIT_SECTORS, end)) < MAX_UNIT_SECTORS) {
		const u8 *block = version->blocks[first / BLOCK_SECTORS];
		unsigned int offset = (first % BLOCK_SECTORS) << SECTOR_SHIFT;
		u64 pos = block_pos(v, version->unit, first / BLOCK_SECTORS) + offset;

		end = find_next_zero_bit(sectors, round_up(first + 1, BLOCK_SECTORS), first);
		while (qlc_store_restore(v->store, pos, block ? block + offset : NULL,
					 (end - first) << SECTOR_SHIFT) && !READ_ONCE(v->abandoned))
			msleep(RETRY_MS);
	}
}

/* @age counts the unit's changes from its oldest. The first @kept of them survive at random. */
static bool survives(const struct qlc_cut *cut, const struct qlc_change *change, u64 age, u64 kept)
{
	switch (cut->loss) {
	case QLC_LOSS_ALL:
		return false;
	case QLC_LOSS_RANDOM:
		return age < kept;
	case QLC_LOSS_MODEL:
		return change->completion && change->buffer_mark <= cut->programmed_mark;
	default:
		return true;
	}
}

/* Returns the sectors undone. The choice depends on nothing but the seed and this unit. */
static unsigned int roll_back_unit(struct qlc_versions *v, const struct qlc_cut *cut,
				   struct qlc_version *oldest)
{
	DECLARE_BITMAP(settled, MAX_UNIT_SECTORS) = {};
	DECLARE_BITMAP(lost, MAX_UNIT_SECTORS) = {};
	DECLARE_BITMAP(undo, MAX_UNIT_SECTORS);
	struct qlc_version *version, *next;
	u64 random = cut->seed, age = 0, kept;

	for (version = oldest; (next = newer(version)); version = next)
		age += next->change != version->change;
	random = qlc_random_u64(&random) + oldest->unit;
	kept = qlc_random_below(&random, age + 2);

	for (; version; version = next) {
		if (survives(cut, version->change, age, kept)) {
			bitmap_or(settled, settled, version->sectors, MAX_UNIT_SECTORS);
		} else if (bitmap_andnot(undo, version->sectors, settled, MAX_UNIT_SECTORS)) {
			put_back(v, version, undo);
			bitmap_or(lost, lost, undo, MAX_UNIT_SECTORS);
		}
		next = version == oldest ? NULL : to_version(rb_prev(&version->node));
		age -= next && next->change != version->change;
		free_version(v, version);
		cond_resched();
	}
	return bitmap_weight(lost, MAX_UNIT_SECTORS);
}

static bool unit_has_data(struct qlc_versions *v, u64 unit)
{
	unsigned int block;

	for (block = 0; block < unit_blocks(v); block++)
		if (qlc_store_has_data(v->store, block_pos(v, unit, block), BLOCK_BYTES))
			return true;
	return false;
}

u64 qlc_versions_roll_back(struct qlc_versions *v, struct qlc_cut *cut)
{
	struct qlc_version *oldest;
	u64 sectors = 0;

	drop_durable(v);
	while ((oldest = to_version(rb_first(&v->tree)))) {
		u64 unit = oldest->unit;

		sectors += roll_back_unit(v, cut, oldest);
		cut->settled(cut, unit << (v->unit_shift - SECTOR_SHIFT), unit_has_data(v, unit));
	}
	qlc_versions_clear(v);
	return sectors << SECTOR_SHIFT;
}

void qlc_versions_init(struct qlc_versions *v, struct qlc_store *store, unsigned int unit_bytes)
{
	*v = (struct qlc_versions){ .store = store, .unit_shift = ilog2(unit_bytes) };
	INIT_LIST_HEAD(&v->changes);
	spin_lock_init(&v->lock);
	INIT_LIST_HEAD(&v->completed);
	INIT_LIST_HEAD(&v->durable);
}
