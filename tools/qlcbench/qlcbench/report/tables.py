# SPDX-License-Identifier: GPL-2.0
"""The page's tables."""

from collections.abc import Iterator, Sequence

from .. import marks, metrics
from ..results import Cell, Run
from ..units import number
from . import published
from .markup import Content, Html, table, tag

UNITS = {"us": "\u00b5s", "x": "\u00d7", "C": "\u00b0C"}
Row = tuple[str, Run, Cell]


def badges(cell: Cell) -> Iterator[Html]:
    for mark, reason in cell.marks.items():
        text, serious = mark, False
        if mark == marks.LATE:
            share = marks.late_share(cell)
            text = f"{100 * share:.1f} % late" if share >= 0.001 else "<0.1 % late"
            serious = share > marks.SERIOUS_LATE_SHARE
        yield tag("span", text, class_="mark serious" if serious else "mark", title=reason)


def cause_bar(cell: Cell) -> Html:
    return tag("div", (tag("i", class_=cause, style=f"width:{100 * share:.1f}%",
                           title=f"{metrics.CAUSES[cause]}: {100 * share:.1f} %")
                       for cause, share in metrics.cause_shares(cell).items()), class_="causes")


def _main_cause(cell: Cell) -> str:
    shares = metrics.cause_shares(cell)
    cause = max(shares, key=lambda name: shares[name], default=None)
    return f"{100 * shares[cause]:.0f} % {metrics.CAUSES[cause]}" if cause else ""


def cause_key() -> Html:
    return tag("p", (tag("span", tag("i", class_=cause), name)
                     for cause, name in metrics.CAUSES.items()), class_="key")


def _heading(name: str) -> Html:
    metric = metrics.metric(name)
    return tag("th", metric.label, tag("small", UNITS.get(metric.unit, metric.unit)), class_="n")


def _value(run: Run, cell: Cell, name: str, longest: float) -> Html:
    if name not in cell.metrics:
        return tag("td", "\u2013", class_="n")
    value = cell.metrics[name]
    content: list[Content] = [number(value)]
    if figure := published.of_metric(run, cell, name):
        content.append(tag("small", f"published {figure}"))
    if longest > 0:
        return tag("td", content, class_="n bar", style=f"--share:{value / longest:.1%}")
    return tag("td", content, class_="n")


def results(first_heading: str, rows: Sequence[Row], bars: bool = False) -> Html:
    """With `bars`, the first column of figures is drawn behind its numbers."""
    present = dict.fromkeys(name for _, _, cell in rows for name in cell.metrics)
    names = [name for name in dict.fromkeys([*metrics.METRICS, *present]) if name in present]
    lead = names[0] if bars and names else None
    longest = max(cell.metrics.get(lead or "", 0) for _, _, cell in rows)

    def row(title: str, run: Run, cell: Cell, new_group: bool) -> Html:
        head = [tag("th", title), *[tag("th", cell.filesystem)] * bars]
        if cell.error:
            return tag("tr", head, tag("td", f"Failed: {cell.error}", class_="failed",
                                       colspan=str(len(names) + 2)))
        return tag("tr", head,
                   (_value(run, cell, name, longest if name == lead else 0) for name in names),
                   tag("td", cause_bar(cell), tag("small", _main_cause(cell))),
                   tag("td", ([badge, " "] for badge in badges(cell)), class_="marks"),
                   class_="group" * new_group)

    starts = [not index or title != rows[index - 1][0] for index, (title, _, _) in enumerate(rows)]
    return table([tag("th", first_heading), *[tag("th", "FS")] * bars, *map(_heading, names),
                  tag("th", "Requests' time"), tag("th")],
                 (row(title * start, run, cell, start)
                  for (title, run, cell), start in zip(rows, starts)))


def overview(cells: Sequence[Cell]) -> Html:
    """Each workload's leading figure, with the filesystems side by side."""
    filesystems = list(dict.fromkeys(cell.filesystem for cell in cells))
    groups: dict[tuple[str, str], dict[str, Cell]] = {}
    for cell in cells:
        groups.setdefault((cell.workload, cell.place), {})[cell.filesystem] = cell
    order = list(dict.fromkeys(workload for workload, _ in groups))
    rows, last = [], ""
    for (workload, place), group in sorted(groups.items(), key=lambda g: order.index(g[0][0])):
        name = next((name for name in metrics.METRICS
                     if any(name in cell.metrics for cell in group.values())), "")
        longest = max(cell.metrics.get(name, 0) for cell in cells if cell.workload == workload)
        values = [group[fs].metrics.get(name) if fs in group else None for fs in filesystems]
        rows.append(tag(
            "tr", tag("th", workload * (workload != last)), tag("td", place),
            (tag("td", "\u2013", class_="n") if value is None else
             tag("td", number(value), class_="n bar", style=f"--share:{value / (longest or 1):.1%}")
             for value in values), tag("td", metrics.metric(name).unit, class_="faint"),
            class_="group" * (workload != last)))
        last = workload
    return table([tag("th", "Workload"), tag("th", "Drive"),
                  *(tag("th", fs, class_="n") for fs in filesystems), tag("th")], rows)
