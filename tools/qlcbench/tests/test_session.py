# SPDX-License-Identifier: GPL-2.0
import contextlib
import functools
from types import SimpleNamespace

import pytest

from qlcbench import arguments, real, storage
from qlcbench.device import Device
from qlcbench.errors import BenchError
from qlcbench.fs import confinement
from qlcbench.results import Cell, DriveInfo, Settings
from qlcbench.review import plan, rig, sweeps
from qlcbench.session import Plan, Session, Task
from qlcbench.units import GIB


class Absent(Device):
    idled_s = 0

    def sample(self):
        return {"time_s": self.now_s(), "write_bytes": 0}

    def pass_idle(self, drive_s, sleep):
        self.idled_s += drive_s

    def discard(self):
        pass


def test_a_task_that_fails_halfway_does_not_end_the_run(monkeypatch, tmp_path):
    def fio(self, *arguments):
        if self.session.run.cells:
            raise BenchError("fio failed")
        return [SimpleNamespace(iops=1, mibps=1)] * len(sweeps.CRYSTAL_TESTS)

    monkeypatch.setattr(rig.Rig, "fio", fio)
    work = functools.partial(sweeps.crystal, rig.Source(Absent("a", tmp_path / "a", GIB, GIB)))
    Session(Plan(Settings(1, 1, 1, True), {"a": DriveInfo(False, GIB)}, {},
                 [Task(Cell("review", "crystal", "a"), 1, work)]), tmp_path).carry_out()
    run = storage.load(tmp_path)
    assert run.complete
    assert [(cell.workload, cell.error) for cell in run.cells] == [
        ("crystal", ""), ("crystal-folded", "fio failed")]


def test_repeats_give_a_median_and_a_spread(tmp_path):
    order, speeds = [], iter([30, 1, 10, 2, 11, None])

    def work(session, subject):
        order.append(subject.workload)
        if not (speed := next(speeds)):
            raise BenchError("it broke")
        subject.metrics["throughput_mibps"] = subject.counters["mine"] = speed
        session.keep(subject)

    Session(Plan(Settings(1, 1, 1, True, repeat=3), {"a": DriveInfo(False, GIB)}, {},
                 [Task(Cell("fs", name, "a"), 1, work) for name in "xy"]), tmp_path).carry_out()
    x, y = storage.load(tmp_path).cells
    assert order == list("xyxyxy") and y.error == "it broke"
    assert (x.repeats, x.metrics, x.spread, x.counters) == (
        3, {"throughput_mibps": 11}, {"throughput_mibps": [10, 30]}, {"mine": 11})


@pytest.mark.parametrize("capacity", [GIB // 8, 250 * GIB, 8000 * GIB])
@pytest.mark.parametrize("rate", [5e7, 7e9])
def test_a_real_drive_s_default_is_under_an_hour_and_a_drive_write(monkeypatch, tmp_path,
                                                                   capacity, rate):
    """Adds up what the jobs would do on a drive of this speed."""
    device = Absent("a", tmp_path / "a", capacity, capacity)
    spent = SimpleNamespace(s=0, written=0)

    def claimed(_path, rest_s):
        device.rest_s = rest_s
        return contextlib.nullcontext(device)

    def fio(self, *words):
        jobs = [dict(word.strip().partition("=")[::2] for word in job.split("--"))
                for job in " ".join(words).replace("--name", "\n--name").split("\n")[1:]]
        for job in jobs:
            limit_s = sum(int(text[:-2]) / 1000 if text.endswith("ms") else int(text)
                          for text in (job.get("runtime", "0"), job.get("ramp_time", "0")))
            whole_s = int(job.get("io_size", job["size"])) / rate
            seconds = limit_s if job.get("time_based") == "" else min(whole_s, limit_s or whole_s)
            spent.s += seconds
            spent.written += seconds * rate * (
                job["rw"] not in ("read", "randread") and job.get("rwmixread") != "100")
        return [SimpleNamespace(iops=1, mibps=1)] * len(jobs)

    monkeypatch.setattr(real, "claimed", claimed)
    monkeypatch.setattr(plan.host, "need_root", lambda: None)
    monkeypatch.setattr(rig.Rig, "fio", fio)
    args = arguments.build_parser().parse_args(["review", "--device", "a", "--destroy-data"])
    with contextlib.ExitStack() as stack:
        Session(plan.plan(args, stack), tmp_path).carry_out()
    assert [(cell.workload, cell.error) for cell in storage.load(tmp_path).cells] == [
        ("cliff", ""), ("iometer", "")]
    assert spent.s + device.idled_s < 3600 and 0 < spent.written <= capacity


@pytest.mark.parametrize("overlap, left", [(False, "-memory"), (True, "+memory")])
def test_a_run_leaves_the_memory_controller_to_another(tmp_path, monkeypatch, overlap, left):
    monkeypatch.setattr(confinement, "ROOT", tmp_path)
    control = tmp_path / "cgroup.subtree_control"
    control.write_text("")
    with contextlib.ExitStack() as second:
        with confinement.memory_controller():
            if overlap:
                second.enter_context(confinement.memory_controller())
        assert control.read_text() == left
