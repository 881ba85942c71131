/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_HOST_ADMISSION_H
#define QLC_HOST_ADMISSION_H

#include "flush.h"
#include "trim.h"
#include "write.h"

struct qlc_admission {
	const struct qlc_context *ctx;
	struct qlc_inflight *inflight;
	struct qlc_reads *reads;
	struct qlc_writes *writes;
	struct qlc_flushes *flushes;
	struct qlc_trim *trim;
	u64 arrivals;
	struct qlc_cmd_queue held;	/* in order, behind a discard or a flush */
	enum qlc_cause held_cause;
	const struct qlc_cmd *awaited;	/* the write that the first discard waits for */
};

void qlc_admission_init(struct qlc_admission *adm, struct qlc_writes *writes,
			struct qlc_flushes *flushes, struct qlc_trim *trim);
void qlc_admission_examine(struct qlc_admission *adm, struct qlc_cmd *cmd);
bool qlc_admission_can_serve(const struct qlc_admission *adm);
void qlc_admission_serve(struct qlc_admission *adm);
void qlc_admission_trim_step(struct qlc_admission *adm);
void qlc_admission_abort(struct qlc_admission *adm, struct qlc_cmd_queue *aborted);

/* A namespace is never smaller than a transfer. */
static inline bool qlc_transfer_is_valid(const struct qlc_geometry *geo, const struct qlc_cmd *cmd)
{
	return cmd->sectors && cmd->sectors <= geo->max_sectors &&
	       cmd->sector <= geo->namespace_sectors - cmd->sectors;
}

/* With no other command in the drive's hands, nothing can hold up a read or write. */
static __always_inline void qlc_admission_arrive(struct qlc_admission *adm, struct qlc_cmd *cmd)
{
	bool alone = qlc_inflight_start(adm->inflight);

	cmd->serial = adm->arrivals++;
	if (!alone || !qlc_cmd_is_transfer(cmd) || !qlc_transfer_is_valid(&adm->ctx->geo, cmd))
		qlc_admission_examine(adm, cmd);
	else if (cmd->op == QLC_OP_READ)
		qlc_reads_serve(adm->reads, cmd);
	else
		qlc_writes_start(adm->writes, cmd);
}

static inline u64 qlc_admission_trim_due(const struct qlc_admission *adm)
{
	return adm->awaited ? QLC_NEVER : qlc_trim_due(adm->trim);
}

#endif
