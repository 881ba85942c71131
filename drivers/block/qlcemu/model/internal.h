/* SPDX-License-Identifier: GPL-2.0 */
/* What the model's mechanisms offer each other, from the lowest up. */
#ifndef QLC_INTERNAL_H
#define QLC_INTERNAL_H

#include "random.h"
#include "state.h"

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

/* A command moves through time only here, so its causes add up to its latency. */
static inline void qlc_cmd_spend(struct qlc_cmd *cmd, enum qlc_cause cause, u64 until_ns)
{
	if (until_ns > cmd->at_ns) {
		cmd->cause_ns[cause] += until_ns - cmd->at_ns;
		cmd->at_ns = until_ns;
	}
}

static inline u32 qlc_cmd_first_unit(const struct qlc_cmd *cmd)
{
	return cmd->sector / QLC_UNIT_SECTORS;
}

static inline u32 qlc_cmd_units(const struct qlc_cmd *cmd)
{
	return (cmd->sector + cmd->sectors - 1) / QLC_UNIT_SECTORS + 1 - qlc_cmd_first_unit(cmd);
}

static inline bool qlc_address_in_nand(u32 address)
{
	return address && address < QLC_BUFFER_ADDRESS;
}

static inline struct qlc_block *qlc_address_block(const struct qlc_model *m, u32 address)
{
	return &m->block[(address - 1) / m->geo.block_units];
}

static inline void qlc_notify(struct qlc_model *m, enum qlc_work work, bool start, u64 units)
{
	if (m->observer)
		m->observer(m->observer_context, work, start, m->clock_ns,
			    qlc_units_to_bytes(units));
}

/* When the drive will have been idle for @delay_ms, if nothing else arrives. */
static inline u64 qlc_idle_due(const struct qlc_model *m, u64 delay_ms)
{
	if (!delay_ms || m->host.outstanding || m->age.total_units)
		return QLC_NEVER;
	return m->host.busy_until_ns + delay_ms * NSEC_PER_MSEC;
}

/* health.c */
void qlc_thermal_init(struct qlc_model *m);
void qlc_thermal_step(struct qlc_model *m, u64 now_ns);

/* nand.c */
void qlc_nand_init(struct qlc_model *m);
struct qlc_pages qlc_nand_pages(const struct qlc_model *m, const struct qlc_block *block,
				u32 offset, u32 *run_units);
u32 qlc_nand_sense_ns(const struct qlc_model *m, struct qlc_pages *sensed, struct qlc_pages want);
struct qlc_read qlc_nand_read(struct qlc_model *m, struct qlc_pages pages, u32 units, u64 ready_ns);
u64 qlc_nand_read_map(struct qlc_model *m, u32 page, u64 ready_ns);
u64 qlc_nand_step(struct qlc_model *m, const struct qlc_step *step);
void qlc_nand_blame(const struct qlc_model *m, struct qlc_cmd *cmd, u64 until_ns);
bool qlc_nand_busy_with(const struct qlc_model *m, enum qlc_cause cause);

/* blocks.c */
int qlc_blocks_init(struct qlc_model *m);
struct qlc_block *qlc_block_for_writing(struct qlc_model *m, enum qlc_mode mode);
void qlc_block_written(struct qlc_model *m, struct qlc_block *block, u32 units, u32 valid);
void qlc_block_close(struct qlc_model *m, struct qlc_block *block);
void qlc_block_invalidate(struct qlc_model *m, struct qlc_block *block, u32 units);
void qlc_blocks_pad(struct qlc_model *m, enum qlc_mode mode, u32 units);

static inline u32 qlc_stream_room(const struct qlc_stream *stream)
{
	return stream->open ? stream->block_units - stream->open->written : 0;
}

/* map.c */
int qlc_map_init(struct qlc_model *m);
void qlc_map_destroy(struct qlc_model *m);
void qlc_map_release(struct qlc_model *m, u32 address);
void qlc_map_claim(struct qlc_model *m, u32 unit);
void qlc_map_place(struct qlc_model *m, enum qlc_mode mode, const u32 *units, u32 count);
u32 qlc_map_unmap(struct qlc_model *m, u32 *cursor, u32 end);

