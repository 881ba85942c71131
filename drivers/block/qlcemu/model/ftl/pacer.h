/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FTL_PACER_H
#define QLC_FTL_PACER_H

#include "../config/context.h"

struct qlc_pacer {
	const struct qlc_context *ctx;
	u64 next_ns;	/* for the next step of this rest; 0 until it has had one */
	u64 owed_ns;	/* of the last step's wait, if a command cut that short */
};

void qlc_pacer_charge(struct qlc_pacer *pacer, u64 step_ns);
void qlc_pacer_interrupt(struct qlc_pacer *pacer, u64 due_ns);

static inline bool qlc_pacer_is_waiting(const struct qlc_pacer *pacer)
{
	return pacer->next_ns || pacer->owed_ns;
}

#endif
