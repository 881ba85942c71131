# SPDX-License-Identifier: GPL-2.0
"""What a workload was promised before the power went.

A real cut stops the program too. Ours runs on for a moment, and may be told that data is safe
which only reached the page cache. So it writes its promises to a pipe, and a line counts only if
the power was still on after we had read it.
"""

import os
import select
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import BenchError
from ..units import MIB, size

MAX_BYTES = 256 * MIB


class Promises:
    def __init__(self, pipe: int, powered: Callable[[], bool]) -> None:
        self._pipe = pipe
        self._powered = powered
        self._text = bytearray()

    def collect(self, within_s: float) -> bool:
        """Take what has been written, or wait for some. False once the power is off."""
        ready = select.select([self._pipe], [], [], within_s)[0]
        chunk = os.read(self._pipe, MIB) if ready else b""
        if not self._powered():
            return False
        self._text += chunk
        if len(self._text) > MAX_BYTES:
            raise BenchError(f"the workload wrote over {size(MAX_BYTES)} of promises")
        return True

    def whole_lines(self) -> bytes:
        return bytes(self._text[:self._text.rfind(b"\n") + 1])


@contextmanager
def promptly() -> Iterator[None]:
    """Run ahead of the workload, or the promise just before the cut would often be read after it.

    Where real-time priority is refused, fewer promises count.
    """
    before = os.sched_getscheduler(0), os.sched_getparam(0)
    with suppress(PermissionError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    try:
        yield
    finally:
        os.sched_setscheduler(0, *before)


@contextmanager
def listening(path: Path, powered: Callable[[], bool]) -> Iterator[Promises]:
    """`path` is a pipe meanwhile, and afterwards a file with the lines that count."""
    os.mkfifo(path)
    # Open for writing too, so that it has no end when a writer closes it.
    pipe = os.open(path, os.O_RDWR)
    promises = Promises(pipe, powered)
    try:
        yield promises
    finally:
        os.close(pipe)
        path.unlink()
    path.write_bytes(promises.whole_lines())
