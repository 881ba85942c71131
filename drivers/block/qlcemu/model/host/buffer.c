// SPDX-License-Identifier: GPL-2.0
/*
 * A write buffer: a ring of slots, one unit each.
 *
 * A unit that is still in the buffer is overwritten in place. Dies drain the ring
 * a program unit at a time. A last, part-filled one lingers in case more comes,
 * unless a flush wants it, and is then padded to whole pages.
 *
 * A slot is free when its program ends, and that time is known when the program
 * starts. So the slot is handed to the next write at the start, with a note of
 * when it can be used. A write or flush that had to wait thus gets its deadline
 * one program time in advance. (Reads that go on to suspend the program delay
 * the die, but not that deadline.)
 */
#include "buffer.h"

/* A die is booked this long before its data arrives, so that it can start at once. */
#define LEAD_NS		25000

u64 qlc_buffer_bytes(const struct qlc_geometry *geo)
{
	return geo->buffer_units * sizeof(u64);
}

int qlc_buffer_init(struct qlc_buffer *buffer, enum qlc_buffer_id id, struct qlc_space *space,
		    struct qlc_dies *dies)
{
	buffer->first_slot = id * space->ctx->geo.buffer_units;
	buffer->ctx = space->ctx;
	buffer->space = space;
	buffer->map = space->map;
	buffer->dies = dies;
	buffer->slots = space->ctx->geo.buffer_units;
	buffer->due_ns = QLC_NEVER;
	buffer->time_ns = kvcalloc(buffer->slots, sizeof(u64), GFP_KERNEL);
	return buffer->time_ns ? 0 : -ENOMEM;
}

void qlc_buffer_destroy(struct qlc_buffer *buffer)
{
	kvfree(buffer->time_ns);
}

static void stamp_slots(struct qlc_buffer *buffer, u32 slot, u32 count, u64 time_ns)
{
	u64 *time = buffer->time_ns + slot, *end = buffer->time_ns + buffer->slots;

	for (; count; count--) {
		*time++ = time_ns;
		if (time == end)
			time = buffer->time_ns;
	}
}

static u32 free_slot(const struct qlc_buffer *buffer)
{
	return qlc_buffer_slot(buffer, qlc_buffer_used(buffer));
}

static u32 slots_to_drain(const struct qlc_buffer *buffer)
{
	return min(qlc_buffer_used(buffer), buffer->ctx->geo.program_units);
}

/* When the last of the next slots to be drained is filled. That stands for all of them. */
static u64 next_filled_ns(const struct qlc_buffer *buffer)
{
	return buffer->time_ns[qlc_buffer_slot(buffer, slots_to_drain(buffer) - 1)];
}

void qlc_buffer_update_due(struct qlc_buffer *buffer)
{
	if (!qlc_buffer_used(buffer))
		buffer->due_ns = QLC_NEVER;
	else if (qlc_buffer_lingers(buffer))
		buffer->due_ns = qlc_buffer_linger_end_ns(buffer, next_filled_ns(buffer));
	else
		buffer->due_ns = max_t(u64, next_filled_ns(buffer), LEAD_NS) - LEAD_NS;
}

/* Drain all that the buffer holds now without lingering, and return its mark. */
u64 qlc_buffer_hurry(struct qlc_buffer *buffer)
{
	buffer->urgent_mark = buffer->taken_mark;
	qlc_buffer_update_due(buffer);
	return buffer->urgent_mark;
}

/* Give slots to @units from @unit on, which fit, and whose data is there at @filled_ns. */
void qlc_buffer_take_units(struct qlc_buffer *buffer, u64 unit, u32 units, u64 filled_ns)
{
	u32 taken, slot = free_slot(buffer);

	/* A short write goes unit by unit, as that keeps a sparse map small. */
	if (units <= QLC_SHORTLIST_WORDS / 2 && !qlc_table_in_leaf(&buffer->map->address, unit)) {
		for (; units; units--)
			qlc_buffer_take_unit(buffer, unit++, free_slot(buffer), filled_ns);
		return;
	}
	taken = qlc_map_buffer_run(buffer->map, unit, units, buffer->first_slot,
				   buffer->first_slot + slot);
	stamp_slots(buffer, slot, taken, filled_ns);
	buffer->taken_mark += taken;
	qlc_buffer_update_due(buffer);
}

static void release_slots(struct qlc_buffer *buffer, u32 slots, u64 programmed_ns)
{
	const struct qlc_observer *observer = &buffer->ctx->observer;

	buffer->durable_ns = max(buffer->durable_ns, programmed_ns);
	stamp_slots(buffer, buffer->head_slot, slots, buffer->durable_ns);
	buffer->head_slot = qlc_buffer_slot(buffer, slots);
	buffer->drained_mark += slots;
	qlc_buffer_update_due(buffer);
	if (observer->program && !buffer->first_slot)
		observer->program(observer->program_context, buffer->drained_mark,
				  buffer->durable_ns);
}

/* List the units that the next @slots hold. More may have to be programmed: @needed. */
static u32 gather(const struct qlc_buffer *buffer, u32 slots, u64 *units, u32 *needed)
{
	const u64 *first = buffer->map->slot_owner + buffer->first_slot;
	const u64 *owner = first + buffer->head_slot, *end = first + buffer->slots;
	u32 count = 0, superseded = 0;

	for (; slots; slots--) {
		if (likely(*owner < QLC_SUPERSEDED))
			units[count++] = *owner;
		else
			superseded += *owner == QLC_SUPERSEDED;
		if (++owner == end)
			owner = first;
	}
	*needed = count + superseded;
	return count;
}

/* Give the free die the oldest program unit; or work that makes room for it, and return false. */
bool qlc_buffer_drain(struct qlc_buffer *buffer)
{
	u32 count, needed, slots = slots_to_drain(buffer);
	u32 page_units = buffer->ctx->geo.page_units;
	enum qlc_plan plan = qlc_space_plan(buffer->space, round_up(slots, page_units));
	u64 *units = buffer->draining;
	struct qlc_step step;

	if (qlc_plan_reclaims(plan)) {
		step = qlc_space_reclaim(buffer->space, plan);
		qlc_dies_step(buffer->dies, &step);
		return false;
	}

	count = gather(buffer, slots, units, &needed);
	step = (struct qlc_step){
		.cause = plan == QLC_PLAN_SLC ? QLC_CAUSE_BUFFER : QLC_CAUSE_DIRECT,
		.mode = (enum qlc_mode)plan,
		.ready_ns = next_filled_ns(buffer),
		.program_units = needed ? round_up(needed, page_units) : 0,
	};
	if (needed)
		qlc_space_write(buffer->space, step.mode, units, count, step.program_units - count);
	release_slots(buffer, slots, qlc_dies_step(buffer->dies, &step));
	return true;
}
