# SPDX-License-Identifier: GPL-2.0
"""`qlcbench fit`."""

import argparse
import importlib.util
import os
import re
import sys
from pathlib import Path

from .. import profiles, storage
from ..errors import BenchError
from ..progress import Progress
from ..units import printable

MAX_NAME = 31


def _setting(text: str) -> tuple[str, str]:
    match = re.fullmatch(r" *([\w/]+) *= *([\w.%]+) *", text.lower(), re.ASCII)
    if not match or (match[1] != "queues" and "/" not in match[1]):
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE with a key of a profile")
    return match[1], match[2]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", type=Path, nargs="+", metavar="RESULT",
        help="fio's JSON output, or the results of qlcbench review")
    add("--base", required=True, metavar="PROFILE",
        help="the built-in drive or profile file that is most like yours, and of its size")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the profile to write")
    add("--set", type=_setting, action="append", default=[], metavar="KEY=VALUE",
        help="a value that you know, such as nand/dies=16; the fit leaves it alone")
    add("--state", choices=("written", "folded"), default="written",
        help="whether fio's jobs read data just written, or data that had left the SLC cache "
        "(default: written)")
    add("--host-latency", metavar="TIME",
        help="what the measuring host added to a request, such as 20us (default: qlcsim's)")


def _check_output(args: argparse.Namespace) -> None:
    output: Path = args.output
    if output.exists():
        raise BenchError(f"{output} exists already; choose another --output")
    if not os.access(output.parent, os.W_OK):
        raise BenchError(f"cannot write in {output.parent}")


def run(args: argparse.Namespace) -> int:
    if not importlib.util.find_spec("scipy"):
        raise BenchError("fitting needs scipy (package python3-scipy)")
    from . import drive, inputs, outcome

    _check_output(args)
    measurements = inputs.read(args.results, "auto" if args.state == "written" else args.state)
    given = dict(args.set)
    # The real drive has its full size, whatever scale a file asks for.
    program = [profiles.qlcsim(), "--set=scale=auto",
               *(f"--set={key}={value}" for key, value in given.items()),
               *([f"--host_latency={args.host_latency}"] if args.host_latency else [])]
    progress = Progress(sys.stderr, drive.STAGES, True)
    try:
        fitted = drive.Fitter(program, args.base, list(given), measurements,
                              len(os.sched_getaffinity(0)),
                              lambda stage: progress.begin(stage, 1)).run()
        name = re.sub(r"[^\w.-]", "-", args.output.stem, flags=re.ASCII)[:MAX_NAME]
        storage.replace_file(args.output,
                             outcome.profile_text(fitted, args.base, list(given), name))
        errors = outcome.errors_text(measurements.workloads, fitted.fit.modelled(),
                                     fitted.fit.predict_left_out())
        advice = outcome.advice_text(fitted, args.base)
    finally:
        progress.clear()
    print(errors, advice, f"Profile: {printable(str(args.output))}", sep="\n")
    return 0
