/* SPDX-License-Identifier: GPL-2.0 */
/* Numbers as fio's options spell them. Each returns false for bad text or overflow. */
#ifndef QLCSIM_VALUES_H
#define QLCSIM_VALUES_H

#include "job.h"

bool value_parse_number(const char *text, u64 *number);
bool value_parse_size(const char *text, u64 *bytes);
bool value_parse_amount(const char *text, struct amount *amount);
bool value_parse_time(const char *text, u64 *ns);

#endif
