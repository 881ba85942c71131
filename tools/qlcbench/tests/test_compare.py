# SPDX-License-Identifier: GPL-2.0
import random

import pytest

from qlcbench import compare, storage


@pytest.fixture
def against(program, fixture_path, save):
    return lambda document, *options: program("compare", fixture_path, save(document), *options)


def test_a_run_equals_itself(against, document):
    result = against(document)
    assert result.returncode == 0
    assert "0 worse and 0 better" in result.stdout


def test_a_regression_fails_past_the_threshold(against, document):
    document["cells"][0]["metrics"]["throughput_mibps"] *= 0.9
    result = against(document)
    assert result.returncode == 1
    assert "-10.0 %  WORSE" in result.stdout
    assert against(document, "--threshold", "11").returncode == 0


def test_the_verdict_follows_each_figure_s_direction(fixture_path):
    old, new = storage.load(fixture_path), storage.load(fixture_path)
    for seed in range(200):
        chance = random.Random(seed)
        name, better = chance.choice([("throughput_mibps", 1), ("life_tb", 1), ("fs_wa", -1)])
        pct, threshold = chance.uniform(-50, 50), chance.uniform(0, 30)
        new.cells[0].metrics = dict(old.cells[0].metrics)
        new.cells[0].metrics[name] *= 1 + pct / 100
        assert compare.render(old, new, threshold, False)[1] == (pct * better >= -threshold), seed


def test_a_lost_or_failed_cell_fails(against, document):
    cell = document["cells"].pop(0)
    result = against(document)
    assert result.returncode == 1 and "MISSING" in result.stdout
    document["cells"] += [cell, {**cell, "filesystem": "f2fs", "metrics": {}, "error": "no space"}]
    assert against(document).returncode == 1


@pytest.mark.parametrize("part, field, value, named", [
    ("settings", "scale", 7, "scale (35 and 7)"),
    ("settings", "slowdown", 1, "slowdown (10 and 1)"),
    ("system", "guest", "none", "kind of guest (timed and none)")])
def test_unlike_runs_are_refused(against, document, part, field, value, named):
    document[part][field] = value
    result = against(document)
    assert (result.returncode, result.stdout) == (2, "")
    assert named in result.stderr
