"""The teacher's side of nbgrader's exchange, in nbgrader's own formats. Callers hold the course's lock."""

import fnmatch
import hashlib
import itertools
import os
import shlex
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime, tzinfo
from pathlib import Path

import msgspec
from dateutil import tz

from .. import files
from ..course.assignment import Assignment
from ..course.configuration import CONFIG, DEFAULT_COURSE_ID, PRIVATE_EXCHANGE
from ..course.folders import Course
from ..course.nbgrader_settings import is_foreign
from ..errors import Problem
from ..grading.result import Note
from ..records.access import policy
from ..records.deadlines.lateness import Deadlines
from ..records.gradebook import Gradebook
from ..records.work import attempts
from ..records.work.receipts import set_aside
from ..records.work.replacing import mark_as_replaced
from ..records.work.shelf import attempts_of, held_still
from ..records.work.submission import SECRET, Submission
from .inbound import Delivery, deliveries
from .unpacking import Work

MOST_REFUSALS_TOLD = 5
# Students list the assignments, drop work without seeing anyone else's, and open feedback by its secret name.
MODES = {"": 0o755, "outbound": 0o755, "inbound": 0o3733, "feedback": 0o711}

Tell = Callable[[str], None]


def place_of(course: Course) -> Path:
    """The course's folder on the exchange."""
    root = course.folder / str(course.config.Exchange.get("root", PRIVATE_EXCHANGE))
    return root / (course.course_id or DEFAULT_COURSE_ID)


def _permit(course: Course, path: Path, mode: int) -> None:
    if course.config.CourseDirectory.get("groupshared"):
        mode |= 0o2070 if path.is_dir() else 0o060
    path.chmod(mode)


def open_exchange(course: Course) -> Path:
    place, private = place_of(course), course.folder / PRIVATE_EXCHANGE
    if place.parent == private:
        private.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        if not place.parent.exists():
            place.parent.mkdir(parents=True)
            # nbgrader's commands refuse a root that they cannot write to, even to fetch.
            place.parent.chmod(0o1777)
        for name, mode in MODES.items():
            if not (place / name).exists():
                (place / name).mkdir()
                _permit(course, place / name, mode)
    except OSError as error:
        raise Problem(
            f"The exchange {place} cannot be written ({error.strerror}): check c.Exchange.root in {CONFIG}."
        ) from None
    if place.lstat().st_uid not in (0, os.getuid()) and not course.config.CourseDirectory.get("groupshared"):
        raise Problem(f"{place} belongs to another user: choose another course_id in {CONFIG}.")
    return place


def _warn(line: str) -> None:
    print(line, file=sys.stderr)


def _elsewhere(action: str, assignment_name: str) -> str:
    command = shlex.join(["nbgrader", action, assignment_name])
    return f"ExchangeFactory.{action} names another exchange, which Barème does not drive: run `{command}`."


def _is_for_students(course: Course, path: Path) -> bool:
    options = course.config.CourseDirectory
    patterns, kilobytes = options.get("include"), options.get("max_file_size")
    # Patterns that are appended to the default, "*", leave nothing out.
    if patterns and isinstance(patterns, list) and not any(fnmatch.fnmatch(path.name, p) for p in patterns):
        return False
    if kilobytes and path.stat().st_size > 1000 * kilobytes:
        _warn(f"{path} is left off the exchange: it is larger than CourseDirectory.max_file_size.")
        return False
    return True


def publish(course: Course, assignment_name: str) -> None:
    """Students can then fetch what is in `release/`."""
    released = list(files.walk(course.release / assignment_name, course.ignored))
    if not released:
        raise Problem(f"{assignment_name} is not in {course.release}: run `make release` first.")
    if is_foreign(course.config, "release_assignment"):
        _warn(_elsewhere("release_assignment", assignment_name))
        return
    place, assignment = open_exchange(course), Assignment(course, assignment_name)
    if not policy.is_open(assignment):
        shutil.rmtree(place / "outbound" / assignment_name, ignore_errors=True)
        _warn(
            f"{assignment_name} opens on {assignment.settings.opens}: the site shows it then, and "
            "`make watch` or `make release` puts it on the exchange."
        )
        return
    draft, target = place / f".{assignment_name}.partial", place / "outbound" / assignment_name
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    for name, path in released:
        if _is_for_students(course, path):
            files.write(draft / name, path.read_bytes())
    for path in (draft, *draft.rglob("*")):
        _permit(course, path, 0o755 if path.is_dir() else 0o644)
    if target.exists():
        shutil.rmtree(target)
    draft.rename(target)


