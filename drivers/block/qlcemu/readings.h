/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QLC_READINGS_H
#define QLC_READINGS_H

#include "drive.h"

/**
 * struct qlc_reading - a sysfs file that is not a setting
 * @path: below the drive's directory
 * @show: prints it, given @arg; NULL for a file that is only written
 * @trigger: what a write of 1 does, or NULL
 * @arg: tells apart the files that share a @show
 */
struct qlc_reading {
	const char *path;
	int (*show)(struct qlc_drive *drive, size_t arg, char *buf);
	void (*trigger)(struct qlc_drive *drive);
	size_t arg;
};

extern const struct qlc_reading qlc_readings[];
extern const unsigned int qlc_nr_readings;

#endif
