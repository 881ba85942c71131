# SPDX-License-Identifier: GPL-2.0
"""Shrinks the page cache with the drive, or it is the page cache that gets measured.

A workload runs in a memory cgroup, to whose size the kernel applies the machine's dirty ratios.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .. import signals
from ..errors import BenchError

ROOT = Path("/sys/fs/cgroup")


def need_cgroups() -> None:
    controllers = ROOT / "cgroup.controllers"
    if not controllers.exists() or "memory" not in controllers.read_text().split():
        raise BenchError(f"{ROOT} is not cgroup v2 with the memory controller")


def _switch_off_if_alone(root: int) -> None:
    with suppress(BlockingIOError):
        fcntl.flock(root, fcntl.LOCK_EX | fcntl.LOCK_NB)
        (ROOT / "cgroup.subtree_control").write_text("-memory")


@contextmanager
def memory_controller() -> Iterator[None]:
    """Each run holds a shared lock, so that none takes the controller from another."""
    stack = ExitStack()
    try:
        root = os.open(ROOT, os.O_RDONLY)
        stack.callback(os.close, root)
        fcntl.flock(root, fcntl.LOCK_SH)
        with signals.held():
            control = ROOT / "cgroup.subtree_control"
            if "memory" not in control.read_text().split():
                control.write_text("+memory")
                stack.callback(_switch_off_if_alone, root)
        yield
    finally:
        with signals.held():
            stack.close()


def lift_dirty_limit(disk: Path) -> None:
    """The driver gives a scaled disk a share of the limit, which would scale a cgroup's twice."""
    Path("/sys/block", disk.name, "bdi/max_ratio").write_text("100")


def cpu_ns(group: Path) -> int:
    fields = (group / "cpu.stat").read_text().split()
    return int(fields[fields.index("usage_usec") + 1]) * 1000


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
