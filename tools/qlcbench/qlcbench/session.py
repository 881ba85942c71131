# SPDX-License-Identifier: GPL-2.0
"""Carries out a run's tasks, saving after each cell."""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from . import host, marks, signals, storage
from .errors import BenchError
from .progress import Progress
from .results import Cell, DriveInfo, Run, Settings


class Task(NamedTuple):
    """Work on one fresh drive. `subject` names its cells, and `weight` is its rough cost."""

    subject: Cell
    weight: float
    work: Callable[["Session", Cell], None]


class Plan(NamedTuple):
    settings: Settings
    drives: dict[str, DriveInfo]
    tasks: Sequence[Task]


class Session:
    def __init__(self, plan: Plan, directory: Path) -> None:
        self.run = Run(command=["qlcbench", *sys.argv[1:]],
                       started=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
                       system=host.describe(), settings=plan.settings, drives=plan.drives)
        # An instruction-counted clock says nothing of how long the user will wait.
        self.progress = Progress(sys.stderr, sum(task.weight for task in plan.tasks),
                                 true_clock=self.run.system.guest != "timed")
        self._tasks = plan.tasks
        directory.mkdir(parents=True, exist_ok=True)
        self._writer = storage.Writer(directory / storage.FILE_NAME, self.run)
        self._writer.save()

    def keep(self, cell: Cell) -> None:
        if not cell.error:
            marks.add(cell, self.run.drives[cell.drive])
        with signals.held():
            self.run.cells.append(cell)
            self._writer.save()

    def _attempt(self, task: Task) -> None:
        self.progress.begin(task.subject.title, task.weight)
        try:
            task.work(self, task.subject)
        except (BenchError, OSError) as error:
            self.progress.say(f"{task.subject.title}: {error}")
            if any(cell.key == task.subject.key for cell in self.run.cells):
                # It was measured, so it is the cleaning up that failed.
                raise
            task.subject.error = str(error)
            self.keep(task.subject)

    def carry_out(self) -> None:
        try:
            for task in self._tasks:
                self._attempt(task)
            self.run.complete = True
            self._writer.save()
        finally:
            self.progress.clear()
