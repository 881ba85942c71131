# SPDX-License-Identifier: GPL-2.0
"""What each stored number means, and which way is better."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .results import Cell

HIGHER, LOWER, NEITHER = 1, -1, 0


class Metric(NamedTuple):
    label: str
    unit: str
    better: int
    # A smaller difference is no change, however large a share it is.
    noise: float = 0.0


# In the order of a table's columns.
METRICS = {
    "transactions_per_s": Metric("Transactions", "per s", HIGHER),
    "commits_per_s": Metric("Commits", "per s", HIGHER),
    "throughput_mibps": Metric("Throughput", "MiB/s", HIGHER),
    "slowest_burst_mibps": Metric("Slowest burst", "MiB/s", HIGHER),
    "elapsed_s": Metric("Time", "s", LOWER, 0.001),
    "sync_s": Metric("Final sync", "s", NEITHER),
    "delete_s": Metric("Delete", "s", LOWER, 0.001),
    "p99_ms": Metric("p99", "ms", LOWER, 0.005),
    "max_ms": Metric("Longest", "ms", NEITHER),
    "request_p99_ms": Metric("Drive p99", "ms", LOWER, 0.03),
    "write_stall_s": Metric("Write stalls", "s", LOWER, 0.001),
    "stall_s": Metric("Stalled", "s", LOWER, 0.001),
    "trimmed_mib": Metric("Trimmed", "MiB", NEITHER),
    "cache_peak_mib": Metric("Cache peak", "MiB", NEITHER),
    "fs_wa": Metric("FS WA", "x", LOWER),
    "drive_wa": Metric("Drive WA", "x", LOWER),
    "partial_pct": Metric("Partial writes", "%", LOWER, 1),
    "life_tb": Metric("Life", "TB", HIGHER),
    "burst_mibps": Metric("At first", "MiB/s", HIGHER),
    "cache_full_gib": Metric("Cliff at", "GiB", HIGHER),
    "sustained_mibps": Metric("After the cliff", "MiB/s", HIGHER),
    "recovered_full_gib": Metric("Cache after 15 min", "GiB", HIGHER),
    "seq_read_mibps": Metric("Sequential read", "MiB/s", HIGHER),
    "seq_write_mibps": Metric("Sequential write", "MiB/s", HIGHER),
    "rand_read_iops": Metric("4K read", "IOPS", HIGHER),
    "rand_write_iops": Metric("4K write", "IOPS", HIGHER),
    "qd1_read_iops": Metric("4K QD1 read", "IOPS", HIGHER),
    "qd1_write_iops": Metric("4K QD1 write", "IOPS", HIGHER),
    "mix_iops": Metric("512 B mix", "IOPS", HIGHER),
    "mix_latency_us": Metric("Its latency", "us", LOWER),
    "fresh_iops": Metric("Fresh", "IOPS", HIGHER),
    "degraded_iops": Metric("Degraded", "IOPS", HIGHER),
    "rested_iops": Metric("After idle", "IOPS", HIGHER),
    "trimmed_iops": Metric("After TRIM", "IOPS", HIGHER),
    "stall_full_s": Metric("Reads stalled", "s", LOWER, 0.05),
    "read_c": Metric("Reading", "C", LOWER),
    "write_c": Metric("Writing", "C", LOWER),
}


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    # NEITHER where the x values differ from run to run, so that points cannot be paired.
    better: int = HIGHER
    log_x: bool = False
    log_y: bool = False


CHARTS = {
    "transactions": Chart("Transactions", "Seconds", "per second", NEITHER),
    "latency": Chart("Their 99th percentile", "Seconds", "ms", NEITHER, log_y=True),
    "write-stalls": Chart("Write stalls", "Seconds", "% of the time", NEITHER),
    "cliff": Chart("Sequential write speed", "GiB written, at full size", "MiB/s", NEITHER),
    "recovery": Chart("Cache regained by idling", "Idle seconds, at full size",
                      "GiB written before the cliff", log_x=True),
    "seq-depth": Chart("Sequential 128 KiB", "Queue depth", "MiB/s", log_x=True),
    "rand-depth": Chart("Random 4 KiB", "Queue depth", "IOPS", log_x=True),
    "rand-size": Chart("Random, depth 4", "Block size, KiB", "MiB/s", log_x=True),
    "mix": Chart("Mixed reads and writes", "Reads, %", "MiB/s"),
    "threads-read": Chart("Random 4 KiB reads", "Queue depth per thread", "IOPS", log_x=True),
    "threads-write": Chart("Random 4 KiB writes", "Queue depth per thread", "IOPS", log_x=True),
    "corners-4k": Chart("Random 4 KiB", "IOPS", "Mean latency, us", NEITHER),
    "corners-64k": Chart("Sequential 64 KiB", "IOPS", "Mean latency, us", NEITHER),
    "degradation": Chart("Random 4 KiB writes, depth 32", "Minutes, at full size", "IOPS",
                         NEITHER, log_y=True),
    "trim-rate": Chart("Reads during a TRIM", "Seconds, at full size", "IOPS", NEITHER),
    "trim-latency": Chart("Their longest latency", "Seconds, at full size", "ms", NEITHER,
                          log_y=True),
    "temperature": Chart("Temperature", "Seconds, at full size", "Degrees C", NEITHER),
}

# A figure that the user's command reports gets this prefix, and its unit says which way is better.
OWN = "own_"
OWN_UNITS = {"per_s": ("per s", HIGHER), "iops": ("IOPS", HIGHER), "mibps": ("MiB/s", HIGHER),
             "s": ("s", LOWER), "ms": ("ms", LOWER), "us": ("us", LOWER)}
# Time spent on the drive's own work, and not on the request's.
STALL_CAUSES = ("fold", "gc", "trim", "thermal")


def metric(name: str) -> Metric:
    if name.startswith(OWN):
        for suffix, (unit, better) in OWN_UNITS.items():
            if name.endswith(f"_{suffix}"):
                return Metric(name[len(OWN):-len(suffix) - 1] or "own", unit, better)
    return METRICS.get(name, Metric(name.removeprefix(OWN), "", NEITHER))


def ordered(cells: Iterable[Cell]) -> list[str]:
    """The cells' metrics, the most telling first: the user's own, and then as in METRICS."""
    present = dict.fromkeys(name for cell in cells for name in cell.metrics)
    own = [name for name in present if name.startswith(OWN) and metric(name).better]
    return [name for name in dict.fromkeys([*own, *METRICS, *present]) if name in present]


def leading(cells: Iterable[Cell]) -> str:
    return next(iter(ordered(cells)), "")


def chart(name: str) -> Chart:
    return CHARTS.get(name, Chart(name, "", "", NEITHER))


def cause_of(counter: str) -> str:
    """The cause of delay that a counter of the drive measures, or nothing."""
    match = re.fullmatch(r"time_(\w+)_ns", counter)
    return match[1] if match else ""


def partial_share(cell: Cell) -> float:
    """Of the drive's write commands, those that covered part of a unit of its map."""
    return cell.counters.get("partial_writes", 0) / max(1, cell.counters.get("write_commands", 0))


def cause_shares(cell: Cell) -> dict[str, float]:
    """How the requests' time divides among the causes; empty for a real drive."""
    times = {cause_of(name): ns for name, ns in cell.counters.items() if cause_of(name) and ns > 0}
    return {cause: ns / sum(times.values()) for cause, ns in times.items()}
