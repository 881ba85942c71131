/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_DEBUGFS_H
#define QLC_DEBUGFS_H

#include "drive.h"

void qlc_debugfs_init(void);
void qlc_debugfs_exit(void);
void qlc_debugfs_add(struct qlc_drive *drive);
void qlc_debugfs_remove(struct qlc_drive *drive);

#endif
