# SPDX-License-Identifier: GPL-2.0
import csv
import io
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from qlcbench import marks, storage
from qlcbench.report import findings, page, published, spreadsheet, summary, terminal
from qlcbench.results import Cell, DriveInfo

HOSTILE = '=1+1,"</style><script>alert(1)</script><img src=//x> $\\frac$ \x1b[2J'


class Parsed(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def hostile(fixture_path):
    run = storage.load(fixture_path)
    run.command.append(HOSTILE)
    run.drives[HOSTILE] = DriveInfo(False, 1, {HOSTILE: HOSTILE})
    run.drives[HOSTILE].swept = run.settings.sweep = run.causes["fold"] = HOSTILE
    run.causes[HOSTILE] = HOSTILE
    for cell in run.cells:
        cell.output = HOSTILE
        cell.drive = HOSTILE
        cell.commands.append(HOSTILE)
        cell.marks[HOSTILE] = HOSTILE
        cell.metrics[HOSTILE] = 1
    run.cells[0].filesystem = run.cells[1].error = HOSTILE
    return run


def test_an_installed_copy_draws_a_self_contained_page(program, document, save, tmp_path):
    document["settings"]["options"] = []
    shutil.copytree(program.build / "share", tmp_path / "prefix/share")
    (tmp_path / "prefix/bin").mkdir()
    shutil.copy(program.build / "bin/qlcbench", tmp_path / "prefix/bin")
    result = program("report", save(document), "-o", "out", "--svg", path="prefix/bin/qlcbench")
    assert result.returncode == 0, result.stderr
    parsed = Parsed((tmp_path / "out/index.html").read_text())
    assert all(link.startswith(("#", "data:")) for link in parsed.links)
    for fact in ("fio-3.33", "6.12.", "mkfs.ext4 -q -F -E nodiscard", "mount -t ext4 -o nodiscard",
                 "published 900 to 950 (A)"):
        assert fact in parsed.text
    assert parsed.tags.count("img") == len(list((tmp_path / "out/charts").iterdir())) >= 3
    chart = (tmp_path / "out/charts/write-660p-512g-85-full.svg").read_text()
    assert "SLC cache" in chart and "Folding" in chart
    assert ">published<" in (tmp_path / "out/charts/cliff.svg").read_text()


def test_text_stays_text_in_the_page(hostile):
    source, charts = page.render([hostile])
    parsed = Parsed(source)
    assert "script" not in parsed.tags and "\x1b" not in source
    assert all(link.startswith(("#", "data:")) for link in parsed.links)
    assert "<script>alert(1)</script>" in parsed.text
    for name, chart in charts.items():
        assert "/" not in name
        assert not [e for e in ElementTree.fromstring(chart).iter() if "script" in e.tag]


def test_text_stays_text_in_csv_and_terminal(hostile):
    rows = list(csv.DictReader(io.StringIO(spreadsheet.render([hostile]))))
    assert all(row["drive"].startswith("'=1+1,\"</style>") for row in rows)
    assert not any(field.startswith("=") for row in rows for field in row.values())
    assert "\x1b" not in terminal.render(hostile)


def test_csv_holds_the_figures(fixture_path):
    run = storage.load(fixture_path)
    rows = csv.DictReader(io.StringIO(spreadsheet.render([run])))
    row = next(row for row in rows if row["name"] == "throughput_mibps")
    assert (row["filesystem"], row["ballast_pct"]) == ("ext4", "85")
    assert float(row["value"]) == run.cells[0].metrics["throughput_mibps"]


def test_lateness_and_assumptions_are_marked(fixture_path):
    run = storage.load(fixture_path)
    cell = run.cells[0]
    run.cells = [cell]
    cell.marks, cell.counters = {}, {"requests": 100, "late_requests": 0, "time_link_ns": 99,
                                     "time_trim_ns": 1}
    drive = DriveInfo(True, 1, assumed=["trim/us_per_command"])
    marks.add(cell, drive)
    assert cell.marks == {} and "Warning" not in terminal.render(run)
    cell.counters.update(late_requests=2, time_trim_ns=50)
    marks.add(cell, drive)
    assert cell.marks == {"late": "2 of 100 requests were late",
                          "assumed": "assumed: trim/us_per_command"}
    assert "raise --slowdown" in terminal.render(run)


def written(mibps, drive="660p-512g", ballast_pct=0, **counters):
    return Cell("fs", "write", drive, "ext4", ballast_pct, metrics={"throughput_mibps": mibps},
                timeline={"time_s": [0, 1], "slc_size_bytes": [9, 9], "slc_used_bytes": [0, 5]},
                counters={"host_write_bytes": 5, "slc_write_bytes": 5, "time_buffer_ns": 62,
                          "busy_ns": 10 ** 9, "workload_cpu_ns": 0, **counters})


@pytest.mark.parametrize("counters, said", [
    ({}, "stayed in the SLC cache, so this says nothing about the cliff"),
    ({"cache_fills": 1}, "filled the SLC cache"),
    ({"time_fold_ns": 38}, "38 % of the requests' time went on folding"),
    ({"write_commands": 8, "partial_writes": 2},
     "25 % of the writes covered only part of a unit of the drive's map"),
    ({"time_novel_ns": 938}, "94 % of the requests' time went on a new cause"),
    ({"busy_ns": 10 ** 8}, "the drive was idle for 90 % of the time"),
    ({"busy_ns": 10 ** 8, "workload_cpu_ns": 9 * 10 ** 8},
     "the host's CPU was the limit, not the drive")])
def test_a_cell_says_what_it_met(fixture_path, counters, said):
    run = storage.load(fixture_path)
    run.causes["novel"] = "a new cause"
    run.cells = [written(100, **counters)]
    assert said in findings.of_cell(run, run.cells[0])
    assert said in terminal.render(run)


def test_the_summary_says_what_differs_and_why(fixture_path):
    run = storage.load(fixture_path)
    run.cells = [written(800), written(200, ballast_pct=90, cache_fills=1, time_fold_ns=186)]
    line = ("write: 90 % full gets 200 MiB/s against 800 for empty (-75 %): it filled the SLC "
            "cache; 75 % of the requests' time went on folding, against 0 %.")
    assert summary.of_run(run)[0] == line
    text = Parsed(page.render([run])[0]).text
    assert text.index(line) < text.index("Scale")


def test_a_mechanism_that_the_drive_lacks_brings_no_mark():
    for cache, mark in (("1", "assumed: nand/slc_program_ns"), ("0", None)):
        cell = written(100)
        marks.add(cell, DriveInfo(True, 1,
                                  {"slc/static_bytes": cache, "slc/dynamic_max_bytes": "0"},
                                  ["nand/slc_program_ns"]))
        assert cell.marks.get("assumed") == mark


def test_no_winner_is_called_inside_the_spread(fixture_path):
    run = storage.load(fixture_path)
    run.cells = [written(800), written(700, ballast_pct=90)]
    run.cells[0].spread["throughput_mibps"] = [690, 810]
    assert summary.of_run(run)[0] == (
        "write: the drive's fill made no difference beyond the spread or 5 %; every cell "
        "stayed in the SLC cache, so this says nothing about the cliff.")


def test_a_sweep_is_drawn_against_its_values(fixture_path):
    run = storage.load(fixture_path)
    run.settings.sweep = "slc/static_bytes"
    run.drives = {value: DriveInfo(True, 1, profile="p", swept=value) for value in ("1.5g", "2%")}
    run.cells = [written(100, "1.5g"), written(900, "2%")]
    chart = page.render([run])[1]["write-by-slc-static-bytes"]
    assert all(f">{text}<" in chart for text in ("1.5g", "2%", "slc/static_bytes", "ext4 p"))


def test_published_figures_are_the_scoreboard_s(fixture_path):
    run = storage.load(fixture_path)
    run.settings.options = []
    methods = {method for _, method in published._scoreboard()}
    assert {m for metrics in published.METHODS.values() for ms in metrics.values()
            for m in ms} <= methods
    cell = Cell("review", "cliff", "660p-512g", ballast_pct=75)
    assert published.of_metric(run, cell, "cache_full_gib").low == pytest.approx(5.588, abs=1e-3)
    assert published.of_metric(run, cell, "sustained_mibps") is None
    run.settings.options = ["nand/dies=8"]
    assert published.of_metric(run, cell, "cache_full_gib") is None
