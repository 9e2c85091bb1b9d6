"""What is noted beside an attempt: how it came, when, and whether a later one could not replace it."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from ...course.assignment import Assignment
from ...files import write
from ...grading.result import Note
from ..deadlines.moodle_dates import as_shown, in_utc
from .submission import TIMESTAMP, Submission

RECEIPT = ".collected"
SET_ASIDE = ".set-aside"
WAITING = ".waiting"
CHOICE = ".chosen"


class Receipt(msgspec.Struct):
    """An attempt as it came, so that collecting it again does not undo what the teacher has mended.

    `handed_in` is what `timestamp.txt` was given, and `shown` the date as its source had it: Moodle's have
    no zone. `refusal` says why the attempt did not replace the one before it.
    """

    digest: str
    handed_in: datetime | None
    saved: float | None = None
    shown: datetime | None = None
    refusal: Note | None = None
    is_upload: bool = False

    @property
    def name(self) -> str:
        return (
            f"{self.handed_in:%Y-%m-%d_%H%M%S}_{self.digest}" if self.handed_in else f"undated_{self.digest}"
        )

    def in_zone_of(self, assignment: Assignment) -> "Receipt":
        """The same, dated in the course's present time zone."""
        if not self.handed_in:
            return self
        # The receipts of version 0.1.0 have no `shown`.
        if not (shown := self.shown or as_shown(assignment.course, assignment.name, self.handed_in)):
            return self
        return msgspec.structs.replace(self, handed_in=in_utc(shown, assignment.settings.zone), shown=shown)


def read_receipt(path: Path) -> Receipt | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Receipt)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def stamp(folder: Path, receipt: Receipt) -> None:
    if receipt.handed_in:
        write(folder / TIMESTAMP, f"{receipt.handed_in:%Y-%m-%d %H:%M:%S.%f} UTC")
    write(folder / RECEIPT, msgspec.json.encode(receipt))


def is_as_stamped(submission: Submission, receipt: Receipt) -> bool:
    """Whether the teacher has left `timestamp.txt` alone."""
    try:
        return submission.timestamp() == receipt.handed_in
    except ValueError:
        return False


def restamp(submission: Submission) -> None:
    """Writes down the date in the course's present zone, and as the worksheet, soon replaced, showed it."""
    receipt = read_receipt(submission.folder / RECEIPT)
    if not receipt or (now := receipt.in_zone_of(submission.assignment)) == receipt:
        return
    if is_as_stamped(submission, receipt):
        stamp(submission.folder, now)
    else:
        write(
            submission.folder / RECEIPT,
            msgspec.json.encode(msgspec.structs.replace(receipt, shown=now.shown)),
        )


def handed_in(submission: Submission) -> datetime | None:
    """`Submission.timestamp`, following a corrected time zone. A date that the teacher wrote stands."""
    stamped, receipt = submission.timestamp(), read_receipt(submission.folder / RECEIPT)
    if receipt and receipt.handed_in == stamped:
        return receipt.in_zone_of(submission.assignment).handed_in
    return stamped


@dataclass(frozen=True)
class SetAside:
    """Later work that holds nothing to grade, or that the policy refuses. `when` is in the course's zone."""

    folder: Path
    when: datetime | None
    cause: Note

    @property
    def warning(self) -> str:
        when = f" of {self.when:%Y-%m-%d %H:%M}" if self.when else ""
        return f"the earlier attempt stands, and the later one{when} is in attempts/: {self.cause.teacher}"


def set_aside(submission: Submission) -> SetAside | None:
    receipt, assignment = read_receipt(submission.folder / SET_ASIDE), submission.assignment
    if not (receipt and receipt.refusal):
        return None
    folder = submission.shelf / receipt.name
    when = receipt.in_zone_of(assignment).handed_in
    return SetAside(folder, when and when.astimezone(assignment.settings.zone), receipt.refusal)


def refused_attempts(assignment: Assignment, student: str) -> list[Receipt]:
    shelf = Submission(assignment, student).shelf
    receipts = (read_receipt(path) for path in sorted(shelf.glob(f"*/{RECEIPT}")))
    return [receipt.in_zone_of(assignment) for receipt in receipts if receipt and receipt.refusal]
