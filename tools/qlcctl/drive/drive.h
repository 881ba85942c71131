/* SPDX-License-Identifier: GPL-2.0 */
/* The driver's drives, through /sys/class/qlc. */
#ifndef QLCCTL_DRIVE_H
#define QLCCTL_DRIVE_H

#include <sys/stat.h>

#include "../lib/cli.h"
#include "../lib/files.h"
#include "../lib/output.h"
#include "config/settings.h"

struct drive {
	unsigned int id;
	char name[16];		/* qlc0 */
	char disk[32];		/* qlc0n1 or nvme900n1 */
	struct text dir;
};

struct drives {
	unsigned int count;
	struct drive at[QLC_MAX_DRIVES];
};

bool driver_loaded(void);
/* False if there is no such drive. */
bool drive_open(struct drive *drive, unsigned int id);
/* The next word if it looks like a drive rather than a key, or else NULL. */
const char *drive_take_name(struct args *args);
/* The mode of one of the driver's files for this drive, or 0 if @key is none of them. */
mode_t drive_file_mode(const struct drive *drive, const char *key);

/* From here on, whatever cannot report failure ends the program with an explanation. */
void driver_require(void);
/* The drive that @word names, or for NULL all of them. */
void drives_select(struct drives *drives, const char *word);
/* The drive that @word names, or for NULL the only one. */
void drive_select(struct drive *drive, const char *word);

struct text drive_text(const struct drive *drive, const char *key);
u64 drive_number(const struct drive *drive, const char *key);
struct text drive_node(const struct drive *drive);
void drive_print_cache(const struct drive *drive);
/* The host memory that the drive has for its map, before scaling. */
u64 drive_host_buffer_bytes(const struct drive *drive);
void drive_put_identity(const struct drive *drive, json_object *object);

/* These return 0, or a negative errno with the driver's own reason in @why. */
int drive_write(const struct drive *drive, const char *key, const char *value, struct text *why);
/* @file is a path under /sys/class/qlc. After an "add" that worked, @reply is the id. */
int driver_write(const char *file, const char *value, struct text *reply);

#endif
