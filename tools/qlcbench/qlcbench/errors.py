# SPDX-License-Identifier: GPL-2.0
"""The one error that users see."""


class BenchError(Exception):
    """A failure whose message names its cause, so that it needs no traceback."""
