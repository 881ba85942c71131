// SPDX-License-Identifier: GPL-2.0
#include "model/model.h"

#define CREATE_TRACE_POINTS
#include <trace/events/qlcemu.h>
