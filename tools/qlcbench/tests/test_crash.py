# SPDX-License-Identifier: GPL-2.0
"""The parts of `qlcbench crash` that need no drive."""

import os
import sqlite3
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from qlcbench.crash import promises, series, trial


def test_only_whole_lines_from_before_the_cut_count(tmp_path):
    path, power = tmp_path / "promises", [True]
    with promises.listening(path, lambda: power[0]) as promised:
        path.write_text("one\ntwo\nthr")
        assert promised.collect(1)
        path.write_text("ee\nfour\n")
        power[0] = False
        assert not promised.collect(1)
    assert path.read_text() == "one\ntwo\n"


def test_most_cuts_come_at_a_flush_if_there_are_enough():
    def plan(flushes, seed=1):
        return list(islice(series.plan_cuts(trial.Traffic(100, flushes), "all", seed), 400))

    at_flushes = [cut.nth for cut in plan(20) if cut.counting == "flushes"]
    assert len(at_flushes) == 300 and set(at_flushes) == set(range(1, 21))
    assert {cut.counting for cut in plan(2)} == {"requests"}
    assert max(cut.nth for cut in plan(2)) > 100
    assert plan(20) == plan(20) != plan(20, seed=2)


def lose_a_row(directory):
    with sqlite3.connect(directory / "items.db") as db:
        db.execute("DELETE FROM item WHERE id = 7")


@pytest.mark.parametrize("example, damage, complaint", [
    ("files", lambda path: (path / "file1").unlink(), "file1 is missing"),
    ("files", lambda path: os.truncate(path / "file2", 10), "file2 has 10 bytes"),
    ("sqlite", lose_a_row, "lost, from row 7"),
    ("sqlite", lambda path: (path / "items.db").unlink(), "40 committed rows are lost")])
def test_an_example_passes_its_own_check_until_data_is_lost(example, damage, complaint, tmp_path):
    def run(*arguments):
        return subprocess.run([sys.executable, Path(series.__file__).with_name(name), *arguments],
                              cwd=tmp_path, capture_output=True, text=True,
                              env={"QLCBENCH_PROMISES": tmp_path / "promises"})

    name, argument = series.EXAMPLES[example]
    assert run("run", argument).returncode == 0
    assert run("check").returncode == 0
    damage(tmp_path)
    result = run("check")
    assert result.returncode == 1 and complaint in result.stderr


@pytest.mark.parametrize("arguments, reason", [
    (["--command", "true", "--example", "files"], "one of --command and --example"),
    (["--fs", "ext4,xfs", "--recheck", "kept"], "the one --fs"),
    (["-o", "kept"], "holds a failure already"),
    (["--profile", "660p-1t,data=none"], "is unknown"),
    (["--cuts", "0"], "not a number from 1")])
def test_crash_refuses(arguments, reason, program, tmp_path):
    (tmp_path / "kept/ext4").mkdir(parents=True)
    result = program("crash", *arguments)
    assert result.returncode == 2 and reason in result.stderr
