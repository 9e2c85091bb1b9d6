"""All of a student's attempts at an assignment, in `submitted/` or on their shelf in `attempts/`."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from filelock import FileLock

from ... import files
from .attempts import is_readable, receipt_of
from .receipts import WAITING, Receipt, handed_in
from .submission import Submission

LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Attempt:
    """`number` counts from 1. `work` reads this attempt's own folder."""

    number: int
    work: Submission
    receipt: Receipt
    handed_in: datetime | None

    @property
    def stands(self) -> bool:
        """It is the one in `submitted/`, which the gradebook is about."""
        return self.work.shelved is None

    @property
    def is_waiting(self) -> bool:
        """An upload that `submitted/` and the gradebook do not take into account yet."""
        return (self.work.shelf / self.receipt.name / WAITING).exists()


@contextlib.contextmanager
def held_still(submission: Submission) -> Iterator[None]:
    """Keeps the site from reading these attempts while they move. Unlike the course's lock, it is brief."""
    name = files.digest(submission.assignment.name, submission.student)[:3]
    with FileLock(submission.assignment.course.state / "locks" / name).acquire(poll_interval=0.005):
        yield


@lru_cache(maxsize=8192)
def _is_readable(work: Submission, changed: tuple[int, ...]) -> bool:
    return is_readable(work)


def _counts(work: Submission, receipt: Receipt) -> bool:
    if receipt.refusal or receipt.is_upload:
        return not receipt.refusal
    return _is_readable(work, tuple(path.stat().st_mtime_ns for _, path in files.walk(work.folder)))


def _date(work: Submission) -> datetime | None:
    try:
        return handed_in(work)
    except ValueError:
        return None


def attempts_of(submission: Submission) -> list[Attempt]:
    """Oldest first. Work that was unreadable, or refused, is no attempt."""
    places = [replace(submission, shelved=folder) for folder in submission.shelved_folders()]
    places += [submission] if submission.folder.is_dir() else []
    # An attempt may be in both places, and the copy that the teacher may have mended comes last.
    by_name = {(receipt := receipt_of(work)).name: (work, receipt) for work in places}
    found = [(work, receipt, _date(work)) for work, receipt in by_name.values() if _counts(work, receipt)]
    has_uploads, now = any(receipt.is_upload for _, receipt, _ in found), datetime.now(UTC)
    # A date that is yet to come was made up, and must not hide a real upload.
    found.sort(key=lambda each: LONG_AGO if not each[2] or (has_uploads and each[2] > now) else each[2])
    return [Attempt(number, *each) for number, each in enumerate(found, 1)]


def attempt_number(submission: Submission, handed_in: datetime | None) -> int:
    """That of the attempt of this date; for unreadable work, the one that it would have had."""
    attempts = attempts_of(submission) if submission.shelf.exists() else []
    numbers = [attempt.number for attempt in attempts if attempt.handed_in == handed_in]
    return numbers[-1] if numbers else len(attempts) + 1
