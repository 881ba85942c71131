// SPDX-License-Identifier: GPL-2.0
/*
 * Random commands, mostly well formed. The drive's first MiB is compared with a
 * copy that only successful commands change, so a refusal must change nothing.
 * The last quarter come from an ordinary user.
 */
#include <stdlib.h>

#include "nvmetest.h"

#define WINDOW_BYTES	(1024 * KIB)
#define GUARD_BYTES	64
#define CANARY		0xa5
#define PICK(array)	pick(array, sizeof(array) / sizeof(uint32_t))

static uint8_t copy[WINDOW_BYTES];
static unsigned int lba_shift;

static uint32_t below(uint32_t limit)
{
	return lrand48() % limit;
}

static uint32_t pick(const uint32_t *values, size_t count)
{
	return values[below(count)];
}

static void make_ranges(struct command *cmd, uint8_t *data)
{
	cmd->sqe.cdw10 = below(8) ? below(4) : 255;
	cmd->sqe.cdw11 = below(8);
	cmd->sqe.data_len = (cmd->sqe.cdw10 + 1) * sizeof(struct dataset_range);
	for (size_t at = 0; at < cmd->sqe.data_len; at += sizeof(struct dataset_range)) {
		struct dataset_range range = {
			0, htole32(below(16)), htole64(below(WINDOW_BYTES >> lba_shift)),
		};

		memcpy(data + at, &range, sizeof(range));
	}
}

static void make_io(struct command *cmd, uint8_t *data)
{
	static const uint32_t opcodes[] = {
		READ, READ, READ, WRITE, WRITE, WRITE, COMPARE, FLUSH, ZEROES, DATASET,
	};
	uint32_t blocks = 1 + below((below(8) ? 16 * KIB : MAX_TRANSFER) >> lba_shift);

	cmd->sqe.opcode = PICK(opcodes);
	cmd->sqe.cdw10 = below((WINDOW_BYTES >> lba_shift) - blocks);
	cmd->sqe.cdw12 = (blocks - 1) | !below(8) << 30;
	cmd->sqe.data_len = blocks << lba_shift;
	if (cmd->sqe.opcode == DATASET)
		make_ranges(cmd, data);
	else if (cmd->sqe.opcode == COMPARE)
		memcpy(data, copy + (cmd->sqe.cdw10 << lba_shift), cmd->sqe.data_len);
	else
		for (size_t at = 0; at < cmd->sqe.data_len; at += 512)
			memset(data + at, below(256), 512);
}

static void make_admin(struct command *cmd)
{
	static const uint32_t opcodes[] = {
		GET_LOG, GET_LOG, IDENTIFY, GET_FEATURES, SET_FEATURES, SELF_TEST, ABORT,
		QLCEMU_ADMIN_FOLD,
	};
	static const uint32_t erasures[] = { FORMAT, FORMAT, SANITIZE };
	static const uint32_t selectors[] = { 0, 1, 2, 3, 4, 5, 6, 7, 13, 15, 0x81, 0xca, 0xd0 };

	cmd->admin = true;
	cmd->sqe.opcode = below(24) ? PICK(opcodes) : PICK(erasures);
	cmd->sqe.cdw10 = cmd->sqe.opcode == FORMAT ? below(2) | below(3) << 9 : PICK(selectors);
	if (cmd->sqe.opcode == GET_LOG)
		cmd->sqe.cdw10 |= below(2048) << 16;
	else
		cmd->sqe.cdw11 = below(2);
	cmd->sqe.data_len = 8 * KIB;
}

static void damage(struct command *cmd)
{
	struct nvme_passthru_cmd64 *sqe = &cmd->sqe;
	__u32 *const fields[] = {
		&sqe->nsid, &sqe->cdw2, &sqe->cdw10, &sqe->cdw11, &sqe->cdw12, &sqe->cdw13,
		&sqe->cdw14, &sqe->cdw15,
	};
	const uint32_t values[] = { 0, 1, ALL, 1U << below(32), mrand48() };

	if (!below(8))
		sqe->opcode = below(256);
	else if (!below(4))
		sqe->data_len = below(2 * MAX_TRANSFER);
	else if (!below(8))
		sqe->addr = (uintptr_t)buffer + BUFFER_BYTES;
	else
		*fields[below(sizeof(fields) / sizeof(*fields))] = PICK(values);
}

