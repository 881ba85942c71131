// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "config/geometry.h"
#include "drive.h"

#define CONTROL_NODE	"/dev/qlc-control"

static struct text class_dir(void)
{
	return text_of("%s/sys/class/qlc", sysroot());
}

bool driver_loaded(void)
{
	return file_exists(class_dir().s, "");
}

void driver_require(void)
{
	if (!driver_loaded())
		die("the qlcemu driver is not loaded\n%s",
		    "Load it with 'sudo insmod qlcemu.ko', or 'sudo modprobe qlcemu' if installed.");
}

bool drive_open(struct drive *drive, unsigned int id)
{
	glob_t disks;
	bool found;

	drive->id = id;
	snprintf(drive->name, sizeof(drive->name), "qlc%u", id);
	drive->dir = text_of("%s/%s", class_dir().s, drive->name);

	/* A disk sits directly in its parent's directory if that is a class device. */
	disks = file_glob(drive->dir.s, "*n1/queue");
	found = disks.gl_pathc;
	if (found) {
		*strrchr(disks.gl_pathv[0], '/') = '\0';
		snprintf(drive->disk, sizeof(drive->disk), "%s", basename(disks.gl_pathv[0]));
	}
	globfree(&disks);
	return found;
}

static bool drive_is_meant(const char *word)
{
	static const char *const stems[] = { "", "qlc", "qlcg", "nvme", "ng" };

	if (!word)
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(stems); i++)
		if (text_starts(word, stems[i]) && isdigit((unsigned char)word[strlen(stems[i])]))
			return true;
	return *word == '/' || *word == '.';
}

const char *drive_take_name(struct args *args)
{
	return drive_is_meant(*args->words) ? args_shift(args) : NULL;
}

static bool answers_to(const struct drive *drive, const char *name)
{
	const char *numbers = drive->disk + strcspn(drive->disk, "0123456789");
	const char *generic = text_starts(drive->disk, "nvme") ? "ng" : "qlcg";
	u64 id;

	if (text_to_number(name, &id))
		return id == drive->id;
	return !strcmp(name, drive->name) || !strcmp(name, drive->disk) ||
	       !strcmp(text_of("%sn1", name).s, drive->disk) ||
	       !strcmp(name, text_of("%s%s", generic, numbers).s);
}

/* Links such as those in /dev/disk/by-id name a drive as well. */
static struct text node_name(const char *word)
{
	char target[PATH_MAX];
	const char *path = strchr(word, '/') && realpath(word, target) ? target : word;

	return text_of("%s", text_starts(path, "/dev/") ? path + strlen("/dev/") : path);
}

static struct text names_of(const struct drives *drives)
{
	struct text names = {};

	for (unsigned int i = 0; i < drives->count; i++)
		text_add_item(&names, "%s", drives->at[i].name);
	return names;
}

void drives_select(struct drives *drives, const char *word)
{
	driver_require();
	drives->count = 0;
	for (unsigned int id = 0; id < QLC_MAX_DRIVES; id++)
		drives->count += drive_open(&drives->at[drives->count], id);
	if (!word)
		return;

	for (unsigned int i = 0; i < drives->count; i++) {
		if (answers_to(&drives->at[i], node_name(word).s)) {
			drives->at[0] = drives->at[i];
			drives->count = 1;
			return;
		}
	}
	if (!drives->count)
		die("\"%s\" is not an emulated drive\nThere are none; 'qlcctl add' makes one.",
		    word);
	die("\"%s\" is not an emulated drive\nChoose from %s.", word, names_of(drives).s);
}

void drive_select(struct drive *drive, const char *word)
{
	struct drives drives;

	drives_select(&drives, word);
	if (!drives.count)
		die("there are no drives\n'qlcctl add' makes one.");
	if (drives.count > 1)
		die_usage("there are several drives; name one of %s", names_of(&drives).s);
	*drive = drives.at[0];
}

/* The directory also holds the driver core's files, and those of child devices. */
mode_t drive_file_mode(const struct drive *drive, const char *key)
{
	const char *slash = strchr(key, '/');
	struct stat st;

	if (!strcmp(key, "uevent") || !strcmp(key, "dev") || text_starts(key, "power/") ||
	    text_starts(key, "subsystem/"))
		return 0;
	if (slash && file_exists(drive->dir.s, text_of("%.*s/uevent", (int)(slash - key), key).s))
		return 0;
	if (strchr(key, '.') || lstat(text_of("%s/%s", drive->dir.s, key).s, &st))
		return 0;
	return S_ISREG(st.st_mode) ? st.st_mode : 0;
}

