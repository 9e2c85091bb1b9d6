"""Puts work in `submitted/`, where the latest attempt stands. The others are kept in `attempts/`."""

import itertools
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..files import digest, walk, write
from .submission import TIMESTAMP, Submission

RECEIPT = ".collected"

Storing = Literal["new", "replaced", "unchanged", "older"]


class Receipt(msgspec.Struct):
    """An attempt as it came, so that collecting it again does not undo what the teacher has mended."""

    digest: str
    handed_in: datetime | None
    saved: float | None = None

    @property
    def name(self) -> str:
        return (
            f"{self.handed_in:%Y-%m-%d_%H%M%S}_{self.digest}" if self.handed_in else f"undated_{self.digest}"
        )


def _digest(files: dict[str, bytes]) -> str:
    return digest(files={name: files[name] for name in files.keys() - {TIMESTAMP}})[:16]


def _receipt(course: Course, folder: Path) -> Receipt:
    """Work that was put there by hand, or by nbgrader, has none of its own."""
    try:
        return msgspec.json.decode((folder / RECEIPT).read_bytes(), type=Receipt)
    except (FileNotFoundError, msgspec.DecodeError):
        found = _digest({name: path.read_bytes() for name, path in walk(folder)})
    try:
        return Receipt(found, Submission(Assignment(course, folder.name), folder.parent.name).timestamp())
    except ValueError:
        return Receipt(found, None)


def _stamp(folder: Path, receipt: Receipt) -> None:
    if receipt.handed_in:
        write(folder / TIMESTAMP, f"{receipt.handed_in:%Y-%m-%d %H:%M:%S.%f} UTC")
    write(folder / RECEIPT, msgspec.json.encode(receipt))


def _draft(folder: Path, files: dict[str, bytes], receipt: Receipt) -> Path:
    draft = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    for parent in {draft, *((draft / name).parent for name in files)}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (draft / name).write_bytes(content)
    _stamp(draft, receipt)
    return draft


def _shelve(folder: Path, shelf: Path, receipt: Receipt) -> None:
    shelf.mkdir(parents=True, exist_ok=True)
    names = itertools.chain([receipt.name], (f"{receipt.name}_{n}" for n in itertools.count(2)))
    shutil.move(folder, next(shelf / name for name in names if not (shelf / name).exists()))


def _promote(course: Course, waiting: Path, folder: Path, shelf: Path) -> None:
    if folder.exists():
        _shelve(folder, shelf, _receipt(course, folder))
    waiting.rename(folder)


def _is_later(new: Receipt, current: Receipt, was_seen: bool) -> bool:
    if new.handed_in and current.handed_in and new.handed_in != current.handed_in:
        return new.handed_in > current.handed_in
    if new.saved and current.saved and new.saved < current.saved:
        return False
    return not was_seen


def place(
    course: Course,
    assignment_name: str,
    student: str,
    files: dict[str, bytes],
    handed_in: datetime | None,
    saved: float | None = None,
) -> Storing:
    """`saved`, the date of the files, only orders attempts that `handed_in` cannot; it makes no one late."""
    for name in (student.replace("/", "//"), *files):
        if {"", ".", ".."} & set(name.split("/")) or "\0" in name:
            raise Problem(f"The work of {student!r} cannot be stored: {name!r} is not a plain name.")
    # A student does not say when they handed in.
    files = {name: files[name] for name in files if name.split("/")[0].lower() not in (TIMESTAMP, RECEIPT)}
    new = Receipt(_digest(files), handed_in and handed_in.astimezone(UTC), saved)
    folder = course.submitted / student / assignment_name
    shelf = course.root / "attempts" / student / assignment_name
    # A whole attempt waits under this name while the one before it is moved, so a crash loses neither.
    waiting = folder.with_name(f".{assignment_name}.next")
    if waiting.exists():
        _promote(course, waiting, folder, shelf)
    if not folder.exists():
        _draft(folder, files, new).rename(folder)
        return "new"

    current = _receipt(course, folder)
    if new.digest == current.digest:
        if not new.handed_in or (current.handed_in and new.handed_in <= current.handed_in):
            return "unchanged"
        _stamp(folder, new)
        return "replaced"
    was_seen = any(shelf.glob(f"*_{new.digest}*"))
    if not _is_later(new, current, was_seen):
        if not was_seen:
            _shelve(_draft(folder, files, new), shelf, new)
        return "older"
    _promote(course, _draft(folder, files, new).rename(waiting), folder, shelf)
    return "replaced"


def date(course: Course, assignment_name: str, student: str, handed_in: datetime) -> None:
    """Gives a time to work that was collected without one."""
    folder = course.submitted / student / assignment_name
    if folder.exists() and not (folder / TIMESTAMP).exists():
        _stamp(folder, msgspec.structs.replace(_receipt(course, folder), handed_in=handed_in.astimezone(UTC)))


def store(
    course: Course, assignment_name: str, student: str, files: dict[str, bytes], handed_in: datetime | None
) -> bool:
    """Whether this attempt has just become the one to grade. The caller holds the course's lock."""
    return place(course, assignment_name, student, files, handed_in) in ("new", "replaced")
