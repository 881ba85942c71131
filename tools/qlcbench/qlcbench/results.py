# SPDX-License-Identifier: GPL-2.0
"""What a run found. The fields are those of the stored JSON, so they may only grow.

Times and rates are the drive's: slowdown has been divided out. Sizes are those of the
scaled drive, except where a name or a chart's axis says "full".
"""

from dataclasses import dataclass, field


@dataclass
class Curve:
    chart: str
    name: str
    x: list[float]
    y: list[float]


@dataclass
class Phase:
    name: str
    start_s: float


@dataclass
class Cell:
    """One measurement. Its first five fields identify it among runs."""

    suite: str
    workload: str
    drive: str
    filesystem: str = ""
    ballast_pct: int = 0
    error: str = ""
    metrics: dict[str, float] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    phases: list[Phase] = field(default_factory=list)
    timeline: dict[str, list[float]] = field(default_factory=dict)

    def sibling(self, workload: str = "") -> "Cell":
        """An empty cell for the same drive and filesystem."""
        return Cell(self.suite, workload or self.workload, self.drive, self.filesystem,
                    self.ballast_pct)

    @property
    def key(self) -> tuple[str, str, str, str, int]:
        return self.suite, self.workload, self.drive, self.filesystem, self.ballast_pct

    @property
    def place(self) -> str:
        return self.drive + (f", {self.ballast_pct} % full" if self.ballast_pct else "")

    @property
    def title(self) -> str:
        return f"{self.workload}: {self.filesystem + ' on ' * bool(self.filesystem)}{self.place}"


@dataclass
class System:
    kernel: str
    fio: str
    guest: str
    cpus: int
    memory_bytes: int


@dataclass
class Settings:
    """What all cells of a run share. Those after `options` belong to `qlcbench fs`."""

    scale: int
    slowdown: int
    seed: int
    quick: bool
    options: list[str] = field(default_factory=list)
    size_bytes: int = 0
    cgroup_bytes: int = 0
    fill_pct: int = 0
    state: str = "fresh"


@dataclass
class DriveInfo:
    emulated: bool
    full_capacity_bytes: int
    settings: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)


@dataclass
class Run:
    command: list[str]
    started: str
    system: System
    settings: Settings
    complete: bool = False
    drives: dict[str, DriveInfo] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
