/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_PAYLOAD_H
#define QLC_PAYLOAD_H

#include <linux/bio.h>

#include "store.h"

/*
 * Both may sleep, and may run at the same time as each other and as discards.
 * @bio heads a chain that holds at least @len bytes. A write that fails, with
 * -ENOSPC at the memory limit or with -ENOMEM, has changed no data.
 */
void qlc_payload_read(struct qlc_store *store, u64 pos, u32 len, struct bio *bio);
int qlc_payload_write(struct qlc_store *store, u64 pos, u32 len, struct bio *bio);

#endif
