/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_CONFIG_ERROR_H
#define QLC_CONFIG_ERROR_H

#include "../lib/env.h"

/* Why something was refused: one line that names the setting. */
struct qlc_error {
	char text[384];
};

/* Fill in @err, and return @code. */
__printf(3, 4) int qlc_fail(struct qlc_error *err, int code, const char *fmt, ...);

#endif
