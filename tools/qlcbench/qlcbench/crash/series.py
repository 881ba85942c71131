# SPDX-License-Identifier: GPL-2.0
"""A rehearsal without a cut, and then the cuts, on each filesystem in turn."""

import argparse
import itertools
import random
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .. import control, host, process, profiles
from ..errors import BenchError
from ..fs import confinement, filesystems
from ..progress import Progress
from ..units import printable, size
from . import trial

# Each example's program, and the argument of its "run".
EXAMPLES = {
    "files": ("example_files.py", "fsync"), "files-no-fsync": ("example_files.py", "no-fsync"),
    "sqlite": ("example_sqlite.py", "FULL"), "sqlite-off": ("example_sqlite.py", "OFF"),
}
LOSSES = ("random", "all", "model", "none")
# Cuts reach past the rehearsal's last request, so that some come just after the workload's end.
REACH = 1.1
# With fewer flushes than this, cuts at them would meet the same few moments again and again.
MIN_FLUSHES = 10
# Each cut copies the whole drive, and XFS needs over 300 MB.
DRIVE_BYTES = 500_000_000
KERNEL_LOG_LINES = 200


def _commands(args: argparse.Namespace) -> tuple[str, str]:
    if args.command and args.example:
        raise BenchError("choose one of --command and --example")
    if args.command:
        return args.command, args.check or "true"
    name, argument = EXAMPLES[args.example or "files"]
    program = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name(name))])
    return f"{program} run {argument}", args.check or f"{program} check"


def _recipes(args: argparse.Namespace) -> list[trial.Recipe]:
    profile = profiles.load(args.profile)
    capacity_bytes = int(profile.described["settings"]["full_size/capacity_bytes"]["value"])
    scale = args.scale or max(1, round(capacity_bytes / DRIVE_BYTES))
    options = [*profile.options, f"scale={scale}", *args.set]
    return [trial.Recipe(name, args.mount_options, options, args.setup, *_commands(args),
                         args.runtime) for name in args.fs]


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="qlcbench-") as name:
        yield Path(name)


def _rehearse(recipe: trial.Recipe, progress: Progress) -> trial.Traffic:
    """Counts the workload's requests, and shows that a failure later is the cut's doing."""
    with _scratch() as folder, trial.fresh(recipe, folder) as life:
        life.make()
        traffic = life.work(None)
        if faults := life.examine():
            raise BenchError(f"on {recipe.filesystem}, even without a power cut, {faults[0]}")
        if life.timed_out:
            progress.say(f"cuts fall in the workload's first {recipe.runtime_s} s; see --runtime")
    return traffic


def plan_cuts(traffic: trial.Traffic, loss: str, seed: int) -> Iterator[trial.Cut]:
    """Three cuts in four come at a flush, when the cache has the most to lose.

    The fourth comes at any request, so that the moments after a flush are tried too.
    """
    chance = random.Random(seed)
    for number in itertools.count(1):
        loss_seed = chance.getrandbits(32)
        if number % 4 and traffic.flushes >= MIN_FLUSHES:
            yield trial.Cut(loss, loss_seed, "flushes", chance.randint(1, traffic.flushes))
        else:
            yield trial.Cut(loss, loss_seed, "requests",
                            chance.randint(1, int(traffic.requests * REACH) + 1))


def _keep(folder: Path, target: Path, filesystem: str) -> Path:
    """Returns a script that checks the image again."""
    with suppress(BenchError, OSError):
        lines = process.run("dmesg").splitlines(keepends=True)[-KERNEL_LOG_LINES:]
        (folder / "kernel.log").write_text("".join(lines), encoding="utf-8")
    script = folder / "recheck"
    command = shlex.join(["qlcbench", *sys.argv[1:], "--fs", filesystem])
    script.write_text(f'#!/bin/sh\nexec {command} --recheck "$(dirname "$0")"\n',
                      encoding="utf-8", errors="surrogateescape")
    script.chmod(0o755)
    target.parent.mkdir(parents=True, exist_ok=True)
    process.run("cp", "-RT", "--sparse=always", "--", str(folder), str(target))
    return target.absolute() / script.name


def _survives(recipe: trial.Recipe, args: argparse.Namespace, output: Path,
              progress: Progress) -> bool:
    """Stops at the first failure, as each keeps an image."""
    name = recipe.filesystem
    progress.begin(f"{name}: a run without a cut", 1)
    cuts = plan_cuts(_rehearse(recipe, progress), args.loss, args.seed)
    promised = spilled_bytes = 0
    lost_bytes = []
    for number, cut in zip(range(1, args.cuts + 1), cuts):
        progress.begin(f"{name}: cut {number} of {args.cuts}", 1)
        with _scratch() as folder, trial.fresh(recipe, folder) as life:
            life.make()
            life.work(cut)
            life.save_image()
            lost_bytes.append(life.lost_bytes())
            spilled_bytes += life.spilled_bytes()
            promised += (folder / trial.PROMISES).read_bytes().count(b"\n")
            if faults := life.examine():
                script = _keep(folder, output / name, name)
                progress.clear()
                print(f"{name}: FAILED at cut {number}, with after_{cut.counting}={cut.nth}",
                      *map(printable, faults), f"To check its image again: {script}", sep="\n  ")
                return False
    progress.clear()
    print(f"{name}: survived {args.cuts} cuts, after {promised} promises in all; "
          f"{sum(map(bool, lost_bytes))} of them lost unflushed data ({size(sum(lost_bytes))})",
          flush=True)
    if spilled_bytes:
        progress.say(f"{size(spilled_bytes)} more was unflushed, but too much for the drive to "
                     "undo; try --set outage/limit_bytes=SIZE")
    return True


def _passes_again(recipe: trial.Recipe, kept: Path) -> bool:
    with _scratch() as folder, trial.fresh(recipe, folder) as life:
        shutil.copy(kept / trial.PROMISES, folder)
        life.load_image(kept / trial.IMAGE)
        faults = life.examine()
        for log in sorted(folder.glob("*.log")):
            print(*map(printable, log.read_text(encoding="utf-8").splitlines()), sep="\n")
    print(f"{recipe.filesystem}: {'FAILED' if faults else 'passed'}", *map(printable, faults),
          sep="\n  ")
    return not faults


def run(args: argparse.Namespace) -> bool:
    """Whether everything survived."""
    recipes = _recipes(args)
    output: Path = args.output or Path(time.strftime("qlcbench-crash-%Y%m%d-%H%M%S"))
    if args.recheck and len(recipes) > 1:
        raise BenchError("--recheck needs the one --fs that the image has")
    if not args.recheck and any((output / name).exists() for name in args.fs):
        raise BenchError(f"{output} holds a failure already; choose another --output")
    host.need_programs({"mount": "mount", "dd": "coreutils"} | {
        program: filesystems.FILESYSTEMS[name].package
        for name in args.fs for program in (f"mkfs.{name}", trial.FSCK[name][0])})
    host.need_root()
    control.need_driver()
    confinement.need_cgroups()
    for name in args.fs:
        filesystems.need_kernel_support(name)

    with confinement.memory_controller():
        if args.recheck:
            return _passes_again(recipes[0], args.recheck)
        progress = Progress(sys.stderr, len(recipes) * (args.cuts + 1),
                            true_clock=host.guest_kind() != "timed")
        try:
            return all([_survives(recipe, args, output, progress) for recipe in recipes])
        finally:
            progress.clear()
