// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "nvmetest.h"

static const char usage[] =
"Usage: nvmetest TEST ID\n"
"       nvmetest random ID SEED COUNT\n"
"\n"
"Tests the NVMe interface of /dev/qlcID, and DESTROYS ITS DATA. The drive needs\n"
"the default naming and sector size, and for most tests the default profile.\n"
"Only failures are printed.\n"
"\n"
"  forms         every I/O command, by each ioctl and each kind of io_uring\n"
"  buffers       bad pointers, and buffers that are too short or too long\n"
"  statuses      unknown opcodes, logs, features and namespaces; bad ranges\n"
"  effects       the effects log lists exactly the opcodes that work\n"
"  unprivileged  callers without CAP_SYS_ADMIN\n"
"  partition     commands sent to partition 1, which must exist\n"
"  openers       Format and Sanitize while others have the drive open\n"
"  faults        buffers that map the drive itself; needs few queue slots\n"
"  eviction      a buffer is dropped while it is being faulted in\n"
"  stalls        page faults that do not end; removes the drive\n"
"  injected      the statuses of errors, delays and timeouts from faults/add\n"
"  unreadable    Write Uncorrectable at random, checked against a copy\n"
"  atomicity     reads during writes; needs controller/atomic_bytes=16K\n"
"  atomic-flag   RWF_ATOMIC, on the same drive\n"
"  exec          a polled command is still pending at an exec\n"
"  removal       open nodes and pending commands; removes the drive\n"
"  random        COUNT random commands, checked against a copy of the data\n";

static const struct {
	const char *name;
	void (*run)(void);
} tests[] = {
	{ "forms", test_forms },
	{ "buffers", test_buffers },
	{ "statuses", test_statuses },
	{ "effects", test_effects },
	{ "unprivileged", test_unprivileged },
	{ "partition", test_partition },
	{ "openers", test_openers },
	{ "faults", test_faults },
	{ "eviction", test_eviction },
	{ "stalls", test_stalls },
	{ "injected", test_injected },
	{ "unreadable", test_unreadable },
	{ "atomicity", test_atomicity },
	{ "atomic-flag", test_atomic_flag },
	{ "exec", test_exec },
	{ "removal", test_removal },
};

#define MAX_FAILURES	20

const char *drive_id;
static int failures;

void check_equal(long long actual, long long expected, const char *what, const char *file,
		 int line)
{
	if (actual == expected)
		return;
	warnx("%s:%d: by %s, %s gave %lld (%#llx), expected %lld (%#llx)", file, line,
	      form_names[form], what, actual, actual, expected, expected);
	if (++failures == MAX_FAILURES)
		errx(1, "too many failures");
}

bool is_filled(const uint8_t *bytes, uint8_t value, size_t count)
{
	return !count || (bytes[0] == value && !memcmp(bytes, bytes + 1, count - 1));
}

int open_node(enum node node, int flags)
{
	static const char *const suffixes[] = { "", "n1", "n1", "n1p1" };
	char path[32];
	int fd;

	snprintf(path, sizeof(path), "/dev/qlc%s%s%s", node == NAMESPACE ? "g" : "", drive_id,
		 suffixes[node]);
	fd = open(path, flags);
	if (fd < 0)
		err(2, "%s", path);
	return fd;
}

/* @file is relative to the drive's directory, or else absolute. */
void put_sysfs(const char *file, const char *value)
{
	char path[64];
	int fd;

	snprintf(path, sizeof(path), "/sys/class/qlc/qlc%s/%s", drive_id, file);
	fd = open(file[0] == '/' ? file : path, O_WRONLY);
	if (fd < 0 || write(fd, value, strlen(value)) < 0)
		err(2, "%s", file);
	close(fd);
}

static bool is_number(const char *text, size_t max_digits)
{
	return *text && strlen(text) <= max_digits && !text[strspn(text, "0123456789")];
}

static bool run(int argc, char **argv)
{
	if (argc < 3 || !is_number(argv[2], 2))
		return false;
	drive_id = argv[2];
	send_init();

	if (!strcmp(argv[1], "random")) {
		if (argc != 5 || !is_number(argv[3], 9) || !is_number(argv[4], 9))
			return false;
		test_random(atol(argv[3]), atol(argv[4]));
		return true;
	}
	for (size_t i = 0; argc == 3 && i < sizeof(tests) / sizeof(*tests); i++) {
		if (!strcmp(argv[1], tests[i].name)) {
			tests[i].run();
			return true;
		}
	}
	return false;
}

int main(int argc, char **argv)
{
	bool help = argc == 2 && !strcmp(argv[1], "--help");

	if (run(argc, argv))
		return failures > 0;
	fputs(usage, help ? stdout : stderr);
	return help ? 0 : 2;
}
