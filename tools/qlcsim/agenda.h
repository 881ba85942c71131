/* SPDX-License-Identifier: GPL-2.0 */
/* Things to do, by time; those due together come out in the order they went in. */
#ifndef QLCSIM_AGENDA_H
#define QLCSIM_AGENDA_H

#include "model.h"

#define AGENDA_SIZE	4096

struct agenda_entry {
	u64 due_ns;
	u64 order;
	void *item;
};

struct agenda {
	u32 count;
	u64 added;
	struct agenda_entry heap[AGENDA_SIZE];
};

void agenda_add(struct agenda *agenda, u64 due_ns, void *item);
void *agenda_take(struct agenda *agenda);

static inline u64 agenda_next_ns(const struct agenda *agenda)
{
	return agenda->count ? agenda->heap[0].due_ns : QLC_NEVER;
}

#endif
