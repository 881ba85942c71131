# SPDX-License-Identifier: GPL-2.0
"""Making and mounting each filesystem."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .. import process, signals
from ..errors import BenchError


class Filesystem(NamedTuple):
    package: str
    # No discard, which would undo the drive's state, and nothing left to do after mounting.
    mkfs_options: tuple[str, ...]


FILESYSTEMS = {
    "ext4": Filesystem("e2fsprogs", ("-q", "-F", "-E",
                                     "nodiscard,lazy_itable_init=0,lazy_journal_init=0")),
    "xfs": Filesystem("xfsprogs", ("-q", "-f", "-K")),
    "btrfs": Filesystem("btrfs-progs", ("-q", "-f", "-K")),
    "f2fs": Filesystem("f2fs-tools", ("-q", "-f", "-t", "0")),
}
# For drives with a large unit. Sectors above 512 bytes also make XFS pad its log to whole blocks.
LARGE_BLOCKS = {f"xfs-{size}": ("-b", f"size={size}", "-s", "size=4k")
                for size in ("16k", "32k", "64k")}
# F2FS ends at 16 TiB, and ext4 has tables to write in proportion. On a larger drive than this,
# each gets its first 256 GiB, as its mkfs spells that.
LARGE_DRIVE_BYTES = 4 << 40
PART = {"ext4": "256G", "f2fs": str(1 << 29)}


def kind(name: str) -> str:
    return name.partition("-")[0]


def mkfs_command(name: str, device: Path, device_bytes: int = 0) -> list[str]:
    part = [PART[name]] if name in PART and device_bytes > LARGE_DRIVE_BYTES else []
    return [f"mkfs.{kind(name)}", *FILESYSTEMS[kind(name)].mkfs_options,
            *LARGE_BLOCKS.get(name, ()), str(device), *part]


def need_kernel_support(name: str) -> None:
    if name in Path("/proc/filesystems").read_text().split():
        return
    try:
        process.run("modprobe", "--dry-run", name)
    except (BenchError, OSError) as error:
        raise BenchError(f"this kernel has no {name}") from error


def mount_command(name: str, device: Path, directory: Path, discard: bool) -> list[str]:
    """The defaults differ between filesystems and between kernels, so always say which."""
    return ["mount", "-t", kind(name), "-o", "discard" if discard else "nodiscard",
            str(device), str(directory)]


@contextmanager
def mount_point() -> Iterator[Path]:
    """Whatever is still mounted on it at the end is unmounted."""
    directory = Path(tempfile.mkdtemp(prefix="qlcbench-"))
    try:
        yield directory
    finally:
        with signals.held():
            if directory.is_mount():
                process.run("umount", str(directory))
            with suppress(OSError):
                directory.rmdir()
