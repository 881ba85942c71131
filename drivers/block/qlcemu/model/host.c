// SPDX-License-Identifier: GPL-2.0
/*
 * A command's way in and out: the controller and the data path.
 *
 * The controller takes commands one at a time, in order of arrival; its time per
 * command is what caps IOPS. Payload crosses one path, shared by reads and
 * writes, at the slower of the link's rate and the controller's. The rest of a
 * command's fixed latency overlaps with other commands.
 */
#include "internal.h"

#define SECTOR_TIME_SHIFT	8

const char *const qlc_cause_names[QLC_NR_CAUSES] = {
	[QLC_CAUSE_LINK] = "link",
	[QLC_CAUSE_CONTROLLER] = "controller",
	[QLC_CAUSE_MAP_MISS] = "map_miss",
	[QLC_CAUSE_NAND] = "nand",
	[QLC_CAUSE_BUFFER] = "buffer",
	[QLC_CAUSE_FOLD] = "fold",
	[QLC_CAUSE_GC] = "gc",
	[QLC_CAUSE_TRIM] = "trim",
	[QLC_CAUSE_THERMAL] = "thermal",
};

static u32 sector_time(const struct qlc_config *cfg, u64 path_mbps)
{
	return div_u64(NSEC_PER_USEC << (QLC_SECTOR_SHIFT + SECTOR_TIME_SHIFT),
		       min(cfg->link_mbps, path_mbps));
}

void qlc_host_init(struct qlc_model *m)
{
	m->host.sector_time[false] = sector_time(&m->cfg, m->cfg.read_mbps);
	m->host.sector_time[true] = sector_time(&m->cfg, m->cfg.write_mbps);
}

u64 qlc_host_transfer(struct qlc_model *m, bool write, u32 sectors, u64 ready_ns)
{
	return qlc_timeline_book(&m->host.path, m->clock_ns, ready_ns,
				 ((u64)sectors * m->host.sector_time[write]) >> SECTOR_TIME_SHIFT);
}

static void use_controller(struct qlc_model *m, struct qlc_cmd *cmd, u64 busy_ns)
{
	qlc_cmd_spend(cmd, QLC_CAUSE_TRIM, max(m->trim.busy_until_ns, m->clock_ns));
	m->host.controller_until_ns = max(m->host.controller_until_ns, cmd->at_ns) + busy_ns;
	qlc_cmd_spend(cmd, QLC_CAUSE_CONTROLLER, m->host.controller_until_ns);
}

void qlc_model_occupy(struct qlc_model *m, u64 until_ns)
{
	m->host.controller_until_ns = max(m->host.controller_until_ns, until_ns);
}

/* Start a read, write or flush. */
void qlc_host_execute(struct qlc_model *m, struct qlc_cmd *cmd)
{
	struct qlc_counters *counters = &m->counters;

	if (cmd->op == QLC_OP_READ) {
		counters->read_commands++;
		counters->host_read_bytes += cmd->sectors << QLC_SECTOR_SHIFT;
		use_controller(m, cmd, m->cfg.read_command_ns);
		qlc_cmd_spend(cmd, QLC_CAUSE_MAP_MISS, qlc_map_cache_load(m, cmd));
		qlc_read_for_host(m, cmd);
		qlc_cmd_spend(cmd, QLC_CAUSE_CONTROLLER, cmd->at_ns + m->cfg.read_latency_ns);
		qlc_host_finish(m, cmd);
	} else if (cmd->op == QLC_OP_WRITE) {
		counters->write_commands++;
		counters->host_write_bytes += cmd->sectors << QLC_SECTOR_SHIFT;
		use_controller(m, cmd, m->cfg.write_command_ns);
		qlc_read_partial_units(m, cmd);
		qlc_buffer_write(m, cmd);
	} else {
		counters->flush_commands++;
		use_controller(m, cmd, m->cfg.write_command_ns);
		qlc_buffer_flush(m, cmd);
	}
}

void qlc_host_arrive(struct qlc_model *m, struct qlc_cmd *cmd)
{
	if (!m->host.outstanding++)
		m->host.busy_until_ns = max(m->host.busy_until_ns, m->clock_ns);
	m->fold.idle_stopped = false;
	m->gc.exhausted = false;

	if (cmd->op == QLC_OP_DISCARD || cmd->op == QLC_OP_WRITE_ZEROES)
		qlc_cmd_push(&m->trim.queue, cmd);
	else if (m->trim.blocking)
		qlc_cmd_push(&m->trim.held, cmd);
	else
		qlc_host_execute(m, cmd);
}

/* @cmd completes at the time that it has got to. */
void qlc_host_finish(struct qlc_model *m, struct qlc_cmd *cmd)
{
	struct qlc_host *host = &m->host;
	int i;

	cmd->deadline_ns = cmd->at_ns;
	for (i = 0; i < QLC_NR_CAUSES; i++)
		m->counters.cause_ns[i] += cmd->cause_ns[i];
	if (cmd->deadline_ns > host->busy_until_ns) {
		m->counters.busy_ns += cmd->deadline_ns - host->busy_until_ns;
		host->busy_until_ns = cmd->deadline_ns;
	}
	host->outstanding--;
	if (cmd != m->submitting)
		qlc_cmd_push(&m->done, cmd);
}
