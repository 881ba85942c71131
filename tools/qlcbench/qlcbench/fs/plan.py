# SPDX-License-Identifier: GPL-2.0
"""Turns `qlcbench fs`'s arguments into tasks."""

import argparse
import functools
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from .. import host, profiles
from ..apps import APPS
from ..mechanisms import lacks_cache
from ..results import Cell, DriveInfo, Settings
from ..session import Plan, Session, Task
from . import confinement, filesystems, own, sizing, userjob, volume, workloads


class Workload(NamedTuple):
    work: Callable[[volume.Volume], None]
    weight: float
    discard: bool = False
    # An application's sizes cannot be divided, so it gets a drive of full size.
    full_size: bool = False
    # Its cells' states, unless --cache says otherwise.
    caches: tuple[str, ...] = ("empty",)
    # Refuses to start if a program is missing.
    check: Callable[[], None] = lambda: None


WORKLOADS = {
    "write": Workload(workloads.write, 6),
    "files": Workload(workloads.files, 4),
    "fsync": Workload(workloads.fsync, 2),
    "delete-discard": Workload(workloads.delete, 2, discard=True),
    "delete-fstrim": Workload(functools.partial(workloads.delete, fstrim=True), 2),
    "delete-notrim": Workload(workloads.delete, 2),
    "burst": Workload(workloads.burst, 6),
    **{name: Workload(app.work, 10, full_size=True, caches=("empty", "full"), check=app.check)
       for name, app in APPS.items()},
}
DEFAULT_WORKLOADS = [name for name, workload in WORKLOADS.items() if not workload.full_size]
# Short workloads vary too much for one run to be compared with another.
REPEATS = 3
RUNTIME_S, QUICK_RUNTIME_S = 30, 5
PROGRAMS = {"fio": "fio", "mount": "mount", "umount": "mount", "fstrim": "util-linux",
            "tar": "tar", "cp": "coreutils", "sync": "coreutils"}


def _chosen(args: argparse.Namespace) -> dict[str, Workload]:
    works: dict[str, Callable[[volume.Volume], None]] = {}
    if args.job:
        works["job"] = functools.partial(own.job, loaded=userjob.load(args.job))
    if args.command:
        works["command"] = functools.partial(own.command, text=args.command)
    names = args.workload or ([] if works else DEFAULT_WORKLOADS)
    return {name: WORKLOADS[name] for name in names} | {
        name: Workload(work, 2, args.discard, full_size=True) for name, work in works.items()}


def _caches(wanted: Sequence[str], drive: DriveInfo) -> Sequence[str]:
    return ("empty",) if lacks_cache(drive.settings) else wanted


def _work(workload: Workload, session: Session, subject: Cell) -> None:
    with volume.fresh(session, subject, workload.discard) as mounted:
        workload.work(mounted)


def _settings(args: argparse.Namespace, drives: dict[str, DriveInfo],
              chosen: dict[str, Workload]) -> Settings:
    scaled = not all(workload.full_size for workload in chosen.values())
    smallest = sizing.namespace_bytes([drive.full_capacity_bytes for drive in drives.values()],
                                      args.ballast)
    scale = sizing.scale(smallest, args.scale or (None if scaled else 1))
    repeat = args.repeat or (1 if any(each.full_size for each in chosen.values()) else REPEATS)
    settings = Settings(
        scale, args.slowdown or 1, args.seed, args.quick, args.set, repeat, args.sweep.key,
        cgroup_bytes=sizing.cgroup_bytes(args.host_memory, scale), fill_pct=args.fill,
        state=args.state, host_memory_bytes=args.host_memory, rest_s=args.rest,
        runtime_s=args.runtime or (QUICK_RUNTIME_S if args.quick else RUNTIME_S))
    caches_bytes = profiles.rehearse(drives, settings, scale, args.ballast)
    settings.size_bytes = sizing.workload_bytes(smallest / scale * (100 - args.fill) / 100,
                                                args.size, args.quick, caches_bytes * scaled)
    # Nobody knows how much the user's own workload will write, unless --size says.
    if args.size or chosen.keys() & WORKLOADS:
        sizing.need_memory(settings.size_bytes, host.memory_bytes("MemAvailable"))
    return settings


def plan(args: argparse.Namespace, stack: ExitStack) -> Plan:
    kinds = [filesystems.kind(name) for name in args.fs]
    host.need_programs(PROGRAMS | {f"mkfs.{kind}": filesystems.FILESYSTEMS[kind].package
                                   for kind in kinds})
    chosen = _chosen(args)
    for workload in chosen.values():
        workload.check()
    host.need_root()
    drives, causes = profiles.survey(args.profile or [profiles.DEFAULT], args.set, args.sweep)
    for kind in kinds:
        filesystems.need_kernel_support(kind)
    confinement.need_cgroups()
    settings = _settings(args, drives, chosen)
    stack.enter_context(confinement.memory_controller())
    return Plan(settings, drives, causes, [
        Task(Cell("fs", name, drive, filesystem, ballast_pct, cache == "full",
                  args.scale or (1 if workload.full_size else settings.scale)),
             workload.weight, functools.partial(_work, workload))
        for name, workload in chosen.items() for drive in drives for ballast_pct in args.ballast
        for cache in _caches(args.cache or workload.caches, drives[drive])
        for filesystem in args.fs])
