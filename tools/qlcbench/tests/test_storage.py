# SPDX-License-Identifier: GPL-2.0
import copy
import json
import random

import pytest

from qlcbench import compare, storage
from qlcbench.errors import BenchError
from qlcbench.report import spreadsheet, tables, terminal


def test_version_1_still_opens(fixture_path):
    run = storage.load(fixture_path)
    cell = run.cells[0]
    assert (run.system.guest, run.settings.scale, run.settings.slowdown) == ("timed", 35, 10)
    assert cell.key == ("fs", "write", "660p-512g", "ext4", 85)
    assert cell.metrics["throughput_mibps"] == pytest.approx(98.1, abs=0.1)
    assert cell.commands[0].startswith("mkfs.ext4 ")
    assert cell.timeline["write_bytes"][-1] == cell.counters["host_write_bytes"]


def test_saving_loses_nothing(fixture_path, tmp_path):
    whole = storage.load(fixture_path)
    growing = copy.deepcopy(whole)
    growing.cells = []
    writer = storage.Writer(tmp_path / "results.json", growing)
    for cell in whole.cells:
        writer.save()
        assert storage.load(tmp_path) == growing
        growing.cells.append(cell)
    writer.save()
    assert storage.load(tmp_path) == whole


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_have_saved_it(document, fixture_path, tmp_path, encoding):
    (tmp_path / "r").write_text(json.dumps(document, indent=4), encoding, newline="\r\n")
    assert storage.load(tmp_path / "r") == storage.load(fixture_path)


def test_a_newer_version_is_refused(document, save):
    with pytest.raises(BenchError, match="newer qlcbench .format 2"):
        storage.load(save({**document, "version": 2, "cells": None}))


def test_other_files_are_refused(save, tmp_path):
    with pytest.raises(BenchError, match="not a qlcbench results file"):
        storage.load(save({"fio version": "fio-3.33"}))
    (tmp_path / "deep").write_text("[" * 100000)
    with pytest.raises(BenchError, match="damaged"):
        storage.load(tmp_path / "deep")


def test_damage_is_located(document, save):
    document["cells"][1]["metrics"]["p99_ms"] = float("nan")
    with pytest.raises(BenchError, match=r"damaged: cells\[1\].metrics.p99_ms should be a finite"):
        storage.load(save(document))


def test_a_file_cut_anywhere_is_refused(fixture_path, tmp_path):
    data = fixture_path.read_bytes().rstrip()
    for length in random.Random(1).sample(range(len(data)), 100):
        (tmp_path / "cut").write_bytes(data[:length])
        with pytest.raises(BenchError, match="damaged"):
            storage.load(tmp_path / "cut")


def spoil(chance, node):
    key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if isinstance(node[key], (dict, list)) and node[key] and chance.random() < 0.85:
        spoil(chance, node[key])
    elif chance.random() < 0.2:
        del node[key]
    else:
        node[key] = chance.choice([None, True, 0, -1, 1e-300, 1e400, 10 ** 400, "", "\ud800",
                                   [], {}])


def test_a_spoilt_file_is_refused_or_usable(document, save):
    opened = 0
    for seed in range(300):
        spoilt = json.loads(json.dumps(document))
        spoil(random.Random(seed), spoilt)
        try:
            run = storage.load(save(spoilt))
            (terminal.render(run) + compare.render(run, run, 5, True)[0]).encode()
            spreadsheet.render([run]).encode()
            tables.results("", [("", run, cell) for cell in run.cells], bars=True)
            opened += 1
        except BenchError:
            pass
    assert 20 < opened < 280
