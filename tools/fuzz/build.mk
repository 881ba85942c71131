# SPDX-License-Identifier: GPL-2.0

FUZZERS := $(addprefix $(BUILD)/fuzz/,settings profile trace jobfile model rule)
FUZZ_SECONDS ?= 600
FUZZ_CC = clang -O2 -g $(SANITIZE) $(MODEL_CFLAGS) -iquote tools/qlcsim -Itools/fuzz \
	  -fsanitize=fuzzer-no-link,unsigned-integer-overflow \
	  -fsanitize=implicit-unsigned-integer-truncation \
	  -fsanitize-ignorelist=tools/fuzz/wraps.txt
FUZZ_SRCS = $(MODEL_SRCS) drivers/block/qlcemu/faults/rule.c \
	    $(addprefix tools/lib/,lines.c profile_file.c progress.c) \
	    $(addprefix tools/qlcsim/,drive.c fail.c layout.c plan.c tally.c) \
	    $(wildcard $(addprefix tools/qlcsim/,options/*.c trace/*.c workload/*.c))
FUZZ_HDRS = $(MODEL_HDRS) $(wildcard tools/lib/*.h tools/qlcsim/*.h tools/qlcsim/*/*.h) \
	    tools/fuzz/fuzz.h $(wildcard tools/fuzz/linux/*.h) drivers/block/qlcemu/faults/rule.h
FUZZ_OBJS = $(patsubst %.c,$(BUILD)/fuzz/objects/%.o,$(FUZZ_SRCS))

.PHONY: fuzz fuzzers

$(BUILD)/fuzz/objects/%.o: %.c $(FUZZ_HDRS) tools/fuzz/wraps.txt
	@mkdir -p $(@D)
	$(FUZZ_CC) -c -o $@ $<

$(FUZZERS): $(BUILD)/fuzz/%: tools/fuzz/%.c $(FUZZ_OBJS)
	$(FUZZ_CC) -fsanitize=fuzzer -o $@ $^ -lm

fuzzers: $(FUZZERS)

fuzz: ## fuzz the parsers and the model, each for FUZZ_SECONDS (600)
	@scripts/fuzz --seconds $(FUZZ_SECONDS)
