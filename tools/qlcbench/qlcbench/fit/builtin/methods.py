# SPDX-License-Identifier: GPL-2.0
"""How each figure is measured. A method sees what a tester would: rates and latencies.

It returns bytes, bytes a second, nanoseconds, a share or a count, which measure() turns
into the figure's unit. Drives are at full size, unless a method ages a whole one.
"""

import statistics
from collections.abc import Callable
from typing import TypeVar

from ...errors import BenchError
from ...units import parse_size
from ..simulator import SKETCH_SCALE, Outcome, Simulator, statistic
from .figures import Figure

UNITS = {"IOPS": 1, "MB/s": 1e6, "MiB/s": 2 ** 20, "GB": 1e9, "GiB": 2 ** 30, "us": 1e3,
         "ms": 1e6, "s": 1e9, "%": 0.01, "times": 1, "C": 1, "events": 1}
METHODS: dict[str, Callable[..., float]] = {}
Method = TypeVar("Method", bound=Callable[..., float])


class Drive:
    def __init__(self, simulator: Simulator, profile: str) -> None:
        self.simulator = simulator
        self._profile = profile

    def run(self, options: str, interval: str = "") -> Outcome:
        return self.simulator.run(self._profile, *options.split(), interval=interval)

    def last(self, name: str, options: str) -> float:
        return statistic(self.run(options).jobs[-1:], name)

    def brief(self, name: str, options: str) -> float:
        """As last(), for a run so short that it needs no sketch."""
        return self.last(name, f"--scale=1 {options}")


def method(function: Method) -> Method:
    METHODS[function.__name__] = function
    return function


def measure(figure: Figure, simulator: Simulator) -> float:
    name, *arguments = figure.method.split()
    if name not in METHODS:
        raise BenchError(f"{figure.name}: there is no method {name!r}")
    return METHODS[name](Drive(simulator, figure.drive), *arguments) / UNITS[figure.unit]


# Ratings: on 1 GiB just written to an empty drive, so from the SLC cache.

RATING = "--size=1g --time_based --ramp_time=100ms --runtime=500ms"


@method
def seq_read(drive: Drive) -> float:
    return drive.last("read.bytes_per_s", f"--rw=read --bs=128k --iodepth=32 {RATING}")


@method
def seq_write(drive: Drive) -> float:
    return drive.brief("write.bytes_per_s", f"--rw=write --bs=128k --iodepth=32 {RATING}")


@method
def rand_read(drive: Drive, depth: str) -> float:
    return drive.last("read.iops", f"--rw=randread --iodepth={depth} {RATING}")


@method
def rand_write(drive: Drive, depth: str) -> float:
    return drive.last("write.iops", f"--rw=randwrite --iodepth={depth} {RATING}")


# One point of a sweep with fio, on 4 GiB just written. `name` is a statistic, such as iops.

POINT = "--size=4g --time_based --ramp_time=100ms --runtime=1"


@method
def point(drive: Drive, pattern: str, bs: str, depth: str, jobs: str, name: str) -> float:
    return drive.last(f"{pattern.removeprefix('rand')}.{name}",
                      f"--rw={pattern} --bs={bs} --iodepth={depth} --numjobs={jobs} {POINT}")


def _crypt_host(bs: str) -> str:
    """One owner's dm-crypt, as the time that fio took to submit writes of each size shows it."""
    return f"--bs={bs} --host_cpu=4us --host_latency={3 + round(0.35 * parse_size(bs) / 1024)}us"


@method
def crypt(drive: Drive, pattern: str, bs: str, depth: str, name: str) -> float:
    return drive.last(f"{pattern.removeprefix('rand')}.{name}",
                      f"{_crypt_host(bs)} --rw={pattern} --iodepth={depth} {POINT}")


@method
def crypt_mix(drive: Drive, read_pct: str, depth: str, name: str) -> float:
    return drive.last(name, f"{_crypt_host('4k')} --rw=randrw --rwmixread={read_pct} "
                      f"--iodepth={depth} {POINT}")