/* How many bytes of these blocks lie in the window. */
static size_t overlap(uint64_t lba, uint64_t blocks)
{
	uint64_t window = WINDOW_BYTES >> lba_shift;

	return lba >= window ? 0 : (blocks < window - lba ? blocks : window - lba) << lba_shift;
}

static void follow_dataset(const struct command *cmd, const uint8_t *data)
{
	struct dataset_range range;

	for (uint32_t i = 0; i <= (cmd->sqe.cdw10 & 0xff); i++) {
		size_t bytes;

		memcpy(&range, data + i * sizeof(range), sizeof(range));
		bytes = overlap(le64toh(range.lba), le32toh(range.blocks));
		if (bytes)
			memset(copy + (le64toh(range.lba) << lba_shift), 0, bytes);
	}
}

static void follow_io(const struct command *cmd, const uint8_t *data)
{
	uint64_t lba = (uint64_t)cmd->sqe.cdw11 << 32 | cmd->sqe.cdw10;
	size_t bytes = overlap(lba, (cmd->sqe.cdw12 & 0xffff) + 1);
	uint8_t *kept = copy + (bytes ? lba << lba_shift : 0);

	if (cmd->sqe.opcode == WRITE)
		memcpy(kept, data, bytes);
	else if (cmd->sqe.opcode == ZEROES)
		memset(kept, 0, bytes);
	else if (cmd->sqe.opcode == READ || cmd->sqe.opcode == COMPARE)
		CHECK(memcmp(kept, data, bytes), 0);
	else if (cmd->sqe.opcode == DATASET && (cmd->sqe.cdw11 & DEALLOCATE))
		follow_dataset(cmd, data);
}

static void follow_admin(const struct command *cmd)
{
	if (cmd->sqe.opcode == FORMAT)
		lba_shift = cmd->sqe.cdw10 & 1 ? 12 : 9;
	if (cmd->sqe.opcode == FORMAT || (cmd->sqe.opcode == SANITIZE && (cmd->sqe.cdw10 & 7) != 1))
		memset(copy, 0, sizeof(copy));
}

static void send_one(int fd)
{
	uint8_t *data = buffer + (below(4) ? 0 : below(4096));
	struct command cmd = { .sqe = { .nsid = 1, .addr = (uintptr_t)data } };
	bool damaged = !below(4);
	int ret;

	if (below(4))
		make_io(&cmd, data);
	else
		make_admin(&cmd);
	if (damaged)
		damage(&cmd);
	/* The copy does not know which blocks are unreadable; test_unreadable() does. */
	if (!cmd.admin && cmd.sqe.opcode == UNCORRECTABLE)
		return;
	memset(data + cmd.sqe.data_len, CANARY, GUARD_BYTES);

	while ((ret = send_command(fd, &cmd)) == SANITIZING)
		usleep(1000);
	CHECK(is_filled(data + cmd.sqe.data_len, CANARY, GUARD_BYTES), true);
	if (!ret && cmd.admin)
		follow_admin(&cmd);
	else if (!ret)
		follow_io(&cmd, data);
	else if (ret == -EACCES)
		CHECK(getuid() != 0, true);
	else if (!damaged && !cmd.admin)
		CHECK(ret, 0);
	else if (ret < 0 && ret != -EBUSY)
		CHECK(ret == -EINVAL || ret == -EFAULT, true);
}

void test_random(unsigned int seed, unsigned long count)
{
	int fd = open_node(NAMESPACE, O_RDWR);

	srand48(seed);
	lba_shift = 9;
	CHECK(send_command(fd, ADMIN(FORMAT, .nsid = 1)), 0);
	for (unsigned long sent = 0; sent < count; sent++) {
		if (sent == count - count / 4)
			become_nobody();
		form = below(NR_FORMS);
		send_one(fd);
	}
	form = IOCTL32;
}
