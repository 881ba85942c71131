// SPDX-License-Identifier: GPL-2.0
/* Any trace: every request that the readers give lies inside the namespace. */
#include "fuzz.h"
#include "trace.h"

#define NAMESPACE_BYTES	(64ULL * SZ_1G)

int fuzz_one(const u8 *data, size_t size)
{
	FILE *file = fmemopen((void *)data, size, "r");
	struct input_error err;
	struct request req;
	struct trace trace;

	if (!trace_open(&trace, file, "input", NAMESPACE_BYTES, size % 2, &err))
		while (trace_next(&trace, &req, &err) > 0)
			assert(req.offset <= NAMESPACE_BYTES &&
			       req.bytes <= NAMESPACE_BYTES - req.offset);
	fclose(file);
	return 0;
}
