# SPDX-License-Identifier: GPL-2.0
"""One HTML page that holds all it needs."""

import base64
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from .. import marks
from ..results import Cell, Run
from ..units import size
from . import cautions, curves, tables, timelines, words
from .markup import Content, Html, source, table, tag

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
# Sections whose timeline adds something to their charts.
WITH_TIMELINE = ("cliff", "recovery", "degradation")


def _has_timeline(cell: Cell) -> bool:
    return len(cell.timeline.get("time_s", ())) > 1


def _commands(cells: Iterable[Cell]) -> Html:
    return tag("details", tag("summary", "Commands and marks"), (
        [tag("h4", cell.title), tag("ul", (tag("li", text) for text in cell.marks.values())),
         tag("pre", "\n".join(cell.commands))] for cell in cells))


def _facts(number: int, run: Run) -> Html:
    settings, system = run.settings, run.system
    facts = {"Scale": f"1/{settings.scale}", "Slowdown": str(settings.slowdown),
             "Seed": str(settings.seed)}
    if settings.size_bytes:
        facts["Workload"] = (f"{size(settings.size_bytes)}, "
                             f"or {size(settings.size_bytes * settings.scale)} at full size")
        facts["Memory cgroup"] = size(settings.cgroup_bytes)
        facts["Drive state"] = settings.state
    if settings.fill_pct:
        facts["Filesystem filled"] = f"{settings.fill_pct} %"
    if settings.options:
        facts["Changed settings"] = ", ".join(settings.options)
    facts |= {"Kernel": system.kernel, "fio": system.fio, "Started": run.started,
              "Machine": f"{words.GUESTS.get(system.guest, system.guest)}, {system.cpus} CPU, "
                         f"{size(system.memory_bytes)}"}
    return tag("div", tag("b", f"Run {number} "), tag("code", shlex.join(run.command)),
               tag("dl", (tag("div", tag("dt", k), tag("dd", v)) for k, v in facts.items())),
               (tag("p", text, class_="caution") for text in cautions.of_run(run)), class_="run")


def _drive_settings(runs: Sequence[Run]) -> Iterator[Html]:
    for index, run in enumerate(runs, 1):
        drives = {name: drive for name, drive in run.drives.items() if drive.settings}
        keys = sorted({key for drive in drives.values() for key in drive.settings})
        rows = (tag("tr", tag("td", key), (
            tag("td", drive.settings.get(key, ""), " (assumed)" * (key in drive.assumed))
            for drive in drives.values())) for key in keys)
        if keys:
            yield tag("details", tag("summary", f"Drives of run {index}, at full size"),
                      table((tag("th", name) for name in ["Setting", *drives]), rows))


def _glossary() -> Html:
    terms = words.GLOSSARY | {f'Marked "{mark}"': text[0].upper() + text[1:] + "."
                              for mark, text in marks.MEANINGS.items()}
    return tag("dl", ([tag("dt", k), tag("dd", v)] for k, v in terms.items()), class_="glossary")


def _review_entries(runs: Sequence[Run]) -> list[curves.Entry]:
    found = [(index, run, cell) for index, run in enumerate(runs, 1)
             for cell in run.cells if cell.suite != "fs"]
    repeated = len({cell.key for _, _, cell in found}) < len(found)
    return [curves.Entry(cell.drive + f", run {index}" * repeated, run, cell)
            for index, run, cell in found]


def _row_title(entry: curves.Entry) -> str:
    state = {"crystal": ", just written", "crystal-folded": ", after a fold",
             "cliff": f", {entry.cell.ballast_pct} % full"}
    return entry.drive + state.get(entry.cell.workload, "")


