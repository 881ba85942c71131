// SPDX-License-Identifier: GPL-2.0
/* Sends a command in any of the forms that Linux has for it. */
#include <err.h>
#include <linux/io_uring.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "nvmetest.h"

#ifndef MAP_32BIT
#define MAP_32BIT	0
#endif

/* Big entries take the room of two. */
struct ring {
	int fd;
	struct io_uring_params params;
	uint8_t *queues;
	struct io_uring_sqe (*sqes)[2];
};

const char *const form_names[NR_FORMS] = {
	"32-bit ioctl", "64-bit ioctl", "vectored ioctl", "ioctl of a 32-bit program",
	"io_uring", "vectored io_uring", "io_uring with a fixed buffer", "polled io_uring",
};

uint8_t *buffer;
enum form form;

static struct nvme_passthru_cmd *low_sqe;
static struct ring rings[2];

static void *map(size_t bytes, int flags, int fd, off_t offset)
{
	void *p = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, fd, offset);

	if (p == MAP_FAILED)
		err(2, "mmap");
	return p;
}

static void ring_init(struct ring *ring, unsigned int flags)
{
	struct iovec fixed = { buffer, BUFFER_BYTES };
	struct io_uring_params *p = &ring->params;

	p->flags = flags | IORING_SETUP_SQE128 | IORING_SETUP_CQE32;
	ring->fd = syscall(SYS_io_uring_setup, 1, p);
	if (ring->fd < 0 ||
	    syscall(SYS_io_uring_register, ring->fd, IORING_REGISTER_BUFFERS, &fixed, 1))
		err(2, "io_uring");
	/* With one entry, the index array stays as it starts and everything fits in a page. */
	ring->queues = map(getpagesize(), MAP_SHARED, ring->fd, IORING_OFF_SQ_RING);
	ring->sqes = map(sizeof(*ring->sqes), MAP_SHARED, ring->fd, IORING_OFF_SQES);
}

void send_init(void)
{
	int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT;

	low_sqe = map(sizeof(*low_sqe), flags, -1, 0);
	buffer = map(BUFFER_BYTES + getpagesize(), flags, -1, 0);
	if (mprotect(buffer + BUFFER_BYTES, getpagesize(), PROT_NONE))
		err(2, "mprotect");
	ring_init(&rings[false], 0);
	ring_init(&rings[true], IORING_SETUP_IOPOLL);
}

int send_ioctl(int fd, unsigned long request, void *arg)
{
	int ret = ioctl(fd, request, arg);

	return ret < 0 ? -errno : ret;
}

/* On x86-64 any program can make a 32-bit system call. */
static int send_compat_ioctl(int fd, unsigned long request, void *arg)
{
#ifdef __x86_64__
	int ret = 54;

	asm volatile("int $0x80" : "+a" (ret) : "b" (fd), "c" (request), "d" (arg)
		     : "r8", "r9", "r10", "r11", "memory");
	return ret;
#else
	return send_ioctl(fd, request, arg);
#endif
}

/* Describe the buffer as two pieces of odd lengths. */
static struct nvme_passthru_cmd64 vectored(struct nvme_passthru_cmd64 sqe)
{
	static struct iovec pieces[2];
	size_t first = sqe.data_len / 3;

	pieces[0] = (struct iovec){ (void *)(uintptr_t)sqe.addr, first };
	pieces[1] = (struct iovec){ (void *)(uintptr_t)(sqe.addr + first), sqe.data_len - first };
	sqe.addr = (uintptr_t)pieces;
	sqe.vec_cnt = 2;
	return sqe;
}

static struct ring *ring_for(const struct command *cmd)
{
	return &rings[form == URING_POLLED && !cmd->admin];
}

static uint32_t *ring_word(struct ring *ring, uint32_t offset)
{
	return (uint32_t *)(ring->queues + offset);
}

static void enter(struct ring *ring, unsigned int to_submit, unsigned int to_wait)
{
	if (syscall(SYS_io_uring_enter, ring->fd, to_submit, to_wait,
		    to_wait ? IORING_ENTER_GETEVENTS : 0, NULL, 0) < 0 && errno != EINTR)
		err(2, "io_uring_enter");
}

void send_start(int fd, struct command *cmd)
{
	static const uint32_t operations[2][2] = {
		{ NVME_URING_CMD_IO, NVME_URING_CMD_IO_VEC },
		{ NVME_URING_CMD_ADMIN, NVME_URING_CMD_ADMIN_VEC },
	};
	struct nvme_passthru_cmd64 sent = form == URING_VECTORED ? vectored(cmd->sqe) : cmd->sqe;
	struct ring *ring = ring_for(cmd);
	struct io_uring_sqe *sqe = *ring->sqes;

	memset(ring->sqes, 0, sizeof(*ring->sqes));
	sqe->opcode = IORING_OP_URING_CMD;
	sqe->fd = fd;
	sqe->cmd_op = operations[cmd->admin][form == URING_VECTORED];
	sqe->uring_cmd_flags = form == URING_FIXED ? IORING_URING_CMD_FIXED : 0;
	memcpy((uint8_t *)ring->sqes + offsetof(struct io_uring_sqe, cmd), &sent,
	       sizeof(struct nvme_uring_cmd));
	++*ring_word(ring, ring->params.sq_off.tail);
	enter(ring, 1, 0);
}

int send_wait(struct command *cmd)
{
	struct ring *ring = ring_for(cmd);
	const struct io_cqring_offsets *at = &ring->params.cq_off;
	uint32_t *head = ring_word(ring, at->head);
	struct io_uring_cqe *cqe = (void *)(ring->queues + at->cqes);

	while (__atomic_load_n(ring_word(ring, at->tail), __ATOMIC_ACQUIRE) == *head)
		enter(ring, 0, 1);
	cqe += 2 * ((*head)++ % ring->params.cq_entries);
	cmd->sqe.result = cqe->big_cqe[0];
	return cqe->res;
}

static int send_narrow(int fd, struct command *cmd)
{
	unsigned long request = cmd->admin ? NVME_IOCTL_ADMIN_CMD : NVME_IOCTL_IO_CMD;
	int ret;

	memcpy(low_sqe, &cmd->sqe, sizeof(*low_sqe));
	low_sqe->result = ALL;
	ret = (form == IOCTL_COMPAT ? send_compat_ioctl : send_ioctl)(fd, request, low_sqe);
	cmd->sqe.result = low_sqe->result;
	return ret;
}

int send_command(int fd, struct command *cmd)
{
	struct nvme_passthru_cmd64 sqe;

	if (form >= URING) {
		send_start(fd, cmd);
		return send_wait(cmd);
	}
	if (form == IOCTL32 || form == IOCTL_COMPAT)
		return send_narrow(fd, cmd);

	cmd->sqe.result = UINT64_MAX;
	if (cmd->admin)
		return send_ioctl(fd, NVME_IOCTL_ADMIN64_CMD, &cmd->sqe);
	if (form == IOCTL64)
		return send_ioctl(fd, NVME_IOCTL_IO64_CMD, &cmd->sqe);
	sqe = vectored(cmd->sqe);
	return send_ioctl(fd, NVME_IOCTL_IO64_CMD_VEC, &sqe);
}
