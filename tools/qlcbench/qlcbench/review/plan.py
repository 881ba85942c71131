# SPDX-License-Identifier: GPL-2.0
"""Turns `qlcbench review`'s arguments into tasks."""

import argparse
import functools
from collections.abc import Callable
from contextlib import ExitStack

from .. import host, profiles, real
from ..device import REST_S
from ..errors import BenchError
from ..mechanisms import lacks_cache
from ..results import Cell, DriveInfo, Settings
from ..session import Plan, Session, Task
from ..units import GIB
from . import cache, sweeps, upkeep
from .rig import SHORT_REST_S, Source, test_full_s

# Each with its rough cost.
SUITES: dict[str, tuple[Callable[[Source, Session, Cell], None], float]] = {
    "cliff": (cache.cliff, 2),
    "recovery": (cache.recovery, 15),
    "iometer": (sweeps.iometer, 8),
    "degradation": (upkeep.degradation, 8),
    "trim": (upkeep.trim, 1),
    "crystal": (sweeps.crystal, 2),
    "threads": (sweeps.threads, 5),
    "corners": (sweeps.corners, 4),
    "temperature": (upkeep.temperature, 40),
}
SHORT_SUITES = ("cliff", "iometer")
BALLASTS = (0, 25, 50, 75)
# The default scale makes the smallest drive this large.
DRIVE_BYTES = 16 * GIB
QUICK_DRIVE_BYTES = 2 * GIB
# It also keeps a test this long, as fio counts in milliseconds.
LEAST_TEST_HOST_S = 0.2


def _model(args: argparse.Namespace) -> tuple[Settings, profiles.Survey]:
    survey = profiles.survey(args.profile or [profiles.DEFAULT], args.set, args.sweep)
    smallest = min(drive.full_capacity_bytes for drive in survey.drives.values())
    slowdown = args.slowdown or 1
    most = min(smallest // (QUICK_DRIVE_BYTES if args.quick else DRIVE_BYTES),
               int(test_full_s(args.quick) * slowdown / LEAST_TEST_HOST_S))
    settings = Settings(args.scale or max(1, most), slowdown, args.seed, args.quick, args.set,
                        args.repeat or 1, args.sweep.key)
    profiles.rehearse(survey.drives, settings, settings.scale, args.ballast or BALLASTS)
    return settings, survey


def check(args: argparse.Namespace) -> None:
    if not args.device:
        if args.destroy_data or args.rest is not None:
            raise BenchError("--destroy-data and --rest belong with --device")
    elif not args.destroy_data:
        raise BenchError(f"the suites would destroy all data on {args.device}; "
                         "add --destroy-data if you mean that")
    elif args.profile or args.scale or args.slowdown or args.set or args.sweep.key:
        raise BenchError("--profile, --scale, --slowdown, --set and --sweep "
                         "do not apply to a --device")


def plan(args: argparse.Namespace, stack: ExitStack) -> Plan:
    check(args)
    host.need_programs({"fio": "fio"} | ({"wipefs": "util-linux"} if args.device else {}))
    host.need_root()
    device = None
    # Every suite would take a real drive a day, and up to a tenth of its life.
    short = bool(args.device) and not args.suite
    if args.device:
        rest_s = (SHORT_REST_S if short else REST_S) if args.rest is None else args.rest
        device = stack.enter_context(real.claimed(args.device, rest_s))
        settings = Settings(1, 1, args.seed, args.quick or short, repeat=args.repeat or 1,
                            rest_s=rest_s)
        survey = profiles.Survey({device.name: DriveInfo(False, device.capacity_bytes)}, {})
    else:
        settings, survey = _model(args)
    suites = SHORT_SUITES if short else SUITES if "all" in (args.suite or ["all"]) else args.suite
    ballasts = args.ballast or ([0] if short else BALLASTS)
    tasks = [
        Task(Cell("review", suite, drive, ballast_pct=ballast_pct, scale=settings.scale),
             SUITES[suite][1], functools.partial(SUITES[suite][0], Source(device, short)))
        for suite in suites for drive in survey.drives
        if suite != "recovery" or not lacks_cache(survey.drives[drive].settings)
        for ballast_pct in (ballasts if suite == "cliff" else [0])]
    if not tasks:
        raise BenchError("recovery needs a drive with an SLC cache")
    return Plan(settings, survey.drives, survey.causes, tasks)
