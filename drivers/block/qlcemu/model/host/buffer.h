/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_BUFFER_H
#define QLC_HOST_BUFFER_H

#include "../ftl/space.h"
#include "cmd.h"

enum qlc_buffer_id { QLC_BUFFER_CACHED, QLC_BUFFER_FUA };

/* A mark is a count of slots since the drive was made, and so a place in the ring's history. */
struct qlc_buffer {
	const struct qlc_context *ctx;
	struct qlc_space *space;
	struct qlc_map *map;
	struct qlc_dies *dies;
	u64 *time_ns;		/* when a taken slot is filled, or a drained one is free */
	u64 drained_mark;
	u64 taken_mark;
	u64 urgent_mark;	/* slots up to here do not linger */
	u64 durable_ns;		/* when all that was drained is in NAND */
	u64 due_ns;		/* when a die may take the next slots, or QLC_NEVER */
	u32 slots;
	u32 first_slot;		/* in the map's numbering */
	u32 head_slot;		/* the next to be drained */
	/* Scratch. On the stack, CONFIG_INIT_STACK_ALL_ZERO would clear it for every step. */
	u64 draining[QLC_MAX_PROGRAM_UNITS];
};

int qlc_buffer_init(struct qlc_buffer *buffer, enum qlc_buffer_id id, struct qlc_space *space,
		    struct qlc_dies *dies);
void qlc_buffer_destroy(struct qlc_buffer *buffer);
u64 qlc_buffer_bytes(const struct qlc_geometry *geo);
void qlc_buffer_update_due(struct qlc_buffer *buffer);
void qlc_buffer_take_units(struct qlc_buffer *buffer, u64 unit, u32 units, u64 filled_ns);
u64 qlc_buffer_hurry(struct qlc_buffer *buffer);
bool qlc_buffer_drain(struct qlc_buffer *buffer);

static inline u32 qlc_buffer_used(const struct qlc_buffer *buffer)
{
	return buffer->taken_mark - buffer->drained_mark;
}

/* The slot that is @distance after the next to be drained. */
static inline u32 qlc_buffer_slot(const struct qlc_buffer *buffer, u32 distance)
{
	u32 slot = buffer->head_slot + distance, size = buffer->slots;

	return slot < size ? slot : slot - size;
}

static inline bool qlc_buffer_fits(const struct qlc_buffer *buffer, u32 units)
{
	return qlc_buffer_used(buffer) + units <= buffer->slots;
}

/* Even a whole program unit lingers if it is the last: its last unit may be partial. */
static inline bool qlc_buffer_lingers(const struct qlc_buffer *buffer)
{
	return qlc_buffer_used(buffer) <= buffer->ctx->geo.program_units &&
	       buffer->drained_mark >= buffer->urgent_mark;
}

static inline u64 qlc_buffer_linger_end_ns(const struct qlc_buffer *buffer, u64 filled_ns)
{
	return filled_ns + buffer->ctx->cfg.buffer_linger_ms * NSEC_PER_MSEC;
}

/* The same as qlc_buffer_take_units(), for one unit and the next free @slot. */
static __always_inline void qlc_buffer_take_unit(struct qlc_buffer *buffer, u64 unit, u32 slot,
						 u64 filled_ns)
{
	if (!qlc_map_buffer_unit(buffer->map, unit, buffer->first_slot, buffer->first_slot + slot))
		return;
	buffer->time_ns[slot] = filled_ns;
	buffer->taken_mark++;
	if (qlc_buffer_lingers(buffer))
		buffer->due_ns = qlc_buffer_linger_end_ns(buffer, filled_ns);
	else if (qlc_buffer_used(buffer) <= buffer->ctx->geo.program_units + 1)
		qlc_buffer_update_due(buffer);
}

/* Whether there is a @cmd, and the programs that it waits for have all started. */
static inline bool qlc_buffer_has_drained(const struct qlc_buffer *buffer,
					  const struct qlc_cmd *cmd)
{
	return cmd && cmd->buffer_mark <= buffer->drained_mark;
}

static inline u64 qlc_buffers_due(const struct qlc_buffer buffers[QLC_NR_BUFFERS])
{
	return min(buffers[QLC_BUFFER_CACHED].due_ns, buffers[QLC_BUFFER_FUA].due_ns);
}

/* @cmd waits for the buffer until @until_ns, because of whatever keeps the dies busy. */
static inline void qlc_buffer_wait(const struct qlc_buffer *buffer, struct qlc_cmd *cmd,
				   u64 until_ns)
{
	until_ns = max(until_ns, buffer->ctx->now_ns);
	if (until_ns > cmd->at_ns) {
		qlc_blame_split(&buffer->dies->blame, until_ns - cmd->at_ns, cmd->cause_ns);
		cmd->rare_causes = true;
		cmd->at_ns = until_ns;
	}
}

#endif
