// SPDX-License-Identifier: GPL-2.0
/*
 * Injected faults: errors, delays, timeouts and silent corruption.
 *
 * A request is judged once, when it is first submitted, by the oldest rule that
 * matches it. The verdict goes in its struct qlc_fault, and RQF_DONTPREP says
 * that this is valid, so it survives a requeue. A request that fails has moved
 * no data, and the model never sees it.
 */
#include <linux/highmem.h>

#include "faults.h"

/* Added to the first byte of a sector. Unlike an XOR, doing it twice does not undo it. */
#define CORRUPTION	0x55

static bool has_verdict(struct qlc_io *io)
{
	return blk_mq_rq_from_pdu(io)->rq_flags & RQF_DONTPREP;
}

/* Find the rule for @io, and use up one of its count. */
static bool take_rule(struct qlc_faults *faults, struct qlc_io *io, struct qlc_rule *taken)
{
	struct qlc_rule *rule = faults->rules, *end;

	spin_lock(&faults->lock);
	end = rule + faults->nr_rules;
	while (rule < end && !qlc_rule_matches(rule, &io->cmd, &io->fault.hit))
		rule++;
	if (rule < end) {
		*taken = *rule;
		if (rule->count && !--rule->count) {
			memmove(rule, rule + 1, (end - rule - 1) * sizeof(*rule));
			WRITE_ONCE(faults->nr_rules, faults->nr_rules - 1);
		}
	}
	spin_unlock(&faults->lock);
	return rule < end;
}

static void give_verdict(struct qlc_faults *faults, struct qlc_io *io, enum qlc_rule_effect effect)
{
	if (!has_verdict(io))
		atomic64_inc(&faults->injected);
	blk_mq_rq_from_pdu(io)->rq_flags |= RQF_DONTPREP;
	io->fault.corrupt = effect == QLC_RULE_CORRUPT;
	if (effect == QLC_RULE_ERROR)
		io->fault.status = BLK_STS_MEDIUM;
	else
		io->fault.status = effect == QLC_RULE_TIMEOUT ? BLK_STS_TIMEOUT : BLK_STS_OK;
}

/* Returns true if the request is now held. */
static bool apply_rules(struct qlc_faults *faults, struct qlc_io *io)
{
	struct qlc_rule rule;

	if (has_verdict(io) || !take_rule(faults, io, &rule))
		return false;
	give_verdict(faults, io, rule.effect);
	if (rule.effect == QLC_RULE_TIMEOUT)
		return qlc_hold_add(&faults->hold, io, KTIME_MAX);
	return rule.delay_ms &&
	       qlc_hold_add(&faults->hold, io, ktime_get_ns() + (u64)rule.delay_ms * NSEC_PER_MSEC);
}

static bool is_doomed(struct qlc_io *io)
{
	return has_verdict(io) && io->fault.status;
}

static void fail(struct qlc_faults *faults, struct qlc_io *io)
{
	struct request *rq = blk_mq_rq_from_pdu(io);
	blk_status_t status = io->fault.status;

	if (status == BLK_STS_MEDIUM)
		atomic64_inc(&faults->media_errors);
	if (!blk_rq_is_passthrough(rq)) {
		faults->report(faults->context, io);
		/* As Linux's NVMe driver ends a command that it had to abort. */
		if (status == BLK_STS_TIMEOUT)
			status = BLK_STS_IOERR;
	}
	blk_mq_end_request(rq, status);
}

bool qlc_faults_intercept(struct qlc_faults *faults, struct qlc_io *io)
{
	if (apply_rules(faults, io))
		return true;
	if (io->op == QLC_OP_READ && !is_doomed(io) &&
	    qlc_marks_find(&faults->marks, io->range.sector, io->range.sectors,
			   &io->fault.hit.sector))
		give_verdict(faults, io, QLC_RULE_ERROR);
	if (!is_doomed(io))
		return false;
	fail(faults, io);
	return true;
}

static void corrupt_byte(struct page *page, unsigned int offset)
{
	u8 *data = kmap_local_page(page);

	data[offset] += CORRUPTION;
	kunmap_local(data);
	flush_dcache_page(page);
}