class _Page:
    def __init__(self) -> None:
        self.charts: dict[str, str] = {}
        self.links: list[Html] = []

    def _chart(self, name: str, svg: str, wide: bool = False) -> Html:
        # As an image it can run no script, and its ids cannot clash with another chart's.
        stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:80]
        self.charts[stem if stem not in self.charts else f"{stem}-{len(self.charts)}"] = svg
        return tag("img", alt=f"Chart: {name}", class_="wide" * wide,
                   src="data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode())

    def heading(self, level: str, title: str) -> Html:
        anchor = f"s{len(self.links)}"
        self.links.append(tag("a", title, href=f"#{anchor}", class_=level))
        return tag(level, title, id=anchor)

    def _section(self, workload: str, results: Html, charts: Iterable[Html],
                 cells: Iterable[Cell]) -> Html:
        title, text = words.workload(workload)
        return tag("section", self.heading("h3", title), tag("p", text), results,
                   tag("div", charts, class_="charts"), _commands(cells))

    def _fs_section(self, run: Run, workload: str) -> Html:
        cells = [cell for cell in run.cells if (cell.suite, cell.workload) == ("fs", workload)]
        drawn = [cell for cell in cells if _has_timeline(cell)]
        places = dict.fromkeys(cell.place for cell in drawn)
        charts = [self._chart(f"{workload}, {place}", timelines.draw(
            place, [(cell.filesystem, cell) for cell in drawn if cell.place == place],
            wide=len(places) == 1), wide=len(places) == 1) for place in places]
        rows = [(cell.place, run, cell) for cell in cells]
        return self._section(workload, tables.results("Drive", rows, bars=True), charts, cells)

    def filesystems(self, run: Run, title: str) -> Iterator[Content]:
        cells = [cell for cell in run.cells if cell.suite == "fs"]
        yield self.heading("h2", title)
        yield tag("section", tag("p", "Longer is better. The sections below say why."),
                  tables.overview(cells), tables.cause_key())
        for workload in dict.fromkeys(cell.workload for cell in cells):
            yield self._fs_section(run, workload)

    def _review_section(self, workload: str, entries: Sequence[curves.Entry]) -> Html:
        names = dict.fromkeys(curve.chart for entry in entries for curve in entry.cell.curves)
        charts = [self._chart(name, curves.draw(name, entries)) for name in names]
        for drive in dict.fromkeys(entry.drive for entry in entries):
            lines = [(f"{e.cell.ballast_pct} % full" if workload == "cliff" else "", e.cell)
                     for e in entries if e.drive == drive and _has_timeline(e.cell)]
            if lines and workload in WITH_TIMELINE:
                charts.append(self._chart(f"{workload} timeline, {drive}",
                                          timelines.draw(f"Over time, {drive}", lines)))
        rows = [(_row_title(entry), entry.run, entry.cell) for entry in entries]
        return self._section(workload, tables.results("Drive", rows), charts,
                             (entry.cell for entry in entries))

    def reviews(self, entries: Sequence[curves.Entry]) -> Iterator[Content]:
        sections: dict[str, list[curves.Entry]] = {}
        for entry in entries:
            sections.setdefault(entry.cell.workload.removesuffix("-folded"), []).append(entry)
        yield [self.heading("h2", "Review suites"), tables.cause_key()]
        for workload, held in sections.items():
            yield self._review_section(workload, held)


def render(runs: Sequence[Run]) -> tuple[str, dict[str, str]]:
    """The page, and its charts by name."""
    page = _Page()
    body: list[Content] = []
    fs_runs = [(index, run) for index, run in enumerate(runs, 1)
               if any(cell.suite == "fs" for cell in run.cells)]
    for index, run in fs_runs:
        body += page.filesystems(run, "Filesystems" + f", run {index}" * (len(fs_runs) > 1))
    if entries := _review_entries(runs):
        body += page.reviews(entries)
    body += [page.heading("h2", "How to read this"),
             tag("section", _glossary(), _drive_settings(runs))]

    title = "qlcbench: " + ", ".join(dict.fromkeys(name for run in runs for name in run.drives))
    head = tag("head", tag("meta", charset="utf-8"),
               tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
               tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
               tag("title", title),
               tag("style", Html(Path(__file__).with_name("page.css").read_text())))
    document = tag("html", head, tag("body", tag("nav", page.links), tag(
        "main", tag("h1", title), (_facts(*pair) for pair in enumerate(runs, 1)), body)), lang="en")
    return f"<!DOCTYPE html>\n{source(document)}\n", page.charts
