# SPDX-License-Identifier: GPL-2.0
"""Profile files in place of names."""

import sys

import pytest

from conftest import BUILD
from qlcbench import arguments, profiles, storage
from qlcbench.errors import BenchError
from qlcbench.report import published


@pytest.fixture(autouse=True)
def beside_qlcsim(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "argv", [str(BUILD.resolve() / "bin/qlcbench")])
    monkeypatch.chdir(tmp_path)


def test_a_name_is_only_its_base():
    assert profiles.load("660P-1T")[:2] == ("660p-1t", ["profile=660p-1t"])


def test_a_file_is_its_base_and_its_changes(tmp_path, capsys):
    (tmp_path / "My.profile").write_text("base = 670p-1t\ntrim/mode = free\nscale = 8\nspread = 0")
    [source] = arguments.build_parser().parse_args(["fs", "--profile", "./My.profile"]).profile
    assert profiles.load(source)[:2] == (
        "My.profile", ["profile=670p-1t", "spread=0", "trim/mode=free"])
    assert "My.profile: ignoring scale" in capsys.readouterr().err


def test_two_drives_cannot_share_a_name(tmp_path):
    (tmp_path / "a").write_text("base = 670p-1t\nname = 660p-1t")
    with pytest.raises(BenchError, match="two of the profiles are called 660p-1t"):
        profiles.survey(["660p-1t", "a"], [], profiles.Sweep())


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "a").write_text("\nnand/dies = many")
    with pytest.raises(BenchError, match="a:2: nand/dies"):
        profiles.load("a")


def test_nothing_is_published_about_a_changed_drive(fixture_path):
    run = storage.load(fixture_path)
    run.settings.options = []
    cell = next(cell for cell in run.cells if cell.workload == "cliff")
    assert published.of_metric(run, cell, "burst_mibps")
    run.drives[cell.drive].options.append("trim/mode=free")
    assert not published.of_metric(run, cell, "burst_mibps")
