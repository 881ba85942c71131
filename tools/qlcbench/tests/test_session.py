# SPDX-License-Identifier: GPL-2.0
import functools
from types import SimpleNamespace

from qlcbench import storage
from qlcbench.device import Device
from qlcbench.errors import BenchError
from qlcbench.results import Cell, DriveInfo, Settings
from qlcbench.review import rig, sweeps
from qlcbench.session import Plan, Session, Task
from qlcbench.units import GIB


class Absent(Device):
    def sample(self):
        return {}

    def rest(self, sleep):
        pass

    def discard(self):
        pass


def test_a_task_that_fails_halfway_does_not_end_the_run(monkeypatch, tmp_path):
    def fio(self, *arguments):
        if self.session.run.cells:
            raise BenchError("fio failed")
        return [SimpleNamespace(iops=1, mibps=1)] * len(sweeps.CRYSTAL_TESTS)

    monkeypatch.setattr(rig.Rig, "fio", fio)
    work = functools.partial(sweeps.crystal, rig.Source(Absent("a", tmp_path / "a", GIB, GIB)))
    Session(Plan(Settings(1, 1, 1, True), {"a": DriveInfo(False, GIB)},
                 [Task(Cell("review", "crystal", "a"), 1, work)]), tmp_path).carry_out()
    run = storage.load(tmp_path)
    assert run.complete
    assert [(cell.workload, cell.error) for cell in run.cells] == [
        ("crystal", ""), ("crystal-folded", "fio failed")]
