# SPDX-License-Identifier: GPL-2.0
"""qlcbench fit, on measurements that qlcsim makes of a drive with secret settings."""

import copy
import json
import random
import re
import shlex
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from conftest import BUILD
from qlcbench import fio, storage
from qlcbench.device import Device
from qlcbench.errors import BenchError
from qlcbench.fit import drive, from_review, inputs
from qlcbench.fit.simulator import Simulator
from qlcbench.results import Cell
from qlcbench.review import rig, sweeps

BASE = "660p-1t"
SECRET = ("--set=nand/slc_read_ns=55000,nand/channel_mbps=533,controller/read_mbps=1300,"
          "controller/write_mbps=1100,controller/write_command_ns=8000,"
          "controller/read_latency_ns=20000,controller/write_latency_ns=25000")
SEVEN = ["write 1m 8", "read 1m 8", "read 16k 1", "randread 4k 128", "randread 64k 8",
         "randrw 4k 1", "randwrite 4k 128"]
OTHERS = ["randread 16k 4", "randread 4k 1", "randread 128k 16", "read 128k 1", "randwrite 16k 4",
          "randwrite 4k 1", "write 128k 1", "randrw 4k 4", "randrw 64k 8"]
# Given, to spare the search for it.
LAYOUT = ["--set=nand/channels=4", "--set=nand/independent_planes=0",
          "--set=controller/read_ahead_bytes=512k"]


def fio_report(job, *drive):
    rw, bs, depth = job.split()
    return json.loads(subprocess.check_output(
        [BUILD / "bin/qlcsim", *drive, "--output-format=json", f"--name={rw}-{bs}-{depth}",
         f"--rw={rw}", f"--bs={bs}", f"--iodepth={depth}", "--direct=1", "--ioengine=libaio",
         "--size=1g", "--time_based", "--runtime=1"]))


def iops(job, *drive):
    report = fio_report(job, *drive)["jobs"][0]
    return report["read"]["iops"] + report["write"]["iops"]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    directory = tmp_path_factory.mktemp("fit")
    for number, job in enumerate(SEVEN):
        (directory / f"{number}.json").write_text(
            json.dumps(fio_report(job, f"--profile={BASE}", SECRET)))
    done = subprocess.run([BUILD / "bin/qlcbench", "fit", "--base", BASE, "-o", "my drive.profile",
                           "--set", "nand/dies=8", *LAYOUT, *sorted(directory.glob("*.json"))],
                          cwd=directory, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return directory / "my drive.profile", done.stdout


def test_seven_jobs_predict_other_sizes_depths_and_mixes(fitted):
    real = {job: iops(job, f"--profile={BASE}", SECRET) for job in OTHERS}
    assert {job: iops(job, f"--profile={fitted[0]}") for job in OTHERS} == \
        pytest.approx(real, rel=0.1)
    assert all(iops(job, f"--profile={BASE}") > 1.1 * real[job] for job in OTHERS)


def test_each_value_of_the_profile_says_where_it_is_from(fitted):
    marks = dict(re.findall(r"^(\S+/\S+) = \S+ +# ([a-z ]+)", fitted[0].read_text(), re.MULTILINE))
    assert marks["controller/write_command_ns"] == "fitted"
    assert marks["nand/dense_program_ns"] == "not determined by this data"
    assert marks["nand/dies"] == "given"
    assert marks["trim/mode"] == "inherited"
    assert set(marks.values()) == {"fitted", "not determined by this data", "given", "inherited"}


def test_a_job_that_alone_shows_a_value_is_missed_when_left_out(fitted):
    error, left_out = map(float, re.search(r"read-16k-1 +read rate.* (\S+) % +(\S+) %",
                                           fitted[1]).groups())
    assert abs(error) < 2 and left_out > 15


def test_the_advice_is_a_job_that_was_not_run(fitted):
    assert re.search(r"would help most.*\n  fio .*(fsync|size=50%|rw=read|rw=randread --bs=4k --s)",
                     fitted[1])


@pytest.fixture
def report():
    return fio_report("randrw 4k 4")


def read(path):
    return inputs.read([path], "auto").workloads


def test_copies_of_a_job_add_up_and_groups_part(report, save):
    job = report["jobs"][0]
    job["job options"]["numjobs"] = "2"
    report["jobs"] += [job, job | {"jobname": "beside"}, job | {"groupid": 1}]
    both, alone = read(save(report))
    assert [r.value for r in both.readings if r.statistic == "read.iops"] == \
        [2 * job["read"]["iops"], job["read"]["iops"]]
    assert sum(option.startswith("--name") for option in both.options) == 2
    assert sum(option.startswith("--name") for option in alone.options) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_remarks_and_windows_line_ends_do_not_matter(report, save, encoding):
    path = save(report)
    clean = read(path)
    path.write_text("note: a remark {1}\n" + json.dumps(report, indent=2), encoding, newline="\r\n")
    assert read(path) == clean


@pytest.mark.parametrize("text, cause", [
    ("read: IOPS=15.4k", "output-format=json"),
    ('{"jobs": [', "damaged"),
    ('{"jobs": []}', "no reads or writes"),
    ('{"jobs": []}\n{"jobs": []}', "more than one report"),
    ('{"other": 1}', "neither"),
])
def test_other_files_are_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "in").write_text(text)
    with pytest.raises(BenchError, match=cause):
        read(tmp_path / "in")


