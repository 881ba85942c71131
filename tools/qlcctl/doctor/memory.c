// SPDX-License-Identifier: GPL-2.0
#include "memory.h"

/* The map and its inverse take 8 bytes for each unit. */
#define TABLE_BYTES	8

bool memory_available(u64 *bytes)
{
	if (!file_field(sysroot(), "proc/meminfo", "MemAvailable:", bytes))
		return false;
	*bytes *= 1024;
	return true;
}

u64 memory_when_full(const struct drive *drive)
{
	u64 capacity = drive_number(drive, "capacity_bytes");
	u64 unit_bytes = max_t(u64, drive_number(drive, "map/unit_bytes"), SZ_4K);
	bool keeps_data = !strcmp(drive_text(drive, "data").s, "ram");

	return capacity / unit_bytes * TABLE_BYTES + (keeps_data ? capacity : 0);
}
