// SPDX-License-Identifier: GPL-2.0
/*
 * Wear.
 *
 * An erase uses up a share of a block's life that depends on the cell mode.
 * A worn drive retries more reads (retry.c), but loses no blocks. Ballast's blocks
 * are never erased.
 */
#include "wear.h"

#define PPM	1000000

static u32 all_blocks(const struct qlc_geometry *geo)
{
	return geo->blocks + geo->ballast_blocks;
}

int qlc_wear_init(struct qlc_wear *wear, const struct qlc_context *ctx)
{
	wear->ctx = ctx;
	return qlc_ranking_init(&wear->block_erases, ctx->geo.blocks, 0);
}

void qlc_wear_destroy(struct qlc_wear *wear)
{
	qlc_ranking_destroy(&wear->block_erases);
}

u64 qlc_wear_bytes(const struct qlc_geometry *geo)
{
	return qlc_ranking_bytes(geo->blocks);
}

void qlc_wear_inherit(struct qlc_wear *wear, struct qlc_wear *old)
{
	swap(*wear, *old);
	swap(wear->ctx, old->ctx);
}

struct qlc_erase_range qlc_wear_range(const struct qlc_wear *wear)
{
	const struct qlc_geometry *geo = &wear->ctx->geo;
	u32 least = geo->ballast_blocks ? 0 : qlc_ranking_least(&wear->block_erases);

	return (struct qlc_erase_range){
		.min = wear->added_cycles + least,
		.mean = div_u64(wear->mode_erases[QLC_SLC] + wear->mode_erases[QLC_DENSE],
				all_blocks(geo)),
		.max = wear->added_cycles + wear->most_erases,
	};
}

static void update_used(struct qlc_wear *wear)
{
	const struct qlc_context *ctx = wear->ctx;
	u64 used_ppm = div_u64(wear->mode_erases[QLC_SLC] * PPM, ctx->cfg.slc_cycles) +
		       div_u64(wear->mode_erases[QLC_DENSE] * PPM, ctx->cfg.dense_cycles);

	wear->used_ppm = min_t(u64, div_u64(used_ppm, all_blocks(&ctx->geo)), U32_MAX);
}

void qlc_wear_erase(struct qlc_wear *wear, u32 block, enum qlc_mode mode)
{
	u32 erases = qlc_ranking_key(&wear->block_erases, block) + 1;

	qlc_ranking_set(&wear->block_erases, block, erases);
	wear->most_erases = max(wear->most_erases, erases);
	wear->mode_erases[mode]++;
	update_used(wear);
}

/* Every block has had @cycles more, in dense mode. */
void qlc_wear_add_cycles(struct qlc_wear *wear, u32 cycles)
{
	cycles = min(cycles, QLC_MAX_ADDED_CYCLES - wear->added_cycles);
	wear->added_cycles += cycles;
	wear->mode_erases[QLC_DENSE] += (u64)cycles * all_blocks(&wear->ctx->geo);
	update_used(wear);
}
