// SPDX-License-Identifier: GPL-2.0
/*
 * Making and freeing a model, and the memory that it holds in between.
 *
 * Everything but the map is allocated here, once. The map grows and shrinks by
 * chunks that the caller brings and takes away, outside its lock.
 */
#include "internal.h"

struct qlc_model *qlc_model_create(const struct qlc_config *cfg, const struct qlc_geometry *geo)
{
	struct qlc_model *m = kvzalloc(sizeof(*m), GFP_KERNEL);

	if (!m)
		return NULL;
	m->cfg = *cfg;
	m->geo = *geo;
	m->next_ns = QLC_NEVER;
	qlc_host_init(m);
	qlc_nand_init(m);
	qlc_thermal_init(m);

	if (qlc_blocks_init(m) || qlc_map_init(m) || qlc_map_cache_init(m) || qlc_buffer_init(m)) {
		qlc_model_destroy(m);
		return NULL;
	}
	return m;
}

void qlc_model_destroy(struct qlc_model *m)
{
	if (!m)
		return;
	qlc_buffer_destroy(m);
	qlc_map_cache_destroy(m);
	qlc_map_destroy(m);
	kvfree(m->block);
	kvfree(m);
}

void qlc_model_observe(struct qlc_model *m, qlc_observer_fn *observer, void *context)
{
	m->observer = observer;
	m->observer_context = context;
}

void qlc_model_inherit(struct qlc_model *m, const struct qlc_model *old)
{
	u32 i;

	m->clock_ns = old->clock_ns;
	m->seen_ns = old->seen_ns;
	m->counters = old->counters;
	m->thermal = old->thermal;
	for (i = 0; i < QLC_NR_MODES; i++)
		m->stream[i].erases = old->stream[i].erases;
	for (i = 0; i < min(m->geo.blocks, old->geo.blocks); i++)
		m->block[i].erases = old->block[i].erases;
	qlc_model_observe(m, old->observer, old->observer_context);
}

int qlc_model_chunk_balance(const struct qlc_model *m)
{
	return qlc_reserve_balance(&m->reserve);
}

void qlc_model_give_chunk(struct qlc_model *m, void *chunk)
{
	qlc_reserve_give(&m->reserve, chunk);
}

void *qlc_model_take_chunk(struct qlc_model *m)
{
	return qlc_reserve_take(&m->reserve);
}

static u64 fixed_bytes(const struct qlc_geometry *geo)
{
	return sizeof(struct qlc_model) + geo->blocks * sizeof(struct qlc_block) +
	       qlc_table_index_bytes(geo->namespace_units) +
	       qlc_table_index_bytes(geo->blocks * geo->block_units) +
	       qlc_map_cache_bytes(geo) + qlc_buffer_bytes(geo);
}

u64 qlc_model_bytes(const struct qlc_model *m)
{
	return fixed_bytes(&m->geo) + (u64)m->reserve.total * QLC_CHUNK_BYTES;
}

u64 qlc_model_max_bytes(const struct qlc_geometry *geo)
{
	u64 chunks = qlc_table_max_chunks(geo->namespace_units) +
		     qlc_table_max_chunks(geo->blocks * geo->block_units);

	return fixed_bytes(geo) + chunks * QLC_CHUNK_BYTES + qlc_reserve_max_bytes();
}
