# SPDX-License-Identifier: GPL-2.0
"""What differs between the cells of a run, by how much, and why."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .. import marks, metrics, noise
from ..results import Cell, Run
from ..units import number
from . import findings

# A filesystem that writes this many times as much as another is slower for that reason.
MATERIAL_AMPLIFICATION = 1.5
# What may differ between two cells of a workload, and each cell's name for it.
FACTORS: dict[str, Callable[[Cell], str]] = {
    "drive": lambda cell: cell.drive,
    "drive's fill": lambda cell: f"{cell.ballast_pct} % full" if cell.ballast_pct else "empty",
    "cache's state": lambda cell: "cache full" if cell.cache_full else "cache empty",
    "filesystem": lambda cell: cell.filesystem,
}


class Pair(NamedTuple):
    """Two cells that differ in one factor alone."""

    worse: Cell
    better: Cell
    name: str

    @property
    def real(self) -> bool:
        return noise.differ(noise.figure(self.better, self.name),
                            noise.figure(self.worse, self.name))

    @property
    def gap(self) -> float:
        values = abs(self.worse.metrics[self.name]), abs(self.better.metrics[self.name])
        return 1 - min(values) / max(values) if any(values) else 0


def _others(cell: Cell, factor: str) -> list[str]:
    return [label(cell) for name, label in FACTORS.items() if name != factor]


def _pairs(cells: Sequence[Cell], factor: str, name: str) -> Iterator[Pair]:
    """The worst and the best of each set of cells that are otherwise alike."""
    ranked = sorted(cells, key=lambda cell: (_others(cell, factor),
                                             cell.metrics[name] * metrics.metric(name).better))
    for _, alike in itertools.groupby(ranked, lambda cell: _others(cell, factor)):
        worst, *rest = alike
        if rest:
            yield Pair(worst, rest[-1], name)


def _reasons(run: Run, pair: Pair) -> Iterator[str]:
    worse, better = pair.worse, pair.better
    if findings.cache(worse) not in (findings.cache(better), findings.STAYED, ""):
        yield f"it {findings.cache(worse)}"
    ours, theirs = metrics.cause_shares(worse), metrics.cause_shares(better)
    cause = max(ours, key=lambda name: ours[name] - theirs.get(name, 0), default="")
    if cause and ours[cause] - theirs.get(cause, 0) >= marks.MATERIAL_SHARE:
        yield (f"{findings.spent(run, cause, ours[cause])}, "
               f"against {100 * theirs.get(cause, 0):.0f} %")
    if better.metrics.get("fs_wa"):
        times = worse.metrics.get("fs_wa", 0) / better.metrics["fs_wa"]
        if times >= MATERIAL_AMPLIFICATION:
            yield f"it sent the drive {times:.1f} times as much for each byte"
    if metrics.partial_share(worse) - metrics.partial_share(better) >= marks.MATERIAL_SHARE:
        yield f"{findings.partial(worse)}, against {100 * metrics.partial_share(better):.0f} %"
    if findings.limit(worse):
        yield findings.limit(worse)


def _difference(run: Run, cells: Sequence[Cell], factor: str, pair: Pair) -> str:
    label, meaning = FACTORS[factor], metrics.metric(pair.name)
    worse, better = pair.worse.metrics[pair.name], pair.better.metrics[pair.name]
    where = ", ".join(other(pair.worse) for name, other in FACTORS.items()
                      if name != factor and len({other(cell) for cell in cells}) > 1)
    reasons = list(_reasons(run, pair)) or findings.of_cell(run, pair.worse)[1:2]
    change = f" ({100 * (worse - better) / abs(better):+.0f} %)" if better else ""
    return (f"{label(pair.worse)} gets {number(worse)} {meaning.unit} against {number(better)} "
            f"for {label(pair.better)}{change}" + f", with {where}" * bool(where)
            + f": {'; '.join(reasons)}" * bool(reasons))


def _of_workload(run: Run, cells: Sequence[Cell]) -> Iterator[tuple[float, str]]:
    name = metrics.leading(cells)
    cells = [cell for cell in cells if name in cell.metrics]
    alike = []
    for factor in FACTORS if metrics.metric(name).better else ():
        pairs = list(_pairs(cells, factor, name))
        if real := [pair for pair in pairs if pair.real]:
            widest = max(real, key=lambda pair: pair.gap)
            yield widest.gap, _difference(run, cells, factor, widest)
        elif pairs:
            alike.append(factor)
    if alike:
        stayed = all(findings.cache(cell) == findings.STAYED for cell in cells)
        yield 0, (f"the {' and the '.join(alike)} made no difference beyond the spread or "
                  f"{noise.DEFAULT_THRESHOLD_PCT:g} %" + f"; every cell {findings.STAYED}" * stayed)


def of_run(run: Run) -> list[str]:
    """For each workload, the widest difference that each factor made. The largest come first."""
    workloads: dict[str, list[Cell]] = {}
    for cell in run.cells:
        workloads.setdefault(cell.workload, []).append(cell)
    found = [(gap, f"{workload}: {text}.") for workload, cells in workloads.items()
             for gap, text in _of_workload(run, cells)]
    lines = [text for _, text in sorted(found, key=lambda pair: -pair[0])]
    if lines and all(cell.repeats == 1 for cell in run.cells):
        lines.append("Each cell ran once; --repeat measures how much the figures vary.")
    return lines
