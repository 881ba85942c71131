# SPDX-License-Identifier: GPL-2.0
"""What a run found. The fields are those of the stored JSON, and storage.py migrates them.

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
    """One measurement. Its first six fields identify it among runs.

    After several repeats, each figure is their median, and the rest is that of the middle one.
    """

    suite: str
    workload: str
    drive: str
    filesystem: str = ""
    ballast_pct: int = 0
    cache_full: bool = False
    scale: int = 1
    error: str = ""
    repeats: int = 1
    metrics: dict[str, float] = field(default_factory=dict)
    # The lowest and the highest value that a figure might as well have had.
    spread: dict[str, list[float]] = field(default_factory=dict)
    # How many latencies lie behind each percentile.
    samples: dict[str, int] = field(default_factory=dict)
    output: str = ""
    marks: dict[str, str] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)
    phases: list[Phase] = field(default_factory=list)
    timeline: dict[str, list[float]] = field(default_factory=dict)

    def sibling(self, workload: str = "") -> "Cell":
        """An empty cell for the same drive and filesystem."""
        return Cell(self.suite, workload or self.workload, self.drive, self.filesystem,
                    self.ballast_pct, self.cache_full, self.scale)

    @property
    def key(self) -> tuple[str, str, str, str, int, bool]:
        return (self.suite, self.workload, self.drive, self.filesystem, self.ballast_pct,
                self.cache_full)

    @property
    def state(self) -> str:
        return f", {self.ballast_pct} % full" * bool(self.ballast_pct) + \
            ", cache full" * self.cache_full

    @property
    def place(self) -> str:
        return self.drive + self.state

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
    # Instructions a nanosecond in the instruction-counted guest, and 0 elsewhere.
    cpu_speed: float
    # qlcemu's version, and a digest of its model's source.
    model: str
    dirty_limits: str


@dataclass
class Settings:
    """What all cells of a run share. Those after `sweep` belong to `qlcbench fs`.

    `scale` and `cgroup_bytes` are those of the workloads that scale; each cell has its own scale.
    """

    scale: int
    slowdown: int
    seed: int
    quick: bool
    options: list[str] = field(default_factory=list)
    repeat: int = 1
    sweep: str = ""
    size_bytes: int = 0
    cgroup_bytes: int = 0
    fill_pct: int = 0
    state: str = "fresh"
    host_memory_bytes: int = 0
    runtime_s: int = 0
    rest_s: int = 0


@dataclass
class DriveInfo:
    emulated: bool
    full_capacity_bytes: int
    settings: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    profile: str = ""
    # Its value of the setting that the run sweeps.
    swept: str = ""
    # The profile as a list for the driver: its base, and then what a profile file changes.
    options: list[str] = field(default_factory=list)


@dataclass
class Run:
    command: list[str]
    started: str
    system: System
    settings: Settings
    complete: bool = False
    drives: dict[str, DriveInfo] = field(default_factory=dict)
    # Each cause of delay, with the model's words for it.
    causes: dict[str, str] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
