# SPDX-License-Identifier: GPL-2.0
"""A filesystem on a fresh drive, and the rules by which anything on it is timed."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import emulated, fio, marks, profiles
from ..bench import Bench
from ..results import Cell
from ..session import Session
from ..units import MIB
from . import confinement, filesystems, requests, wear

# Ageing fills the filesystem with files of each size range in turn, deleting some in between.
AGE_FILE_KIB = ((1024, 16384), (256, 4096), (64, 2048))
AGE_DELETED_SHARE = 1 / 3


@dataclass
class Load:
    """What the application did, for the workload to fill in."""

    cell: Cell
    elapsed_s: float = 0.0
    moved_bytes: int = 0
    written_bytes: int = 0
    report_trim: bool = False


class Volume(Bench):
    device: emulated.Emulated

    def __init__(self, session: Session, device: emulated.Emulated, subject: Cell,
                 directory: Path, discard: bool) -> None:
        super().__init__(session, device, subject)
        self.directory = directory
        self._name = subject.filesystem
        self.discard = discard

    def format(self) -> None:
        if self.settings.state != "fresh":
            self.device.precondition(self.settings.state, self.sleep)
        with self.device.unhindered():
            self.run(*filesystems.mkfs_command(self._name, self.device.path))
            self._mount()
            if self.settings.fill_pct:
                self._age()

    def _mount(self) -> None:
        self.run(*filesystems.mount_command(self._name, self.device.path, self.directory,
                                            self.discard))
        self.cwd = self.directory

    def _missing_bytes(self) -> float:
        space = os.statvfs(self.directory)
        used = space.f_blocks - space.f_bfree
        return ((used + space.f_bavail) * self.settings.fill_pct / 100 - used) * space.f_frsize

    def _age(self) -> None:
        chance = random.Random(self.settings.seed)
        for step, (least_kib, most_kib) in enumerate(AGE_FILE_KIB):
            files = sorted(self.directory.glob("age*/*"))
            for file in chance.sample(files, int(len(files) * AGE_DELETED_SHARE)):
                file.unlink()
            self.run("sync", "-f", ".")
            # The sizes are random, so stop short of the mark with all but the smallest files.
            share = 1.0 if step == len(AGE_FILE_KIB) - 1 else 0.9
            count = int(share * self._missing_bytes() / ((least_kib + most_kib) * 512))
            if count > 0:
                self.fio(*fio.job("fs-age", "age", nrfiles=count,
                                  filesize=f"{least_kib}k-{most_kib}k",
                                  filename_format=f"age{step}/$filenum"))

    def _cool(self) -> None:
        """Mounting anew empties this filesystem's caches and no other's."""
        self.cwd = None
        with self.device.unhindered():
            self.run("umount", str(self.directory))
            self._mount()
            self.run("sync", "-f", ".")
        self.device.fold(self.sleep)

    @contextmanager
    def timed(self, workload: str = "") -> Iterator[Load]:
        """From cold caches and an empty SLC cache, in a cgroup, to the end of a sync."""
        self._cool()
        with self.cell(workload) as cell, confinement.cgroup(self.settings.cgroup_bytes) as group:
            load = Load(cell)
            before = self.device.counters()
            with requests.watching(self.device.number("id"), cell.metrics), \
                    self.recording(cell) as recorder:
                self.cgroup = group
                yield load
                self.cgroup = None
                recorder.phase("sync")
                sync_s = self.run("sync", "-f", ".")
            confinement.empty(group)
            self.device.fold(self.sleep)
            settled = {name: n - before[name] for name, n in self.device.counters().items()}
            self._conclude(load, sync_s, settled)

    def _conclude(self, load: Load, sync_s: float, settled: dict[str, int]) -> None:
        cell = load.cell
        if load.elapsed_s:
            total_s = load.elapsed_s + sync_s
            cell.metrics.update(elapsed_s=total_s, sync_s=sync_s)
            if load.moved_bytes:
                cell.metrics["throughput_mibps"] = load.moved_bytes / MIB / total_s
            if total_s * self.device.slowdown >= confinement.writeback_age_s():
                cell.marks.setdefault(marks.TIMERS, "it outlasted the writeback timer")
        if load.report_trim:
            cell.metrics["trimmed_mib"] = cell.counters["trim_mapped_bytes"] / MIB
        cell.metrics["stall_s"] = cell.timeline["stall_s"][-1]
        cell.metrics.update(wear.figures(settled, self.session.run.drives[cell.drive].settings,
                                         load.written_bytes))


@contextmanager
def fresh(session: Session, subject: Cell, memory_bytes: int, discard: bool) -> Iterator[Volume]:
    options = profiles.options(subject.drive, session.run.settings, subject.ballast_pct,
                               f"memory_limit={memory_bytes}")
    with emulated.drive(options) as drive, filesystems.mount_point() as directory:
        volume = Volume(session, drive, subject, directory, discard)
        volume.format()
        yield volume
