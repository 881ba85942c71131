# SPDX-License-Identifier: GPL-2.0
"""Learns about the drives of a run before it starts."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from . import control, emulated
from .errors import BenchError
from .results import DriveInfo, Settings
from .units import printable

DEFAULT = "660p-512g"
# Drive settings that a run decides for itself.
RESERVED = ("profile", "name", "id", "scale", "ballast", "data", "memory_limit", "slowdown",
            "realtime", "naming", "seed", "precondition", "sector_bytes")


class Profile(NamedTuple):
    name: str
    # What makes the drive in the driver's `add`: its base, and what a file changes.
    options: list[str]
    described: Any


class Sweep(NamedTuple):
    key: str = ""
    values: Sequence[str] = ("",)


class Survey(NamedTuple):
    drives: dict[str, DriveInfo]
    causes: dict[str, str]


def _swept(key: str, value: str) -> list[str]:
    return [f"{key}={value}"] if key else []


def options(drive: DriveInfo, settings: Settings, scale: int, ballast_pct: int) -> list[str]:
    """What to write to the driver's `add`."""
    return [*drive.options, *settings.options, *_swept(settings.sweep, drive.swept),
            f"scale={scale}", f"slowdown={settings.slowdown}", f"seed={settings.seed}",
            f"ballast={ballast_pct}"]


def qlcsim() -> str:
    beside = Path(sys.argv[0]).resolve().parent
    program = shutil.which("qlcsim", path=f"{beside}:{os.environ.get('PATH', os.defpath)}")
    if not program:
        raise BenchError("not installed: qlcsim (package qlcemu-tools)")
    return program


def load(source: str) -> Profile:
    """A built-in profile, or a profile file. One that has no name goes by its file's."""
    done = subprocess.run([qlcsim(), f"--profile={source}", "--describe"], capture_output=True,
                          text=True, errors="replace")
    if done.returncode:
        raise BenchError(done.stderr.strip().removeprefix("qlcsim: "))
    described = json.loads(done.stdout)
    base = described["base"]
    changed = {key: setting["value"] for key, setting in described["settings"].items()
               if setting["origin"] == "changed"}
    name = changed.pop("name", base if source.lower() == base else printable(Path(source).name))
    if ignored := [key for key in changed if key in RESERVED]:
        print(f"qlcbench: {printable(source)}: ignoring {', '.join(ignored)}, "
              "which qlcbench sets itself", file=sys.stderr)
    return Profile(name, [f"profile={base}", *(f"{key}={value}" for key, value in changed.items()
                                               if key not in RESERVED)], described)


def _info(profile: Profile, changes: Sequence[str], swept: str) -> DriveInfo:
    """Make the drive at full size, which takes next to no memory while it is empty."""
    described = profile.described["settings"]
    with emulated.drive([*profile.options, *changes, "scale=1", "data=none"]) as drive:
        settings = {key: drive.text(key) for key in described
                    if "/" in key or key == "write_cache" or
                    (described[key]["origin"] == "changed" and key not in RESERVED)}
        changed = {change.partition("=")[0] for change in changes}
        assumed = [key for key in settings
                   if described[key]["origin"] == "assumed" and key not in changed]
        return DriveInfo(True, drive.capacity_bytes, settings, assumed, profile.name, swept,
                         profile.options)


def _distinct(sources: Sequence[str]) -> list[Profile]:
    found: dict[str, Profile] = {}
    for profile in map(load, sources):
        if found.setdefault(profile.name, profile).options != profile.options:
            raise BenchError(f"two of the profiles are called {profile.name}; "
                             "give each file a line `name = NAME` of its own")
    return list(found.values())


def survey(sources: Sequence[str], user_options: Sequence[str], sweep: Sweep) -> Survey:
    """Each value of a swept setting makes a drive of its own."""
    profiles = _distinct(sources)
    control.need_driver()
    found = Survey({}, {})
    for profile in profiles:
        found.causes.update({name: about["help"]
                             for name, about in profile.described["causes"].items()})
        for value in sweep.values:
            change = _swept(sweep.key, value)
            found.drives[" ".join([profile.name, *change])] = _info(
                profile, [*user_options, *change], value)
    return found


def rehearse(drives: dict[str, DriveInfo], settings: Settings, scale: int,
             ballasts: Sequence[int]) -> list[int]:
    """Have the driver refuse a combination now, not an hour on. Returns the caches' sizes."""
    caches = []
    for info in drives.values():
        for ballast_pct in ballasts:
            with emulated.drive([*options(info, settings, scale, ballast_pct),
                                 "data=none"]) as drive:
                caches.append(drive.number("slc/size_bytes"))
    return caches
