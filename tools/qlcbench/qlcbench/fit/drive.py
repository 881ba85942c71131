# SPDX-License-Identifier: GPL-2.0
"""Fits a user's drive, starting from a profile that is like it.

The base's values are the priors. What the measurements state outright is derived first.
Dies, channels and the ways of reading come in steps that no slope can find, so a few
layouts are tried in turn.
"""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..errors import BenchError
from ..mechanisms import has_effect, lacks_cache
from ..units import KIB, size
from .inputs import Measurements
from .simulator import Simulator, describe
from .solver import FOLDS, Fit, Parameter, Target
from .tunables import TUNABLES
from .workloads import STATISTICS, Reading, Workload

Settings = dict[str, int]

# A value is seldom more than four times from that of a like drive.
PRIOR_DOUBT = 0.7
# The payload rates of SATA 3, and of four lanes of PCIe 3, 4 and 5.
LINKS_MBPS = (555, 3560, 7500, 15000)
# qlcsim's host spends this on a command. A limit this many times tighter than another shows.
HOST_COMMAND_NS, CLEAR = 2000, 1.15
DIE_FACTORS = (2, 4, 0.5)
OTHER_LAYOUT_KEYS = ("controller/read_ahead_bytes", "nand/independent_planes", "nand/channels")
# Firmware reads either far ahead of a sequential reader, or only to the end of the page.
FAR_AHEAD_BYTES, NEAR_AHEAD_BYTES = 512 * KIB, 16 * KIB
# Another layout must lower the cost by this much.
LAYOUT_COST = 3
LAYOUT_WORKLOADS = 16
FIRST_STEPS, LAST_STEPS = 8, 6
REFINING_RADII = (0.2, 0.05)
STAGES = (1 + len(OTHER_LAYOUT_KEYS) + len(DIE_FACTORS)) * FIRST_STEPS + LAST_STEPS \
    + len(REFINING_RADII) + FOLDS


@dataclass
class Fitted:
    fit: Fit
    # qlcsim, with all that the fit does not move.
    program: Sequence[str]
    derived: Settings
    layout: Settings


def target(profile: str, curve: str, workload: Workload, reading: Reading) -> Target:
    doubt = STATISTICS[reading.statistic.partition(".")[2]][0]
    return Target(workload.title, reading.value, reading.value, doubt, curve,
                  functools.partial(workload.measure, profile, reading))


