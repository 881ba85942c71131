# SPDX-License-Identifier: GPL-2.0
"""The SLC cache: where it ends, and how soon it comes back."""

from .. import analysis
from ..errors import BenchError
from ..mechanisms import lacks_cache
from ..results import Cell, Curve
from ..session import Session
from ..units import GIB, MIB, whole_mib
from .rig import SHORT_CLIFF_S, Source

# Shares of the capacity. The largest cache of any profile is 15 %.
QUICK_CLIFF_SHARE = 0.22
NO_CLIFF_SHARE = 0.02
BURST_SHARE = 0.18
SETTLE_SHARE = 0.02
IDLE_FULL_S = (2, 10, 30, 100, 300, 900)


def cliff(source: Source, session: Session, subject: Cell) -> None:
    with source.fresh(session, subject) as rig, rig.cell() as cell:
        capacity = rig.device.capacity_bytes
        flat = lacks_cache(session.run.drives[subject.drive].settings)
        share = NO_CLIFF_SHARE if flat else QUICK_CLIFF_SHARE if rig.settings.quick else 1
        count = whole_mib(min(rig.device.free_bytes, capacity * share))
        with rig.recording(cell) as recorder:
            result = rig.fio(*rig.job("cliff", "write", size=count,
                                      runtime=SHORT_CLIFF_S if source.short else 0))[0]
            points = recorder.written()
        found = analysis.find_cliff(points, SETTLE_SHARE * capacity)
        cell.metrics["burst_mibps"] = found.burst_rate / MIB if found else result.mibps
        if found and not flat and found.at_bytes is not None and found.sustained_rate:
            cell.metrics["cache_full_gib"] = found.at_bytes * rig.scale / GIB
            cell.metrics["sustained_mibps"] = found.sustained_rate / MIB
        cell.curves.append(Curve("cliff", f"{subject.ballast_pct} % full",
                                 [done * rig.scale / GIB for _, done in points[1:]],
                                 [rate / MIB for rate in analysis.rates(points)]))


def _regained_gib(source: Source, session: Session, subject: Cell, cell: Cell,
                  idle_full_s: float) -> float:
    """Overrun the cache, idle, and see how much more is then taken at full speed."""
    with source.fresh(session, subject) as rig:
        count = whole_mib(BURST_SHARE * rig.device.capacity_bytes)
        cell.phases.clear()
        with rig.recording(cell) as recorder:
            recorder.phase("write")
            start_s = rig.device.now_s()
            first = rig.fio(*rig.job("recovery", "burst", size=count))[0]
            # The drive also idles while one fio ends and the next starts.
            gap_s = rig.device.now_s() - start_s - first.runtime_s
            burst = analysis.find_cliff(recorder.written(), count)
            if not burst:
                raise BenchError("the burst was too short to sample; the drive is too small")
            recorder.phase("idle")
            rig.device.pass_idle(idle_full_s - gap_s, rig.sleep)
            recorder.phase("write again")
            rig.fio(*rig.job("recovery", "burst", offset=count, size=count))
            regained = analysis.fast_bytes(recorder.written(), burst.burst_rate, count)
        cell.commands = rig.commands
        return regained * rig.scale / GIB


def recovery(source: Source, session: Session, subject: Cell) -> None:
    """The cell keeps the timeline of the longest idle time."""
    cell = subject.sibling()
    regained = [_regained_gib(source, session, subject, cell, idle_s) for idle_s in IDLE_FULL_S]
    cell.curves.append(Curve("recovery", "", list(IDLE_FULL_S), regained))
    cell.metrics["recovered_full_gib"] = regained[-1]
    session.keep(cell)