@method
def crypt_scattered(drive: Drive, bs: str) -> float:
    """Sequential reads at depth 1, of a file that was last written at random in that size."""
    return drive.last("read.bytes_per_s",
                      f"{_crypt_host(bs)} --size=4g --name=scatter --rw=randwrite --iodepth=32 "
                      "--name=test --stonewall --rw=read --runtime=1")


@method
def batch_sync(drive: Drive, name: str) -> float:
    """Four direct writes of 4 KiB and then a flush, over and over."""
    return drive.brief(name, "--rw=write --fsync=4 --size=128m")


# A datacenter drive's steady state, in which GC works as it would after days of writes.

STEADY = "--scale=4096 --precondition=random --bs=16k --time_based --ramp_time=1"


@method
def steady_write(drive: Drive, depth: str) -> float:
    return drive.last("write.iops", f"{STEADY} --runtime=3 --rw=randwrite --iodepth={depth}")


@method
def write_pressure(drive: Drive) -> float:
    """The tail of random reads at depth 1, beside 250 MB/s of random writes."""
    return drive.last("read.p99_99", f"{STEADY} --runtime=20 --name=writes --rw=randwrite "
                      "--iodepth=32 --rate_iops=15259 --name=reads --rw=randread")


# The cliff: the first sample in which sequential writes lose over a third of their rate.

def _spans_s(outcome: Outcome) -> list[float]:
    ends = [row["time_s"] for row in outcome.series]
    return [end - start for start, end in zip([0.0, *ends], ends)]


def _cliff(drive: Drive, fill_pct: int, most_pct: int = 25) -> list[tuple[float, float]]:
    """The bytes and seconds before it and after it, over at most `most_pct` of the drive."""
    size_pct = 100 * most_pct // (100 - fill_pct) if fill_pct < 75 else 15 if fill_pct < 90 else 100
    outcome = drive.run(f"--ballast={fill_pct} --rw=write --bs=128k --iodepth=32 "
                        f"--size={size_pct}%",
                        f"{100_000 // (SKETCH_SCALE // 4 if drive.simulator.sketch else 1)}us")
    rates = [row["write_mbps"] * 1e6 for row in outcome.series]
    spans = _spans_s(outcome)
    edge = next((i + 1 for i, rate in enumerate(rates[:-1]) if rate < rates[0] * 2 / 3), None)
    if edge is None:
        raise BenchError("the writes met no cliff")
    return [(sum(rate * span for rate, span in zip(rates[part], spans[part])), sum(spans[part]))
            for part in (slice(edge), slice(edge, None))]


@method
def cache_size(drive: Drive, fill_pct: str, most_pct: str = "25") -> float:
    return _cliff(drive, int(fill_pct), int(most_pct))[0][0]


@method
def before_cliff_mib(drive: Drive) -> float:
    count, seconds = _cliff(drive, 0)[0]
    return count / seconds


@method
def after_cliff(drive: Drive) -> float:
    count, seconds = _cliff(drive, 0)[1]
    return count / seconds


METHODS["after_cliff_mib"] = after_cliff


@method
def past_cache(drive: Drive, fill_pct: str) -> float:
    count, seconds = _cliff(drive, int(fill_pct))[1]
    return count / seconds


@method
def filling(drive: Drive, from_pct: str, to_pct: str) -> float:
    """The rate between two fills, while one sequential write fills the drive."""
    return drive.last("write.bytes_per_s",
                      f"--rw=write --bs=128k --iodepth=32 --name=before --size={from_pct}% "
                      f"--name=measured --stonewall --offset={from_pct}% "
                      f"--size={int(to_pct) - int(from_pct)}%")


@method
def rand_past_cache(drive: Drive) -> float:
    return drive.last("write.iops", "--size=32g --iodepth=32 --name=cache --rw=write --bs=128k "
                      "--io_size=8g --name=after --stonewall --rw=randwrite --runtime=5")


@method
def fsync_latency(drive: Drive) -> float:
    """One 8 KiB write and the flush after it, as a database's log makes them."""
    return 1e9 / drive.brief("write.iops", "--rw=write --bs=8k --size=16m --fsync=1")


