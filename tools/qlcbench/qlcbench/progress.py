# SPDX-License-Identifier: GPL-2.0
"""The progress line."""

import shutil
import time
from typing import TextIO

from .units import duration, printable

REDRAW_S = 1.0


class Progress:
    """One line that is redrawn on a terminal, and a line for each task elsewhere."""

    def __init__(self, stream: TextIO, total_weight: float, true_clock: bool) -> None:
        self._stream = stream
        self._live = stream.isatty()
        self._total = total_weight
        self._true_clock = true_clock
        self._done = self._running = 0.0
        self._start_s = self._drawn_s = time.monotonic()
        self._end_s: float | None = None
        self._title = ""

    def begin(self, title: str, weight: float) -> None:
        self._done += self._running
        self._running = weight
        self._title = printable(title)
        if self._done and self._true_clock:
            spent_s = time.monotonic() - self._start_s
            self._end_s = self._start_s + spent_s * self._total / self._done
        self._draw()

    def tick(self) -> None:
        if self._live and time.monotonic() - self._drawn_s >= REDRAW_S:
            self._draw()

    def say(self, text: str) -> None:
        self.clear()
        self._write(f"qlcbench: {printable(text)}\n")

    def clear(self) -> None:
        if self._live:
            self._write("\r\033[K")

    def _draw(self) -> None:
        self._drawn_s = time.monotonic()
        line = f"[{100 * self._done / self._total:3.0f}%] {self._title}"
        if self._end_s and self._end_s > self._drawn_s:
            line += f" (about {duration(self._end_s - self._drawn_s)} left)"
        if self._live:
            self._write(f"\r{line[:shutil.get_terminal_size().columns - 1]}\033[K")
        else:
            self._write(line + "\n")

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
