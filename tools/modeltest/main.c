// SPDX-License-Identifier: GPL-2.0
/* Runs the model's KUnit suites, or the cases whose names hold argv[1], and prints TAP. */
#include <setjmp.h>

#include <kunit/test.h>

#define MAX_SUITES	32

static const struct kunit_suite *suites[MAX_SUITES];
static unsigned int nr_suites;
static jmp_buf give_up;

void stand_in_add(const struct kunit_suite *suite)
{
	assert(nr_suites < MAX_SUITES);
	suites[nr_suites++] = suite;
}

void stand_in_check(struct kunit *test, bool holds, bool fatal, const char *file, int line,
		    const char *fmt, ...)
{
	va_list args;

	if (holds)
		return;

	printf("# %s:%d: ", file, line);
	va_start(args, fmt);
	vprintf(fmt, args);
	va_end(args);
	putchar('\n');

	test->failed = true;
	if (fatal)
		longjmp(give_up, 1);
}

void stand_in_compare(struct kunit *test, s64 left, const char *op, s64 right, bool fatal,
		      const char *file, int line, const char *text)
{
	bool holds = strchr(op, left < right ? '<' : left > right ? '>' : '=');

	stand_in_check(test, holds, fatal, file, line, "%s is %lld, expected %s %lld", text, left,
		       op, right);
}

static bool run_case(const struct kunit_suite *suite, const struct kunit_case *test_case)
{
	static struct kunit test;

	test = (struct kunit){};
	if (!setjmp(give_up))
		test_case->run(&test);
	if (suite->exit)
		suite->exit(&test);
	return !test.failed;
}

int main(int argc, char **argv)
{
	unsigned int i, count = 0, failed = 0;
	const struct kunit_case *c;

	setlinebuf(stdout);
	for (i = 0; i < nr_suites; i++) {
		for (c = suites[i]->test_cases; c->run; c++) {
			bool passed;

			if (argc > 1 && !strstr(c->name, argv[1]))
				continue;
			passed = run_case(suites[i], c);
			failed += !passed;
			printf("%sok %u - %s: %s\n", passed ? "" : "not ", ++count, suites[i]->name,
			       c->name);
		}
	}
	printf("1..%u\n", count);
	return failed || !count;
}
