"""Puts work in `submitted/`, where the attempt that counts stands. The others are kept in `attempts/`."""

import itertools
import shutil
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec

from ...course.assignment import Assignment
from ...course.folders import Course
from ...errors import Problem
from ...files import digest, flush, walk, write
from ...grading.result import Note
from ...notebook.choosing import choose
from ...notebook.modules import notebook_files
from ...notebook.reading import Unreadable
from ..deadlines.moodle_dates import in_utc
from .receipts import CHOICE, RECEIPT, SET_ASIDE, WAITING, Receipt, is_as_stamped, read_receipt, stamp
from .replacing import mark_as_replaced
from .submission import NOT_WORK, TIMESTAMP, Submission

OURS = (TIMESTAMP, RECEIPT, SET_ASIDE, WAITING, CHOICE)
WIDEST_ZONES = timedelta(hours=26)

Storing = Literal["new", "replaced", "unchanged", "older", "set aside"]


def digest_of(files: dict[str, bytes]) -> str:
    return digest(files={name: files[name] for name in files.keys() - {TIMESTAMP}})[:16]


def _contents(folder: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in walk(folder)}


def own_files(student: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """A student does not say when they handed in."""
    for name in (student.replace("/", "//"), *files):
        if {"", ".", ".."} & set(name.split("/")) or "\0" in name:
            raise Problem(f"The work of {student!r} cannot be stored: {name!r} is not a plain name.")
    return {name: files[name] for name in files if name.split("/")[0].lower() not in OURS}


def receipt_of(submission: Submission) -> Receipt:
    """Work that was put there by hand, or by nbgrader, has none of its own."""
    if receipt := read_receipt(submission.folder / RECEIPT):
        return receipt.in_zone_of(submission.assignment)
    found = digest_of(_contents(submission.folder))
    try:
        return Receipt(found, submission.timestamp())
    except ValueError:
        return Receipt(found, None)


def why_unreadable(assignment: Assignment, files: dict[str, bytes]) -> Note | None:
    """Why grading would find no notebook in these files."""
    try:
        templates, modules, given = assignment.templates, assignment.modules, assignment.data
    except Problem:
        # Work still comes in while source/ is broken.
        if any(name.lower().endswith((".ipynb", ".py")) for name in files):
            return None
        templates, modules, given = [], [], {}
    theirs = {name: file for name, file in files.items() if name not in NOT_WORK and given.get(name) != file}
    try:
        choose(assignment.name, templates, notebook_files(templates, modules, theirs))
    except Unreadable as problem:
        return problem.note
    return None


def is_readable(submission: Submission) -> bool:
    return not why_unreadable(submission.assignment, _contents(submission.folder))


def _draft_place(folder: Path) -> Path:
    draft = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    return draft


def _draft(folder: Path, files: dict[str, bytes], receipt: Receipt) -> Path:
    draft = _draft_place(folder)
    for parent in {draft, *((draft / name).parent for name in files)}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (draft / name).write_bytes(content)
    stamp(draft, receipt)
    return draft


def _shelve(folder: Path, shelf: Path, receipt: Receipt) -> None:
    shelf.mkdir(parents=True, exist_ok=True)
    names = itertools.chain([receipt.name], (f"{receipt.name}_{n}" for n in itertools.count(2)))
    shutil.move(folder, next(shelf / name for name in names if not (shelf / name).exists()))


def shelve_durably(submission: Submission, files: dict[str, bytes], receipt: Receipt) -> None:
    """When this returns, not even a power cut loses the attempt."""
    draft = _draft(submission.shelf / "upload", files, receipt)
    flush([draft, *draft.rglob("*")])
    _shelve(draft, submission.shelf, receipt)
    flush([submission.shelf, *submission.shelf.parents[:3]])


def _next(submission: Submission) -> Path:
    """A whole attempt waits under this name while the one before it is moved, so a crash loses neither."""
    return submission.folder.with_name(f".{submission.assignment.name}.next")


def _promote(submission: Submission) -> None:
    folder = submission.folder
    if folder.exists():
        receipt = receipt_of(submission)
        if (twin := submission.shelf / receipt.name).exists() and _contents(twin) == _contents(folder):
            shutil.rmtree(folder.rename(_draft_place(folder)))
        else:
            _shelve(folder, submission.shelf, receipt)
    _next(submission).rename(folder)
    assignment = submission.assignment
    if assignment.settings.counted_attempt == "last":
        mark_as_replaced((assignment.course.feedback / submission.student / assignment.name).glob("*.html"))


def stand(submission: Submission, work: Submission) -> None:
    """Copies an attempt from the shelf to `submitted/`."""
    if work.shelved is None:
        return
    if _next(submission).exists():
        _promote(submission)
    draft = _draft_place(submission.folder)
    shutil.copytree(work.folder, draft, ignore=shutil.ignore_patterns(SET_ASIDE, WAITING, CHOICE))
    flush(draft.rglob("*"))
    draft.rename(_next(submission))
    _promote(submission)


def _set_aside(submission: Submission, files: dict[str, bytes], receipt: Receipt, shelf: Path) -> None:
    """The attempt that stands notes the latest one that failed to replace it."""
    mark = submission.folder / SET_ASIDE
    noted = read_receipt(mark)
    noted = noted and noted.in_zone_of(submission.assignment)
    if noted and noted.digest == receipt.digest and receipt.handed_in in (None, noted.handed_in):
        return
    was_seen = (shelf / receipt.name).exists()
    if not was_seen:
        _shelve(_draft(submission.folder, files, receipt), shelf, receipt)
    if submission.folder.exists() and (not noted or _is_later(receipt, noted, was_seen)):
        write(mark, msgspec.json.encode(receipt))


def _is_later(new: Receipt, current: Receipt, was_seen: bool) -> bool:
    if new.handed_in and current.handed_in and new.handed_in != current.handed_in:
        return new.handed_in > current.handed_in
    if new.saved and current.saved and new.saved < current.saved:
        return False
    return not was_seen


def _was_misdated(submission: Submission, new: Receipt) -> bool:
    """Version 0.1.0 left the date that it had first read, when it collected again in another zone."""
    old = read_receipt(submission.folder / RECEIPT)
    if not (old and old.handed_in and new.handed_in and new.shown) or old.shown or new.shown.tzinfo:
        return False
    return timedelta() < old.handed_in - new.handed_in <= WIDEST_ZONES and is_as_stamped(submission, old)


def place(
    course: Course,
    assignment_name: str,
    student: str,
    files: dict[str, bytes],
    handed_in: datetime | None,
    saved: float | None = None,
    refusal: Note | None = None,
) -> Storing:
    """A `handed_in` with no zone is in the course's, even if that is corrected later.

    `saved`, the date of the files, only orders attempts that `handed_in` cannot; it makes no one late.
    Work that comes with a `refusal` is kept, but is no attempt.
    """
    files = own_files(student, files)
    assignment = Assignment(course, assignment_name)
    new = Receipt(
        digest_of(files), handed_in and in_utc(handed_in, assignment.settings.zone), saved, handed_in
    )
    submission = Submission(assignment, student)
    folder, shelf = submission.folder, submission.shelf
    if _next(submission).exists():
        _promote(submission)
    if refusal:
        _set_aside(submission, files, msgspec.structs.replace(new, refusal=refusal), shelf)
        return "set aside"
    # It is known, and an earlier attempt was found to be better.
    if (folder / CHOICE).exists() and (shelf / new.name).exists():
        return "unchanged"
    if not folder.exists():
        _draft(folder, files, new).rename(folder)
        return "new"

    current = receipt_of(submission)
    if new.digest == current.digest:
        is_known = not new.handed_in or (current.handed_in and new.handed_in <= current.handed_in)
        if is_known and not _was_misdated(submission, new):
            return "unchanged"
        stamp(folder, new)
        (folder / SET_ASIDE).unlink(missing_ok=True)
        return "replaced"
    was_seen, noted = any(shelf.glob(f"*_{new.digest}*")), read_receipt(folder / SET_ASIDE)
    if not _is_later(new, current, was_seen and not (noted and noted.digest == new.digest)):
        if not was_seen:
            _shelve(_draft(folder, files, new), shelf, new)
        return "older"
    if (refusal := why_unreadable(assignment, files)) and is_readable(submission):
        _set_aside(submission, files, msgspec.structs.replace(new, refusal=refusal), shelf)
        return "set aside"
    _draft(folder, files, new).rename(_next(submission))
    _promote(submission)
    return "replaced"


def date(submission: Submission, handed_in: datetime) -> None:
    """Gives a time to work that was collected without one, unless it is the time of a later attempt."""
    folder, zone = submission.folder, submission.assignment.settings.zone
    if folder.exists() and not any((folder / name).exists() for name in (TIMESTAMP, SET_ASIDE)):
        receipt = receipt_of(submission)
        stamp(folder, msgspec.structs.replace(receipt, handed_in=in_utc(handed_in, zone), shown=handed_in))