def _refuse(assignment_name: str, delivery: Delivery, cause: object, tell: Tell) -> None:
    tell(f"{assignment_name}: {delivery.folder.name!r} is not collected: {cause}.")


def _whole(assignment: Assignment, sent: Iterable[Delivery], tell: Tell) -> Iterator[tuple[Delivery, Work]]:
    for delivery in sent:
        try:
            yield delivery, delivery.work(assignment.settings.limits.file_bytes)
        except OSError as error:
            _refuse(assignment.name, delivery, error.strerror or error, tell)


def _worth_storing(
    assignment: Assignment, latest_first: list[Delivery], tell: Tell
) -> Iterable[tuple[Delivery, Work]]:
    """The latest whole delivery; and before it, if it holds nothing to grade, the latest one that does.

    Under a policy, the latest may not be the one that counts, so all are stored in turn.
    """
    if policy.has_rules(assignment):
        return _whole(assignment, reversed(latest_first), tell)
    latest: list[tuple[Delivery, Work]] = []
    for delivery, work in _whole(assignment, latest_first, tell):
        if not latest_first[1:] or not attempts.why_unreadable(assignment, work.files):
            return [(delivery, work), *latest]
        latest = latest or [(delivery, work)]
    return latest


def _refused_by_policy(submission: Submission, handed_in: datetime) -> Note | None:
    if not policy.has_rules(assignment := submission.assignment):
        return None
    with Gradebook(assignment.course) as gradebook:
        deadline = Deadlines(assignment, gradebook).of(submission.student)
    used = sum(not each.handed_in or each.handed_in < handed_in for each in attempts_of(submission))
    return policy.refusal(assignment, used, deadline, handed_in)


def _date(delivery: Delivery, zone: tzinfo, assignment_name: str, tell: Tell) -> datetime:
    if not delivery.is_backdated(claimed := delivery.claimed(zone)):
        return claimed
    tell(
        f"{assignment_name}: the work of {delivery.student} is stamped {delivery.stamp!r}, "
        f"but counts from its last change, {delivery.last_change:%Y-%m-%d %H:%M:%S} UTC."
    )
    return delivery.last_change


def _store(submission: Submission, work: Work, handed_in: datetime, tell: Tell) -> bool:
    """Whether this work is now the one to grade."""
    course, name, student = submission.assignment.course, submission.assignment.name, submission.student
    for refusal in work.refused[:MOST_REFUSALS_TOLD]:
        tell(f"{name}: left out of the work of {student}: {refusal!r}.")
    with held_still(submission):
        why = _refused_by_policy(submission, handed_in)
        outcome = attempts.place(course, name, student, work.files, handed_in, refusal=why)
    if why and not submission.folder.exists():
        tell(f"{name}: the work of {student} does not count, and is in attempts/: {why.teacher}.")
    if outcome == "set aside" and (aside := set_aside(submission)):
        tell(f"{name}: for {student}, {aside.warning!r}.")
        # A page with no secret beside it is owed, and is not returned until it is written again.
        (course.feedback / student / name / SECRET).unlink(missing_ok=True)
    if outcome == "replaced":
        _withdraw_pages(submission)
    return outcome in ("new", "replaced")


