# SPDX-License-Identifier: GPL-2.0
"""The scoreboard's tables."""

from collections.abc import Iterable, Sequence

from .. import table
from ..table import amount, percent
from .figures import Figure
from .score import Score, families, summarise


def _span(figure: Figure) -> str:
    return amount(figure.low) + f" to {amount(figure.high)}" * (figure.high > figure.low)


def of_figures(scores: Iterable[Score], framed: bool = False) -> str:
    return table.render(
        "<<<>><>><",
        ("Drive", "Source", "Method", "Real", "Model", "Unit", "Error", "Unseen", "Role"),
        [(s.figure.drive, s.figure.source.key, s.figure.method, _span(s.figure),
          amount(s.modelled), s.figure.unit, percent(s.error_pct), percent(s.unseen_error_pct),
          s.figure.role) for s in scores], framed)


def of_medians(scores: Sequence[Score], framed: bool = False) -> str:
    return table.render(
        "<<>>>>", ("Sources", "Class", "Unseen figures", "Their error", "All figures", "As built"),
        [(s.group, s.title, str(s.unseen), percent(s.unseen_median_pct, ""), str(s.figures),
          percent(s.median_pct, "")) for s in summarise(scores)], framed)


def of_families(scores: Sequence[Score], framed: bool = False) -> str:
    return table.render(
        "<>>>>", ("Drive", "Unseen measurements", "Their error", "Ratings", "Worst as built"),
        [(f.name, str(f.unseen), percent(f.unseen_median_pct, ""), str(f.ratings),
          percent(f.worst_rating_pct, "")) for f in families(scores)], framed)
