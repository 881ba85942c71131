/* SPDX-License-Identifier: GPL-2.0 */
/* What the doctor's checks found, printed as it comes or gathered as JSON. */
#ifndef QLCCTL_FINDINGS_H
#define QLCCTL_FINDINGS_H

#include "drive.h"

enum verdict { VERDICT_OK, VERDICT_NOTE, VERDICT_WARNING };

struct findings {
	json_object *array;	/* NULL for text */
	const char *drive;	/* NULL while the system is examined */
	const char *check;
	unsigned int warnings;
};

/* The message is the finding, then a line of advice, then a line with a command to run. */
__printf(3, 4) void found(struct findings *findings, enum verdict verdict, const char *fmt, ...);

void examine_system(struct findings *findings, const struct drives *drives);
void examine_drive(struct findings *findings, const struct drive *drive);
bool memory_available(u64 *bytes);
/* The memory that a drive would hold once completely written, were there no limit. */
u64 memory_when_full(const struct drive *drive);

#endif