/* map_cache.c */
int qlc_map_cache_init(struct qlc_model *m);
void qlc_map_cache_destroy(struct qlc_model *m);
u64 qlc_map_cache_bytes(const struct qlc_geometry *geo);
u64 qlc_map_cache_load(struct qlc_model *m, const struct qlc_cmd *cmd);

/* mover.c */
void qlc_mover_start(struct qlc_model *m, struct qlc_block *victim);
void qlc_mover_step(struct qlc_model *m, enum qlc_mode mode, struct qlc_step *step);
void qlc_mover_finish(struct qlc_model *m, enum qlc_mode mode);

/* slc.c */
u32 qlc_slc_limit(const struct qlc_model *m);
void qlc_slc_written(struct qlc_model *m, u32 units);
void qlc_slc_end_burst(struct qlc_model *m);

static inline u32 qlc_slc_used(const struct qlc_model *m)
{
	return m->stream[QLC_SLC].written - m->mover[QLC_SLC].cursor;
}

/* gc.c */
bool qlc_gc_find_victim(struct qlc_model *m);
u64 qlc_gc_idle_due(const struct qlc_model *m);

/* space.c */
u32 qlc_space_free(const struct qlc_model *m);
u32 qlc_space_cache_size(const struct qlc_model *m);
s64 qlc_space_dense_room(const struct qlc_model *m);
enum qlc_plan qlc_space_plan(struct qlc_model *m, u32 units);
void qlc_space_write(struct qlc_model *m, enum qlc_mode mode, const u32 *units, u32 count, u32 pad);
struct qlc_step qlc_space_reclaim(struct qlc_model *m, enum qlc_plan plan);

/* fold.c */
u64 qlc_fold_due(const struct qlc_model *m);
bool qlc_fold_running(const struct qlc_model *m);
void qlc_fold_step(struct qlc_model *m);
void qlc_fold_order(struct qlc_model *m, enum qlc_fold_order order);
void qlc_fold_settle(struct qlc_model *m);
u32 qlc_fold_pct(const struct qlc_model *m);

/* host.c */
void qlc_host_init(struct qlc_model *m);
void qlc_host_arrive(struct qlc_model *m, struct qlc_cmd *cmd);
void qlc_host_execute(struct qlc_model *m, struct qlc_cmd *cmd);
u64 qlc_host_transfer(struct qlc_model *m, bool write, u32 sectors, u64 ready_ns);
void qlc_host_finish(struct qlc_model *m, struct qlc_cmd *cmd);

/* read_ahead.c */
bool qlc_read_ahead_follow(struct qlc_model *m, u32 unit, u32 end);
bool qlc_read_ahead_take(struct qlc_model *m, u32 unit, u32 *units, struct qlc_read *read);
void qlc_read_ahead_fetch(struct qlc_model *m, u64 ready_ns);
void qlc_read_ahead_invalidate(struct qlc_model *m, u32 unit, u32 end);

/* read.c */
struct qlc_read qlc_read_piece(struct qlc_model *m, u32 unit, u32 address, u32 *units,
			       u64 ready_ns);
void qlc_read_for_host(struct qlc_model *m, struct qlc_cmd *cmd);
void qlc_read_partial_units(struct qlc_model *m, struct qlc_cmd *cmd);

/* buffer.c */
int qlc_buffer_init(struct qlc_model *m);
void qlc_buffer_destroy(struct qlc_model *m);
u64 qlc_buffer_bytes(const struct qlc_geometry *geo);
void qlc_buffer_write(struct qlc_model *m, struct qlc_cmd *cmd);
void qlc_buffer_flush(struct qlc_model *m, struct qlc_cmd *cmd);
bool qlc_buffer_can_serve(const struct qlc_model *m);
void qlc_buffer_serve(struct qlc_model *m);
u64 qlc_buffer_drain_due(const struct qlc_model *m);
void qlc_buffer_drain(struct qlc_model *m);

/* trim.c */
void qlc_trim_step(struct qlc_model *m);

/* age.c */
void qlc_age_order(struct qlc_model *m, enum qlc_ageing order);
void qlc_age_run(struct qlc_model *m, unsigned int budget);

#endif
