# SPDX-License-Identifier: GPL-2.0
"""Errors and their medians, and the record of them in tools/fidelity/results."""

import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .figures import CLASSES, GROUPS, Figure, rows

HEADER = """\
# SPDX-License-Identifier: GPL-2.0
#
# Written by tools/fidelity/scoreboard. The prediction is that of the last refit.
#
# drive, source and method | unit | modelled | predicted with its curve left out
"""


class Score(NamedTuple):
    figure: Figure
    modelled: float
    # From a fit that left the figure's curve out; None unless the fit trains on it.
    left_out: float | None = None

    @property
    def error_pct(self) -> float:
        return self.figure.error_pct(self.modelled)

    @property
    def unseen_error_pct(self) -> float | None:
        """Out of sample. A figure whose role is `fitted` has no such error."""
        if self.figure.role == "test":
            return self.error_pct
        return None if self.left_out is None else self.figure.error_pct(self.left_out)


class Summary(NamedTuple):
    group: str
    title: str
    figures: int
    median_pct: float
    unseen: int
    unseen_median_pct: float | None


def _summary(group: str, title: str, scores: Sequence[Score]) -> list[Summary]:
    unseen = [abs(error) for score in scores if (error := score.unseen_error_pct) is not None]
    return [Summary(group, title, len(scores),
                    statistics.median(abs(score.error_pct) for score in scores),
                    len(unseen), statistics.median(unseen) if unseen else None)] if scores else []


def summarise(scores: Sequence[Score]) -> list[Summary]:
    """For each group of sources: every class, then all rates, then everything."""
    summaries = []
    for group in GROUPS:
        own = [score for score in scores if score.figure.source.group == group]
        for kind, (title, _) in CLASSES.items():
            summaries += _summary(group, title, [s for s in own if s.figure.kind == kind])
        summaries += _summary(group, "All rates", [s for s in own if s.figure.measure == "rates"])
        summaries += _summary(group, "All figures", own)
    return summaries


class Family(NamedTuple):
    """All sizes of one drive: how well they meet their ratings, and what else is predicted."""

    name: str
    ratings: int
    worst_rating_pct: float | None
    unseen: int
    unseen_median_pct: float | None


def families(scores: Sequence[Score]) -> Iterator[Family]:
    for name in dict.fromkeys(score.figure.family for score in scores):
        own = [score for score in scores
               if score.figure.family == name and score.figure.source.group != "relatives"]
        rated = [abs(score.error_pct) for score in own
                 if score.figure.grade == "rated" and score.figure.measure == "rates"]
        unseen = [abs(error) for score in own if score.figure.grade != "rated"
                  and (error := score.unseen_error_pct) is not None]
        yield Family(name, len(rated), max(rated, default=None),
                     len(unseen), statistics.median(unseen) if unseen else None)


def _key(figure: Figure) -> tuple[str, str]:
    return figure.name, figure.unit


def load(path: Path, figures: Iterable[Figure]) -> dict[Figure, Score]:
    found = {(name, unit): (float(modelled), float(left_out) if left_out else None)
             for name, unit, modelled, left_out in (rows(path, 4) if path.exists() else ())}
    return {figure: Score(figure, *found[_key(figure)]) for figure in figures
            if _key(figure) in found}


def save(path: Path, scores: Mapping[Figure, Score]) -> None:
    path.write_text(HEADER + "".join(
        " | ".join([*_key(figure), *(f"{value:.6g}" for value in score[1:] if value is not None)])
        + "\n" for figure, score in scores.items()))
