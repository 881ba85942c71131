// SPDX-License-Identifier: GPL-2.0
/*
 * Discard, and write-zeroes, which is the same work to the FTL.
 *
 * It is the controller's work: a little for each command, and much for each
 * mapped unit. Commands are served in order, in small steps, and the steps add
 * up to slices. Units that a range covers only in part stay mapped.
 *
 * In blocking mode other commands are held from a slice's first step to its
 * last. In background mode a step takes as long, but only a share of the
 * controller. In both, firmware may stop everything after a full slice to commit
 * its map. In free mode the steps take no time at all.
 */
#include "internal.h"

#define GIB_UNITS_SHIFT		(30 - QLC_UNIT_SHIFT)

static u64 unmap_ns(const struct qlc_config *cfg, u64 units)
{
	return (units * cfg->trim_us_per_gib * NSEC_PER_USEC) >> GIB_UNITS_SHIFT;
}

static void load_range(struct qlc_model *m, const struct qlc_cmd *cmd)
{
	m->trim.cursor = DIV_ROUND_UP(cmd->sector, QLC_UNIT_SECTORS);
	m->trim.end = (cmd->sector + cmd->sectors) / QLC_UNIT_SECTORS;
	if (cmd->op == QLC_OP_DISCARD)
		m->counters.trim_bytes += cmd->sectors << QLC_SECTOR_SHIFT;
}

static void start_command(struct qlc_model *m, struct qlc_cmd *cmd)
{
	m->trim.started = true;
	m->trim.unmapped_units = 0;
	m->counters.trim_commands += cmd->op == QLC_OP_DISCARD;
	qlc_notify(m, QLC_WORK_TRIM, true, cmd->sectors / QLC_UNIT_SECTORS);
	load_range(m, cmd);
}

static void finish_command(struct qlc_model *m)
{
	struct qlc_cmd *cmd = qlc_cmd_pop(&m->trim.queue);
	struct qlc_block *open = m->stream[QLC_SLC].open;

	/* An emptied drive is as good as new, without waiting for a fold. */
	if (open && !m->map.mapped_units)
		qlc_block_close(m, open);

	m->trim.started = false;
	qlc_notify(m, QLC_WORK_TRIM, false, m->trim.unmapped_units);
	qlc_cmd_spend(cmd, QLC_CAUSE_TRIM, m->trim.next_ns);
	qlc_host_finish(m, cmd);
}

static void charge(struct qlc_model *m, u64 work_ns)
{
	const struct qlc_config *cfg = &m->cfg;
	struct qlc_trim *trim = &m->trim;
	u64 slice_ns = unmap_ns(cfg, cfg->trim_slice_bytes >> QLC_UNIT_SHIFT);
	u64 start_ns = max(m->clock_ns, m->host.controller_until_ns);
	u64 busy_ns = work_ns, commit_ns = 0;

	trim->blocking = cfg->trim_mode == QLC_TRIM_BLOCKING;
	if (!work_ns) {
		trim->next_ns = m->clock_ns;
		return;
	}
	if (!trim->blocking)
		busy_ns = div_u64(work_ns * cfg->trim_share_pct, 100);

	trim->slice_spent_ns += work_ns;
	if (trim->slice_spent_ns >= slice_ns) {
		trim->slice_spent_ns = 0;
		trim->blocking = false;
		commit_ns = slice_ns ? cfg->trim_commit_us * NSEC_PER_USEC : 0;
	}
	trim->busy_until_ns = start_ns + busy_ns + commit_ns;
	trim->next_ns = start_ns + work_ns + commit_ns;
	m->host.controller_until_ns = trim->busy_until_ns;
}

void qlc_trim_step(struct qlc_model *m)
{
	struct qlc_trim *trim = &m->trim;
	struct qlc_cmd *cmd = trim->queue.head;
	u64 work_ns = 0;
	u32 unmapped;

	if (!trim->started) {
		start_command(m, cmd);
		work_ns = m->cfg.trim_us_per_command * NSEC_PER_USEC;
	}
	qlc_read_ahead_invalidate(m, trim->cursor, trim->end);
	unmapped = qlc_map_unmap(m, &trim->cursor, trim->end);
	trim->unmapped_units += unmapped;
	m->counters.trim_mapped_bytes += qlc_units_to_bytes(unmapped);
	work_ns += unmap_ns(&m->cfg, unmapped);
	charge(m, m->cfg.trim_mode == QLC_TRIM_FREE ? 0 : work_ns);

	if (trim->cursor < trim->end)
		return;
	if (cmd->next_range && cmd->next_range(cmd)) {
		load_range(m, cmd);
		return;
	}
	finish_command(m);
	if (trim->blocking && !trim->queue.head) {
		trim->blocking = false;
		trim->slice_spent_ns = 0;
	}
}
