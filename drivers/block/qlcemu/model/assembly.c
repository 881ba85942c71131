// SPDX-License-Identifier: GPL-2.0
/*
 * Putting a model together from its mechanisms, and the memory that it holds.
 *
 * Everything but the map is allocated here, once. The map grows and shrinks by
 * chunks that the caller brings and takes away, outside its lock.
 */
#include "assembly.h"

static int init_nand(struct qlc_model *m)
{
	qlc_cells_init(&m->cells, &m->ctx);
	qlc_heat_init(&m->heat, &m->ctx.cfg);
	qlc_retry_init(&m->retry, &m->ctx, &m->wear);
	return qlc_dies_init(&m->dies, &m->ctx, &m->cells, &m->retry, &m->heat) ?:
	       qlc_wear_init(&m->wear, &m->ctx);
}

static int init_ftl(struct qlc_model *m)
{
	int ret = qlc_blocks_init(&m->blocks, &m->ctx, &m->dies, &m->wear) ?:
		  qlc_map_init(&m->map, &m->ctx, &m->blocks, &m->chunks) ?:
		  qlc_map_cache_init(&m->map_cache, &m->ctx, &m->map, &m->dies);

	if (ret)
		return ret;
	qlc_slc_init(&m->slc, &m->ctx, &m->map);
	qlc_gc_init(&m->gc, &m->blocks);
	qlc_space_init(&m->space, &m->map, &m->slc, &m->gc);
	qlc_fold_init(&m->fold, &m->space);
	qlc_background_init(&m->background, &m->fold, &m->dies);
	qlc_precondition_init(&m->precondition, &m->ctx, &m->space, &m->chunks);
	return 0;
}

static int init_host(struct qlc_model *m)
{
	enum qlc_buffer_id id;

	m->inflight.ctx = &m->ctx;
	qlc_controller_init(&m->controller, &m->ctx);
	qlc_read_ahead_init(&m->read_ahead, &m->map, &m->dies);
	qlc_reads_init(&m->reads, &m->map_cache, &m->controller, &m->read_ahead, &m->inflight);
	qlc_flushes_init(&m->flushes, m->buffer + QLC_BUFFER_CACHED, &m->controller, &m->inflight);
	qlc_writes_init(&m->writes, &m->reads, m->buffer, &m->inflight);
	qlc_trim_init(&m->trim, &m->map, &m->slc, &m->controller, &m->read_ahead, &m->inflight);
	qlc_admission_init(&m->admission, &m->writes, &m->flushes, &m->trim);
	for (id = 0; id < QLC_NR_BUFFERS; id++)
		if (qlc_buffer_init(&m->buffer[id], id, &m->space, &m->dies))
			return -ENOMEM;
	return 0;
}

struct qlc_model *qlc_model_create(const struct qlc_config *cfg, const struct qlc_geometry *geo)
{
	struct qlc_model *m = kvzalloc(sizeof(*m), GFP_KERNEL);

	if (!m)
		return NULL;
	m->ctx.cfg = *cfg;
	m->ctx.geo = *geo;
	m->next_ns = QLC_NEVER;

	if (qlc_chunks_init(&m->chunks) || init_nand(m) || init_ftl(m) || init_host(m)) {
		qlc_model_destroy(m);
		return NULL;
	}
	return m;
}

void qlc_model_destroy(struct qlc_model *m)
{
	if (!m)
		return;
	qlc_buffer_destroy(&m->buffer[QLC_BUFFER_FUA]);
	qlc_buffer_destroy(&m->buffer[QLC_BUFFER_CACHED]);
	qlc_map_cache_destroy(&m->map_cache);
	qlc_map_destroy(&m->map);
	qlc_blocks_destroy(&m->blocks);
	qlc_wear_destroy(&m->wear);
	qlc_dies_destroy(&m->dies);
	qlc_chunks_destroy(&m->chunks);
	kvfree(m);
}

void qlc_model_observe(struct qlc_model *m, qlc_observer_fn *observer, void *context)
{
	m->ctx.observer.work = observer;
	m->ctx.observer.work_context = context;
}

void qlc_model_observe_programs(struct qlc_model *m, qlc_program_fn *observer, void *context)
{
	m->ctx.observer.program = observer;
	m->ctx.observer.program_context = context;
}

void qlc_model_inherit(struct qlc_model *m, struct qlc_model *old)
{
	m->seen_ns = old->seen_ns;
	m->ctx.now_ns = old->ctx.now_ns;
	m->ctx.counters = old->ctx.counters;
	m->ctx.observer = old->ctx.observer;
	m->slc.peak_units = old->slc.peak_units;
	m->heat = old->heat;
	qlc_wear_inherit(&m->wear, &old->wear);
}

int qlc_model_chunk_balance(const struct qlc_model *m)
{
	return qlc_chunks_balance(&m->chunks);
}

void qlc_model_give_chunk(struct qlc_model *m, void *chunk)
{
	qlc_chunks_give(&m->chunks, chunk);
}

void *qlc_model_take_chunk(struct qlc_model *m)
{
	return qlc_chunks_take(&m->chunks);
}

static u64 fixed_bytes(const struct qlc_geometry *geo)
{
	return sizeof(struct qlc_model) + qlc_dies_bytes(geo) + qlc_wear_bytes(geo) +
	       qlc_blocks_bytes(geo) + qlc_map_fixed_bytes(geo) + qlc_map_cache_bytes(geo) +
	       QLC_NR_BUFFERS * qlc_buffer_bytes(geo);
}

u64 qlc_model_bytes(const struct qlc_model *m)
{
	return fixed_bytes(&m->ctx.geo) + (u64)m->chunks.total * QLC_CHUNK_BYTES;
}

u64 qlc_model_max_bytes(const struct qlc_geometry *geo)
{
	return fixed_bytes(geo) + qlc_map_max_chunks(geo) * QLC_CHUNK_BYTES +
	       qlc_chunks_max_spare_bytes();
}
