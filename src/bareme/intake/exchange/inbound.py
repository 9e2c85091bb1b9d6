"""Reads what `nbgrader submit` leaves in the exchange's inbound/, where any student can write anything."""

import contextlib
import itertools
import os
import pwd
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial
from pathlib import Path

from dateutil import parser, tz

from ...records.work.submission import MOST_FILES, SECRET, TIMESTAMP
from ..unpacking import IS_CLUTTER, LINK, Entry, Work

UNFINISHED = "its copy is not finished"
LONGEST_RECEIPT = 1000
# Copying takes a moment, and a file server has a clock of its own.
LEEWAY = timedelta(seconds=30)
# A zone with no abbreviation is written as its offset, whose sign is not the one between a folder's fields.
STAMP_END = re.compile(r"(?<! )\+")
OFFSET = re.compile(r"[+-]\d\d(\d\d)?")


def _moment(stamp: str, zone: tzinfo) -> datetime:
    """An abbreviation such as CST has several meanings, so the exchange's own zone is tried first."""
    clock, name = parser.parse(stamp, ignoretz=True), stamp.split()[-1]
    if OFFSET.fullmatch(name):
        return clock.replace(tzinfo=datetime.strptime(name.ljust(5, "0"), "%z").tzinfo)
    ours = (clock.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    return next((m for m in ours if m.tzname() == name), clock.replace(tzinfo=tz.gettz(name) or zone))


@dataclass
class Delivery:
    """A folder named `student+assignment+stamp+random`. `changed` is the file system's own date for it."""

    folder: Path
    student: str
    stamp: str
    status: os.stat_result
    changed: float

    @property
    def is_trusted(self) -> bool:
        """The teacher may hand in under any name and date, as `bareme lab --student` does."""
        return self.status.st_uid in (0, os.getuid())

    def fault(self, check_owner: bool) -> str:
        if not stat.S_ISDIR(self.status.st_mode):
            return "it is not a plain folder"
        if self.student.startswith(".") or not self.student.isprintable() or not self.student.strip():
            return "it does not start with a student's id"
        if self.is_trusted or not check_owner:
            return ""
        owner = f"user {self.status.st_uid}"
        with contextlib.suppress(KeyError):
            owner = pwd.getpwuid(self.status.st_uid).pw_name
        return "" if owner == self.student else f"it was handed in by {owner}, under another name"

    @property
    def last_change(self) -> datetime:
        return datetime.fromtimestamp(self.changed, UTC)

    def claimed(self, zone: tzinfo) -> datetime:
        """The stamp's date, unless that is yet to come for the file system."""
        try:
            moment = _moment(self.stamp, zone).astimezone(UTC)
        except (ValueError, OverflowError):
            return self.last_change
        return moment if self.is_trusted or moment < self.last_change + LEEWAY else self.last_change

    def is_backdated(self, claimed: datetime) -> bool:
        """A student chooses the stamp and can edit the folder later, but cannot set a file's ctime."""
        return not self.is_trusted and self.last_change - claimed > LEEWAY

    def _read(self, name: str, size: int) -> bytes:
        """The owner is checked on the open file, so no link, however late it is made, reaches another's."""
        with open(os.open(self.folder / name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as stream:
            status = os.fstat(stream.fileno())
            if not stat.S_ISREG(status.st_mode) or status.st_uid != self.status.st_uid:
                raise OSError("it is not a file of the student's own")
            content = stream.read(size)
            self.changed = max(self.changed, os.fstat(stream.fileno()).st_ctime)
        return content

    def _secret(self) -> dict[str, bytes]:
        """Once the copy is whole, nbgrader writes the stamp, then the secret, then the folder's mode."""
        found = {}
        for name in (TIMESTAMP, SECRET):
            with contextlib.suppress(OSError):
                found[name] = self._read(name, LONGEST_RECEIPT)
        is_stamped = found.pop(TIMESTAMP, b"").strip() == os.fsencode(self.stamp)
        is_closed = found.get(SECRET) or stat.S_IMODE(self.status.st_mode) & 0o777 == 0o777
        if not (is_stamped and is_closed):
            raise OSError(UNFINISHED)
        return found

    def _entries(self) -> Iterator[Entry]:
        folders, room = [""], 10 * MOST_FILES
        for prefix in folders:
            with os.scandir(self.folder / prefix) as listing:
                found = list(itertools.islice(listing, room))
            if not (room := room - len(found)):
                raise OSError(f"it holds {10 * MOST_FILES} files or more")
            for entry in (entry for entry in found if not IS_CLUTTER(entry.name)):
                name, status = prefix + entry.name, entry.stat(follow_symlinks=False)
                self.changed = max(self.changed, status.st_ctime)
                if stat.S_ISDIR(status.st_mode):
                    folders.append(f"{name}/")
                else:
                    shown = os.fsencode(name).decode(errors="backslashreplace")
                    fault = "" if stat.S_ISREG(status.st_mode) else LINK
                    yield Entry(shown, status.st_size, partial(self._read, name, status.st_size), fault)

    def work(self, data_room: int) -> Work:
        secret, work = self._secret(), Work(data_room)
        work.take([entry for entry in self._entries() if entry.name not in (TIMESTAMP, SECRET)])
        work.files |= secret
        return work


def deliveries(inbound: Path, assignment: str) -> Iterator[Delivery]:
    for name in sorted(os.listdir(inbound)) if inbound.is_dir() else []:
        student, found, rest = name.partition(f"+{assignment}+")
        if found:
            with contextlib.suppress(FileNotFoundError):
                status = os.lstat(inbound / name)
                yield Delivery(inbound / name, student, STAMP_END.split(rest)[0], status, status.st_ctime)
