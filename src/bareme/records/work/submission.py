"""A student's folder in `submitted/`, which is only ever read."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from dateutil import parser, tz

from ... import files
from ...course.assignment import Assignment
from ...sandbox.limits import MEGABYTE

TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"
NOT_WORK = (TIMESTAMP, SECRET)
LARGEST_NOTEBOOKS = 256 * MEGABYTE
MOST_FILES = 1000


@dataclass(frozen=True)
class HandedIn:
    files: dict[str, bytes]
    too_large: tuple[str, ...] = ()


def read_files(named: Iterable[tuple[str, Path]], data_room: int) -> HandedIn:
    contents: dict[str, bytes] = {}
    too_large, room = [], {True: LARGEST_NOTEBOOKS, False: data_room}
    for name, path in named:
        name = os.fsencode(name).decode(errors="replace")
        is_notebook, size = name.lower().endswith(".ipynb"), path.stat().st_size
        if size > room[is_notebook] or (len(contents) >= MOST_FILES and not is_notebook):
            too_large.append(name)
        else:
            room[is_notebook] -= size
            contents[name] = path.read_bytes()
    return HandedIn(contents, tuple(too_large))


def work_of(fingerprint: str | None) -> str:
    """The part of a fingerprint that names the attempt. Those of other graders have none."""
    return (fingerprint or "").rpartition(":")[0]


@dataclass(frozen=True)
class Submission:
    """With `shelved`, it is instead one of the attempts on the student's shelf."""

    assignment: Assignment
    student: str
    shelved: Path | None = None

    @property
    def shelf(self) -> Path:
        return self.assignment.course.root / "attempts" / self.student / self.assignment.name

    @property
    def folder(self) -> Path:
        return self.shelved or self.assignment.course.submitted / self.student / self.assignment.name

    def shelved_folders(self) -> list[Path]:
        return sorted(self.shelf.glob("[!.]*/"))

    def read(self) -> tuple[HandedIn, str]:
        """The work, and the fingerprint of all that its marks depend on: the work's own, then the rules'."""
        named = files.walk(self.folder, (*self.assignment.course.ignored, *NOT_WORK))
        work = read_files(named, self.assignment.settings.limits.file_bytes)
        return work, f"{files.digest(work.too_large, files=work.files)}:{self.assignment.key}"

    def timestamp(self) -> datetime | None:
        """When it was handed in, as nbgrader writes it. A date that cannot be read raises `ValueError`."""
        path = self.folder / TIMESTAMP
        words = path.read_text(errors="replace").split() if path.is_file() else []
        if not words:
            return None
        zone = tz.gettz(words.pop()) if len(words) == 3 and words[2][0] not in "+-" else UTC
        try:
            moment = parser.isoparse(" ".join(words[:2]) + "".join(words[2:]))
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone or UTC)).astimezone(UTC)
        except OverflowError as error:
            raise ValueError from error
