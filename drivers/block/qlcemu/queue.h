/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_QUEUE_H
#define QLC_QUEUE_H

#include "compat.h"

blk_status_t qlc_queue_rq(struct blk_mq_hw_ctx *hctx, const struct blk_mq_queue_data *data);
void qlc_queue_rqs(QLC_RQ_LIST *list);

#endif
