# SPDX-License-Identifier: GPL-2.0
"""Results as tables and as a page. Only charts and figures need matplotlib."""
