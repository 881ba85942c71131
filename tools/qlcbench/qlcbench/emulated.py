# SPDX-License-Identifier: GPL-2.0
"""A qlcemu drive of our own, through sysfs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from . import control, signals
from .device import Device, Sleep, completed
from .errors import BenchError
from .metrics import STALL_CAUSES, cause_of

CLASS = Path("/sys/class/qlc")
SAMPLED = {
    "fold_bytes": "stats/fold_bytes", "gc_bytes": "stats/gc_bytes",
    "slc_used_bytes": "slc/used_bytes", "slc_size_bytes": "slc/size_bytes",
    "temperature_mc": "thermal/temperature_mc",
}
# What a rest adds to these is left out of a timeline, which a long rest would otherwise fill.
SKIPPED = ("time_s", "fold_bytes", "gc_bytes")
NOT_COUNTERS = ("reset", "lateness_histogram", "memory_bytes")
# The upper ends of the buckets of stats/lateness_histogram that are late. The last has none.
LATE_BUCKETS_US = (50, 100, 200, 500, 1000, 10_000, 100_000)
POLL_S = 0.02
DRAIN_S = 0.5


def _read(path: str) -> str:
    # The sampler shares a CPU with the load, and pathlib costs it several times as much.
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 4096).decode().strip()
    finally:
        os.close(descriptor)


class Emulated(Device):
    def __init__(self, number: int) -> None:
        self._name = f"qlc{number}"
        self._sysfs = f"{CLASS}/{self._name}"
        self._skipped = dict.fromkeys(SKIPPED, 0.0)
        self.scale = self.number("scale")
        self._causes_ns = {cause_of(name): 0 for name in self.counters() if cause_of(name)}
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

    def now_s(self) -> float:
        return self.number("clock_ns") / 1e9 - self._skipped["time_s"]

    def sample(self) -> dict[str, float]:
        # The drive's own counters take a request when it arrives, which may be long before.
        return {"time_s": self.now_s(), **completed(_read(f"/sys/block/{self.path.name}/stat")),
                **{k: self.number(v) - self._skipped.get(k, 0) for k, v in SAMPLED.items()},
                "stall_s": self._stalled_s()}

    def _stalled_s(self) -> float:
        """Splits the busy time since the last sample as the requests' time was split.

        Doing that once for a whole run would count a stall once for each request that waits.
        """
        now = {cause: self.number(f"stats/time_{cause}_ns") for cause in self._causes_ns}
        spent = {cause: ns - self._causes_ns[cause] for cause, ns in now.items()}
        if total_ns := sum(spent.values()):
            busy_ns = self.number("stats/busy_ns")
            share = sum(spent[cause] for cause in STALL_CAUSES) / total_ns
            self._stall_s += (busy_ns - self._busy_ns) * share / 1e9
            self._causes_ns, self._busy_ns = now, busy_ns
        return self._stall_s

    def counters(self) -> dict[str, int]:
        names = sorted(set(os.listdir(f"{self._sysfs}/stats")).difference(NOT_COUNTERS))
        late = self.text("stats/lateness_histogram").split()[-len(LATE_BUCKETS_US):]
        return {name: self.number(f"stats/{name}") for name in names} | {
            "late_ns": sum(int(count) * us * 1000 for count, us in zip(late, LATE_BUCKETS_US))}

    def _set(self, key: str, value: object) -> None:
        control.order(f"{self._name}/{key}", value)

    def reset_counters(self) -> None:
        self._set("stats/reset", 1)
        self._causes_ns, self._busy_ns = dict.fromkeys(self._causes_ns, 0), 0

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

    def pass_idle(self, drive_s: float, sleep: Sleep) -> None:
        before = self.sample()
        self._set("rest_ms", max(0, round(drive_s * 1000)))
        after = self.sample()
        for key in SKIPPED:
            self._skipped[key] += after[key] - before[key]

    def _run_order(self, key: str, order: str, sleep: Sleep) -> None:
        with self._full_pace():
            self._set(key, order)
            while self.text(key) == "running":
                sleep(POLL_S)

    def fold(self, sleep: Sleep) -> None:
        if self.number("controller/power_loss_protection"):
            # No sync empties such a drive's write buffer.
            self.pass_idle(self.number("buffer/linger_ms") / 1000 + DRAIN_S, sleep)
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


@contextmanager
def drive(options: Sequence[str]) -> Iterator[Emulated]:
    number = None
    try:
        with signals.held():
            number = control.add(options)
        yield Emulated(number)
    finally:
        with signals.held():
            if number is not None:
                control.remove(number)
