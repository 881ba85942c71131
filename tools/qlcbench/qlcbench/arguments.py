# SPDX-License-Identifier: GPL-2.0
"""The command line."""

import argparse
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypeVar

from . import data, noise, profiles
from .crash.series import EXAMPLES, LOSSES
from .fit import command as fit
from .fs.filesystems import FILESYSTEMS, LARGE_BLOCKS
from .fs.plan import QUICK_RUNTIME_S, RUNTIME_S, WORKLOADS
from .review.plan import SUITES
from .units import GIB, parse_size

T = TypeVar("T")


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,10}", text.strip()) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)
    return parse


def _one_of(names: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(names)}")
        return text.lower()
    return parse


def _list(item: Callable[[str], T]) -> Callable[[str], list[T]]:
    def parse(text: str) -> list[T]:
        items = [item(word.strip()) for word in text.split(",") if word.strip()]
        if not items:
            raise argparse.ArgumentTypeError("the list is empty")
        return list(dict.fromkeys(items))
    return parse


def _size(text: str) -> int:
    try:
        if count := parse_size(text):
            return count
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    raise argparse.ArgumentTypeError("the size is zero")


def _percent(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)? *%?", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a percentage such as 5 or 2.5")
    return float(text.strip().rstrip("%"))


def _setting(text: str) -> str:
    match = re.fullmatch(r"([\w/]+) *= *([\w.+% -]+)", text.lower(), re.ASCII)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    if match[1] in profiles.RESERVED:
        raise argparse.ArgumentTypeError(f"qlcbench sets {match[1]} itself")
    return f"{match[1]}={match[2]}"


def _sweep(text: str) -> profiles.Sweep:
    key, equals, values = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE,VALUE,...")
    pairs = [pair.split("=") for pair in _list(lambda value: _setting(f"{key}={value}"))(values)]
    return profiles.Sweep(pairs[0][0], [value for _, value in pairs])


def _add_measuring(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="DIR",
        help="directory for the results (default: qlcbench-DATE-TIME)")
    add("--profile", type=_list(str), metavar="LIST",
        help=f"built-in drives or profile files (default: {profiles.DEFAULT})")
    add("--quick", action="store_true", help="smaller and shorter tests")
    add("--scale", type=_whole(1, 262144), metavar="N",
        help="divide the drives' sizes by N (default: chosen to suit)")
    add("--slowdown", type=_whole(1, 1000), metavar="N",
        help="stretch the drives' time N times, for a slow host; results have it divided out "
        "(default: 1)")
    add("--seed", type=_whole(0, 2 ** 32 - 1), default=1, metavar="N",
        help="seed of the drives' state and of the workloads (default: 1)")
    add("--set", type=_list(_setting), action="extend", default=[], metavar="KEY=VALUE",
        help="change a setting of the drives, such as trim/mode=background")
    add("--sweep", type=_sweep, default=profiles.Sweep(), metavar="KEY=LIST",
        help="measure at each of these values of a setting, and draw the results against it")
    add("--repeat", type=_whole(1, 100), metavar="N",
        help="measure N times, for a median and a spread (default: 3 for fs, unless it runs "
        "a database, a job or a command; otherwise 1)")


def _add_review(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--suite", type=_list(_one_of([*SUITES, "all"])), metavar="LIST",
        help=f"from {', '.join(SUITES)} (default: all, or for a --device a short form of cliff "
        "and iometer)")
    add("--ballast", type=_list(_whole(0, 95)), metavar="LIST",
        help="percent of the drive that is full at each write cliff (default: 0,25,50,75, "
        "or 0 in the short form)")
    _add_measuring(parser)
    add = parser.add_argument_group("a real drive").add_argument
    add("--device", type=Path, metavar="PATH", help="test this block device instead")
    add("--destroy-data", action="store_true", help="agree that all its data will be destroyed")
    add("--rest", type=_whole(0, 86400), metavar="SECONDS",
        help="its idle time between tests (default: 900, or 180 in the short form)")


