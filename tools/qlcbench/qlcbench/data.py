# SPDX-License-Identifier: GPL-2.0
"""Where the job files and the published figures are: beside this package, in share/qlcemu."""

from pathlib import Path

SHARE = Path(__file__).resolve().parent.parent
JOBS = SHARE / "fio"
FIGURES = SHARE / "figures"
VERSION = SHARE / "version"
