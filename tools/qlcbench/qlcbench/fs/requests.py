# SPDX-License-Identifier: GPL-2.0
"""The tail latency of the drive's own requests, for workloads that cannot report theirs.

The kernel keeps the histogram, in a tracing instance of ours that disturbs no other.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .. import signals

TRACEFS = Path("/sys/kernel/tracing")
EVENT = "events/qlcemu/qlc_request"
BUCKET_NS = 25_000
BUCKETS = 16384


def p99_ms(histogram: str) -> float | None:
    """The upper end of the bucket that holds it; None if some requests went uncounted."""
    rows = sorted((int(top) + 1, int(count)) for top, count in
                  re.findall(r"~ \d+-(\d+) *} hitcount: +(\d+)", histogram))
    if not re.search(r"Dropped: 0\b", histogram):
        return None
    left = sum(count for _, count in rows) * 0.99
    for top_ns, count in rows:
        left -= count
        if left <= 0:
            return top_ns / 1e6
    return None


@contextmanager
def watching(drive_id: int, metrics: dict[str, float]) -> Iterator[None]:
    """Adds request_p99_ms to `metrics`, if the kernel has CONFIG_HIST_TRIGGERS."""
    if not (TRACEFS / EVENT / "hist").exists():
        yield
        return
    instance = TRACEFS / "instances" / f"qlcbench-{os.getpid()}"
    try:
        instance.mkdir()
        (instance / EVENT / "trigger").write_text(
            f"hist:keys=latency_ns.buckets={BUCKET_NS}:size={BUCKETS} if id == {drive_id}")
        yield
        if found := p99_ms((instance / EVENT / "hist").read_text()):
            metrics["request_p99_ms"] = found
    finally:
        with signals.held(), suppress(FileNotFoundError):
            instance.rmdir()
