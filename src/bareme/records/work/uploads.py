"""Work that comes by the site. It goes on the shelf at once, and to `submitted/` when it is graded.

A receipt thus never waits for the course's lock. Callers have the attempts `held_still`.
"""

import glob
from datetime import datetime

from ...course.folders import Course
from ...grading.result import Note
from ..access.policy import refusal
from .attempts import digest_of, own_files, shelve_durably, stand, why_unreadable
from .receipts import WAITING, Receipt
from .shelf import Attempt, attempts_of
from .submission import Submission


def receive(
    submission: Submission, files: dict[str, bytes], arrived: datetime, deadline: datetime | None
) -> tuple[Attempt, bool] | Note:
    """The attempt, which is on disk, and whether it is a new one; or else why none was spent."""
    files, earlier = own_files(submission.student, files), attempts_of(submission)
    # A double click, or a doubt about the first try, must neither cost an attempt nor make it late.
    if earlier and earlier[-1].receipt.digest == digest_of(files):
        return earlier[-1], False
    assignment = submission.assignment
    if why := refusal(assignment, len(earlier), deadline, arrived) or why_unreadable(assignment, files):
        return why
    receipt = Receipt(digest_of(files), arrived, shown=arrived, is_upload=True)
    shelve_durably(submission, files | {WAITING: b""}, receipt)
    return next(each for each in attempts_of(submission) if each.receipt.name == receipt.name), True


def with_waiting_uploads(course: Course, assignment_name: str) -> list[str]:
    """Students, in the order in which they handed in."""
    pattern = f"*/{glob.escape(assignment_name)}/[!.]*/{WAITING}"
    marks = sorted((course.root / "attempts").glob(pattern), key=lambda mark: mark.parent.name)
    return list(dict.fromkeys(mark.parents[2].name for mark in marks))


def has_a_waiting_upload(submission: Submission) -> bool:
    return any(submission.shelf.glob(f"[!.]*/{WAITING}"))


def take_uploads(submission: Submission, attempts: list[Attempt]) -> None:
    """Puts the latest attempt in `submitted/`, if an upload waits. Hold the course's lock too."""
    if any(attempt.is_waiting for attempt in attempts):
        stand(submission, attempts[-1].work)


def stop_waiting(submission: Submission) -> None:
    for mark in submission.shelf.glob(f"[!.]*/{WAITING}"):
        mark.unlink()
