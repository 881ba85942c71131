# SPDX-License-Identifier: GPL-2.0
"""Benchmarks drives and filesystems on qlcemu, and reports what they showed."""