@method
def full_read_rate(drive: Drive) -> float:
    """Reads at depth 1 from a full drive, as a share of those of data just written."""
    return drive.last("read.iops", "--ballast=95 --prefill=folded --rw=randread --runtime=2") \
        / rand_read(drive, "1")


# Random reads, alone and then while 32 GiB beside them are discarded.

def _trim(drive: Drive) -> Outcome:
    return drive.run("--size=32g --name=alone --rw=randread --offset=32g --runtime=1 "
                     "--name=trim --rw=trim --bs=2g --startdelay=2 --name=reads --rw=randread "
                     "--offset=32g --startdelay=2 --time_based --runtime=25", "100ms")


@method
def trim_time(drive: Drive) -> float:
    return float(_trim(drive).job("trim")["runtime_s"] * 1e9)


@method
def trim_worst_read(drive: Drive) -> float:
    return statistic([_trim(drive).job("reads")], "read.max")


@method
def trim_latency_factor(drive: Drive) -> float:
    return trim_worst_read(drive) / statistic([_trim(drive).job("alone")], "read.mean")


def _read_shares(drive: Drive) -> list[float]:
    """The share of their usual rate that reads keep, in each 100 ms of the discard."""
    series = _trim(drive).series
    start = next(i for i, row in enumerate(series) if row["trim_mbps"])
    return [row["read_iops"] / series[0]["read_iops"] for row in series[start:]
            if row["mapped_bytes"] > 2 ** 35]


@method
def trim_stall(drive: Drive) -> float:
    return 1e8 * sum(share < 0.05 for share in _read_shares(drive))


@method
def trim_read_rate(drive: Drive) -> float:
    return statistics.mean(_read_shares(drive))


# Degradation. The reviews write at random for two hours, which preconditioning stands for.

AGED_SCALE = 128
AGED = f"--scale={AGED_SCALE} --precondition=random"
REST = "--startdelay=15m"
# A filesystem never trims all of a drive.
TRIM_MOST = "--name=discard --rw=trim --bs=1m --size=99% --runtime=0"


@method
def regained_by(drive: Drive, cure: str, test_s: str) -> float:
    """The share of the lost rate of random writes that `idle` or `trim` brings back."""
    writes = f"--rw=randwrite --iodepth=32 --runtime={int(test_s) * 10 ** 6 // AGED_SCALE}us"
    fresh = drive.last("write.iops", f"--scale={AGED_SCALE} {writes}")
    outcome = drive.run(f"{AGED} {writes} --stonewall --name=wear --runtime=5 --name=worn "
                        f"--runtime=5 --randseed=1 --name=idle {REST} --randseed=2 "
                        f"{TRIM_MOST} --name=trim {REST} --randseed=3")
    worn, cured = (statistic([outcome.job(name)], "write.iops") for name in ("worn", cure))
    return max(0.0, (cured - worn) / (fresh - worn))


@method
def seq_write_after_trim(drive: Drive) -> float:
    """As a share of a new drive's rate, over most of a new drive's cache."""
    writes = "--rw=write --bs=128k --iodepth=4 --size=12%"
    return drive.last("write.bytes_per_s",
                      f"{AGED} --stonewall {TRIM_MOST} --name=test {REST} {writes}") \
        / drive.last("write.bytes_per_s", f"--scale={AGED_SCALE} {writes}")


@method
def wander(drive: Drive) -> float:
    """How much steady random writes vary from second to second: deviation over mean."""
    series = drive.run(f"{AGED} --rw=randwrite --iodepth=32 --time_based --runtime=40", "1").series
    rates = [row["write_iops"] for row in series[5:-1]]
    return statistics.stdev(rates) / statistics.mean(rates)


@method
def freed_while_idle(drive: Drive) -> float:
    """What can be written after a rest until GC starts again, beyond the SLC cache."""
    outcome = drive.run("--ballast=75 --prefill=written --rw=randwrite --iodepth=32 --stonewall "
                        f"--name=wear --bs=128k --io_size=64g --runtime=15m --name=rested {REST} "
                        "--io_size=12g --runtime=2m", "100ms")
    rested_s = written = 0.0
    for row, span_s in zip(outcome.series, _spans_s(outcome)):
        if not row["write_mbps"]:
            rested_s += span_s
        elif rested_s > 800 and row["gc_mbps"]:
            break
        elif rested_s > 800:
            written += row["write_mbps"] * 1e6 * span_s
    return max(0.0, written - outcome.series[-1]["slc_size_bytes"])


