/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_SIZING_H
#define QLC_SIZING_H

#include "model/geometry.h"

u64 qlc_host_ram_bytes(void);

/* Choose the queues and the scale to suit this host and the memory limit, and resolve @cfg. */
int qlc_choose_size(struct qlc_config *cfg, struct qlc_geometry *geo, struct qlc_error *err);

#endif
