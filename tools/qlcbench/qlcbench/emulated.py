# SPDX-License-Identifier: GPL-2.0
"""A qlcemu drive of our own, through sysfs."""

import errno
import itertools
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from . import signals
from .device import REST_S, Device, Sleep, completed
from .errors import BenchError
from .metrics import CAUSES, STALL_CAUSES

CLASS = Path("/sys/class/qlc")
SAMPLED = {
    "fold_bytes": "stats/fold_bytes", "gc_bytes": "stats/gc_bytes",
    "slc_used_bytes": "slc/used_bytes", "slc_size_bytes": "slc/size_bytes",
    "temperature_mc": "thermal/temperature_mc",
}
NOT_COUNTERS = ("reset", "lateness_histogram", "memory_bytes")
POLL_S = 0.1
REMOVE_TRIES = 50


def _read(path: str) -> str:
    # The sampler shares a CPU with the load, and pathlib costs it several times as much.
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 4096).decode().strip()
    finally:
        os.close(descriptor)


class Emulated(Device):
    def __init__(self, number: int) -> None:
        self._sysfs = f"{CLASS}/qlc{number}"
        self.scale = self.number("scale")
        self._causes_ns = dict.fromkeys(CAUSES, 0)
        self._busy_ns = 0
        self._stall_s = 0.0
        super().__init__(self.text("profile"), _node(f"qlc{number}n1"),
                         self.number("full_size/capacity_bytes") // self.scale,
                         self.number("capacity_bytes"), self.number("slowdown"))
        self.buffer_bytes = 2 * self.number("buffer/size_bytes")

    def text(self, key: str) -> str:
        return _read(f"{self._sysfs}/{key}")

    def number(self, key: str) -> int:
        return int(self.text(key))

    def settings(self) -> dict[str, str]:
        """Every readable file of the drive but its counters."""
        root = Path(self._sysfs)
        groups = [d for d in root.iterdir() if d.is_dir() and not d.is_symlink()
                  and d.name not in ("stats", "power") and not (d / "uevent").exists()]
        return {str(file.relative_to(root)): _read(str(file))
                for group in [root, *sorted(groups)] for file in sorted(group.iterdir())
                if file.is_file() and file.stat().st_mode & 0o444
                and file.name not in ("uevent", "dev")}

    def now_s(self) -> float:
        return self.number("clock_ns") / 1e9

    def sample(self) -> dict[str, float]:
        # The drive's own counters take a request when it arrives, which may be long before.
        return {"time_s": self.now_s(), **completed(_read(f"/sys/block/{self.path.name}/stat")),
                **{k: self.number(v) for k, v in SAMPLED.items()}, "stall_s": self._stalled_s()}

    def _stalled_s(self) -> float:
        """Splits the busy time since the last sample as the requests' time was split.

        Doing that once for a whole run would count a stall once for each request that waits.
        """
        now = {cause: self.number(f"stats/time_{cause}_ns") for cause in CAUSES}
        spent = {cause: ns - self._causes_ns[cause] for cause, ns in now.items()}
        if total_ns := sum(spent.values()):
            busy_ns = self.number("stats/busy_ns")
            share = sum(spent[cause] for cause in STALL_CAUSES) / total_ns
            self._stall_s += (busy_ns - self._busy_ns) * share / 1e9
            self._causes_ns, self._busy_ns = now, busy_ns
        return self._stall_s

    def counters(self) -> dict[str, int]:
        return {name: self.number(f"stats/{name}")
                for name in sorted(os.listdir(f"{self._sysfs}/stats")) if name not in NOT_COUNTERS}

    def scaled_idle_s(self, full_s: float) -> float:
        delay_s = min(full_s, self.number("slc/fold_idle_ms") / 1000)
        return delay_s + (full_s - delay_s) / self.scale

    def _set(self, key: str, value: object) -> None:
        _order(Path(self._sysfs, key), str(value))

    @contextmanager
    def unhindered(self) -> Iterator[None]:
        self._set("realtime", 0)
        try:
            yield
        finally:
            self._set("realtime", 1)

    @contextmanager
    def _full_pace(self) -> Iterator[None]:
        """With no requests, none can be late."""
        self._set("slowdown", 1)
        try:
            yield
        finally:
            self._set("slowdown", self.slowdown)

    def rest(self, sleep: Sleep) -> None:
        """Ends early once the drive has nothing left to do."""
        end_s = self.now_s() + self.scaled_idle_s(REST_S)
        delay_ms = max(self.number("slc/fold_idle_ms"), self.number("gc/idle_ms"))
        with self._full_pace():
            sleep(min(delay_ms / 1000, REST_S) + POLL_S)
            # "activity" also reads idle between two blocks of idle GC.
            written = -1
            while self.now_s() < end_s and (written != self.number("stats/nand_write_bytes")
                                            or self.text("activity") != "idle"):
                written = self.number("stats/nand_write_bytes")
                sleep(POLL_S)

    def _run_order(self, key: str, order: str, sleep: Sleep) -> None:
        with self._full_pace():
            self._set(key, order)
            while self.text(key) == "running":
                sleep(POLL_S)

    def fold(self, sleep: Sleep) -> None:
        self._run_order("slc/fold", "start", sleep)

    def precondition(self, how: str, sleep: Sleep) -> None:
        self._run_order("precondition", how, sleep)


