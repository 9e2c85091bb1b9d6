"""Stores the work that students have left on the exchange."""

import fnmatch
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, tzinfo

import msgspec
from dateutil import tz

from ... import files
from ...course.assignment import Assignment
from ...course.configuration import CONFIG
from ...course.folders import Course
from ...course.nbgrader_settings import is_foreign
from ...errors import Problem
from ...grading.result import Note
from ...records.access import policy
from ...records.deadlines.lateness import Deadlines
from ...records.gradebook import Gradebook
from ...records.work import attempts
from ...records.work.receipts import set_aside
from ...records.work.shelf import attempts_of, held_still
from ...records.work.submission import SECRET, Submission
from ..unpacking import MOST_REFUSALS_TOLD, Work
from .inbound import Delivery, deliveries
from .place import elsewhere, place_of, warn
from .returning import withdraw_pages

Tell = Callable[[str], None]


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
        withdraw_pages(submission)
    return outcome in ("new", "replaced")


def collect(course: Course, assignment_name: str, tell: Tell = warn, only: str = "*") -> list[str]:
    """Store each student's latest whole submission, and name those whose work is new."""
    if is_foreign(course.config, "collect"):
        raise Problem(elsewhere("collect", assignment_name))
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
