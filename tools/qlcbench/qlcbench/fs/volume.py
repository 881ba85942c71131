# SPDX-License-Identifier: GPL-2.0
"""A filesystem on a fresh drive, and the rules by which anything on it is timed."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import emulated, fio, host, marks, metrics, noise, profiles
from ..bench import Bench
from ..results import Cell
from ..session import Session
from ..units import KIB, MIB
from . import confinement, filesystems, requests, sizing, wear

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

    def account(self, results: Sequence[fio.Result]) -> None:
        """The jobs of a group run together, and the groups one after another."""
        self.elapsed_s = sum(max(result.runtime_s for result in results if result.group == group)
                             for group in {result.group for result in results})
        self.written_bytes = sum(result.write_bytes for result in results)
        self.moved_bytes = self.written_bytes + sum(result.read_bytes for result in results)
        fio.record_tail(self.cell, results)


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
            self.run(*filesystems.mkfs_command(self._name, self.device.path,
                                               self.device.free_bytes))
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

    def _reach_start(self, group: Path, warm_up: Callable[[], None] | None) -> None:
        self._cool()
        if self.subject.cache_full:
            self.device.precondition("cache", self.sleep)
        self.cgroup = group
        if warm_up:
            warm_up()
            self.run("sync", "-f", ".")
        self.device.reset_counters()

    @contextmanager
    def timed(self, workload: str = "",
              warm_up: Callable[[], None] | None = None) -> Iterator[Load]:
        """From a new mount and an empty or full SLC cache, in a cgroup, to the end of a sync."""
        memory_bytes = sizing.cgroup_bytes(self.settings.host_memory_bytes, self.scale)
        with self.cell(workload) as cell, confinement.cgroup(memory_bytes) as group:
            self._reach_start(group, warm_up)
            load = Load(cell)
            cpu_ns = confinement.cpu_ns(group)
            cached_bytes = self.device.number("slc/used_bytes") if cell.cache_full or warm_up else 0
            with requests.watching(self.device.number("id"), cell), \
                    self.recording(cell) as recorder:
                yield load
                self.cgroup = None
                recorder.phase("sync")
                sync_s = self.run("sync", "-f", ".")
            cell.counters["workload_cpu_ns"] = confinement.cpu_ns(group) - cpu_ns
            confinement.empty(group)
            self._conclude(load, sync_s)
            self._add_wear(load, cached_bytes)

    def _add_wear(self, load: Load, cached_bytes: int) -> None:
        """What the workload left in the cache has yet to be written to dense cells.

        A cache that started empty is folded, which shows how much of that was still valid. With
        `cached_bytes` of older data in it, the rise in its level has to stand in for the fold.
        """
        if not cached_bytes:
            self.device.fold(self.sleep)
        counters = self.device.counters()
        if cached_bytes:
            gained_bytes = self.device.number("slc/used_bytes") - cached_bytes
            counters["nand_write_bytes"] = max(counters["nand_write_bytes"] + gained_bytes,
                                               counters["slc_write_bytes"])
        load.cell.metrics.update(wear.figures(
            counters, self.session.run.drives[load.cell.drive].settings, load.written_bytes))

    def allow_jitter(self, cell: Cell, name: str, over_s: float) -> None:
        noise.allow_jitter(cell, name, over_s * self.device.slowdown)

    def _conclude(self, load: Load, sync_s: float) -> None:
        cell = load.cell
        if load.elapsed_s:
            total_s = load.elapsed_s + sync_s
            cell.metrics.update(elapsed_s=total_s, sync_s=sync_s)
            self.allow_jitter(cell, "elapsed_s", total_s)
            if load.moved_bytes:
                cell.metrics["throughput_mibps"] = load.moved_bytes / MIB / total_s
                self.allow_jitter(cell, "throughput_mibps", total_s)
            stretched = (self.scale, self.device.slowdown) != (1, 1)
            if stretched and total_s * self.device.slowdown >= host.writeback_age_s():
                cell.marks.setdefault(marks.TIMERS, "it outlasted the writeback timer")
        if load.report_trim:
            cell.metrics["trimmed_mib"] = cell.counters["trim_mapped_bytes"] / MIB
        if cell.counters["write_commands"] and self.device.number("map/unit_bytes") > 4 * KIB:
            cell.metrics["partial_pct"] = 100 * metrics.partial_share(cell)
        cell.metrics["stall_s"] = cell.timeline["stall_s"][-1]
        self.allow_jitter(cell, "stall_s", cell.metrics["stall_s"])


@contextmanager
def fresh(session: Session, subject: Cell, discard: bool) -> Iterator[Volume]:
    options = profiles.options(session.run.drives[subject.drive], session.run.settings,
                               subject.scale, subject.ballast_pct)
    memory_bytes = sizing.drive_memory_bytes(host.memory_bytes("MemAvailable"))
    with emulated.drive([*options, f"memory_limit={memory_bytes}"]) as drive, \
            filesystems.mount_point() as directory:
        confinement.lift_dirty_limit(drive.path)
        volume = Volume(session, drive, subject, directory, discard)
        volume.format()
        yield volume
