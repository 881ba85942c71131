# SPDX-License-Identifier: GPL-2.0
"""Turns `qlcbench fs`'s arguments into tasks."""

import argparse
import functools
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from .. import host, profiles
from ..results import Cell, Settings
from ..session import Plan, Session, Task
from . import confinement, filesystems, sizing, userjob, volume, workloads


class Workload(NamedTuple):
    work: Callable[[volume.Volume], None]
    weight: float
    discard: bool = False


WORKLOADS = {
    "write": Workload(workloads.write, 6),
    "files": Workload(workloads.files, 4),
    "fsync": Workload(workloads.fsync, 2),
    "delete-discard": Workload(workloads.delete, 2, discard=True),
    "delete-fstrim": Workload(functools.partial(workloads.delete, fstrim=True), 2),
    "delete-notrim": Workload(workloads.delete, 2),
}
PROGRAMS = {"fio": "fio", "mount": "mount", "umount": "mount", "fstrim": "util-linux",
            "tar": "tar", "cp": "coreutils", "sync": "coreutils"}


def _chosen(args: argparse.Namespace) -> dict[str, Workload]:
    own = {}
    if args.job:
        own["job"] = Workload(functools.partial(workloads.job, text=userjob.load(args.job)), 2,
                              args.discard)
    if args.command:
        own["command"] = Workload(functools.partial(workloads.command, text=args.command), 2,
                                  args.discard)
    return {name: WORKLOADS[name] for name in args.workload or ([] if own else WORKLOADS)} | own


def _work(workload: Workload, memory_bytes: int, session: Session, subject: Cell) -> None:
    with volume.fresh(session, subject, memory_bytes, workload.discard) as mounted:
        workload.work(mounted)


def plan(args: argparse.Namespace, stack: ExitStack) -> Plan:
    host.need_programs(PROGRAMS | {f"mkfs.{name}": filesystems.FILESYSTEMS[name].package
                                   for name in args.fs})
    chosen = _chosen(args)
    host.need_root()
    drives = profiles.survey(args.profile or [profiles.DEFAULT], args.set)
    for name in args.fs:
        filesystems.need_kernel_support(name)
    confinement.need_cgroups()
    sizes = sizing.choose([drive.full_capacity_bytes for drive in drives.values()], args.ballast,
                          scale=args.scale, size_bytes=args.size, fill_pct=args.fill,
                          host_memory_bytes=args.host_memory, quick=args.quick,
                          preconditioned=args.state != "fresh")
    sizing.need_memory(sizes, host.memory_bytes("MemAvailable"))
    settings = Settings(sizes.scale, args.slowdown or host.default_slowdown(), args.seed,
                        args.quick, args.set, sizes.size_bytes, sizes.cgroup_bytes, args.fill,
                        args.state)
    profiles.rehearse(list(drives), settings, args.ballast)
    stack.enter_context(confinement.host_settings())
    return Plan(settings, drives, [
        Task(Cell("fs", name, drive, filesystem, ballast_pct), workload.weight,
             functools.partial(_work, workload, sizes.drive_memory_bytes))
        for name, workload in chosen.items() for drive in drives
        for ballast_pct in args.ballast for filesystem in args.fs])
