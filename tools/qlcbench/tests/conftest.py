# SPDX-License-Identifier: GPL-2.0
"""Finds the built package, and reports in TAP."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("QLCEMU_BUILD", HERE.parents[2] / "build"))
sys.path.insert(0, str(BUILD / "share/qlcemu"))
reported = []


def tap(passed, name, detail):
    reported.append(name)
    print(f"{'ok' if passed else 'not ok'} {len(reported)} - {name}")
    for line in detail.splitlines():
        print("#", line)


def pytest_configure(config):
    # Options of the terminal plugin, which is off, that the rest of pytest still reads.
    config.option.verbose, config.option.tbstyle = 0, "short"


def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        tap(report.passed, report.nodeid.rpartition("::test_")[2], str(report.longrepr or ""))


def pytest_collectreport(report):
    if report.failed:
        tap(False, report.nodeid, str(report.longrepr))


def pytest_sessionfinish():
    print(f"1..{len(reported)}")


@pytest.fixture
def fixture_path():
    """Cells of two runs of version 1. Never regenerate it: it stands for users' old files."""
    return HERE / "results-v1.json"


@pytest.fixture
def document(fixture_path):
    return json.loads(fixture_path.read_text())


@pytest.fixture
def save(tmp_path):
    def write(document, name="results.json"):
        (tmp_path / name).write_text(json.dumps(document))
        return tmp_path / name
    return write


@pytest.fixture
def program(tmp_path):
    def run(*arguments, path=BUILD / "bin/qlcbench"):
        return subprocess.run([path, *arguments], cwd=tmp_path, capture_output=True, text=True)
    run.build = BUILD
    return run
