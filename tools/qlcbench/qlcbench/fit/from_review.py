# SPDX-License-Identifier: GPL-2.0
"""Workloads from the results of `qlcbench review`: its crystal, iometer and cliff suites.

A cell records its fio commands. Those of a scaled drive are brought to full size.
"""

import shlex
from collections.abc import Iterator

from .. import metrics
from ..errors import BenchError
from ..results import Cell, Run
from ..review.sweeps import CRYSTAL_TESTS
from ..units import GIB, KIB, MIB, parse_size
from .from_fio import LARGE_BYTES
from .workloads import RAW_DRIVE, Reading, Workload, job_options, reading_share

Options = dict[str, str]

SIZES = ("size", "io_size", "offset_increment")
# How much is written past the cache, to find the rate there.
PAST_CACHE_BYTES = 16 * GIB


def _jobs(cell: Cell) -> dict[str, Options]:
    jobs: dict[str, Options] = {}
    options: Options = {}
    for word in (word for command in cell.commands for word in shlex.split(command)):
        key, _, value = word.removeprefix("--").partition("=")
        if key == "name":
            options = jobs[value] = {}
        elif word.startswith("--"):
            options[key] = value
        else:
            # The next command begins.
            options = {}
    return jobs


def _test(run: Run, cell: Cell, title: str, job: Options, unit: str, value: float) -> Workload:
    if not value > 0:
        raise ValueError(f"the rate of {title} is not positive")
    bs = parse_size(job["bs"])
    iops = value if unit.lower().endswith("iops") else value * MIB / bs
    sizes = {key: parse_size(job[key]) * cell.scale for key in SIZES if key in job}
    seconds, ramp_s = (int(job[key].removesuffix("ms")) / 1e3 * cell.scale / run.settings.slowdown
                       for key in ("runtime", "ramp_time"))
    if "io_size" in sizes:
        seconds = min(seconds, sizes["io_size"] * int(job.get("numjobs", 1)) / (iops * bs))
    per_s = iops * max(1, bs / LARGE_BYTES)
    reads = job["rw"] in ("read", "randread")
    share = reading_share(per_s * seconds) if reads else 1
    options = job | {key: str(count) for key, count in sizes.items()} \
        | {"ramp_time": f"{round(share * ramp_s * 1e6)}us"}
    return Workload(f"{cell.workload}: {title}",
                    "written" if cell.workload == "crystal" else "folded",
                    job_options(0, options, share * seconds), share * per_s * seconds,
                    [Reading(0, "read.iops" if reads else "both.iops", iops)])


def _crystal(run: Run, cell: Cell) -> Iterator[Workload]:
    jobs = _jobs(cell)
    for name in CRYSTAL_TESTS:
        if cell.workload == "crystal" or "read" in name:
            section = name.rpartition("_")[0].replace("_", "-")
            yield _test(run, cell, section, jobs[section], name, cell.metrics[name])


def _iometer(run: Run, cell: Cell) -> Iterator[Workload]:
    points = {(curve.chart, curve.name.replace(" ", "-"), x): y
              for curve in cell.curves for x, y in zip(curve.x, curve.y)}
    for section, job in _jobs(cell).items():
        if section.count(".") == 2:
            chart, name, x = section.split(".")
            yield _test(run, cell, section, job, metrics.chart(chart).y_label,
                        points[chart, name, parse_size(x) / (KIB if chart == "rand-size" else 1)])


def _cliff(run: Run, cell: Cell) -> Iterator[Workload]:
    """On an empty drive only."""
    if not cell.ballast_pct and (cache := cache_bytes(run)) \
            and cell.metrics.get("sustained_mibps", 0) > 0:
        # A tenth more than the cache, so that a sketch's has run out too.
        first = cache * 11 // 10 // MIB
        yield Workload("cliff: past the cache", "none",
                       ["--name=global", *RAW_DRIVE, "--rw=write", "--bs=128k", "--iodepth=32",
                        "--name=cache",
                        f"--size={first}m", "--name=job0", "--stonewall", f"--offset={first}m",
                        f"--size={PAST_CACHE_BYTES}"], cache / LARGE_BYTES,
                       [Reading(0, "write.bytes_per_s", cell.metrics["sustained_mibps"] * MIB)])


def cache_bytes(run: Run) -> int:
    """Where the empty drive met its cliff, or 0."""
    return next((max(0, round(cell.metrics.get("cache_full_gib", 0) * GIB)) for cell in run.cells
                 if cell.workload == "cliff" and not cell.ballast_pct), 0)


def workloads(run: Run) -> list[Workload]:
    if len(run.drives) > 1:
        raise BenchError(f"these are results of {len(run.drives)} drives; a fit needs one")
    readers = {"crystal": _crystal, "crystal-folded": _crystal, "iometer": _iometer,
               "cliff": _cliff}
    return [workload for cell in run.cells
            if cell.suite == "review" and cell.workload in readers and not cell.error
            for workload in readers[cell.workload](run, cell)]
