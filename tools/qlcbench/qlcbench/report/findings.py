# SPDX-License-Identifier: GPL-2.0
"""What a cell met, in plain words."""

from .. import marks, metrics
from ..results import Cell, Run

# A drive that was busy for less of the time did not set the pace.
LEAST_BUSY_SHARE = 0.5
CPU_BOUND_SHARE = 0.7
FULL_SHARE = 0.99
STAYED = "stayed in the SLC cache, so this says nothing about the cliff"


def cache(cell: Cell) -> str:
    sizes = cell.timeline.get("slc_size_bytes", [])
    levels = zip(cell.timeline.get("slc_used_bytes", []), sizes)
    written, read = (cell.counters.get(f"host_{way}_bytes", 0) for way in ("write", "read"))
    if written <= read * marks.MATERIAL_SHARE or not (sizes or "cache_fills" in cell.counters):
        return ""
    if not any(sizes) and not cell.counters.get("slc_write_bytes"):
        return "met a drive with no SLC cache"
    if cell.cache_full:
        return "started with the SLC cache full"
    if cell.counters.get("cache_fills") or any(used >= FULL_SHARE * size for used, size in levels):
        return "filled the SLC cache"
    return STAYED


def spent(run: Run, cause: str, share: float) -> str:
    return f"{100 * share:.0f} % of the requests' time went on {run.causes.get(cause, cause)}"


def _causes(run: Run, cell: Cell) -> list[str]:
    """The largest cause, and any of the drive's own work that mattered."""
    shares = sorted(metrics.cause_shares(cell).items(), key=lambda pair: -pair[1])
    return [spent(run, cause, share) for index, (cause, share) in enumerate(shares)
            if not index or (cause in metrics.STALL_CAUSES and share >= marks.MATERIAL_SHARE)]


def partial(cell: Cell) -> str:
    share = metrics.partial_share(cell)
    return f"{100 * share:.0f} % of the writes covered only part of a unit of the drive's map" \
        if share >= marks.MATERIAL_SHARE else ""


def limit(cell: Cell) -> str:
    """Says so if something other than the drive set the pace."""
    times = cell.timeline.get("time_s")
    if not times or times[-1] <= 0 or not {"busy_ns", "workload_cpu_ns"} <= cell.counters.keys():
        return ""
    # fio's start and end are in the timeline, and not in the figures.
    busy = cell.counters["busy_ns"] / 1e9 / (cell.metrics.get("elapsed_s") or times[-1])
    if busy >= LEAST_BUSY_SHARE:
        return ""
    if cell.counters["workload_cpu_ns"] / 1e9 / times[-1] >= CPU_BOUND_SHARE:
        return "the host's CPU was the limit, not the drive"
    return f"the drive was idle for {100 * (1 - busy):.0f} % of the time"


def of_cell(run: Run, cell: Cell) -> list[str]:
    return list(filter(None, [cache(cell), *_causes(run, cell), partial(cell), limit(cell)]))
