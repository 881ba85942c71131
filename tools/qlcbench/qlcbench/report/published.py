# SPDX-License-Identifier: GPL-2.0
"""The published figures of the fidelity scoreboard, in the units of our results."""

import functools
from typing import NamedTuple

from ..data import FIGURES
from ..results import Cell, Run
from ..units import GIB, MIB, number

UNIT_FACTORS = {"MB/s": 1e6 / MIB, "GB": 1e9 / GIB}
RATINGS = {"seq_read_mibps": ("seq_read",), "seq_write_mibps": ("seq_write",),
           "rand_read_iops": ("rand_read 32", "rand_read 256"),
           "rand_write_iops": ("rand_write 32", "rand_write 256"),
           "qd1_read_iops": ("rand_read 1",), "qd1_write_iops": ("rand_write 1",)}
# Reads are rated from the SLC cache, so those ratings say nothing about folded data.
WRITE_RATINGS = {name: methods for name, methods in RATINGS.items() if "write" in name}
# For each workload and metric, the scoreboard's methods that measure the same, best first.
METHODS: dict[str, dict[str, tuple[str, ...]]] = {
    "cliff": {"burst_mibps": ("before_cliff_mib", "seq_write"),
              "sustained_mibps": ("after_cliff_mib", "after_cliff")},
    "iometer": WRITE_RATINGS,
    "threads": WRITE_RATINGS,
    "crystal": RATINGS,
    "corners": {"rand_read_iops": ("corner_iops randread",),
                "rand_write_iops": ("corner_iops randwrite",)},
    "trim": {"stall_full_s": ("trim_stall",), "max_ms": ("trim_worst_read",)},
    "temperature": {"read_c": ("temperature read",), "write_c": ("temperature write",)},
}


class Figure(NamedTuple):
    low: float
    high: float
    source: str

    def __str__(self) -> str:
        span = number(self.low) + (f" to {number(self.high)}" if self.high > self.low else "")
        return f"{span} ({self.source})"


@functools.cache
def _scoreboard() -> dict[tuple[str, str], Figure]:
    figures = {}
    for line in FIGURES.read_text().splitlines():
        if line.strip() and not line.startswith("#"):
            drive, method, span, unit, source = (word.strip() for word in line.split("|")[:5])
            ends = [float(end) * UNIT_FACTORS.get(unit, 1) for end in span.split("..")]
            figures[drive, method] = Figure(ends[0], ends[-1], source)
    return figures


def of_method(run: Run, cell: Cell, method: str) -> Figure | None:
    """Nothing is published about a drive whose settings were changed."""
    built_in = run.drives[cell.drive].options + run.settings.options == [f"profile={cell.drive}"]
    return _scoreboard().get((cell.drive, method)) if built_in else None


def of_metric(run: Run, cell: Cell, name: str) -> Figure | None:
    if name == "cache_full_gib":
        return of_method(run, cell, f"cache_size {cell.ballast_pct}")
    methods = () if cell.ballast_pct else METHODS.get(cell.workload, {}).get(name, ())
    return next(filter(None, (of_method(run, cell, method) for method in methods)), None)
