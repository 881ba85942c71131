/* SPDX-License-Identifier: GPL-2.0 */
/* As much of KUnit's interface as the model's suites use. */
#ifndef QLC_KUNIT_STAND_IN_H
#define QLC_KUNIT_STAND_IN_H

#include "kernel_shim.h"

struct kunit {
	void *priv;
	bool failed;
};

struct kunit_case {
	void (*run)(struct kunit *test);
	const char *name;
};

struct kunit_suite {
	const char *name;
	void (*exit)(struct kunit *test);
	struct kunit_case *test_cases;
};

void stand_in_add(const struct kunit_suite *suite);
__printf(6, 7) void stand_in_check(struct kunit *test, bool holds, bool fatal, const char *file,
				   int line, const char *fmt, ...);
void stand_in_compare(struct kunit *test, s64 left, const char *op, s64 right, bool fatal,
		      const char *file, int line, const char *text);

#define KUNIT_CASE(function)	{ function, #function }
#define kunit_test_suite(suite)						\
	static void __attribute__((__constructor__)) add_##suite(void)	\
	{								\
		stand_in_add(&(suite));					\
	}

#define COMPARE(test, left, op, right, fatal) \
	stand_in_compare(test, left, op, right, fatal, __FILE__, __LINE__, #left)
#define KUNIT_EXPECT_EQ(test, left, right)	COMPARE(test, left, "==", right, false)
#define KUNIT_EXPECT_LT(test, left, right)	COMPARE(test, left, "<", right, false)
#define KUNIT_EXPECT_LE(test, left, right)	COMPARE(test, left, "<=", right, false)
#define KUNIT_EXPECT_GT(test, left, right)	COMPARE(test, left, ">", right, false)
#define KUNIT_EXPECT_GE(test, left, right)	COMPARE(test, left, ">=", right, false)
#define KUNIT_ASSERT_EQ(test, left, right)	COMPARE(test, left, "==", right, true)

#define KUNIT_EXPECT_TRUE_MSG(test, holds, ...) \
	stand_in_check(test, holds, false, __FILE__, __LINE__, __VA_ARGS__)
#define KUNIT_ASSERT_TRUE_MSG(test, holds, ...) \
	stand_in_check(test, holds, true, __FILE__, __LINE__, __VA_ARGS__)
#define KUNIT_EXPECT_TRUE(test, holds)	KUNIT_EXPECT_TRUE_MSG(test, holds, "%s", #holds)
#define KUNIT_ASSERT_TRUE(test, holds)	KUNIT_ASSERT_TRUE_MSG(test, holds, "%s", #holds)
#define KUNIT_EXPECT_FALSE(test, holds)	KUNIT_EXPECT_TRUE(test, !(holds))

#endif
