// SPDX-License-Identifier: GPL-2.0
/*
 * The write buffer: a ring of slots, one unit each.
 *
 * A write completes once its units have slots and its data has crossed; a unit
 * that is still in the buffer is overwritten in place. Dies drain the ring a
 * program unit at a time. A last, part-filled one lingers in case more comes,
 * unless a flush wants it, and is then padded to whole pages.
 *
 * A slot is free when its program ends, which is known when the program starts.
 * It is handed on at that earlier moment, stamped with the later, so a write or
 * flush that had to wait gets its deadline one program time in advance. (Reads
 * that go on to suspend the program delay the die, but not this promise.)
 */
#include "internal.h"

/* A die is booked this long before its data arrives, so that FUA needs no wait. */
#define LEAD_NS		25000

u64 qlc_buffer_bytes(const struct qlc_geometry *geo)
{
	return geo->buffer_units * (sizeof(u32) + sizeof(u64));
}

int qlc_buffer_init(struct qlc_model *m)
{
	struct qlc_buffer *b = &m->buffer;

	b->unit = kvcalloc(m->geo.buffer_units, sizeof(*b->unit), GFP_KERNEL);
	b->time_ns = kvcalloc(m->geo.buffer_units, sizeof(*b->time_ns), GFP_KERNEL);
	return b->unit && b->time_ns ? 0 : -ENOMEM;
}

void qlc_buffer_destroy(struct qlc_model *m)
{
	kvfree(m->buffer.time_ns);
	kvfree(m->buffer.unit);
}

static u32 taken_slots(const struct qlc_model *m)
{
	return m->buffer.tail - m->buffer.head;
}

static u32 slot_after_head(const struct qlc_model *m, u32 distance)
{
	u32 slot = m->buffer.head_slot + distance;

	return slot < m->geo.buffer_units ? slot : slot - m->geo.buffer_units;
}

static bool fits(const struct qlc_model *m, const struct qlc_cmd *cmd)
{
	return taken_slots(m) + qlc_cmd_units(cmd) <= m->geo.buffer_units;
}

static void finish_flush(struct qlc_model *m, struct qlc_cmd *cmd)
{
	qlc_nand_blame(m, cmd, max(m->buffer.durable_ns, m->clock_ns));
	qlc_cmd_spend(cmd, QLC_CAUSE_CONTROLLER, cmd->at_ns + m->cfg.flush_ns);
	qlc_host_finish(m, cmd);
}

/* Complete @cmd once all that is in the buffer now is in NAND. */
void qlc_buffer_flush(struct qlc_model *m, struct qlc_cmd *cmd)
{
	struct qlc_buffer *b = &m->buffer;

	b->flush_until = b->tail;
	cmd->durable_slot = b->tail;
	qlc_cmd_push(&b->flushing, cmd);
}

/* Give slots to @count units whose map entries are neighbours. */
static void take_slots(struct qlc_model *m, u32 unit, u32 count, u64 filled_ns)
{
	struct qlc_buffer *b = &m->buffer;
	u32 *address = qlc_table_touch(&m->map.address, unit);
	u32 slot = slot_after_head(m, taken_slots(m));
	u32 i, taken = 0, newly_mapped = 0;

	for (i = 0; i < count; i++) {
		if (address[i] >= QLC_BUFFER_ADDRESS)
			continue;
		if (address[i])
			qlc_map_release(m, address[i]);
		else
			newly_mapped++;

		address[i] = QLC_BUFFER_ADDRESS + slot;
		b->unit[slot] = unit + i;
		b->time_ns[slot] = filled_ns;
		taken++;
		if (++slot == m->geo.buffer_units)
			slot = 0;
	}
	b->tail += taken;
	qlc_table_count(&m->map.address, unit, newly_mapped);
	m->map.mapped_units += newly_mapped;
}