def collect(course: Course, assignment_name: str, tell: Tell = _warn, only: str = "*") -> list[str]:
    """Store each student's latest whole submission, and name those whose work is new."""
    if is_foreign(course.config, "collect"):
        raise Problem(_elsewhere("collect", assignment_name))
    sent = defaultdict[str, list[Delivery]](list)
    options = course.config.ExchangeCollect
    for delivery in deliveries(place_of(course) / "inbound", assignment_name):
        if fault := delivery.fault(options.get("check_owner", True)):
            _refuse(assignment_name, delivery, fault, tell)
        elif only == delivery.student or fnmatch.fnmatchcase(delivery.student, only):
            sent[delivery.student].append(delivery)
    if not sent:
        return []
    if options.get("before_duedate"):
        raise Problem(f"Barème collects the latest submission: take before_duedate out of {CONFIG}.")
    zone = tz.gettz(course.config.Exchange.get("timezone", "UTC")) or UTC
    assignment = Assignment(course, assignment_name)
    # What was taken is never read again, so a later change to it, or to its dates, alters no mark.
    ledger = course.state / "delivered" / f"{assignment_name}.json"
    taken = msgspec.json.decode(ledger.read_bytes(), type=dict[str, str]) if ledger.exists() else {}
    new = []
    for student, theirs in sent.items():
        submission = Submission(assignment, student)
        if theirs[1:]:
            theirs.sort(key=lambda delivery: delivery.claimed(zone), reverse=True)
        names = [ascii(delivery.folder.name) for delivery in theirs]
        if submission.folder.exists() and taken.get(student) in names:
            del theirs[names.index(taken[student]) :]
        for delivery, work in _worth_storing(assignment, theirs, tell):
            is_new = _store(submission, work, _date(delivery, zone, assignment_name, tell), tell)
            new += [student] if is_new and student not in new else []
            taken[student] = ascii(delivery.folder.name)
    files.write(ledger, msgspec.json.encode(taken))
    return new


def _stems(folder: Path, suffix: str) -> list[str]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return [name.removesuffix(suffix) for name in names if name.endswith(suffix) and name[0] != "."]


def _page_name(secret: bytes, notebook: str) -> str:
    return f"{hashlib.md5(secret + os.fsencode(notebook)).hexdigest()}.html"


def _withdraw_pages(submission: Submission) -> None:
    """Those returned for earlier attempts can still be fetched, so they say that they were replaced."""
    if submission.assignment.settings.counted_attempt == "best":
        return
    course, notebooks = submission.assignment.course, _stems(submission.assignment.folder, ".ipynb")
    for attempt in submission.shelved_folders():
        if (attempt / SECRET).is_file():
            secret = (attempt / SECRET).read_bytes()
            names = (_page_name(secret, notebook) for notebook in {*notebooks, *_stems(attempt, ".ipynb")})
            for page in mark_as_replaced(place_of(course) / "feedback" / name for name in names):
                _permit(course, page, 0o644)


def _pages_by_notebook(pages: list[str], notebooks: list[str]) -> dict[str, str]:
    """Assignment List offers feedback only when every notebook handed in has a page, renamed or extra."""
    unclaimed = [page for page in pages if page not in notebooks] or pages
    strays = (notebook for notebook in notebooks if notebook not in pages)
    return {page: page for page in pages} | dict(zip(strays, itertools.cycle(unclaimed)))


def return_pages(course: Course, secret: bytes, attempt: Path, pages: Mapping[str, bytes]) -> None:
    """Answers the delivery that bore this secret. `pages` are by the name of their notebook."""
    for notebook, page in _pages_by_notebook(list(pages), _stems(attempt, ".ipynb")).items():
        target = place_of(course) / "feedback" / _page_name(secret, notebook)
        files.write(target, pages[page])
        _permit(course, target, 0o644)


def return_feedback(course: Course, assignment_name: str, students: Iterable[str]) -> int:
    """How many of these students can now fetch their pages. Work that came another way is passed over."""
    if is_foreign(course.config, "release_feedback"):
        _warn(_elsewhere("release_feedback", assignment_name))
        return 0
    if not (place_of(course) / "inbound").is_dir():
        return 0
    open_exchange(course)
    assignment, count = Assignment(course, assignment_name), 0
    for student in students:
        folder = course.feedback / student / assignment_name
        pages = _stems(folder, ".html")
        if not (pages and (folder / SECRET).is_file() and (secret := (folder / SECRET).read_bytes())):
            continue
        submission = Submission(assignment, student)
        _withdraw_pages(submission)
        answered = {secret: submission.folder}
        if (aside := set_aside(submission)) and (aside.folder / SECRET).is_file():
            answered[(aside.folder / SECRET).read_bytes()] = aside.folder
        written = {page: (folder / f"{page}.html").read_bytes() for page in pages}
        for secret, attempt in answered.items():
            return_pages(course, secret, attempt, written)
        count += 1
    return count
