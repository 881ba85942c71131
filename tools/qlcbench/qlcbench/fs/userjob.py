# SPDX-License-Identifier: GPL-2.0
"""Reads the user's fio job, and refuses one that would write outside the filesystem."""

import codecs
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .. import process
from ..errors import BenchError
from ..units import MIB

MAX_BYTES = MIB
PATH_OPTIONS = ("filename", "filename_format", "directory", "opendir", "replay_redirect")
# These name files in places that are not checked here.
INDIRECT = ("include", "read_iolog")


def _leaves(value: str) -> bool:
    return any(name.strip().startswith(("/", "~")) or ".." in name.split("/") or "${" in name
               for name in value.split(":"))


def _refusal(line: str) -> str:
    key, value = re.split(r"\s*=\s*|\s+|$", line, maxsplit=1)
    if key.lower() in INDIRECT:
        return f"{key} is not supported; use --command to run such a job"
    section = re.fullmatch(r"\[(.*)\].*", line)
    # A job's name is also the default name of its files.
    named = section[1] if section else value if key.lower() in (*PATH_OPTIONS, "name") else ""
    if _leaves(named) or (not line.startswith(("#", ";")) and "${" in key):
        return "a job runs in the filesystem under test, so its paths must be plain relative ones"
    return ""


@contextmanager
def saved(text: str) -> Iterator[str]:
    with tempfile.NamedTemporaryFile(suffix=".fio") as file:
        file.write(text.encode(errors="surrogateescape"))
        file.flush()
        yield file.name


def _check_syntax(path: Path, text: str) -> None:
    with saved(text) as copy, process.started(["fio", "--parse-only", copy]) as child:
        child.ended(None)
        try:
            child.check()
        except BenchError as error:
            raise BenchError(f"{path}: {error}") from error


def load(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BenchError(f"{path}: {error.strerror}") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if wide else data.decode("utf-8-sig", "surrogateescape")
    lines = [line.strip() for line in text.splitlines()]
    if len(data) > MAX_BYTES or "\0" in text or not any(line.startswith("[") for line in lines):
        raise BenchError(f"{path}: not a fio job file of up to 1 MiB")
    for number, line in enumerate(lines, 1):
        if reason := _refusal(line):
            raise BenchError(f"{path}:{number}: {line}: {reason}")
    text = "".join(line + "\n" for line in lines if line)
    _check_syntax(path, text)
    return text
