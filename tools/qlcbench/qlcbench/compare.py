# SPDX-License-Identifier: GPL-2.0
"""What changed between two runs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from . import metrics
from .errors import BenchError
from .report import cautions
from .report.terminal import columns
from .results import Cell, Run
from .units import number, printable


class Change(NamedTuple):
    cell: str
    figure: str
    old: float
    new: float | None
    meaning: metrics.Metric

    @property
    def pct(self) -> float:
        difference = (self.new or 0) - self.old
        if not self.old:
            return math.copysign(math.inf, difference) if difference else 0.0
        return 100 * difference / abs(self.old)

    def verdict(self, threshold_pct: float) -> str:
        if self.new is None:
            return "MISSING" if self.meaning.better else ""
        if abs(self.pct) <= threshold_pct or abs(self.new - self.old) <= self.meaning.noise:
            return ""
        if not self.meaning.better:
            return "changed"
        return "better" if self.pct * self.meaning.better > 0 else "WORSE"


def _conditions(run: Run) -> dict[str, object]:
    settings = run.settings
    return {"scale": settings.scale, "slowdown": settings.slowdown,
            "kind of guest": run.system.guest, "--quick": settings.quick,
            "workload size": settings.size_bytes, "cgroup memory": settings.cgroup_bytes}


def _circumstances(run: Run) -> dict[str, object]:
    settings = run.settings
    return {"kernel": run.system.kernel, "fio": run.system.fio, "seed": settings.seed,
            "--set": ",".join(settings.options) or "none", "--fill": settings.fill_pct,
            "--state": settings.state}


def _differences(old: dict[str, object], new: dict[str, object]) -> list[str]:
    return [f"{name} ({old[name]} and {new[name]})" for name in old if old[name] != new[name]]


def _figures(cell: Cell) -> dict[str, tuple[float, metrics.Metric]]:
    found = {name: (value, metrics.metric(name)) for name, value in cell.metrics.items()}
    for curve in cell.curves:
        chart = metrics.chart(curve.chart)
        if chart.better:
            for x, y in zip(curve.x, curve.y):
                name = " ".join(filter(None, (curve.chart, curve.name, f"at {x:g}")))
                found[name] = y, metrics.Metric(name, chart.y_label, chart.better)
    return found


def changes(old: Run, new: Run) -> Iterator[Change]:
    now = {cell.key: _figures(cell) for cell in new.cells}
    for cell in old.cells:
        for name, (value, meaning) in _figures(cell).items():
            found = now.get(cell.key, {}).get(name)
            yield Change(cell.title, name, value, found[0] if found else None, meaning)


def _row(change: Change, verdict: str) -> list[str]:
    after = ["-", "-"] if change.new is None else [number(change.new), f"{change.pct:+.1f} %"]
    return [change.cell, change.figure, number(change.old), *after, verdict]


def render(old: Run, new: Run, threshold_pct: float, show_all: bool) -> tuple[str, bool]:
    """The text to show, and whether the new run passes."""
    if unlike := _differences(_conditions(old), _conditions(new)):
        raise BenchError("the runs cannot be compared: they differ in " + ", ".join(unlike))
    if not {cell.key for cell in old.cells if not cell.error} & {cell.key for cell in new.cells}:
        raise BenchError("the runs have no measured cell in common")
    judged = [(change, change.verdict(threshold_pct)) for change in changes(old, new)]
    rows = [_row(change, verdict) for change, verdict in judged if verdict or show_all]
    lines = columns([["Cell", "Figure", "Old", "New", "Change", ""], *rows], 2) if rows else []
    notes = [f"The runs differ in {text}."
             for text in _differences(_circumstances(old), _circumstances(new))]
    notes += [f"{name}: {text}" for name, run in (("OLD", old), ("NEW", new))
              for text in cautions.of_run(run)]
    verdicts = [verdict for _, verdict in judged]
    notes.append(f"{len(judged)} figures: {verdicts.count('WORSE')} worse and "
                 f"{verdicts.count('better')} better by over {threshold_pct:g} %, "
                 f"{verdicts.count('MISSING')} missing.")
    passed = not ({"WORSE", "MISSING"} & set(verdicts) or any(cell.error for cell in new.cells))
    return "\n".join(lines + [printable(note) for note in notes]), passed
