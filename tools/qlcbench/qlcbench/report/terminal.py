# SPDX-License-Identifier: GPL-2.0
"""The short table that ends a run."""

from collections.abc import Iterator, Sequence

from .. import marks, metrics
from ..results import Cell, Run
from ..units import number, printable, size
from . import cautions, findings, summary

FS_COLUMNS = {"transactions_per_s": "per s", "commits_per_s": "commits/s",
              "throughput_mibps": "MiB/s", "p99_ms": "p99 ms", "max_ms": "max ms",
              "request_p99_ms": "drive p99", "stall_s": "stall s", "fs_wa": "FS WA",
              "drive_wa": "drive WA", "partial_pct": "partial %", "life_tb": "life TB"}
OUTPUT_LINES = 20


def columns(rows: Sequence[Sequence[str]], names: int) -> list[str]:
    """The first `names` columns and the last are text; the rest are numbers."""
    rows = [[printable(word) for word in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(word.rjust(width) if names <= index < len(row) - 1 else word.ljust(width)
                      for index, (word, width) in enumerate(zip(row, widths))).rstrip()
            for row in rows]


def _letters(cell: Cell) -> str:
    return "failed" if cell.error else "".join(sorted(mark[:1].upper() for mark in cell.marks))


def _fs_table(cells: Sequence[Cell]) -> list[str]:
    order = list(dict.fromkeys(cell.workload for cell in cells))
    shown = {name: FS_COLUMNS.get(name, name.removeprefix(metrics.OWN))
             for name in metrics.ordered(cells)
             if name in FS_COLUMNS or name.startswith(metrics.OWN)}
    return columns([["Workload", "Drive", "FS", *shown.values(), ""]] + [
        [cell.workload, cell.place, cell.filesystem,
         *(number(cell.metrics[name]) if name in cell.metrics else "-" for name in shown),
         _letters(cell)] for cell in sorted(cells, key=lambda c: order.index(c.workload))], 3)


def _commentary(run: Run) -> Iterator[str]:
    for cell in run.cells:
        if met := findings.of_cell(run, cell):
            yield f"{cell.title}: {'; '.join(met)}."
        if cell.workload == "command":
            yield from (f"  | {line}" for line in cell.output.splitlines()[-OUTPUT_LINES:])
    if differences := summary.of_run(run):
        yield from ("", "What differs:", *differences)
    yield from (f"Warning: {text}" for text in cautions.of_run(run))


def _review_table(cells: Sequence[Cell]) -> list[str]:
    return columns([[cell.title if not index else "", metrics.metric(name).label, number(value),
                     f"{metrics.metric(name).unit:6}{_letters(cell) if not index else ''}"]
                    for cell in cells for index, (name, value) in enumerate(cell.metrics.items())],
                   2)


def render(run: Run) -> str:
    settings = run.settings
    head = f"Scale {settings.scale}, slowdown {settings.slowdown}, seed {settings.seed}"
    if settings.size_bytes:
        head += f", workload {size(settings.size_bytes)}, memory {size(settings.cgroup_bytes)}"
    if settings.repeat > 1:
        head += f"; medians of {settings.repeat}"
    if whole := dict.fromkeys(c.workload for c in run.cells if c.scale != settings.scale):
        head += f"; {', '.join(whole)} at full size"
    lines = [printable(head)]
    if cells := [cell for cell in run.cells if cell.suite == "fs"]:
        lines += _fs_table(cells)
    lines += _review_table([cell for cell in run.cells if cell.suite != "fs"])
    lines += [f"{mark[0].upper()}: {meaning}" for mark, meaning in marks.MEANINGS.items()
              if any(mark in cell.marks for cell in run.cells)]
    return "\n".join([*lines, "", *map(printable, _commentary(run))])
