# SPDX-License-Identifier: GPL-2.0
import io
import subprocess
import sys

import pytest

from qlcbench import arguments, data, fio, host, progress
from qlcbench.errors import BenchError
from qlcbench.fs import userjob

JOB = "; mine\n[global]\nbs=4k\n\n[one]\nfilename=db/Table\nrw=write\n"
TIDY = "[global]\nbs=4k\n[one]\nfilename=db/Table\nrw=write\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_job_reads_alike_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "job").write_text(JOB.replace("\n", " \n  "), encoding, newline="\r\n")
    assert userjob.load(tmp_path / "job") == TIDY


@pytest.mark.parametrize("clean, typed", [
    ("=", " = "), ("filename=", "filename=\t"), ("bs=", "BS="), ("write", "Write"),
    ("[global]", "[Global]"), ("[global]", "[ global ]"), ("Table", "Table ; was: /dev/x")])
def test_a_job_reads_alike_however_it_was_typed(tmp_path, clean, typed):
    (tmp_path / "job").write_text(JOB.replace(clean, typed))
    assert userjob.load(tmp_path / "job") == TIDY


@pytest.mark.parametrize("line", [
    "filename=/dev/x", "Filename = a:/dev/x", "directory=../..", "filename=${DEV}", "[/dev/x]",
    "name=../x", "include other.fio", "read_iolog=log", "${OPTION}=x",
    "directory=.. ; the parent", "directory=..#"])
def test_a_job_may_not_leave_the_filesystem(tmp_path, line):
    (tmp_path / "job").write_text(JOB + line)
    with pytest.raises(BenchError, match="job:8: "):
        userjob.load(tmp_path / "job")


@pytest.mark.parametrize("line", ["blocksise=4k", "rw=sideways"])
def test_a_job_that_fio_cannot_read_is_refused_at_once(tmp_path, line):
    (tmp_path / "job").write_text(JOB + line)
    with pytest.raises(BenchError, match=f"job: fio .*{line}"):
        userjob.load(tmp_path / "job")


def test_lists_forgive_case_spaces_and_repeats():
    args = arguments.build_parser().parse_args(
        ["fs", "--fs", "EXT4, xfs,ext4,", "--ballast", "0, 085", "--set", "Trim/Mode = free"])
    assert (args.fs, args.ballast, args.set) == (["ext4", "xfs"], [0, 85], ["trim/mode=free"])


@pytest.mark.parametrize("words, reason", [
    ("fs --fs ntfs", "not one of ext4"), ("fs --ballast 100", "from 0 to 99"),
    ("fs --size 1.5G", "not a size"), ("fs --set scale=2", "sets scale itself"),
    ("compare a b --threshold nan", "not a percentage"),
    ("review --device x --destroy", "unrecognized arguments")])
def test_bad_arguments_are_named(capsys, words, reason):
    with pytest.raises(SystemExit):
        arguments.build_parser().parse_args(words.split())
    assert reason in capsys.readouterr().err


def test_a_device_needs_consent(program, tmp_path):
    (tmp_path / "disk").write_text("precious")
    result = program("review", "--device", "disk")
    assert result.returncode == 2 and "add --destroy-data" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_results_are_never_overwritten(program, save, document):
    result = program("fs", "-o", save(document).parent)
    assert result.returncode == 2 and "holds results already" in result.stderr


def test_a_missing_program_names_its_package(monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin")
    with pytest.raises(BenchError, match=r"^not installed: mkfs.none \(package none-tools\)$"):
        host.need_programs({"sh": "dash", "mkfs.none": "none-tools"})


def test_raw_jobs_are_direct_and_write_before_they_read():
    files = [path.stem for path in data.JOBS.glob("*.fio") if not path.stem.startswith("fs-")]
    assert len(files) >= 9
    for file in files:
        jobs = list(fio.sections(file).values())
        assert jobs[0]["rw"].endswith("write"), file
        for job in jobs:
            assert job["direct"] == "1" and job["size"].endswith("%"), file
            assert job["ioengine"] == "libaio" or job["rw"] == "trim", file


def test_a_failed_fio_is_quoted():
    with pytest.raises(BenchError, match="No space left"):
        fio.parse('fio: write: No space left\n{\n"jobs": [{"error": 28}]}', 1)


def test_progress_tells_the_time_left(monkeypatch):
    now = [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    stream = io.StringIO()
    line = progress.Progress(stream, 4, true_clock=True)
    line.begin("one", 1)
    now[0] = 30
    line.begin("two", 3)
    assert stream.getvalue() == "[  0%] one\n[ 25%] two (about 1 min 30 s left)\n"


def test_measuring_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-SB", "-c", "import qlcbench.cli"], cwd=data.SHARE, check=True)
