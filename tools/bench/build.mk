# SPDX-License-Identifier: GPL-2.0

.PHONY: bench bench-manual bench-contention
bench: ## measure the driver beside null_blk and brd, in a guest (ROWS= chooses rows)
	@tools/bench/in-guest $(ROWS)

bench-manual: ## renew the figures in Documentation/performance.rst
	@mkdir -p $(BUILD)
	@tools/bench/in-guest iops bandwidth latency late size p5336 idle memory lock \
		>$(BUILD)/bench.txt
	cp $(BUILD)/bench.txt Documentation

# Not inlined across files, as the module is not.
$(BUILD)/bench/contention: tools/bench/contention.c $(MODEL_SRCS) $(MODEL_HDRS)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(MODEL_CFLAGS) -pthread -D_GNU_SOURCE $(LDFLAGS) -o $@ \
		$(filter %.c,$^)

checks: $(BUILD)/bench/contention

bench-contention: $(BUILD)/bench/contention ## renew the model's rate from several idle cores
	@$< >$(BUILD)/contention.txt
	@tee Documentation/contention.txt <$(BUILD)/contention.txt
