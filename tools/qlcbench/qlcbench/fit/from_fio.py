# SPDX-License-Identifier: GPL-2.0
"""Workloads from fio's JSON output. Jobs of one reporting group ran side by side."""

import itertools
import statistics
from collections.abc import Sequence
from typing import Any

from ..errors import BenchError
from ..fio import DIRECTIONS
from ..units import KIB
from .workloads import Reading, Workload, job_options, reading_share

Report = dict[str, Any]

# qlcsim writes fio's JSON too. Its drive is what the fit is to find, and its jobs are direct.
QLCSIM_DRIVE = {"set", "scale"}
QLCSIM_DEFAULTS = {"direct": "1", "ioengine": "libaio"}
PACING = {"rate", "rate_iops", "thinktime"}
# With fewer requests, the 99th percentile is little more than the maximum.
LEAST_FOR_P99 = 2000
LARGE_BYTES = 64 * KIB


def _positive(value: Any, what: str) -> float:
    if type(value) not in (int, float) or not 0 < value < 2 ** 64:
        raise ValueError(f"{what} should be a positive number")
    return float(value)


def _readings(job: int, way: str, copies: Sequence[Report], timed: bool) -> list[Reading]:
    """A mean latency says no more than the rate does, unless the job is paced or mixed."""
    results = [copy[way] for copy in copies if copy[way]["total_ios"]]
    if not results:
        return []
    readings = [Reading(job, f"{way}.iops", sum(_positive(r["iops"], "iops") for r in results))]
    if timed and all(r["lat_ns"]["mean"] for r in results):
        readings.append(Reading(job, f"{way}.mean", statistics.mean(
            _positive(r["lat_ns"]["mean"], "a mean latency") for r in results)))
    tails = [r["clat_ns"].get("percentile", {}).get("99.000000") for r in results]
    if all(tails) and sum(r["total_ios"] for r in results) >= LEAST_FOR_P99:
        # qlcsim's latency includes the submission, and fio's percentiles do not.
        readings.append(Reading(job, f"{way}.p99", statistics.mean(
            _positive(tail + r["slat_ns"]["mean"], "a percentile")
            for tail, r in zip(tails, results))))
    return readings


def _workload(title: str, shared: Report, reports: Sequence[Report], state: str) -> Workload:
    """Without group_reporting, each copy of a job has a report of its own."""
    jobs = [list(copies) for _, copies in itertools.groupby(
        reports, lambda report: (report["jobname"], report.get("job options")))]
    requests = sum(max(report[way]["total_ios"], report[way]["io_bytes"] / LARGE_BYTES)
                   for report in reports for way in DIRECTIONS)
    only_reads = not any(report[way]["total_ios"] for report in reports
                         for way in ("write", "trim") if way in report)
    share = reading_share(requests) if only_reads else 1
    options, readings = [], []
    for index, copies in enumerate(jobs):
        first = copies[0]
        if first["error"]:
            raise BenchError(f"{title}: fio's job failed with error {first['error']}")
        given = {key: value for key, value in (shared | first.get("job options", {})).items()
                 if key not in QLCSIM_DRIVE}
        if not given:
            raise BenchError(f"{title}: the file does not hold the job's options")
        if len(jobs) > 1 and {"startdelay", "wait_for"} & first.get("job options", {}).keys():
            raise BenchError(f"{title}: its jobs start at different times, which a fit cannot use")
        runtime_ms = max(first[way]["runtime"] for way in (*DIRECTIONS, "trim") if way in first)
        options += job_options(index, given,
                               share * _positive(runtime_ms, f"the runtime of {title}") / 1e3)
        mixed = all(first[way]["total_ios"] for way in DIRECTIONS)
        for way in DIRECTIONS:
            readings += _readings(index, way, copies, mixed or bool(PACING & given.keys()))
    return Workload(title, state, options, requests * share, readings)


def workloads(document: Report, file_name: str, state: str) -> list[Workload]:
    groups: dict[int, list[Report]] = {}
    for report in document["jobs"]:
        groups.setdefault(report["groupid"], []).append(report)
    shared = QLCSIM_DEFAULTS if "qlcsim version" in document else {}
    shared = shared | document.get("global options", {})
    return [_workload(f"{file_name}: {reports[0]['jobname']}", shared, reports, state)
            for reports in groups.values()]