# Five minutes of sequential transfers at depth 4.

def _heated(drive: Drive, way: str, reading: str) -> float:
    return float(drive.run(f"--rw={way} --bs=128k --iodepth=4 --size=32g --time_based "
                           "--runtime=5m").jobs[-1]["end"][reading])


@method
def temperature(drive: Drive, way: str) -> float:
    return _heated(drive, way, "temperature_c")


@method
def throttle_events(drive: Drive) -> float:
    return _heated(drive, "write", "throttle_events")


# Mixes.

@method
def harsh_mix(drive: Drive, what: str) -> float:
    """512-byte requests, half of them reads, over 100 GB, as a share of the 960 EVO's result."""
    def result(subject: Drive) -> float:
        jobs = subject.run("--rw=randrw --bs=512 --iodepth=4 --size=100000000000 "
                           "--prefill=folded --runtime=10").jobs
        return statistic(jobs, f"read.{what}") + statistic(jobs, f"write.{what}")

    return result(drive) / result(Drive(drive.simulator, "960evo-500g"))


@method
def full_mix_rate(drive: Drive) -> float:
    """4 KiB at depth 4 over 64 GB, from all reads to all writes: a full drive over an empty one.

    Each mix runs for a minute, and the drive then rests as long. This is on 1/64 of the
    drive, for 1/64 of each minute.
    """
    mixes = " ".join(f"--name=mix{pct} --rwmixread={pct} --randseed={pct} --startdelay=1m"
                     for pct in range(100, -1, -10))

    def mean_iops(state: str) -> float:
        return statistic(drive.run(f"--scale=64 {state} --rw=randrw --iodepth=4 --size=1g "
                                   f"--io_size=512m --runtime=937ms --stonewall {mixes}").jobs,
                         "both.iops")

    return mean_iops("--ballast=92 --prefill=folded") / mean_iops("--prefill=written")


# Four corners, on 1 % of the drive. The depths are the review's IOPS times its latency.

def _corner(drive: Drive, pattern: str, what: str) -> float:
    bs, depth = {"randread": ("4k", 124), "randwrite": ("4k", 120)}.get(pattern, ("64k", 16))
    return drive.last(f"{pattern.removeprefix('rand')}.{what}",
                      f"--rw={pattern} --bs={bs} --iodepth={depth} --size=1% --ramp_time=100ms "
                      "--time_based --runtime=1")


@method
def corner_iops(drive: Drive, pattern: str) -> float:
    return _corner(drive, pattern, "iops")


@method
def corner_latency(drive: Drive, pattern: str) -> float:
    return _corner(drive, pattern, "mean")


# The owners' own workloads. `name` is a statistic, such as read.iops or write.p99.

FILE_POINT = "--time_based --runtime=2"


@method
def file(drive: Drive, pattern: str, bs: str, depth: str, name: str) -> float:
    """Reads from a 32 GiB file that is still in the SLC cache."""
    # A sketch that was shorter would miss the rare pauses.
    size = "--scale=32 --size=1g" if drive.simulator.sketch and name == "max" else "--size=32g"
    return drive.last(f"read.{name}",
                      f"--rw={pattern} --bs={bs} --iodepth={depth} {size} {FILE_POINT}")


@method
def streams(drive: Drive, bs: str, count: str) -> float:
    """Sequential readers, each in its own part of that file."""
    part_gib = 32 // int(count)
    jobs = " ".join(f"--name=s{i} --offset={i * part_gib}g" for i in range(int(count)))
    return statistic(drive.run(f"--rw=read --bs={bs} --size={part_gib}g {FILE_POINT} {jobs}").jobs,
                     "read.bytes_per_s")


@method
def synced(drive: Drive, jobs: str) -> float:
    return drive.brief("write.iops",
                       f"--rw=write --bs=4k --fsync=1 --numjobs={jobs} --time_based --runtime=5")


