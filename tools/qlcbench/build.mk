# SPDX-License-Identifier: GPL-2.0
# qlcbench is laid out in $(BUILD) as it is installed: a launcher in bin, and
# the package with its data in share/qlcemu.

QLCBENCH_SHARE := $(BUILD)/share/qlcemu
QLCBENCH_CODE := $(wildcard $(addprefix tools/qlcbench/qlcbench/,*.py */*.py */*.css */*.html))
QLCBENCH_JOBS := $(wildcard tools/fio/*.fio)
QLCBENCH_FILES := $(QLCBENCH_CODE:tools/qlcbench/%=$(QLCBENCH_SHARE)/%) \
		  $(QLCBENCH_JOBS:tools/%=$(QLCBENCH_SHARE)/%) $(QLCBENCH_SHARE)/figures \
		  $(QLCBENCH_SHARE)/version $(QLCBENCH_SHARE)/model-digest
QLCBENCH_MODEL := $(sort $(wildcard $(addprefix drivers/block/qlcemu/model/,*.[ch] */*.[ch])))

TOOLS += $(BUILD)/bin/qlcbench
CHECKS += tools/qlcbench/tests/qlcbench.sh

$(BUILD)/bin/qlcbench: tools/qlcbench/launcher $(QLCBENCH_FILES)
	install -D $< $@

$(QLCBENCH_SHARE)/qlcbench/%: tools/qlcbench/qlcbench/%
	@install -D -m 644 $< $@

$(QLCBENCH_SHARE)/fio/%: tools/fio/%
	@install -D -m 644 $< $@

$(QLCBENCH_SHARE)/figures: tools/fidelity/figures
	@install -D -m 644 $< $@

$(QLCBENCH_SHARE)/version: dkms.conf
	@mkdir -p $(@D)
	@echo $(VERSION) >$@

# Results record it, so that `qlcbench compare` knows when the model has changed.
$(QLCBENCH_SHARE)/model-digest: $(QLCBENCH_MODEL)
	@mkdir -p $(@D)
	@cat $^ | sha256sum | cut -c -12 >$@

.PHONY: report
report: ## run quick benchmarks in a guest, and write build/report/index.html (ARGS=--help)
	@tools/qlcbench/make-report $(ARGS)

.PHONY: test-crash
test-crash: ## cut the power 200 times under each filesystem, and under SQLite
	@scripts/vm --quick -- env CUTS=200 selftests/run selftests/timing/qlcbench-crash.sh
