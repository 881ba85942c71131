# SPDX-License-Identifier: GPL-2.0
"""Brings the JSON of an older results file up to date, a version at a time."""

from typing import Any

# Version 1 did not store the causes of delay, which were these.
V1_CAUSES = {
    "link": "the host link", "controller": "the controller", "map_miss": "reading the map",
    "nand": "NAND", "buffer": "the write buffer", "fold": "folding", "gc": "garbage collection",
    "trim": "discards", "thermal": "throttling",
}


def _from_1(document: Any) -> None:
    system, settings = document["system"], document["settings"]
    # It set the machine's dirty ratios itself, and its timed guest had one speed.
    system.update(cpu_speed=int(system["guest"] == "timed"), model="unrecorded",
                  dirty_limits="20 % and 10 %")
    settings.update(repeat=1, sweep="", runtime_s=0, rest_s=0, host_memory_bytes=0)
    document["causes"] = V1_CAUSES
    for name, drive in document["drives"].items():
        drive.update(profile=name if drive["emulated"] else "", swept="",
                     options=[f"profile={name}"] if drive["emulated"] else [])
    for cell in document["cells"]:
        cell.update(cache_full=False, scale=settings["scale"], repeats=1, spread={}, samples={},
                    output="")


STEPS = (_from_1,)
VERSION = len(STEPS) + 1


def migrate(document: Any, version: int) -> None:
    try:
        for step in STEPS[version - 1:]:
            step(document)
    except KeyError as error:
        raise ValueError(f"it has no field {error}") from error
    except (TypeError, AttributeError) as error:
        raise ValueError(f"it is not laid out as format {version} is") from error
