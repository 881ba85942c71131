# SPDX-License-Identifier: GPL-2.0
"""Reasons to trust a cell less."""

import math

from .metrics import cause_of, cause_shares
from .mechanisms import has_effect
from .results import Cell, DriveInfo

LATE, TIMERS, ASSUMED = "late", "timers", "assumed"
LATE_REMEDY = "raise --slowdown, or qlcvm's --cpu-speed"
MEANINGS = {
    LATE: "the host completed some requests over 20 us late; if that matters, a warning says so",
    TIMERS: "depends on the host's timers, which neither scale nor slowdown changes",
    ASSUMED: "depends on parameters of the drive for which there is no source",
}

SERIOUS_LATE_SHARE = 0.01
SERIOUS_LATE_TIME_SHARE = 0.05
# A cause matters from this share of the requests' time.
MATERIAL_SHARE = 0.1
# The settings that govern a cause. One that is not listed here brings no mark.
CAUSE_SETTINGS = {
    "link": ("controller/link_mbps",),
    "controller": ("controller/read_command_ns", "controller/write_command_ns"),
    "map_miss": ("full_size/map_cache_bytes", "map/host_buffer_preferred_bytes",
                 "map/host_buffer_ns"),
    "nand": ("nand/slc_read_ns", "nand/dense_read_ns", "nand/slc_program_ns"),
    "buffer": ("nand/slc_program_ns",),
    "fold": ("nand/dense_program_ns", "slc/when_full", "full_size/slc_static_bytes",
             "full_size/slc_dynamic_max_bytes"),
    "direct": ("nand/dense_program_ns",),
    "gc": ("nand/dense_program_ns", "nand/pages_per_block"),
    "trim": ("trim/mode", "trim/us_per_gib", "trim/us_per_command", "trim/slice_bytes"),
    "thermal": ("thermal/warning_c", "thermal/write_rise_c"),
    "retry": ("media/age_retries_pct", "media/wear_retries_pct"),
}
WORKLOAD_SETTINGS = {
    "recovery": ("slc/fold_idle_ms",),
    "burst": ("slc/fold_idle_ms",),
    "temperature": ("thermal/lag_s", "thermal/read_rise_c", "thermal/write_rise_c"),
    "fsync": ("controller/flush_ns",),
    "trim": CAUSE_SETTINGS["trim"],
}


def _settings_behind(cell: Cell, drive: DriveInfo) -> set[str]:
    keys = set(WORKLOAD_SETTINGS.get(cell.workload, ()))
    for cause, share in cause_shares(cell).items():
        if share >= MATERIAL_SHARE:
            keys.update(CAUSE_SETTINGS.get(cause, ()))
    if "qd1_read_iops" in cell.metrics:
        keys.update(("controller/read_latency_ns", "controller/write_latency_ns"))
    if 0 < cell.ballast_pct < int(drive.settings.get("slc/shrink_to_pct", 0)):
        keys.update(("slc/shrink_from_pct", "slc/shrink_to_pct"))
    return {key for key in keys if has_effect(key, drive.settings)}


def late_share(cell: Cell) -> float:
    return cell.counters.get("late_requests", 0) / max(1, cell.counters.get("requests", 0))


def too_late(cell: Cell) -> bool:
    """A few microseconds on some requests that take milliseconds change no figure."""
    requests_ns = sum(ns for name, ns in cell.counters.items() if cause_of(name))
    material = cell.counters.get("late_ns", math.inf) > SERIOUS_LATE_TIME_SHARE * requests_ns
    return late_share(cell) > (SERIOUS_LATE_SHARE if material else 0.5)


def add(cell: Cell, drive: DriveInfo) -> None:
    if late_share(cell):
        cell.marks[LATE] = (f"{cell.counters['late_requests']:,} of "
                            f"{cell.counters['requests']:,} requests were late")
    assumed = sorted(_settings_behind(cell, drive) & set(drive.assumed))
    if assumed:
        cell.marks[ASSUMED] = "assumed: " + ", ".join(assumed)
