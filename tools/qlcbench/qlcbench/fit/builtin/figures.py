# SPDX-License-Identifier: GPL-2.0
"""The figures and their sources, from the tables in tools/fidelity."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...errors import BenchError

# What each class is called, and the measure that it counts towards.
CLASSES = {
    "read-4k": ("4 KiB random reads", "rates"),
    "read-large": ("Large random reads", "rates"),
    "read-seq": ("Deep sequential reads", "rates"),
    "read-qd1": ("Sequential reads at depth 1", "rates"),
    "streams": ("Several sequential streams", "rates"),
    "write": ("Writes in the cache", "rates"),
    "sync": ("Synced writes", "rates"),
    "used": ("Past the cache, or a used drive", "rates"),
    "mixed": ("Reads beside writes", "rates"),
    "p99": ("99th percentile", "p99"),
    "far": ("Maximum and 99.99th percentile", "far tails"),
    "cache": ("Cache sizes", "other"),
    "upkeep": ("TRIM, rest and heat", "other"),
}
# How far a figure of each grade may be from the drive's true value, as a share.
GRADES = {"rated": 0.02, "A": 0.06, "B": 0.12, "C": 0.25}
# Tails vary more from run to run than rates do.
MEASURE_FACTORS = {"p99": 2, "far tails": 4}
ROLES = ("train", "test", "fitted")
GROUPS = ("owners", "published", "relatives")


@dataclass(frozen=True)
class Source:
    key: str
    group: str
    credit: str
    conditions: str


@dataclass(frozen=True)
class Figure:
    drive: str
    method: str
    low: float
    high: float
    unit: str
    source: Source
    kind: str
    grade: str
    role: str
    curve: str
    note: str

    @property
    def name(self) -> str:
        return f"{self.drive} {self.source.key} {self.method}"

    @property
    def family(self) -> str:
        return self.drive.partition("-")[0]

    @property
    def measure(self) -> str:
        return CLASSES[self.kind][1]

    @property
    def doubt(self) -> float:
        return GRADES[self.grade] * MEASURE_FACTORS.get(self.measure, 1)

    def error_pct(self, value: float) -> float:
        """From the nearer end of a range."""
        nearest = min(max(value, self.low), self.high)
        return 100 * (value - nearest) / (nearest or value or 1)


def rows(path: Path, columns: int) -> Iterator[list[str]]:
    """The lines of a table whose cells are parted by |. Missing cells at the end are empty."""
    for line in path.read_text().splitlines():
        if line.strip() and not line.startswith("#"):
            cells = [" ".join(cell.split()) for cell in line.split("|")]
            if len(cells) > columns:
                raise BenchError(f"{path}: more than {columns} columns in: {line}")
            yield cells + [""] * (columns - len(cells))


def load_sources(directory: Path) -> dict[str, Source]:
    return {cells[0]: Source(*cells) for cells in rows(directory / "sources", 4)}


def load(directory: Path) -> list[Figure]:
    sources = load_sources(directory)
    figures = []
    for drive, method, span, unit, source, kind, grade, role, curve, note in rows(
            directory / "figures", 10):
        for what, word, known in (("source", source, [*sources]), ("class", kind, [*CLASSES]),
                                  ("grade", grade, [*GRADES]), ("role", role, [*ROLES])):
            if word not in known:
                raise BenchError(f"{drive} {method}: there is no {what} {word!r}")
        if role == "train" and not curve:
            raise BenchError(f"{drive} {method}: a figure to train on needs a curve")
        ends = [float(end) for end in span.split("..")]
        figures.append(Figure(drive, method, ends[0], ends[-1], unit, sources[source], kind,
                              grade, role, curve, note))
        if any((other.name, other.unit) == (figures[-1].name, unit) for other in figures[:-1]):
            raise BenchError(f"{figures[-1].name} stands twice")
    return figures
