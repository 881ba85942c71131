# SPDX-License-Identifier: GPL-2.0

.PHONY: bench
bench: ## measure the driver beside null_blk and brd, in a guest (ROWS= chooses rows)
	@tools/bench/in-guest $(ROWS)
