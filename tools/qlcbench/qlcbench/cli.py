# SPDX-License-Identifier: GPL-2.0
"""The four commands."""

import argparse
import importlib.util
import io
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from . import arguments, compare, signals, storage
from .errors import BenchError
from .fs import plan as fs
from .report import spreadsheet, terminal
from .results import Run
from .review import plan as review
from .session import Session
from .units import printable

FAILED, REFUSED, INTERRUPTED = 1, 2, 130


def _can_draw() -> bool:
    return importlib.util.find_spec("matplotlib") is not None


def _draw(runs: Sequence[Run], directory: Path, svg: bool = False) -> None:
    from .report import page

    text, charts = page.render(runs)
    storage.replace_file(directory / "index.html", text)
    if svg:
        (directory / "charts").mkdir(exist_ok=True)
        for name, chart in charts.items():
            storage.replace_file(directory / "charts" / f"{name}.svg", chart)
    print(f"Report: {directory / 'index.html'}")


def _tabulate(runs: Sequence[Run], directory: Path) -> None:
    storage.replace_file(directory / "results.csv", spreadsheet.render(runs))
    for run in runs:
        print(terminal.render(run))


def _measure(args: argparse.Namespace) -> int:
    directory: Path = args.output or Path(time.strftime("qlcbench-%Y%m%d-%H%M%S"))
    if (directory / storage.FILE_NAME).exists():
        raise BenchError(f"{directory} holds results already; choose another --output")
    session = None
    try:
        with ExitStack() as stack:
            session = Session((fs if args.action == "fs" else review).plan(args, stack), directory)
            session.carry_out()
    except KeyboardInterrupt:
        if not session:
            raise
    assert session
    _tabulate([session.run], directory)
    if _can_draw() and session.run.complete:
        _draw([session.run], directory)
    else:
        print(f"Saved. To draw the page: qlcbench report {shlex.quote(str(directory))}")
    if not session.run.complete:
        return INTERRUPTED
    return FAILED if any(cell.error for cell in session.run.cells) else 0


def _report(args: argparse.Namespace) -> int:
    runs = [storage.load(path) for path in args.results]
    first: Path = args.results[0]
    directory: Path = args.output or (first if first.is_dir() else first.parent)
    directory.mkdir(parents=True, exist_ok=True)
    _tabulate(runs, directory)
    if not _can_draw():
        raise BenchError("drawing the page needs matplotlib (package python3-matplotlib)")
    _draw(runs, directory, args.svg)
    return 0


def _compare(args: argparse.Namespace) -> int:
    text, passed = compare.render(storage.load(args.old), storage.load(args.new),
                                  args.threshold, args.all)
    print(text)
    return 0 if passed else FAILED


def main() -> int:
    args = arguments.build_parser().parse_args()
    signals.catch()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return {"report": _report, "compare": _compare}.get(args.action, _measure)(args)
    except (BenchError, OSError) as error:
        print(f"qlcbench: {printable(str(error))}", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
