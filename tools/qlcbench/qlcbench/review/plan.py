# SPDX-License-Identifier: GPL-2.0
"""Turns `qlcbench review`'s arguments into tasks."""

import argparse
import functools
from collections.abc import Callable
from contextlib import ExitStack

from .. import host, profiles, real
from ..device import REST_S
from ..errors import BenchError
from ..results import Cell, DriveInfo, Settings
from ..session import Plan, Session, Task
from ..units import GIB
from . import cache, sweeps, upkeep
from .rig import Source, test_full_s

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
# The default scale makes the smallest drive this large.
DRIVE_BYTES = 16 * GIB
QUICK_DRIVE_BYTES = 2 * GIB
# It also keeps a test this long, as fio counts in milliseconds.
LEAST_TEST_HOST_S = 0.2


def _model(args: argparse.Namespace) -> tuple[Settings, dict[str, DriveInfo]]:
    drives = profiles.survey(args.profile, args.set)
    smallest = min(drive.full_capacity_bytes for drive in drives.values())
    slowdown = args.slowdown or host.default_slowdown()
    most = min(smallest // (QUICK_DRIVE_BYTES if args.quick else DRIVE_BYTES),
               int(test_full_s(args.quick) * slowdown / LEAST_TEST_HOST_S))
    settings = Settings(args.scale or max(1, most), slowdown, args.seed, args.quick, args.set)
    profiles.rehearse(args.profile, settings, args.ballast)
    return settings, drives


def check(args: argparse.Namespace) -> None:
    if not args.device:
        if args.destroy_data or args.rest is not None:
            raise BenchError("--destroy-data and --rest belong with --device")
    elif not args.destroy_data:
        raise BenchError(f"the suites would destroy all data on {args.device}; "
                         "add --destroy-data if you mean that")
    elif args.profile or args.scale or args.slowdown or args.set:
        raise BenchError("--profile, --scale, --slowdown and --set do not apply to a --device")


def plan(args: argparse.Namespace, stack: ExitStack) -> Plan:
    check(args)
    host.need_programs({"fio": "fio"})
    host.need_root()
    device = None
    if args.device:
        device = stack.enter_context(
            real.claimed(args.device, REST_S if args.rest is None else args.rest))
        settings = Settings(1, 1, args.seed, args.quick)
        drives = {device.name: DriveInfo(False, device.capacity_bytes)}
    else:
        args.profile = args.profile or [profiles.DEFAULT]
        settings, drives = _model(args)
    return Plan(settings, drives, [
        Task(Cell("review", suite, drive, ballast_pct=ballast_pct), SUITES[suite][1],
             functools.partial(SUITES[suite][0], Source(device)))
        for suite in args.suite for drive in drives
        for ballast_pct in (args.ballast if suite == "cliff" else [0])])
