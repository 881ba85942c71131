# SPDX-License-Identifier: GPL-2.0
"""Which of a drive's settings belong to a mechanism that it lacks."""

from collections.abc import Mapping


def _none(settings: Mapping[str, object], *keys: str) -> bool:
    return all(str(settings.get(key)) == "0" for key in keys)


def lacks_cache(settings: Mapping[str, object]) -> bool:
    """A size that is left at auto is that of the full-size drive."""
    return all(_none(settings, f"slc/{part}") or (settings.get(f"slc/{part}") == "auto" and
                                                  _none(settings, f"full_size/slc_{part}"))
               for part in ("static_bytes", "dynamic_max_bytes"))


def has_effect(key: str, settings: Mapping[str, object]) -> bool:
    if "slc" in key:
        return not lacks_cache(settings)
    if key.startswith(("controller/flush_", "controller/fua_")):
        return str(settings.get("controller/power_loss_protection")) != "1"
    if key.startswith("map/host_buffer_"):
        return not _none(settings, "map/host_buffer_preferred_bytes")
    return True