def test_any_damage_is_read_or_refused(report, save):
    def places(value):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], (dict, list)):
                yield from places(value[key])

    chance, refused = random.Random(1), 0
    for _ in range(400):
        damaged = copy.deepcopy(report)
        holder, key = chance.choice(list(places(damaged)))
        holder[key] = chance.choice([None, -1, 0, 10 ** 400, float("nan"), "x", [], {}])
        try:
            workloads = read(save(damaged))
        except BenchError:
            refused += 1
        else:
            assert all(0 < r.value < 2 ** 70 for each in workloads for r in each.readings)
    assert refused


@pytest.mark.parametrize("options, cause", [
    ({"direct": "0"}, "page cache"),
    ({"zonemode": "zbd"}, "zonemode"),
    ({"csv": "stolen"}, "csv"),
])
def test_a_job_that_cannot_be_simulated_is_named(report, save, program, tmp_path, options, cause):
    report["jobs"][0]["job options"] |= options
    done = program("fit", "--base", BASE, "-o", "out", save(report))
    assert done.returncode == 2 and re.search(f"randrw-4k-4.*{cause}", done.stderr, re.DOTALL)
    assert [path.name for path in tmp_path.iterdir()] == ["results.json"]


def test_no_file_is_replaced(report, save, program):
    path = save(report)
    done = program("fit", "--base", BASE, "-o", path, path)
    assert done.returncode == 2 and "exists already" in done.stderr
    assert json.loads(path.read_text()) == report


def test_a_reviews_cliff_gives_the_cache_and_the_rate_after_it(document, save, program, tmp_path):
    cliff = next(cell for cell in document["cells"] if cell["workload"] == "cliff")
    cliff["metrics"].update(cache_full_gib=20, sustained_mibps=100)
    done = program("fit", "--base", "660p-512g", "-o", "out", "--set", "nand/dies=4", *LAYOUT,
                   save(document))
    assert done.returncode == 0, done.stderr
    jobs = json.loads(subprocess.check_output(
        [BUILD / "bin/qlcsim", f"--profile={tmp_path / 'out'}", "--json", "--rw=write", "--bs=128k",
         "--iodepth=32", "--name=in", "--size=19g", "--name=edge", "--stonewall", "--offset=19g",
         "--size=2g", "--name=past", "--stonewall", "--offset=21g", "--size=8g"]))["jobs"]
    assert jobs[0]["write"]["bytes_per_s"] > 500e6
    assert jobs[2]["write"]["bytes_per_s"] / 2 ** 20 == pytest.approx(100, rel=0.05)
    assert "drive holds" in program("fit", "--base", "660p-2t", "-o", "o", save(document)).stderr


def test_a_drive_of_61_tb_is_fitted_without_the_mechanisms_that_it_lacks(save, program, tmp_path):
    report = fio_report("read 1m 8", "--profile=p5336-61t", "--set=controller/read_mbps=5000")
    del report["jobs"][0]["job options"]["size"]
    (tmp_path / "base").write_text("base = p5336-61t\nscale = 65536")
    fitter = drive.Fitter([str(BUILD.resolve() / "bin/qlcsim"), "--set=scale=auto"],
                          str(tmp_path / "base"), [], inputs.read([save(report)], "auto"), 1, print)
    keys = [parameter.key for parameter in fitter._parameters(7500)]
    assert "nand/active_dies" in keys and not [key for key in keys if "slc" in key]
    assert fitter._peak("read", "bytes_per_s") == pytest.approx(5e9, rel=0.02)


class Nowhere(Device):
    def sample(self):
        return {}

    def pass_idle(self, drive_s, sleep):
        pass

    def discard(self):
        pass


@pytest.mark.parametrize("suite, short, count", [(sweeps.iometer, True, 46),
                                                 (sweeps.crystal, False, 9)])
def test_a_reviews_tests_are_simulated_as_they_ran(fixture_path, monkeypatch, suite, short, count):
    """The suite runs at the scale of its sketches, with qlcsim for its fio."""
    def simulated(bench, *arguments):
        bench.commands.append(shlex.join(fio.command(*arguments)))
        state = "written" if bench.subject.workload == "crystal" else "folded"
        jobs = " ".join(arguments).split("--name=")[1:]
        return [fio.parse(subprocess.check_output(
            [BUILD / "bin/qlcsim", "--scale=30", f"--prefill={state}", "--set=spread=0",
             "--output-format=json", *f"--name={job}".split()], text=True), 1)[0] for job in jobs]

    monkeypatch.setattr(rig.Rig, "fio", simulated)
    run = storage.load(fixture_path)
    run.settings.quick, run.settings.slowdown, run.cells = True, 1, []
    suite(rig.Source(Nowhere("660p-512g", Path("/dev/none"), 17 * 10 ** 9, 0), short),
          SimpleNamespace(run=run, keep=run.cells.append),
          Cell("review", suite.__name__, "660p-512g", scale=30))
    workloads = from_review.workloads(run)
    simulator = Simulator([BUILD / "bin/qlcsim", "--set=spread=0"], sketch=True)
    assert len(workloads) == count
    assert {w.title: w.measure("660p-512g", w.readings[0], simulator) for w in workloads} == \
        pytest.approx({w.title: w.readings[0].value for w in workloads}, rel=0.1)
