# SPDX-License-Identifier: GPL-2.0
"""Learns about the drives of a run before it starts."""

import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from . import emulated, process
from .errors import BenchError
from .results import DriveInfo, Settings

DEFAULT = "660p-512g"


def options(profile: str, settings: Settings, ballast_pct: int, *more: str) -> list[str]:
    """What to write to the driver's `add`."""
    return [f"profile={profile}", *settings.options, f"scale={settings.scale}",
            f"slowdown={settings.slowdown}", f"seed={settings.seed}", f"ballast={ballast_pct}",
            *more]


def _assumed(profile: str, settings: dict[str, str]) -> list[str]:
    """Without qlcsim to tell, every setting counts as assumed."""
    program = shutil.which("qlcsim", path=Path(sys.argv[0]).resolve().parent) \
        or shutil.which("qlcsim")
    if not program:
        return list(settings)
    listing = process.run(program, f"--profile={profile}", "--print-profile")
    return re.findall(r"^([\w/]+) = \S+ +# assumed\b", listing, re.MULTILINE)


def survey(profiles: Sequence[str], user_options: Sequence[str]) -> dict[str, DriveInfo]:
    """Make each drive once at full size, which takes next to no memory while it is empty."""
    emulated.need_driver()
    known = (emulated.CLASS / "profiles").read_text().split()
    drives = {}
    for profile in profiles:
        if profile not in known:
            raise BenchError(f"there is no profile {profile}; choose from {', '.join(known)}")
        with emulated.drive([f"profile={profile}", *user_options, "scale=1", "data=none"]) as drive:
            settings = {key: value for key, value in drive.settings().items()
                        if "/" in key or key == "write_cache"}
            drives[profile] = DriveInfo(True, drive.capacity_bytes, settings,
                                        _assumed(profile, settings))
    return drives


def rehearse(profiles: Sequence[str], settings: Settings, ballasts: Sequence[int]) -> None:
    """Have the driver refuse a combination now, and not an hour into the run."""
    for profile in profiles:
        for ballast_pct in ballasts:
            with emulated.drive(options(profile, settings, ballast_pct, "data=none")):
                pass
