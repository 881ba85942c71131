# SPDX-License-Identifier: GPL-2.0
"""One scale, one workload size and one amount of memory for all the cells of a run."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import BenchError
from ..units import GIB, MIB, size, whole_mib

# Below this, mkfs chooses other block sizes, journals and group sizes.
LEAST_NAMESPACE_BYTES = 2 * GIB
LEAST_SIZE_BYTES = 16 * MIB
DEFAULT_SIZE_BYTES = GIB
QUICK_SIZE_BYTES = 256 * MIB
# Shares of the free space. Metadata and reserves take up to a third of a small filesystem.
DEFAULT_SHARE = 0.4
MOST_SHARE = 0.6
# fio itself needs some.
LEAST_CGROUP_BYTES = 64 * MIB
METADATA_BYTES = 256 * MIB


class Sizes(NamedTuple):
    scale: int
    size_bytes: int
    cgroup_bytes: int
    drive_memory_bytes: int


def _scale(smallest_full_bytes: int, wanted: int | None) -> int:
    # The driver rounds a namespace down a little.
    most = smallest_full_bytes // (LEAST_NAMESPACE_BYTES + MIB)
    scale = wanted or max(1, most)
    if scale > most:
        raise BenchError(f"at scale {scale} the smallest namespace is "
                         f"{size(smallest_full_bytes // scale)}, and under 2 GiB filesystems "
                         "change their format; "
                         + (f"use --scale {most} or less" if most else "use less --ballast"))
    return scale


def _size(free_bytes: float, wanted: int | None, quick: bool) -> int:
    count = wanted or min(QUICK_SIZE_BYTES if quick else DEFAULT_SIZE_BYTES,
                          DEFAULT_SHARE * free_bytes)
    if not LEAST_SIZE_BYTES <= count <= MOST_SHARE * free_bytes:
        raise BenchError(f"a workload of {size(count)} does not suit: it must be at least "
                         f"{size(LEAST_SIZE_BYTES)}, and the smallest filesystem has room for "
                         f"{size(MOST_SHARE * free_bytes)}; change --size, --scale or --fill")
    return whole_mib(count)


def choose(capacities: Sequence[int], ballasts: Sequence[int], *, scale: int | None,
           size_bytes: int | None, fill_pct: int, host_memory_bytes: int, quick: bool,
           preconditioned: bool = False) -> Sizes:
    smallest = min(capacities) * (100 - max(ballasts)) // 100
    scale = _scale(smallest, scale)
    count = _size(smallest / scale * (100 - fill_pct) / 100, size_bytes, quick)
    largest = max(capacities) * (100 - min(ballasts)) // 100 // scale
    # The drive takes memory as it is written. Copy-on-write moves on to new blocks, ageing
    # writes zeros, which take none, and the maps take a few bytes for each 4 KiB.
    stored = min(largest, 2 * count)
    mapped = largest if preconditioned or fill_pct else stored
    drive_memory = stored + METADATA_BYTES + mapped // 200
    return Sizes(scale, count, max(LEAST_CGROUP_BYTES, whole_mib(host_memory_bytes / scale)),
                 drive_memory)


def need_memory(sizes: Sizes, available_bytes: int) -> None:
    # The page cache cannot outgrow what is read and written.
    cache_bytes = min(sizes.cgroup_bytes, 2 * sizes.size_bytes)
    if sizes.drive_memory_bytes + cache_bytes > available_bytes:
        raise BenchError(f"too little memory: the drive needs {size(sizes.drive_memory_bytes)} "
                         f"and the page cache {size(cache_bytes)}, but {size(available_bytes)} "
                         "is available; lower --size, or use --quick")
