# SPDX-License-Identifier: GPL-2.0
"""The generated parts of the manual. Each lies between `.. scoreboard: NAME` and `.. end`."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from .. import table
from ..simulator import describe, output_of
from . import tables
from .catalog import Catalog
from .figures import Source
from .score import Score

PAGES = ("Documentation/fidelity.rst", "Documentation/profiles.rst")
PART = re.compile(r"(^\.\. scoreboard: ([\w-]+)\n).*?(^\.\. end$)", re.MULTILINE | re.DOTALL)
WORST = 12
CELLS = {2: "MLC", 3: "TLC", 4: "QLC"}


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 80, initial_indent=indent, subsequent_indent=indent,
                         break_long_words=False, break_on_hyphens=False) + "\n"


def _counts(catalog: Catalog, scores: Sequence[Score]) -> str:
    moved, roles = len(catalog.parameters()), [score.figure.role for score in scores]
    return _paragraph(
        f"The fit moves {moved} parameters, and trains on {roles.count('train')} figures. "
        f"It never uses {roles.count('test')} others. The remaining {roles.count('fitted')} are "
        f"marked ``fitted``: {catalog.fitted_count() - moved} more values were set by hand to "
        "meet some of them, and the cache sizes are copied from the rest.")


def _worst(scores: Sequence[Score]) -> str:
    """By ratio, as a figure cannot be more than 100 % too low."""
    def ratio(score: Score) -> float:
        factor = max(1 + score.error_pct / 100, 1e-3)
        return max(factor, 1 / factor)

    return tables.of_figures(sorted(scores, key=ratio, reverse=True)[:WORST], framed=True)


def _notes(scores: Sequence[Score]) -> str:
    return "".join("- " + _paragraph(f"``{score.figure.name}``: {score.figure.note}", "  ")[2:]
                   for score in scores if score.figure.note)


def _sources(sources: Iterable[Source]) -> str:
    return "".join(f"``{source.key}``\n"
                   + _paragraph(f"{source.credit}. {source.conditions}", "    ")
                   for source in sources)


def _profiles(qlcsim: str) -> str:
    rows = []
    for name in output_of(qlcsim, "--list-profiles").split():
        value = {key: setting["value"]
                 for key, setting in describe([qlcsim], name)["settings"].items()}
        static, dynamic = (value[f"full_size/slc_{part}_bytes"] / 1e9
                           for part in ("static", "dynamic_max"))
        rows.append((f"``{name}``", str(value["controller/link_mbps"]),
                     f"{value['nand/dies']} {CELLS[value['nand/bits_per_cell']]}",
                     f"{static:.0f}" + f" to {static + dynamic:.0f}" * bool(dynamic),
                     value["slc/when_full"], value["trim/mode"]))
    return table.render("<>>><<", ("Profile", "Link, MB/s", "Dies", "SLC cache, GB", "When full",
                                   "TRIM"), rows, framed=True)


def pages(root: Path, qlcsim: str, scores: Sequence[Score]) -> Iterator[tuple[Path, str]]:
    """Each page, and the text that it should have."""
    parts = {
        "medians": tables.of_medians(scores, framed=True),
        "families": tables.of_families(scores, framed=True),
        "counts": _counts(Catalog(root), scores),
        "worst": _worst(scores),
        "figures": tables.of_figures(scores, framed=True) + "\n" + _notes(scores),
        "sources": _sources(dict.fromkeys(score.figure.source for score in scores)),
        "profiles": _profiles(qlcsim),
    }
    for path in (root / page for page in PAGES):
        yield path, PART.sub(lambda part: f"{part[1]}\n{parts[part[2]]}\n{part[3]}",
                             path.read_text())
