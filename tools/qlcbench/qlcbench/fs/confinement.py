# SPDX-License-Identifier: GPL-2.0
"""Shrinks the page cache with the drive, or it is the page cache that gets measured.

The dirty limits are set as ratios, which the kernel applies to the memory of the writer's
cgroup. Limits in bytes it would turn into a ratio of the whole machine's memory first, and
results would then depend on how much that is.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .. import signals
from ..errors import BenchError

ROOT = Path("/sys/fs/cgroup")
VM = Path("/proc/sys/vm")
# The kernel's defaults, which distributions and tuning daemons change.
DIRTY_PCT = {"dirty": 20, "dirty_background": 10}


def need_cgroups() -> None:
    controllers = ROOT / "cgroup.controllers"
    if not controllers.exists() or "memory" not in controllers.read_text().split():
        raise BenchError(f"{ROOT} is not cgroup v2 with the memory controller")


def writeback_age_s() -> float:
    return int((VM / "dirty_expire_centisecs").read_text()) / 100


def _set_dirty_limit(stack: ExitStack, name: str, pct: int) -> None:
    # Setting one of the pair clears the other, so restore the one that was in force.
    ratio, count = VM / f"{name}_ratio", VM / f"{name}_bytes"
    in_force = count if int(count.read_text()) else ratio
    stack.callback(in_force.write_text, in_force.read_text())
    ratio.write_text(str(pct))


@contextmanager
def host_settings() -> Iterator[None]:
    stack = ExitStack()
    try:
        with signals.held():
            for name, pct in DIRTY_PCT.items():
                _set_dirty_limit(stack, name, pct)
            control = ROOT / "cgroup.subtree_control"
            if "memory" not in control.read_text().split():
                control.write_text("+memory")
                stack.callback(control.write_text, "-memory")
        yield
    finally:
        with signals.held():
            stack.close()


def empty(group: Path) -> None:
    """End what a workload left running, which would keep its filesystem busy."""
    (group / "cgroup.kill").write_text("1")
    while "populated 1" in (group / "cgroup.events").read_text():
        time.sleep(0.01)


@contextmanager
def cgroup(limit_bytes: int) -> Iterator[Path]:
    group = ROOT / f"qlcbench-{os.getpid()}"
    try:
        group.mkdir()
        (group / "memory.max").write_text(str(limit_bytes))
        if (group / "memory.swap.max").exists():
            (group / "memory.swap.max").write_text("0")
        yield group
    finally:
        with signals.held():
            if group.exists():
                empty(group)
                group.rmdir()
