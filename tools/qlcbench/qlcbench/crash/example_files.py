# SPDX-License-Identifier: GPL-2.0
"""Several processes replace their files again and again, by writing a new one and renaming it.

    example_files.py run fsync|no-fsync
    example_files.py check

With no-fsync they sync the directory but not the new file, which is a common bug.
"""

import os
import sys

PROMISES = os.environ["QLCBENCH_PROMISES"]
WRITERS, FILES, VERSIONS = 3, 3, 12


def contents(name: str, version: int) -> bytes:
    """Up to 60 KB, of a length that leaps about. No other file or version has these lines."""
    return f"{name} {version}\n".encode() * (1 + (version + 1) * 1931 % 5000)


def write(writer: int, sync_file: bool) -> None:
    directory = os.open(".", os.O_RDONLY)
    for version in range(VERSIONS):
        name = f"file{writer * FILES + version % FILES}"
        with open(f"{name}.new", "wb") as file:
            file.write(contents(name, version))
            file.flush()
            if sync_file:
                os.fsync(file)
        os.rename(f"{name}.new", name)
        os.fsync(directory)
        with open(PROMISES, "ab") as promises:
            promises.write(f"{name} {version}\n".encode())


def run(sync_file: bool) -> None:
    for writer in range(WRITERS):
        if not os.fork():
            write(writer, sync_file)
            os._exit(0)
    if any([os.wait()[1] for _ in range(WRITERS)]):
        sys.exit("a writer failed")


def check() -> None:
    """A file may be newer than its last promise, but must be whole."""
    with open(PROMISES, encoding="utf-8") as promises:
        latest = dict(line.split() for line in promises)
    for name, version in latest.items():
        if not os.path.exists(name):
            sys.exit(f"{name} is missing, though version {version} was saved")
        with open(name, "rb") as file:
            found = file.read()
        if all(found != contents(name, later) for later in range(int(version), VERSIONS, FILES)):
            sys.exit(f"{name} has {len(found)} bytes that are not version {version} or a later one")


if __name__ == "__main__":
    if sys.argv[1] == "run":
        run(sync_file=sys.argv[2] == "fsync")
    else:
        check()
