# SPDX-License-Identifier: GPL-2.0
"""The command line of tools/fidelity/scoreboard."""

import argparse
import functools
import math
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...errors import BenchError
from ...progress import Progress
from ..simulator import Changes, Simulator
from ..solver import FOLDS, Fit, Target
from . import figures, manual, methods, score, tables
from .catalog import Catalog
from .figures import Figure
from .score import Score

ROOT = Path(__file__).resolve().parents[5]
DATA = ROOT / "tools/fidelity"
RESULTS = DATA / "results"
STEPS = 2
# The catalog is near its best already, and long steps would overshoot.
RADII = (0.12, 0.05)
# Another round follows while some value is still on its way.
MAX_ROUNDS = 6
# How far a result may drift from its record, as a share of the real figure or of itself.
DRIFT = {"rates": 0.03, "p99": 0.1, "far tails": 0.5, "other": 0.1}


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tools/fidelity/scoreboard", allow_abbrev=False,
        description="Measure the figures of real drives in qlcsim, and print the errors. "
        "The Unseen error of a figure that the fit trains on is that of the last refit.")
    add = parser.add_argument
    add("pattern", nargs="?", default="", type=_pattern,
        help="only the figures with a match in: DRIVE SOURCE METHOD CLASS ROLE GROUP")
    add("--sketch", action="store_true",
        help="in seconds: only the figures that the fit trains on, on small drives")
    add("--set", action="append", default=[], metavar="KEY=NUMBER",
        help="change a setting of every drive")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N", help="simulations at a time")
    add("--qlcsim", default=ROOT / os.environ.get("QLCEMU_BUILD", "build") / "bin/qlcsim",
        type=Path, metavar="PROGRAM")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--record", action="store_true", help="keep the results, and rewrite the manual's tables")
    add("--check", action="store_true",
        help="fail if a result has drifted from its record, or the manual's tables from that")
    add("--refit", action="store_true",
        help="first fit the values that only these figures' drives have, and write them; "
        "then record")
    return parser


def _measure(args: argparse.Namespace, chosen: Sequence[Figure],
             changes: Changes) -> dict[Figure, float]:
    progress = Progress(sys.stderr, len(chosen) or 1, True)
    values = {}
    with ThreadPoolExecutor(args.jobs) as pool:
        for figure, value in zip(chosen, pool.map(
                lambda figure: methods.measure(
                    figure, Simulator([str(args.qlcsim)], changes, args.sketch)), chosen)):
            values[figure] = value
            if sys.stderr.isatty():
                progress.begin(figure.name, 1)
    progress.clear()
    return values


def _refit(args: argparse.Namespace, chosen: Sequence[Figure],
           every: Sequence[Figure]) -> dict[Figure, Score]:
    catalog = Catalog(ROOT)
    # By class, so that like curves are left out in different parts.
    train = sorted((figure for figure in chosen if figure.role == "train"), key=lambda f: f.kind)
    drives = {figure.drive for figure in train}
    # A value that other drives' figures also bear on stays as it is.
    others = {figure.drive for figure in every if figure.role == "train"} - drives
    parameters = [p for p in catalog.parameters()
                  if p.profiles & drives and not p.profiles & others]
    if not parameters:
        raise BenchError("these figures bear on no value that belongs to their drives alone")
    fit = Fit([str(args.qlcsim)], parameters,
              [Target(f.name, f.low, f.high, f.doubt, f.curve,
                      functools.partial(methods.measure, f)) for f in train],
              args.jobs, lambda stage: progress.begin(stage, 1))
    progress: Progress = Progress(sys.stderr, (MAX_ROUNDS + 1) * STEPS + 1 + FOLDS, True)
    values = [catalog.value(parameter) for parameter in parameters]
    for _ in range(MAX_ROUNDS):
        fit.solve(values, STEPS, RADII[0])
        if all(abs(math.log(new / old)) < RADII[0] for new, old in zip(fit.values, values)):
            break
        values = fit.values
    fit.solve(fit.values, STEPS, RADII[1])
    fit.refine(RADII[0])
    Catalog(ROOT).write(parameters, fit.values)
    left_out = dict(zip(train, fit.predict_left_out()))
    progress.say(f"{catalog.path} has the new values; build again to use them")
    return {figure: Score(figure, value, left_out.get(figure))
            for figure, value in _measure(args, chosen, fit.changes).items()}


def _pages(args: argparse.Namespace, every: Sequence[Figure]) -> Iterator[tuple[Path, str]]:
    return manual.pages(ROOT, str(args.qlcsim), list(score.load(RESULTS, every).values()))


def _outdated(args: argparse.Namespace, every: Sequence[Figure], scores: Mapping[Figure, Score],
              recorded: Mapping[Figure, Score]) -> Iterator[str]:
    for figure in every:
        if figure not in recorded:
            yield f"{figure.name} has no record"
        elif figure in scores:
            now, then = scores[figure].modelled, recorded[figure].modelled
            if abs(now - then) > DRIFT[figure.measure] * max(then, figure.high):
                yield f"{figure.name} has moved from {then:.4g} to {now:.4g}"
    for path, text in _pages(args, every):
        if text != path.read_text():
            yield f"the tables of {path.name} are not those of the record"


def _run(args: argparse.Namespace) -> int:
    if not args.qlcsim.exists():
        raise BenchError(f"{args.qlcsim} is missing; run make tools")
    if (args.record or args.refit or args.check) and (args.set or args.sketch):
        raise BenchError("results under --set or --sketch are not those of the record")
    every = figures.load(DATA)
    chosen = [f for f in every if (f.role == "train" or not args.sketch)
              and args.pattern.search(f"{f.name} {f.kind} {f.role} {f.source.group}")]
    if not chosen:
        raise BenchError(f"no figure matches {args.pattern.pattern!r}")
    recorded = score.load(RESULTS, every)
    if args.refit:
        scores = _refit(args, chosen, every)
    else:
        settings = dict(pair.partition("=")[::2] for pair in args.set)
        scores = {
            f: Score(f, value, recorded[f].left_out if f in recorded else None)
            for f, value in _measure(args, chosen, {f.drive: settings for f in every}).items()}
    print(tables.of_figures(scores.values()), tables.of_families(list(scores.values())),
          tables.of_medians(list(scores.values())), sep="\n", end="")
    if args.record or args.refit:
        recorded = score.load(RESULTS, every) | scores
        score.save(RESULTS, {f: recorded[f] for f in every if f in recorded})
        for path, text in _pages(args, every):
            path.write_text(text)
    problems = list(_outdated(args, every, scores, recorded)) if args.check else []
    for problem in problems:
        print(f"scoreboard: {problem}; use --record, or --refit if the model has changed",
              file=sys.stderr)
    return 1 if problems else 0


def main() -> int:
    try:
        return _run(_parser().parse_args())
    except (BenchError, OSError) as error:
        print(f"scoreboard: {error}", file=sys.stderr)
        return 2
