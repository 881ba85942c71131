/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FUZZ_SYSFS_H
#define QLC_FUZZ_SYSFS_H

#define sysfs_emit_at(buf, at, ...)	sprintf((buf) + (at), __VA_ARGS__)

#endif
