# SPDX-License-Identifier: GPL-2.0
"""Results files: versioned JSON, which every later qlcbench must still open."""

import dataclasses
import functools
import json
import os
from pathlib import Path
from typing import Any, NoReturn, get_args, get_origin, get_type_hints

from .errors import BenchError
from .results import Cell, Run
from .units import MIB

FORMAT = "qlcbench"
VERSION = 1
FILE_NAME = "results.json"
MAX_BYTES = 256 * MIB
MAX_NUMBER = 2 ** 64
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def replace_file(path: Path, text: str) -> None:
    """Leave the old file or the new one, whatever happens meanwhile."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BenchError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def _encode(value: object) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"), allow_nan=False)


class Writer:
    """Saves a growing run, a cell to a line, encoding each cell once."""

    def __init__(self, path: Path, run: Run) -> None:
        self.path = path
        self._run = run
        self._lines: list[str] = []

    def save(self) -> None:
        self._lines += [_encode(cell) for cell in self._run.cells[len(self._lines):]]
        head = {"format": FORMAT, "version": VERSION, **vars(self._run)}
        del head["cells"]
        cells = ",\n".join(self._lines)
        replace_file(self.path, f'{_encode(head)[:-1]},"cells":[\n{cells}\n]}}\n')


def _refuse(where: str, expected: str) -> NoReturn:
    raise ValueError(f"{where.lstrip('.')} should be {expected}")


def _scalar(kind: Any, value: Any, where: str) -> Any:
    if type(value) is not kind and (kind, type(value)) != (float, int):
        _refuse(where, KINDS[kind])
    # NaN fails this too.
    if kind in (int, float) and not abs(value) <= MAX_NUMBER:
        _refuse(where, "a finite number within 64 bits")
    return value


@functools.cache
def _fields(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def _decode(kind: Any, value: Any, where: str) -> Any:
    """Check `value` against a type of results.py. Unknown fields are ignored."""
    if kind in KINDS:
        return _scalar(kind, value, where)
    if get_origin(kind) is list:
        if not isinstance(value, list):
            _refuse(where, "a list")
        return [_decode(get_args(kind)[0], v, f"{where}[{i}]") for i, v in enumerate(value)]
    if not isinstance(value, dict):
        _refuse(where, "an object")
    if not dataclasses.is_dataclass(kind):
        return {k: _decode(get_args(kind)[1], v, f"{where}.{k}") for k, v in value.items()}
    return _record(kind, value, where)


def _record(kind: Any, value: dict[str, Any], where: str) -> Any:
    # Version 1 writes every field. One that a later version adds must be excused here.
    for name in _fields(kind):
        if name not in value:
            _refuse(f"{where}.{name}", "present")
    return kind(**{name: _decode(hint, value[name], f"{where}.{name}")
                   for name, hint in _fields(kind).items()})


def _check_cell(cell: Cell, where: str) -> None:
    if any(len(curve.x) != len(curve.y) for curve in cell.curves):
        _refuse(f"{where}.curves", "as long in x as in y")
    times = cell.timeline.get("time_s", [])
    if any(len(column) != len(times) for column in cell.timeline.values()):
        _refuse(f"{where}.timeline", "columns as long as time_s")
    if any(a >= b for a, b in zip(times, times[1:])):
        _refuse(f"{where}.timeline.time_s", "rising")


def _check(run: Run) -> None:
    if min(run.settings.scale, run.settings.slowdown) < 1:
        _refuse("settings", "a scale and a slowdown from 1")
    seen = set()
    for index, cell in enumerate(run.cells):
        _check_cell(cell, f"cells[{index}]")
        if cell.suite not in ("fs", "review"):
            _refuse(f"cells[{index}].suite", "fs or review")
        if cell.drive not in run.drives:
            _refuse(f"cells[{index}].drive", "one of drives")
        if cell.key in seen:
            _refuse(f"cells[{index}]", "the only one of its name")
        seen.add(cell.key)


def _parse(data: bytes) -> Run:
    # Given bytes, json accepts a byte order mark and UTF-16.
    document = json.loads(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BenchError("not a qlcbench results file")
    version = _scalar(int, document.get("version"), "version")
    if version > VERSION:
        raise BenchError(f"written by a newer qlcbench (format {version}; "
                         f"this one reads up to {VERSION})")
    if version < 1:
        _refuse("version", "1 or more")
    run: Run = _record(Run, document, "")
    _check(run)
    return run


def load(path: Path) -> Run:
    """Read a results file, or the one in a directory."""
    if path.is_dir():
        path /= FILE_NAME
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BenchError(f"larger than the limit of {MAX_BYTES // MIB} MiB")
        return _parse(data)
    except OSError as error:
        raise BenchError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise BenchError(f"{path}: damaged: {error}") from error
    except BenchError as error:
        raise BenchError(f"{path}: {error}") from error