def _node(name: str) -> Path:
    """The disk's node, and not a stale one that leads to some other device."""
    path = Path("/dev", name)
    device = path.stat().st_rdev
    if f"{os.major(device)}:{os.minor(device)}" != _read(f"/sys/block/{name}/dev"):
        raise BenchError(f"{path} is not the new drive's node")
    return path


def _order(path: Path, text: str) -> None:
    """Write to sysfs. The driver explains a refusal in the kernel's log, so quote that."""
    with ExitStack() as stack:
        log = None
        with suppress(OSError):
            log = os.open("/dev/kmsg", os.O_RDONLY | os.O_NONBLOCK)
            stack.callback(os.close, log)
            os.lseek(log, 0, os.SEEK_END)
        try:
            path.write_text(text)
        except OSError as error:
            raise Refusal(error, _logged_reason(log)) from error


def _logged_reason(log: int | None) -> str:
    with suppress(OSError):
        while log is not None:
            line = os.read(log, 8192).decode(errors="replace").partition(";")[2].split("\n")[0]
            if line.startswith("qlc"):
                return line
    return ""


class Refusal(BenchError):
    def __init__(self, error: OSError, reason: str) -> None:
        super().__init__(reason or f"the driver refused: {error.strerror}; see dmesg")
        self.errno = error.errno


def need_driver() -> None:
    if not CLASS.is_dir():
        raise BenchError("the driver is not loaded: run `insmod qlcemu.ko nr_drives=0`, "
                         "or `modprobe qlcemu nr_drives=0` if it is installed")


def _add(options: Sequence[str]) -> int:
    for number in itertools.count():
        try:
            if not (CLASS / f"qlc{number}").exists():
                _order(CLASS / "add", ",".join([*options, f"id={number}"]))
                break
        except Refusal as refusal:
            if refusal.errno != errno.EEXIST:
                raise
    return number


def _remove(number: int) -> None:
    # A filesystem may let go of its device a moment after umount returns.
    for tries_left in reversed(range(REMOVE_TRIES)):
        try:
            _order(CLASS / "remove", str(number))
            return
        except Refusal as refusal:
            if refusal.errno != errno.EBUSY or not tries_left:
                raise
        time.sleep(0.1)


@contextmanager
def drive(options: Sequence[str]) -> Iterator[Emulated]:
    number = None
    try:
        with signals.held():
            number = _add(options)
        yield Emulated(number)
    finally:
        with signals.held():
            if number is not None:
                _remove(number)
