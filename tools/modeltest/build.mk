# SPDX-License-Identifier: GPL-2.0
# The model's KUnit suites, run in user space with sanitizers and more seeds.

MODELTEST_SRCS := tools/modeltest/main.c $(wildcard drivers/block/qlcemu/tests/model/*.c)
MODELTEST_HDRS := tools/modeltest/kunit/test.h $(wildcard drivers/block/qlcemu/tests/model/*.h)
CHECKS += $(BUILD)/tests/modeltest

$(BUILD)/tests/modeltest: $(MODELTEST_SRCS) $(MODELTEST_HDRS) $(MODEL_SRCS) $(MODEL_HDRS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -O1 $(SANITIZE) $(MODEL_CFLAGS) -Itools/modeltest -DRIG_SEEDS=60 \
		-o $@ $(filter %.c,$^)
