/* SPDX-License-Identifier: GPL-2.0 */
#ifndef NVMETEST_H
#define NVMETEST_H

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/nvme_ioctl.h>
#include <linux/qlcemu.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Numbers from the NVMe specification, kept apart from the driver's so as to check them. */
enum {
	FLUSH = 0x00, WRITE = 0x01, READ = 0x02, UNCORRECTABLE = 0x04, COMPARE = 0x05,
	ZEROES = 0x08, DATASET = 0x09,
};

enum {
	GET_LOG = 0x02, IDENTIFY = 0x06, ABORT = 0x08, SET_FEATURES = 0x09, GET_FEATURES = 0x0a,
	SELF_TEST = 0x14, FABRICS = 0x7f, FORMAT = 0x80, SANITIZE = 0x84,
};

/* With Do Not Retry, except for the last two. */
enum {
	INVALID_OPCODE = 0x4001, INVALID_FIELD = 0x4002, INVALID_NAMESPACE = 0x400b,
	SEQUENCE_ERROR = 0x400c, OUT_OF_RANGE = 0x4080, INVALID_LOG = 0x4109,
	INVALID_FORMAT = 0x410a, NOT_SAVEABLE = 0x410d, NOT_CHANGEABLE = 0x410e,
	COMPARE_FAILURE = 0x4285, WRITE_FAULT = 0x4280, READ_ERROR = 0x4281,
	CAPACITY_EXCEEDED = 0x4081, SANITIZING = 0x1d, ABORTED = 0x07,
};

#define ALL		0xffffffff
#define DEALLOCATE	4
#define WRITE_CACHE	6
#define PROPERTY_GET	4
#define KIB		1024
/* Of the default profile. */
#define MAX_TRANSFER	(128 * KIB)
#define BUFFER_BYTES	(4 * MAX_TRANSFER)

struct dataset_range {
	uint32_t attributes;
	uint32_t blocks;
	uint64_t lba;
};

/* The ways to send a command. Those from URING on need a character node. */
enum form {
	IOCTL32, IOCTL64, IOCTL_VECTORED, IOCTL_COMPAT,
	URING, URING_VECTORED, URING_FIXED, URING_POLLED,
	NR_FORMS
};

struct command {
	bool admin;
	struct nvme_passthru_cmd64 sqe;
};

#define ADMIN(...)	(&(struct command){ true, { .opcode = __VA_ARGS__ } })
#define IO(...)		(&(struct command){ false, { .nsid = 1, .opcode = __VA_ARGS__ } })
#define DATA(p, bytes)	.addr = (uintptr_t)(p), .data_len = (bytes)

/* send.c */
/* BUFFER_BYTES that every form can reach, and then a page that is not mapped. */
extern uint8_t *buffer;
/* For every send_command(). */
extern enum form form;
extern const char *const form_names[NR_FORMS];

void send_init(void);
/* Returns 0, an NVMe status or a negative errno. */
int send_command(int fd, struct command *cmd);
int send_ioctl(int fd, unsigned long request, void *arg);
/* Through io_uring, one half at a time. */
void send_start(int fd, struct command *cmd);
int send_wait(struct command *cmd);

/* main.c */
enum node { CONTROLLER, NAMESPACE, DISK, PARTITION };

int open_node(enum node node, int flags);
void put_sysfs(const char *file, const char *value);
extern const char *drive_id;

void check_equal(long long actual, long long expected, const char *what, const char *file,
		 int line);
#define CHECK(actual, expected)	check_equal(actual, expected, #actual, __FILE__, __LINE__)
bool is_filled(const uint8_t *bytes, uint8_t value, size_t count);

/* commands.c, access.c, stalls.c, injected.c, atomic.c and random.c */
void test_forms(void);
void test_buffers(void);
void test_statuses(void);
void test_effects(void);
void test_unprivileged(void);
void test_partition(void);
void test_openers(void);
void test_faults(void);
void test_eviction(void);
void test_stalls(void);
void test_injected(void);
void test_unreadable(void);
void test_atomicity(void);
void test_atomic_flag(void);
void test_exec(void);
void test_removal(void);
void become_nobody(void);
void test_random(unsigned int seed, unsigned long count);

#endif
