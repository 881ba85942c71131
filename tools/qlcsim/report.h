/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLCSIM_REPORT_H
#define QLCSIM_REPORT_H

#include "plan.h"

void report_print(const struct plan *plan, const struct drive *drive, bool json);

#endif