static void admit(struct qlc_model *m, struct qlc_cmd *cmd)
{
	u32 unit = qlc_cmd_first_unit(cmd), left = qlc_cmd_units(cmd);
	u64 free_ns = m->buffer.time_ns[slot_after_head(m, taken_slots(m) + left - 1)];

	qlc_nand_blame(m, cmd, max(free_ns, m->clock_ns));
	qlc_cmd_spend(cmd, QLC_CAUSE_LINK, qlc_host_transfer(m, true, cmd->sectors, cmd->at_ns));
	qlc_read_ahead_invalidate(m, unit, unit + left);
	while (left) {
		u32 run = qlc_table_run(unit, left);

		take_slots(m, unit, run, cmd->at_ns);
		unit += run;
		left -= run;
	}
	qlc_cmd_spend(cmd, QLC_CAUSE_CONTROLLER, cmd->at_ns + m->cfg.write_latency_ns);

	if (cmd->fua || !m->cfg.write_cache)
		qlc_buffer_flush(m, cmd);
	else
		qlc_host_finish(m, cmd);
}

void qlc_buffer_write(struct qlc_model *m, struct qlc_cmd *cmd)
{
	if (!m->buffer.waiting.head && fits(m, cmd))
		admit(m, cmd);
	else
		qlc_cmd_push(&m->buffer.waiting, cmd);
}

static bool flush_is_over(const struct qlc_buffer *b)
{
	return b->flushing.head && b->flushing.head->durable_slot <= b->head;
}

bool qlc_buffer_can_serve(const struct qlc_model *m)
{
	const struct qlc_buffer *b = &m->buffer;

	return flush_is_over(b) || (b->waiting.head && fits(m, b->waiting.head));
}

/* Serve one of the commands that were waiting for the buffer. */
void qlc_buffer_serve(struct qlc_model *m)
{
	if (flush_is_over(&m->buffer))
		finish_flush(m, qlc_cmd_pop(&m->buffer.flushing));
	else
		admit(m, qlc_cmd_pop(&m->buffer.waiting));
}

static u32 slots_to_drain(const struct qlc_model *m)
{
	return min(taken_slots(m), m->geo.program_units);
}

static u64 filled_ns(const struct qlc_model *m)
{
	return m->buffer.time_ns[slot_after_head(m, slots_to_drain(m) - 1)];
}

u64 qlc_buffer_drain_due(const struct qlc_model *m)
{
	const struct qlc_buffer *b = &m->buffer;

	if (!taken_slots(m))
		return QLC_NEVER;
	/* The newest unit stays even if it fills the program unit: it may be partial. */
	if (taken_slots(m) <= m->geo.program_units && b->head >= b->flush_until)
		return filled_ns(m) + m->cfg.buffer_linger_ms * NSEC_PER_MSEC;
	return max_t(u64, filled_ns(m), LEAD_NS) - LEAD_NS;
}

static void release_slots(struct qlc_model *m, u32 slots, u64 programmed_ns)
{
	struct qlc_buffer *b = &m->buffer;
	u64 durable_ns = max(b->durable_ns, programmed_ns);
	u32 i;

	for (i = 0; i < slots; i++)
		b->time_ns[slot_after_head(m, i)] = durable_ns;
	b->durable_ns = durable_ns;
	b->head_slot = slot_after_head(m, slots);
	b->head += slots;
}

/* Give the free die the oldest program unit, or the work that makes room for it. */
void qlc_buffer_drain(struct qlc_model *m)
{
	struct qlc_step step = { .cause = QLC_CAUSE_BUFFER, .ready_ns = filled_ns(m) };
	u32 i, count = 0, slots = slots_to_drain(m);
	u32 units[QLC_MAX_PROGRAM_UNITS];
	enum qlc_plan plan;

	step.program_units = round_up(slots, m->geo.page_units);
	plan = qlc_space_plan(m, step.program_units);
	if (plan == QLC_PLAN_FOLD || plan == QLC_PLAN_GC) {
		step = qlc_space_reclaim(m, plan);
		qlc_nand_step(m, &step);
		return;
	}

	for (i = 0; i < slots; i++) {
		units[count] = m->buffer.unit[slot_after_head(m, i)];
		count += units[count] != QLC_HOLE;
	}
	step.mode = (enum qlc_mode)plan;
	step.program_units = count ? round_up(count, m->geo.page_units) : 0;
	if (count)
		qlc_space_write(m, step.mode, units, count, step.program_units - count);
	release_slots(m, slots, qlc_nand_step(m, &step));
}
