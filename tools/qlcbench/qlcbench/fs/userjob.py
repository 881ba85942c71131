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
# These take words of fio's own; the case of any other value may matter.
WORD_OPTIONS = ("rw", "readwrite", "rw_sequencer", "ioengine", "verify", "fallocate", "sync",
                "fadvise_hint", "file_service_type", "random_distribution", "rate_process")


def _tidy(line: str) -> str:
    """fio minds case and inner spaces, and ends any line at a comment sign."""
    line = re.split("[#;]", line)[0].strip()
    if line.startswith("["):
        name = line[1:].removesuffix("]").strip()
        return "[global]" if name.lower() == "global" else f"[{name}]"
    key, equals, value = (part.strip() for part in line.partition("="))
    if key.lower() in WORD_OPTIONS and re.fullmatch(r"\w+", value):
        value = value.lower()
    return key.lower() + equals + value


def _leaves(value: str) -> bool:
    return any(name.strip().startswith(("/", "~")) or ".." in name.split("/") or "${" in name
               for name in value.split(":"))


def _refusal(line: str) -> str:
    key, value = re.split(r"=|\s+|$", line, maxsplit=1)
    if key in INDIRECT:
        return f"{key} is not supported; use --command to run such a job"
    # A job's name is also the default name of its files.
    named = line[1:-1] if line.startswith("[") else value if key in (*PATH_OPTIONS, "name") else ""
    if _leaves(named) or "${" in key:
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
            # fio gives the cause first, and may then list every valid value, indented.
            causes = "; ".join(re.findall(r"^\S.*", child.output(), re.MULTILINE)[:3])[:600]
            raise BenchError(f"{path}: fio refused it: {causes or error}") from error


def load(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BenchError(f"{path}: {error.strerror}") from error
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if wide else data.decode("utf-8-sig", "surrogateescape")
    lines = [_tidy(line) for line in text.splitlines()]
    if len(data) > MAX_BYTES or "\0" in text or not any(line.startswith("[") for line in lines):
        raise BenchError(f"{path}: not a fio job file of up to 1 MiB")
    for number, line in enumerate(lines, 1):
        if reason := _refusal(line):
            raise BenchError(f"{path}:{number}: {line}: {reason}")
    text = "".join(line + "\n" for line in lines if line)
    _check_syntax(path, text)
    return text