@method
def synced_by_fua(drive: Drive, jobs: str) -> float:
    return drive.brief("write.iops",
                       f"--rw=write --bs=4k --fua --numjobs={jobs} --time_based --runtime=5")


@method
def journalled_fsync(drive: Drive) -> float:
    """A write, a flush, and then the journal's FUA write."""
    return 1e9 / synced(drive, "1") + 1e9 / synced_by_fua(drive, "1")


PASSED_THROUGH = {
    "write": "--rw=write --bs=1m --iodepth=32 --time_based --ramp_time=5 --runtime=30",
    "read": "--rw=read --bs=1m --iodepth=32 --size=72g --time_based --ramp_time=5 --runtime=30",
    "randread": "--prefill=none --name=seq --rw=write --bs=1m --iodepth=32 --size=45g --name=test "
                "--stonewall --rw=randread --iodepth=64 --numjobs=4 --time_based --ramp_time=1 "
                "--runtime=10",
    "randwrite": "--rw=randwrite --iodepth=64 --numjobs=4 --size=25% --time_based --ramp_time=1 "
                 "--runtime=5",
}


@method
def passed_through(drive: Drive, pattern: str, name: str) -> float:
    return drive.last(f"{pattern.removeprefix('rand')}.{name}", PASSED_THROUGH[pattern])


@method
def laptop(drive: Drive, way: str) -> float:
    load = {"read": "--prefill=folded --iodepth=32", "write": "--fua"}[way]
    return drive.brief(f"{way}.bytes_per_s", f"--ballast=28 --rw={way} --bs=1m --size=2g {load}")


OLD_FILES = "--ballast=74 --prefill=folded"


@method
def old_files(drive: Drive, depth: str, name: str) -> float:
    return drive.last(f"read.{name}",
                      f"{OLD_FILES} --rw=randread --iodepth={depth} --size=28g --runtime=2")


@method
def dsync(drive: Drive, name: str) -> float:
    return drive.brief(f"write.{name}", "--ballast=80 --prefill=written --rw=randwrite --bs=8k "
                       "--fua --size=64m --io_size=16m")


@method
def copy_past_cache(drive: Drive) -> float:
    return drive.last("write.bytes_per_s",
                      f"{OLD_FILES} --size=30g --bs=1m --name=data --rw=read --io_size=1m "
                      "--name=fill --stonewall --rw=write --iodepth=8 --offset=30g --io_size=8g "
                      "--name=copy --stonewall --rw=rw --iodepth=4 --offset=0 --io_size=8g")


@method
def reads_beside_log(drive: Drive) -> float:
    return drive.last("read.mean",
                      f"{OLD_FILES} --time_based --runtime=2 --name=log --rw=write --bs=28k "
                      "--fsync=1 --rate_iops=1600 --offset=28g --size=256m "
                      "--name=reads --rw=randread --bs=8k --iodepth=3 --size=28g")


@method
def erased(drive: Drive, way: str, bs: str, size: str) -> float:
    return drive.brief(f"{way}.bytes_per_s", f"--rw={way} --bs={bs} --size={size}")


@method
def unwritten_read(drive: Drive) -> float:
    return drive.brief("read.bytes_per_s", "--prefill=none --rw=read --bs=64k --size=2g")


@method
def dirty_full(drive: Drive, way: str, rest: str, size: str) -> float:
    """64 KiB at depth 1, after the drive was filled and then written at random."""
    return drive.last(f"{way}.bytes_per_s",
                      "--scale=256 --precondition=random --name=wear --rw=randwrite --iodepth=32 "
                      f"--io_size=50m --name=test --stonewall --startdelay={rest} --rw={way} "
                      f"--bs=64k --io_size={size}")


@method
def dirty_80_pct(drive: Drive, rest: str) -> float:
    """1 GiB of 16 MiB writes, after 30 minutes of random ones over 80 % of the drive."""
    return drive.last("write.bytes_per_s",
                      "--scale=16 --prefill=written --name=wear --rw=randwrite --iodepth=32 "
                      "--size=80% --time_based --runtime=112 --name=test --stonewall "
                      f"--startdelay={rest} --rw=write --bs=16m --offset=80% --size=64m")
