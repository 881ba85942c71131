# SPDX-License-Identifier: GPL-2.0
"""Samples a drive into a cell's timeline."""

from .analysis import Point, active
from .device import Device
from .results import Cell, Phase

# Samples thin out as a phase goes on, so that hours take a few hundred and a start stays sharp.
SAMPLES_PER_AGE = 25
RUNNING_TOTALS = ("time_s", "read_bytes", "write_bytes", "fold_bytes", "gc_bytes", "stall_s")


class Recorder:
    def __init__(self, device: Device, cell: Cell, finest_s: float) -> None:
        self._device = device
        self._cell = cell
        self._finest_s = finest_s
        self.zero = {k: v for k, v in device.sample().items() if k in RUNNING_TOTALS}
        self._phase_index = 0
        cell.timeline = {"time_s": []}
        self.sample()

    def sample(self) -> None:
        row = {k: round(v - self.zero.get(k, 0), 6) for k, v in self._device.sample().items()}
        times = self._cell.timeline["time_s"]
        if not times or row["time_s"] > times[-1]:
            for key, value in row.items():
                self._cell.timeline.setdefault(key, []).append(value)

    def phase(self, name: str) -> None:
        self.sample()
        times = self._cell.timeline["time_s"]
        self._phase_index = len(times) - 1
        self._cell.phases.append(Phase(name, times[-1]))

    def interval_s(self) -> float:
        """The host's time until the next sample."""
        times = self._cell.timeline["time_s"]
        age_s = times[-1] - times[self._phase_index]
        return max(self._finest_s, age_s / SAMPLES_PER_AGE) * self._device.slowdown

    def written(self) -> list[Point]:
        """The current phase's writing."""
        self.sample()
        timeline = self._cell.timeline
        points = list(zip(timeline["time_s"], timeline["write_bytes"]))[self._phase_index:]
        return active(points, self._device.buffer_bytes)
