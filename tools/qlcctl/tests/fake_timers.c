// SPDX-License-Identifier: GPL-2.0
/* Lets the tests show the doctor a kernel without high-resolution timers. */
#include <stdlib.h>
#include <time.h>

int clock_getres(clockid_t clock, struct timespec *step)
{
	(void)clock;
	*step = (struct timespec){ .tv_nsec = strtol(getenv("FAKE_TIMER_NS") ?: "1", NULL, 10) };
	return 0;
}
