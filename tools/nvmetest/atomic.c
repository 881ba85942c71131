// SPDX-License-Identifier: GPL-2.0
/* Atomic writes, on a drive whose controller/atomic_bytes is 16K. */
#include <pthread.h>
#include <stdatomic.h>
#include <sys/uio.h>

#include "nvmetest.h"

#ifndef RWF_ATOMIC
#define RWF_ATOMIC	0x40
#endif

#define ATOMIC_BYTES	(16 * KIB)
#define READS		3000
/* The reads start in the MiB before this. */
#define OFFSET		(1024 * KIB)

static atomic_bool finished;

/* Zeros are among the values, as they free the pages that the next write adds again. */
static void *keep_writing(void *disk)
{
	uint8_t *data = buffer + MAX_TRANSFER;

	for (unsigned int i = 0; !finished; i++) {
		memset(data, i % 4, ATOMIC_BYTES);
		CHECK(pwrite(*(int *)disk, data, ATOMIC_BYTES, OFFSET), ATOMIC_BYTES);
	}
	return NULL;
}

void test_atomicity(void)
{
	int disk = open_node(DISK, O_RDWR | O_DIRECT), torn = 0;
	const uint8_t *unit = buffer + ATOMIC_BYTES;
	pthread_t writer;

	CHECK(pthread_create(&writer, NULL, keep_writing, &disk), 0);
	for (int i = 0; i < READS; i++) {
		CHECK(pread(disk, buffer, 2 * ATOMIC_BYTES, OFFSET - ATOMIC_BYTES),
		      2 * ATOMIC_BYTES);
		torn += !is_filled(unit, unit[0], ATOMIC_BYTES);
	}
	finished = true;
	pthread_join(writer, NULL);
	CHECK(torn, 0);
}

static ssize_t write_atomically(int disk, size_t bytes, off_t offset)
{
	ssize_t ret = pwritev2(disk, &(struct iovec){ buffer, bytes }, 1, offset, RWF_ATOMIC);

	return ret < 0 ? -errno : ret;
}

void test_atomic_flag(void)
{
	int disk = open_node(DISK, O_RDWR | O_DIRECT);

	memset(buffer, 0xa7, 2 * ATOMIC_BYTES);
	CHECK(write_atomically(disk, 512, 512), 512);
	CHECK(write_atomically(disk, ATOMIC_BYTES, ATOMIC_BYTES), ATOMIC_BYTES);
	CHECK(write_atomically(disk, ATOMIC_BYTES, ATOMIC_BYTES / 2), -EINVAL);
	CHECK(write_atomically(disk, 2 * ATOMIC_BYTES, 0), -EINVAL);

	memset(buffer, 0, ATOMIC_BYTES);
	CHECK(pread(disk, buffer, ATOMIC_BYTES, ATOMIC_BYTES), ATOMIC_BYTES);
	CHECK(is_filled(buffer, 0xa7, ATOMIC_BYTES), true);
}