/* The reader's copy only. The drive still has the right data. */
static void corrupt_read(struct qlc_io *io)
{
	u64 pos = io->range.sector << SECTOR_SHIFT, next = io->fault.hit.sector << SECTOR_SHIFT;
	u64 end = next + (io->fault.hit.sectors << SECTOR_SHIFT);
	struct req_iterator iter;
	struct bio_vec piece;

	rq_for_each_segment(piece, blk_mq_rq_from_pdu(io), iter) {
		for (; next < min(end, pos + piece.bv_len); next += SECTOR_SIZE)
			corrupt_byte(piece.bv_page, piece.bv_offset + (next - pos));
		pos += piece.bv_len;
	}
}

static bool corrupt_stored_sector(struct qlc_store *store, u64 pos)
{
	struct page *page;

	rcu_read_lock();
	page = qlc_leaf_page(qlc_store_leaf(store, pos), pos);
	if (page)
		corrupt_byte(page, offset_in_page(pos));
	rcu_read_unlock();
	return page;
}

/* The drive's copy only. Zeros that were written are a hole, which first needs a page. */
static void corrupt_write(struct qlc_io *io, struct qlc_store *store)
{
	u64 pos = io->fault.hit.sector << SECTOR_SHIFT;
	u64 end = pos + (io->fault.hit.sectors << SECTOR_SHIFT);

	for (; pos < end; pos += SECTOR_SIZE)
		if (!corrupt_stored_sector(store, pos) &&
		    !qlc_store_add_pages(store, round_down(pos, PAGE_SIZE), 1))
			corrupt_stored_sector(store, pos);
}

void qlc_faults_follow_up(struct qlc_faults *faults, struct qlc_io *io, struct qlc_store *store)
{
	struct qlc_range_cursor range = qlc_cmd_first_range(&io->cmd);
	bool corrupt = has_verdict(io) && io->fault.corrupt;

	if (corrupt && io->op == QLC_OP_READ)
		corrupt_read(io);
	else if (corrupt && store)
		corrupt_write(io, store);

	if (io->op == QLC_OP_READ || io->op == QLC_OP_FLUSH)
		return;
	do {
		qlc_marks_clear(&faults->marks, range.sector, range.sectors);
	} while (qlc_cmd_next_range(&io->cmd, &range));
}

int qlc_faults_add(struct qlc_faults *faults, const char *text, u64 capacity_sectors,
		   struct qlc_error *err)
{
	struct qlc_rule rule;
	int ret = qlc_rule_parse(&rule, text, capacity_sectors, err);

	if (ret)
		return ret;
	spin_lock(&faults->lock);
	if (faults->nr_rules < QLC_MAX_RULES) {
		faults->rules[faults->nr_rules] = rule;
		WRITE_ONCE(faults->nr_rules, faults->nr_rules + 1);
	} else {
		ret = qlc_fail(err, -ENOSPC, "a drive has at most %d fault rules", QLC_MAX_RULES);
	}
	spin_unlock(&faults->lock);
	return ret;
}

void qlc_faults_clear(struct qlc_faults *faults)
{
	spin_lock(&faults->lock);
	WRITE_ONCE(faults->nr_rules, 0);
	spin_unlock(&faults->lock);
	qlc_hold_release_all(&faults->hold);
}

int qlc_faults_list(struct qlc_faults *faults, char *buf)
{
	unsigned int i;
	int len = 0;

	spin_lock(&faults->lock);
	for (i = 0; i < faults->nr_rules; i++)
		len += qlc_rule_print(&faults->rules[i], buf, len);
	spin_unlock(&faults->lock);
	return len;
}

int qlc_faults_make_unreadable(struct qlc_faults *faults, const struct qlc_range *range)
{
	int ret;

	mutex_lock(&faults->marking);
	ret = qlc_marks_set(&faults->marks, range->sector, range->sectors);
	mutex_unlock(&faults->marking);
	return ret;
}

void qlc_faults_init(struct qlc_faults *faults)
{
	xa_init(&faults->marks.groups);
	spin_lock_init(&faults->lock);
	mutex_init(&faults->marking);
	qlc_hold_init(&faults->hold);
}

void qlc_faults_destroy(struct qlc_faults *faults)
{
	qlc_hold_destroy(&faults->hold);
	xa_destroy(&faults->marks.groups);
}
