# SPDX-License-Identifier: GPL-2.0
"""The workloads. Each writes about the run's workload size, or less."""

import resource

from .. import fio, marks
from ..errors import BenchError
from ..units import GIB, KIB, MIB, whole_mib
from . import userjob
from .volume import Load, Volume

# A third of the tree's bytes are in each range of sizes.
TREE_FILE_KIB = {"small": (4, 124), "medium": (128, 896), "large": (1024, 7168)}
COMMIT_BYTES = 8 * KIB
# The log and the table each get this share of the size: a commit takes as long as 500 KiB do.
COMMIT_SHARE = 1 / 64
VICTIMS = 4
LEAD_S = 0.05
WATCH_S_PER_GIB = 0.5


def _account(load: Load, results: list[fio.Result], elapsed_s: float) -> None:
    load.elapsed_s = elapsed_s
    load.written_bytes = sum(result.write_bytes for result in results)
    load.moved_bytes = load.written_bytes + sum(result.read_bytes for result in results)
    for result in results:
        for name, value in result.tail().items():
            load.cell.metrics[name] = max(value, load.cell.metrics.get(name, 0))


def write(volume: Volume) -> None:
    with volume.timed() as load:
        results = volume.fio(*fio.job("fs-write", "write", size=volume.settings.size_bytes))
        _account(load, results, results[0].runtime_s)


def files(volume: Volume) -> None:
    """The tree, its copy, its archive and what is unpacked take a quarter of the size each."""
    class_bytes = volume.settings.size_bytes / 4 / len(TREE_FILE_KIB)
    jobs = [word for name, (least, most) in TREE_FILE_KIB.items()
            for word in fio.job("fs-tree", name, filesize=f"{least}k-{most}k",
                                nrfiles=max(1, round(class_bytes / ((least + most) * 512))))]
    with volume.device.unhindered():
        volume.fio(*jobs)
    tree_bytes = sum(file.stat().st_size for file in volume.directory.glob("tree/*/*"))
    (volume.directory / "unpacked").mkdir()
    # A reflink would copy nothing.
    for workload, argv in (("copy", ("cp", "-r", "--reflink=never", "tree", "copy")),
                           ("archive", ("tar", "--sort=name", "-cf", "tree.tar", "tree")),
                           ("unpack", ("tar", "-xf", "tree.tar", "-C", "unpacked"))):
        with volume.timed(workload) as load:
            load.elapsed_s = volume.run(*argv)
            load.moved_bytes = load.written_bytes = tree_bytes


def fsync(volume: Volume) -> None:
    size_bytes = volume.settings.size_bytes
    io_bytes = int(size_bytes * COMMIT_SHARE) // COMMIT_BYTES * COMMIT_BYTES
    table_bytes = whole_mib(size_bytes / 8)
    with volume.device.unhindered():
        volume.fio(*fio.job("fs-write", "write", filename="table", size=table_bytes, direct=1))
    with volume.timed() as load:
        log, table = volume.fio(*fio.job("fs-fsync", "log", size=io_bytes),
                                *fio.job("fs-fsync", "table", size=table_bytes, io_size=io_bytes))
        _account(load, [log, table], max(log.runtime_s, table.runtime_s))
        load.cell.metrics.update(log.tail(), commits_per_s=log.iops)


def delete(volume: Volume, fstrim: bool = False) -> None:
    """The reader runs for a fixed time, or for as long as the deletion takes if that is more."""
    size_bytes = volume.settings.size_bytes
    kept_bytes = whole_mib(size_bytes / 16)
    with volume.device.unhindered():
        volume.fio(*fio.job("fs-delete", "kept", size=kept_bytes),
                   *fio.job("fs-delete", "victims", size=size_bytes, nrfiles=VICTIMS))
    with volume.timed() as load, volume.start_fio(
            *fio.job("fs-delete", "reader", size=kept_bytes, runtime="1h")) as reader:
        while volume.device.sample()["read_bytes"] < volume.recorder.zero["read_bytes"] + MIB:
            if reader.ended(0):
                volume.fio_results(reader)
                raise BenchError("the reader ended early")
            volume.idle(LEAD_S / 5)
        volume.idle(LEAD_S)
        volume.recorder.phase("rm")
        delete_s = volume.run("rm", "-r", "victims") + volume.run("sync", "-f", ".")
        # XFS frees a file's blocks in the background, and only the next commit discards them.
        volume.idle(LEAD_S)
        delete_s += volume.run("sync", "-f", ".")
        if fstrim:
            volume.recorder.phase("fstrim")
            delete_s += volume.run("fstrim", ".")
        volume.idle(LEAD_S + max(0, WATCH_S_PER_GIB * size_bytes / GIB - delete_s))
        reader.interrupt()
        result = volume.fio_results(reader)[0]
        load.cell.metrics.update(result.tail(), throughput_mibps=result.mibps, delete_s=delete_s)
        if volume.discard:
            load.cell.marks[marks.TIMERS] = "the filesystem chooses when to send its discards"
        load.report_trim = True


def job(volume: Volume, text: str) -> None:
    with userjob.saved(text) as path:
        with volume.device.unhindered():
            volume.fio("--create_only=1", path)
        with volume.timed() as load:
            start_s = volume.device.now_s()
            results = volume.fio(path)
            # Jobs may follow one another, so no one job's time will do.
            _account(load, results, volume.device.now_s() - start_s)
            _mark_own_pace(volume, load)


def command(volume: Volume, text: str) -> None:
    def dirtied_bytes() -> int:
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_oublock * 512

    with volume.timed() as load:
        before = dirtied_bytes()
        load.elapsed_s = volume.run("sh", "-c", text)
        load.moved_bytes = load.written_bytes = dirtied_bytes() - before
        _mark_own_pace(volume, load)


def _mark_own_pace(volume: Volume, load: Load) -> None:
    if (volume.settings.scale, volume.settings.slowdown) != (1, 1):
        load.cell.marks[marks.TIMERS] = "its own sizes, timers and computing are not scaled"
