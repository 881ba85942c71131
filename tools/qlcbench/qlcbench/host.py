# SPDX-License-Identifier: GPL-2.0
"""What this machine is and has."""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from . import process
from .errors import BenchError
from .results import System
from .units import KIB

# The instruction-counted guest does 200K IOPS at best.
TIMED_SLOWDOWN = 10


def memory_bytes(name: str) -> int:
    match = re.search(rf"^{name}: +(\d+) kB", Path("/proc/meminfo").read_text(), re.MULTILINE)
    if not match:
        raise BenchError(f"/proc/meminfo has no {name}")
    return int(match[1]) * KIB


def guest_kind() -> str:
    kind = os.environ.get("QLCEMU_GUEST")
    if kind == "timed":
        return kind
    cpu = Path("/proc/cpuinfo").read_text()
    if "QEMU TCG" in cpu or (kind and "QEMU Virtual CPU" in cpu):
        return "emulated"
    return "virtual" if re.search(r"\bhypervisor\b", cpu) else "none"


def default_slowdown() -> int:
    return TIMED_SLOWDOWN if guest_kind() == "timed" else 1


def need_programs(packages: Mapping[str, str]) -> None:
    """`packages` maps each program to the package that has it."""
    os.environ["PATH"] = os.environ.get("PATH", os.defpath) + ":/usr/sbin:/sbin"
    missing = [f"{name} (package {package})" for name, package in packages.items()
               if not shutil.which(name)]
    if missing:
        raise BenchError("not installed: " + ", ".join(missing))


def need_root() -> None:
    if os.geteuid():
        raise BenchError("measuring needs root")


def describe() -> System:
    return System(kernel=os.uname().release, fio=process.run("fio", "--version").strip(),
                  guest=guest_kind(), cpus=os.cpu_count() or 1,
                  memory_bytes=memory_bytes("MemTotal"))