def _add_fs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--fs", type=_list(_one_of([*FILESYSTEMS, *LARGE_BLOCKS])), default=list(FILESYSTEMS),
        metavar="LIST", help=f"from {', '.join(FILESYSTEMS)} (the default), and with larger "
        f"blocks {', '.join(LARGE_BLOCKS)}")
    add("--ballast", type=_list(_whole(0, 99)), default=[0], metavar="LIST",
        help="percent of the drive that holds cold data outside the filesystem (default: 0)")
    add("--workload", type=_list(_one_of(WORKLOADS)), metavar="LIST",
        help=f"from {', '.join(WORKLOADS)} (default: all but the databases, "
        "or none beside your own)")
    add("--job", type=Path, metavar="FILE", help="your own fio job, run in the filesystem")
    add("--command", metavar="TEXT", help="your own shell command, run in the filesystem")
    add("--discard", action="store_true", help="mount with -o discard for your job or command")
    add("--size", type=_size, help="what a workload writes, on the scaled drive "
        "(default: up to 1G; with --quick, enough to overrun the smallest cache)")
    add("--runtime", type=_whole(1, 86400), metavar="SECONDS",
        help=f"how long a database runs (default: {RUNTIME_S}, or {QUICK_RUNTIME_S} with --quick)")
    add("--rest", type=_whole(0, 86400), default=30, metavar="SECONDS",
        help="the idle time between two bursts, which passes at once (default: 30)")
    add("--cache", type=_list(_one_of(("empty", "full"))), metavar="LIST",
        help="start with the SLC cache empty or full (default: both for a database, else empty)")
    add("--fill", type=_whole(0, 90), default=0, metavar="PERCENT",
        help="fill and age the filesystem itself first")
    add("--state", choices=("fresh", "sequential", "random"), default="fresh",
        help="how the drive was written before mkfs; random is its steady state "
        "(default: fresh)")
    add("--host-memory", type=_size, default=8 * GIB, metavar="SIZE",
        help="memory of the machine to imitate, before scaling (default: 8G)")
    _add_measuring(parser)


def _add_crash(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--fs", type=_list(_one_of(FILESYSTEMS)), default=["ext4"], metavar="LIST",
        help=f"from {', '.join(FILESYSTEMS)} (default: ext4)")
    add("--mount-options", default="defaults", metavar="TEXT", help="as for mount -o")
    add("--example", type=_one_of(EXAMPLES), metavar="NAME",
        help=f"a workload with its check, from {', '.join(EXAMPLES)} (default: files)")
    add("--setup", metavar="TEXT", help="your shell command to run first, safe from the cut")
    add("--command", metavar="TEXT", help="your workload, which appends a line to "
        "$QLCBENCH_PROMISES whenever it has been told that something is safe")
    add("--check", metavar="TEXT",
        help="your shell command that reads those lines after the cut, and fails if one is broken")
    add("--cuts", type=_whole(1, 1_000_000), default=20, metavar="N",
        help="cuts on each filesystem (default: 20)")
    add("--loss", type=_one_of(LOSSES), default="random", metavar="POLICY",
        help=f"what a cut loses of the unflushed data: {', '.join(LOSSES)} (default: random)")
    add("--runtime", type=_whole(1, 86400), default=10, metavar="SECONDS",
        help="the longest that the workload runs before a cut (default: 10)")
    add("--seed", type=_whole(0, 2 ** 32 - 1), default=1, metavar="N",
        help="seed of the cuts' places and losses (default: 1)")
    add("--profile", default=profiles.DEFAULT, metavar="PROFILE",
        help=f"a built-in drive or a profile file (default: {profiles.DEFAULT})")
    add("--scale", type=_whole(1, 262144), metavar="N",
        help="divide its sizes by N (default: so that about 500 MB is left)")
    add("--set", type=_list(_setting), action="extend", default=[], metavar="KEY=VALUE",
        help="change a setting of the drive, such as write_cache=0")
    add("-o", "--output", type=Path, metavar="DIR",
        help="where a failure is kept (default: qlcbench-crash-DATE-TIME)")
    add("--recheck", type=Path, metavar="DIR", help="only check a kept failure's image again")


def _add_report(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", type=Path, nargs="+", metavar="RESULTS",
        help="a results.json, or its directory")
    add("-o", "--output", type=Path, metavar="DIR",
        help="where to write index.html and results.csv (default: beside the first RESULTS)")
    add("--svg", action="store_true", help="also write each chart to DIR/charts")


def _add_compare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", type=Path, metavar="OLD")
    add("new", type=Path, metavar="NEW")
    add("--threshold", type=_percent, default=noise.DEFAULT_THRESHOLD_PCT, metavar="PERCENT",
        help="fail if a figure is worse by more than this and its spread (default: 5)")
    add("--any-drive", action="store_true",
        help="compare even though the drives' settings or qlcemu's model changed")
    add("--all", action="store_true", help="also show figures within the threshold")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="qlcbench", allow_abbrev=False,
        description="Benchmark drives and filesystems on qlcemu.",
        epilog="Status: 0 success, 1 a failed cell or a regression, 2 refused, 130 interrupted.")
    parser.add_argument("--version", action="version",
                        version=f"qlcbench {data.VERSION.read_text().strip()}")
    actions = parser.add_subparsers(dest="action", required=True, metavar="COMMAND")
    for name, text, fill in (
            ("fs", "compare filesystems, or test an application", _add_fs),
            ("review", "run the tests of SSD reviews on a raw drive", _add_review),
            ("crash", "cut the power under a workload, and check what survives", _add_crash),
            ("fit", "make a profile from measurements of a real drive", fit.add_arguments),
            ("report", "draw saved results as one HTML page", _add_report),
            ("compare", "show what changed between two runs, and fail if it is worse",
             _add_compare)):
        fill(actions.add_parser(name, help=text, description=text.capitalize() + ".",
                                allow_abbrev=False))
    return parser
