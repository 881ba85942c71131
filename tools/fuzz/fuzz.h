/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_FUZZ_H
#define QLC_FUZZ_H

#include "model.h"

/* One input; a fault aborts. The name is the one that libFuzzer calls. */
int fuzz_one(const u8 *data, size_t size) __asm__("LLVMFuzzerTestOneInput");

#endif
