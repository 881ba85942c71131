# SPDX-License-Identifier: GPL-2.0
"""One life of a filesystem: made, used until the power is cut, recovered and checked."""

import errno
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from .. import control, emulated, host, process, signals
from ..errors import BenchError
from ..fs import confinement, filesystems
from . import promises

POLL_S = 0.01
RESTORE_TRIES = 50
IMAGE, PROMISES = "image", "promises"
# On a small drive ext4 would otherwise get blocks of 1 KiB.
AS_IF_LARGE = {"ext4": ("-T", "default")}
# None of them changes the filesystem.
FSCK = {"ext4": ("e2fsck", "-fn"), "xfs": ("xfs_repair", "-n"),
        "btrfs": ("btrfs", "check", "--readonly"), "f2fs": ("fsck.f2fs", "-f", "--dry-run")}


class Recipe(NamedTuple):
    filesystem: str
    mount_options: str
    drive_options: Sequence[str]
    setup: str
    command: str
    check: str
    runtime_s: int


class Cut(NamedTuple):
    loss: str
    seed: int
    counting: str  # "requests" or "flushes"
    nth: int


class Traffic(NamedTuple):
    requests: int  # writes, flushes and discards
    flushes: int


class Trial:
    """It leaves the promises, the image and each program's output in `folder`."""

    def __init__(self, recipe: Recipe, drive: emulated.Emulated, directory: Path,
                 folder: Path) -> None:
        self._recipe = recipe
        self._drive = drive
        self._directory = directory
        self._folder = folder
        self.timed_out = False

    def _order(self, key: str, value: object) -> None:
        control.order(f"qlc{self._drive.number('id')}/{key}", value)

    def _powered(self) -> bool:
        return self._drive.text("outage/power") == "on"

    def _traffic(self) -> Traffic:
        writes, flushes, trims = (self._drive.number(f"stats/{kind}_commands")
                                  for kind in ("write", "flush", "trim"))
        return Traffic(writes + flushes + trims, flushes)

    def _mount(self) -> None:
        process.run("mount", "-t", self._recipe.filesystem, "-o", self._recipe.mount_options,
                    str(self._drive.path), str(self._directory))

    def _unmount(self) -> None:
        process.run("umount", str(self._directory))

    @contextmanager
    def _started(self, name: str, argv: Sequence[str],
                 cwd: Path | None = None) -> Iterator[process.Child]:
        """In a cgroup, so that servers which it starts end with it."""
        env = {"QLCBENCH_PROMISES": str(self._folder / PROMISES)}
        with confinement.cgroup(host.memory_bytes("MemTotal")) as group, \
                process.started(argv, cwd, group, env=env) as child:
            try:
                yield child
            finally:
                with signals.held():
                    confinement.empty(group)
                    (self._folder / f"{name}.log").write_text(child.output(), encoding="utf-8")

    def _shell(self, name: str, text: str) -> AbstractContextManager[process.Child]:
        return self._started(name, ["sh", "-c", text], self._directory)

    @staticmethod
    def _complaint(what: str, child: process.Child) -> list[str]:
        child.ended(None)
        try:
            child.check()
        except BenchError as error:
            return [f"{what} failed: {error}"]
        return []

    def make(self) -> None:
        with self._drive.unhindered():
            name = self._recipe.filesystem
            mkfs, *arguments = filesystems.mkfs_command(name, self._drive.path)
            process.run(mkfs, *AS_IF_LARGE.get(name, ()), *arguments)
            self._mount()
            if self._recipe.setup:
                with self._shell("setup", self._recipe.setup) as child:
                    if complaint := self._complaint("--setup", child):
                        raise BenchError(*complaint)
                process.run("sync", "-f", str(self._directory))

    def _follow(self, child: process.Child, promised: promises.Promises) -> None:
        """Until the workload ends, its time is up, or the power goes."""
        end_s = time.monotonic() + self._recipe.runtime_s
        while promised.collect(POLL_S) and not child.ended(0):
            if time.monotonic() >= end_s:
                self.timed_out = True
                return
        # A workload may well fail once the power is off, but not before.
        if promised.collect(0) and (complaint := self._complaint("the workload", child)):
            raise BenchError(*complaint)

    def work(self, cut: Cut | None) -> Traffic:
        """Returns what the drive was sent until the workload ended."""
        self._order("stats/reset", 1)
        if cut:
            self._order("outage/seed", cut.seed)
            self._order("outage/loss", cut.loss)
            self._order(f"outage/after_{cut.counting}", cut.nth)
        with promises.listening(self._folder / PROMISES, self._powered) as promised, \
                self._shell("workload", self._recipe.command) as child:
            with promises.promptly():
                self._follow(child, promised)
            traffic = self._traffic()
            if cut and self._powered():
                self._order("outage/power", "off")
        self._unmount()
        if cut:
            self._restore_power()
        return traffic

    def _restore_power(self) -> None:
        # A filesystem may let go of its device a moment after umount returns.
        for tries_left in reversed(range(RESTORE_TRIES)):
            try:
                self._order("outage/power", "on")
                return
            except control.Refusal as refusal:
                if refusal.errno != errno.EBUSY or not tries_left:
                    raise
            time.sleep(0.1)

    def lost_bytes(self) -> int:
        return self._drive.number("stats/lost_bytes")

    def spilled_bytes(self) -> int:
        return self._drive.number("stats/spilled_bytes")

    def save_image(self) -> None:
        """Before any recovery, which changes the drive."""
        with self._drive.unhindered():
            process.run("dd", f"if={self._drive.path}", f"of={self._folder / IMAGE}", "bs=256K",
                        "iflag=direct", "conv=sparse")

    def load_image(self, image: Path) -> None:
        if image.stat().st_size != self._drive.number("capacity_bytes"):
            raise BenchError(f"{image} is from a drive of another size; give its --profile "
                             "and --scale")
        with self._drive.unhindered():
            process.run("dd", f"if={image}", f"of={self._drive.path}", "bs=256K", "oflag=direct",
                        "conv=sparse")

    def examine(self) -> list[str]:
        """Mounting replays the journal, so fsck should then find nothing. Returns the faults."""
        with self._drive.unhindered():
            try:
                self._mount()
            except BenchError as error:
                faults = [f"the filesystem does not mount: {error}"]
            else:
                with self._shell("check", self._recipe.check) as child:
                    faults = self._complaint("the check", child)
                self._unmount()
            with self._started("fsck", [*FSCK[self._recipe.filesystem],
                                        str(self._drive.path)]) as child:
                return faults + self._complaint("fsck", child)


@contextmanager
def fresh(recipe: Recipe, folder: Path) -> Iterator[Trial]:
    with emulated.drive(recipe.drive_options) as drive, filesystems.mount_point() as directory:
        yield Trial(recipe, drive, directory, folder)
