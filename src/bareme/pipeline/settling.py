"""Brings `submitted/` and the gradebook up to date with one student's graded attempts."""

from collections.abc import Callable

from ..course.hooks import Hook
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.renaming import follow_renamed_folders
from ..records.standing import lateness_of
from ..records.work.choice import is_choice_due
from ..records.work.counting import choose
from ..records.work.outcomes import outcome_of
from ..records.work.shelf import Attempt, attempts_of, held_still
from ..records.work.submission import Submission
from ..records.work.uploads import stop_waiting, take_uploads
from .batch import admit, is_due
from .contenders import needs_grading
from .job import Graded
from .saving import save
from .tally import Tally


def _deciding(submission: Submission, attempts: list[Attempt]) -> list[Submission]:
    """The work that the mark may come from, latest first."""
    works = [attempt.work for attempt in reversed(attempts)]
    if submission.assignment.settings.counted_attempt == "best":
        found = works
    elif any(attempt.is_waiting for attempt in attempts):
        return works[:1]
    else:
        found = works[:1] if is_choice_due(submission, None) else []
    # What is in submitted/ may be unreadable, and so no attempt.
    return list(dict.fromkeys([*found, *[submission] * submission.folder.is_dir()]))


def awaited(submission: Submission, since: float) -> Submission | None:
    """The first work that must be graded before the student's mark is known."""
    works = _deciding(submission, attempts_of(submission))
    return next((work for work in works if needs_grading(work, since)), None)


def never_graded(submission: Submission) -> Submission | None:
    """An attempt that is only there to be read again."""
    return next((each.work for each in reversed(attempts_of(submission)) if not outcome_of(each.work)), None)


def settle(submission: Submission, gradebook: Gradebook, tell: Callable[[str], None]) -> bool:
    """False if an attempt has come meanwhile, and must be graded first. Hold the course's lock."""
    assignment, student = submission.assignment, submission.student
    admit(assignment, tally := Tally(assignment.name, [student]), gradebook)
    if tally.refusals:
        raise Problem(tally.refusals[0])
    if submission.folder.is_dir() and not gradebook.submission(assignment.name, student):
        for notice in follow_renamed_folders(assignment, [student], gradebook):
            tell(f"{assignment.name}: {notice}")
    deadline = lateness_of(assignment, gradebook).of(student)
    with held_still(submission):
        attempts = attempts_of(submission)
        if any(needs_grading(work, 0) for work in _deciding(submission, attempts)):
            return False
        take_uploads(submission, attempts)
        if is_choice_due(submission, deadline):
            choose(submission, gradebook)
        outcome, row = outcome_of(submission), gradebook.submission(assignment.name, student)
        is_news = outcome and is_due(submission, row.fingerprint if row else None, gradebook)
        if outcome and is_news:
            save(submission, outcome.fingerprint, Graded(outcome.result, outcome.notebooks), gradebook)
        stop_waiting(submission)
    if outcome and is_news and outcome.result.status == "graded":
        hook = Hook(assignment.course, "post_convert_hook")
        for failure in hook.run(assignment.name, student, submission.folder):
            tell(failure)
    return True
