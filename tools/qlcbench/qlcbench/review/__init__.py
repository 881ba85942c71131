# SPDX-License-Identifier: GPL-2.0
"""The tests that SSD reviews run, on a raw device."""