struct text drive_text(const struct drive *drive, const char *key)
{
	struct text value;
	int ret = file_read(drive->dir.s, key, &value);

	if (ret == -ENODEV || (ret && !file_exists(drive->dir.s, drive->disk)))
		die("%s has been removed", drive->name);
	if (ret)
		die("cannot read %s/%s: %s\nUse a qlcctl of the same version as the driver.",
		    drive->dir.s, key, strerror(-ret));
	return value;
}

u64 drive_number(const struct drive *drive, const char *key)
{
	struct text value = drive_text(drive, key);
	u64 number;

	if (!text_to_number(value.s, &number))
		die("%s/%s holds \"%s\", which is not a number", drive->dir.s, key, value.s);
	return number;
}

struct text drive_node(const struct drive *drive)
{
	return text_of("/dev/%s", drive->disk);
}

void drive_print_cache(const struct drive *drive)
{
	u64 used = drive_number(drive, "slc/used_bytes");
	u64 size = drive_number(drive, "slc/size_bytes");

	if (used)
		printf("%s: the SLC cache holds %s of %s\n", drive->name, text_bytes(used).s,
		       text_bytes(size).s);
	else if (size)
		printf("%s: the SLC cache is empty, with room for %s\n", drive->name,
		       text_bytes(size).s);
	else
		printf("%s: there is no SLC cache\n", drive->name);
}

u64 drive_host_buffer_bytes(const struct drive *drive)
{
	const struct qlc_config cfg = {
		.host_buffer_preferred_bytes =
			drive_number(drive, "map/host_buffer_preferred_bytes"),
		.host_buffer_min_bytes = drive_number(drive, "map/host_buffer_min_bytes"),
		.host_lends_bytes = drive_number(drive, "map/host_lends_bytes"),
	};

	return qlc_host_buffer_bytes(&cfg);
}

void drive_put_identity(const struct drive *drive, json_object *object)
{
	put_string(object, "name", drive->name);
	put_number(object, "id", drive->id);
	put_string(object, "device", drive_node(drive).s);
	put_string(object, "profile", drive_text(drive, "profile").s);
	put_string(object, "serial", drive_text(drive, "serial").s);
	put_string(object, "firmware_rev", drive_text(drive, "firmware_rev").s);
	put_string(object, "data", drive_text(drive, "data").s);
	put_number(object, "scale", drive_number(drive, "scale"));
	put_number(object, "ballast_pct", drive_number(drive, "ballast"));
	put_number(object, "capacity_bytes", drive_number(drive, "capacity_bytes"));
}

/* Unlike a write to sysfs, one through the control node gets a reply. */
int driver_write(const char *file, const char *value, struct text *reply)
{
	int fd = open(text_of("%s" CONTROL_NODE, sysroot()).s, O_RDWR | O_CLOEXEC);
	char request[sizeof(struct text) + QLC_LIST_SIZE];
	int len = snprintf(request, sizeof(request), "%s %s", file, value);
	int ret = fd < 0 ? -errno : 0;

	*reply = (struct text){};
	if (ret == -EACCES || ret == -EPERM)
		*reply = text_of("permission denied\nThis needs root; try it with sudo.");
	else if (ret)
		*reply = text_of(CONTROL_NODE ": %s\n%s", strerror(-ret),
				 "Use a qlcctl of the same version as the driver.");
	if (ret)
		return ret;

	if (len >= (int)sizeof(request))
		ret = -E2BIG;
	else if (write(fd, request, len) < 0)
		ret = -errno;
	if (read(fd, reply->s, sizeof(reply->s) - 1) <= 0 && ret)
		*reply = text_of("%s: %s", file, strerror(-ret));
	reply->s[strcspn(reply->s, "\n")] = '\0';
	close(fd);
	return ret;
}

int drive_write(const struct drive *drive, const char *key, const char *value, struct text *why)
{
	return driver_write(text_of("%s/%s", drive->name, key).s, value, why);
}
