# SPDX-License-Identifier: GPL-2.0
"""What was run on a real drive, as qlcsim's options, and what it measured."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import BenchError
from ..units import GIB, parse_size
from .simulator import (JOB_FILE, LEAST_US, SIZE, SKETCH_SCALE, TIME, Job, Simulator, describe,
                        statistic)

Options = Mapping[str, str | None]

# A long workload is simulated on a smaller drive, to stay within these.
EXACT_REQUESTS, SKETCH_REQUESTS = 2_000_000, 30_000
EXACT_BYTES = 128 * GIB
# Only a drive that stays this large is scaled further.
MAX_SCALE, LEAST_DRIVE_BYTES = 512, 4 * GIB
MAX_REQUESTS = 500_000_000
# Reads change nothing, so this many say as much as any number.
ENOUGH_READS = 400_000
# Of each statistic: how well a measurement repeats, its unit, and that unit's size.
STATISTICS = {"iops": (0.02, "IOPS", 1), "bytes_per_s": (0.02, "MB/s", 1e6),
              "mean": (0.04, "us", 1e3), "p99": (0.2, "us", 1e3)}
RAW_DRIVE = ("--filename=/dev/drive", "--direct=1", "--ioengine=libaio")
# The measured run time takes the place of the options that led to it.
DURATION = {"runtime", "timeout", "time_based", "loops", "number_ios", "io_size", "io_limit",
            "startdelay", "stonewall", "wait_for_previous", "wait_for", "new_group", "name"}


class Reading(NamedTuple):
    # The job's place in its workload.
    job: int
    # Such as read.iops or write.p99.
    statistic: str
    value: float


def job_options(index: int, options: Options, runtime_s: float) -> list[str]:
    return [f"--name=job{index}",
            *(f"--{key}={value}" if value else f"--{key}" for key, value in options.items()
              if key not in DURATION),
            "--time_based", f"--runtime={max(1, round(runtime_s * 1e6))}us"]


def reading_share(reads: float) -> float:
    """The share of its time that a workload which only reads needs to run."""
    return min(1.0, ENOUGH_READS / max(reads, 1))


@functools.cache
def _capacity_bytes(program: Sequence[str], profile: str) -> int:
    return int(describe(program, profile)["settings"]["full_size/capacity_bytes"]["value"])


@dataclass(frozen=True)
class Workload:
    title: str
    # qlcsim's --prefill.
    state: str
    options: Sequence[str]
    # Roughly, and a large request counts as several.
    requests: float
    readings: Sequence[Reading] = ()

    def __post_init__(self) -> None:
        if self.requests > MAX_REQUESTS:
            raise BenchError(f"{self.title}: more than the limit of {MAX_REQUESTS:,} requests; "
                             "measure for a shorter time")

    def _scales(self, capacity_bytes: int) -> tuple[int, int]:
        sizes = [parse_size(size[2]) for size in map(SIZE.fullmatch, self.options)
                 if size and size[1].endswith("size")]
        space = max(sizes, default=capacity_bytes) / EXACT_BYTES
        exact = max(space, self.requests / EXACT_REQUESTS)
        # A sketch's runtime has a floor, past which its writes would overrun its smaller cache.
        runtimes = [int(time[2]) for time in map(TIME.fullmatch, self.options)
                    if time and time[1] == "runtime" and time[3] == "us"]
        writes = not all(reading.statistic.startswith("read") for reading in self.readings)
        faithful = max(runtimes) // LEAST_US["runtime"] if writes and runtimes else math.inf
        sketch = max(exact, min(self.requests / SKETCH_REQUESTS, faithful))
        # What is read has to be written first, and that may cost more than the reads.
        if not all(reading.statistic.startswith("write") for reading in self.readings):
            sketch = max(sketch, space * SKETCH_SCALE, min(SKETCH_SCALE, faithful))
        most = max(MAX_SCALE, capacity_bytes // LEAST_DRIVE_BYTES)
        return min(math.ceil(exact), most), min(math.ceil(sketch), most)

    def simulate(self, profile: str, simulator: Simulator) -> list[Job]:
        capacity_bytes = _capacity_bytes(tuple(simulator.program), profile)
        try:
            outcome = simulator.run(profile, f"--prefill={self.state}", JOB_FILE, *self.options,
                                    scales=self._scales(capacity_bytes))
        except BenchError as error:
            raise BenchError(f"{self.title}: {error}") from error
        return [job for job in outcome.jobs if job["name"].startswith("job")]

    def measure(self, profile: str, reading: Reading, simulator: Simulator) -> float:
        return statistic([self.simulate(profile, simulator)[reading.job]], reading.statistic)
