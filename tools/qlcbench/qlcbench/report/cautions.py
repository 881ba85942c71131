# SPDX-License-Identifier: GPL-2.0
"""What a reader must know about a whole run before believing it."""

from ..marks import SERIOUS_LATE_SHARE, late_share
from ..results import Run


def of_run(run: Run) -> list[str]:
    found = []
    if not run.complete:
        found.append("The run was interrupted; only its finished cells are here.")
    found += [f"{cell.title} failed: {cell.error}" for cell in run.cells if cell.error]
    if run.system.guest == "emulated":
        found.append("It ran on an emulated CPU, where times mean nothing; use scripts/vm --timed.")
    if late := sum(late_share(cell) > SERIOUS_LATE_SHARE for cell in run.cells):
        found.append(f"In {late} of {len(run.cells)} cells over 1 % of the requests were late, so "
                     "they partly show the host's speed; raise --slowdown.")
    if run.settings.scale > 1 and any(cell.workload in ("job", "command") for cell in run.cells):
        found.append(f"Your own workload met a drive and a memory {run.settings.scale} times "
                     "smaller than life. If its sizes do not scale, use --scale 1 with --ballast.")
    return found