class Fitter:
    def __init__(self, program: Sequence[str], base: str, fixed: Sequence[str],
                 measurements: Measurements, workers: int,
                 announce: Callable[[str], None]) -> None:
        self._program = program
        self._base = base
        self._fixed = fixed
        self._measurements = measurements
        self._workers = workers
        self._announce = announce
        self._settings = {key: setting["value"]
                          for key, setting in describe(program, base)["settings"].items()}
        self._targets = [target(base, str(number), workload, reading)
                         for number, workload in enumerate(measurements.workloads)
                         for reading in workload.readings]

    def _check(self) -> None:
        for workload in self._measurements.workloads:
            simulator = Simulator(self._program, sketch=True)
            for reading in workload.readings:
                if not workload.measure(self._base, reading, simulator):
                    raise BenchError(f"{workload.title}: its options give no {reading.statistic}; "
                                     "did group_reporting merge jobs of different kinds?")

    def _peak(self, way: str, what: str) -> float:
        """The most IOPS or bytes_per_s that a workload reached in one direction."""
        peak = 0.0
        for workload in self._measurements.workloads:
            jobs = workload.simulate(self._base, Simulator(self._program, sketch=True))
            total = 0.0
            for reading in workload.readings:
                job, (ways, measured) = jobs[reading.job], reading.statistic.split(".")
                if ways in (way, "both") and measured in ("iops", "bytes_per_s") \
                        and job[way]["requests"]:
                    modelled = sum(job[each][measured] for each in ("read", "write")
                                   if ways in (each, "both"))
                    total += job[way][what] * reading.value / modelled
            peak = max(peak, total)
        return peak

    def _derived(self) -> Settings:
        base, found = self._settings, {}
        real_bytes, base_bytes = self._measurements.capacity_bytes, base["full_size/capacity_bytes"]
        if real_bytes and not 0.8 < real_bytes / base_bytes < 1.25:
            raise BenchError(f"the drive holds {size(real_bytes)} and the base {size(base_bytes)}; "
                             "choose a base of its size, or --set full_size/capacity_bytes and "
                             "nand/dies")
        peak_mbps = max(self._peak(way, "bytes_per_s") for way in ("read", "write")) / 1e6
        if peak_mbps > 1.03 * base["controller/link_mbps"]:
            found["controller/link_mbps"] = next(
                (link for link in LINKS_MBPS if peak_mbps <= 1.03 * link), round(peak_mbps))
        if cache_bytes := self._measurements.cache_bytes:
            if lacks_cache(base):
                raise BenchError(f"the drive has a cache of {size(cache_bytes)}, and the base "
                                 "has none; choose another base")
            static = min(base["full_size/slc_static_bytes"], cache_bytes)
            found |= {"full_size/slc_static_bytes": static,
                      "full_size/slc_dynamic_max_bytes": cache_bytes - static}
        return {key: value for key, value in found.items()
                if key not in self._fixed and value != base[key]}

    def _start(self, parameter: Parameter, link_mbps: int) -> float:
        """A limit has no slope while it hides another, or the link or the host hides it."""
        way = parameter.ways[0]
        if parameter.key == f"controller/{way}_mbps" and (peak := self._peak(way, "bytes_per_s")):
            return max(min(parameter.prior, link_mbps / CLEAR), peak / 1e6)
        if parameter.key == f"controller/{way}_command_ns" and (peak := self._peak(way, "iops")):
            return min(max(parameter.prior, HOST_COMMAND_NS * CLEAR), 1e9 / peak)
        return parameter.prior

    def _parameters(self, link_mbps: int) -> list[Parameter]:
        """A value of zero turns its mechanism off, and stays."""
        parameters = []
        for key, (ways, low, high) in TUNABLES.items():
            prior = self._settings[key]
            if key.startswith("controller/") and key.endswith("_mbps"):
                prior = min(prior, link_mbps)
            if prior and key not in self._fixed and has_effect(key, self._settings):
                parameters.append(Parameter(key, key, frozenset([self._base]), ways,
                                            min(low, prior), max(high, prior), prior, PRIOR_DOUBT))
        if not parameters:
            raise BenchError("--set leaves nothing to fit")
        return parameters

    def _die_layouts(self) -> list[Settings]:
        """More dies, each smaller, so that the NAND and its number of blocks stay."""
        keys = ("nand/dies", "nand/die_bytes", "nand/pages_per_block")
        if any(key in self._fixed for key in keys):
            return []
        return [{key: int(self._settings[key] * factor ** power)
                 for key, power in zip(keys, (1, -1, -1))} for factor in DIE_FACTORS]

    def _other_layouts(self) -> list[list[Settings]]:
        ahead, planes, channels = (self._settings[key] for key in OTHER_LAYOUT_KEYS)
        values = (NEAR_AHEAD_BYTES if ahead > NEAR_AHEAD_BYTES else FAR_AHEAD_BYTES, 1 - planes,
                  channels * 2 if channels < 8 else channels // 2)
        return [[{key: value}] for key, value in zip(OTHER_LAYOUT_KEYS, values)
                if key not in self._fixed]

    def _sample(self) -> list[Target]:
        """Layouts are compared on a few workloads, taken evenly from all."""
        stride = math.ceil(len(self._measurements.workloads) / LAYOUT_WORKLOADS)
        return [each for each in self._targets if int(each.curve) % stride == 0]

    def _attempt(self, derived: Settings, layout: Settings) -> tuple[float, Fitted]:
        program = [*self._program,
                   *(f"--set={key}={value}" for key, value in (derived | layout).items())]
        link_mbps = (self._settings | derived)["controller/link_mbps"]
        parameters = self._parameters(link_mbps)
        fit = Fit(program, parameters, self._sample(), self._workers, self._announce)
        cost = fit.solve([self._start(each, link_mbps) for each in parameters], FIRST_STEPS)
        return cost + LAYOUT_COST * bool(layout), Fitted(fit, program, derived, layout)

    def _possible(self, settings: Settings) -> bool:
        try:
            Simulator(self._program, {self._base: settings}).run(self._base, "--size=1m")
        except BenchError:
            return False
        return True

    def run(self) -> Fitted:
        self._check()
        derived = self._derived()
        cost, best = self._attempt(derived, {})
        for changes in (*self._other_layouts(), self._die_layouts()):
            for layout in [best.layout | change for change in changes]:
                if cost > LAYOUT_COST and self._possible(derived | layout):
                    cost, best = min((cost, best), self._attempt(derived, layout),
                                     key=lambda attempt: attempt[0])
        start = best.fit.values
        best.fit = Fit(best.program, best.fit.parameters, self._targets, self._workers,
                       self._announce)
        best.fit.solve(start, LAST_STEPS)
        for radius in REFINING_RADII:
            best.fit.refine(radius)
        return best
