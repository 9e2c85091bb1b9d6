"""Grades attempts that are not in `submitted/`, to find the one that counts."""

import time
from collections.abc import Iterator
from typing import Any

from ..course.assignment import Assignment
from ..records.gradebook import Gradebook
from ..records.standing import lateness_of
from ..records.work.choice import is_choice_due, read_choice
from ..records.work.counting import choose
from ..records.work.outcomes import keep_outcome, outcome_of
from ..records.work.shelf import attempts_of, held_still
from ..records.work.submission import Submission
from ..records.work.uploads import stop_waiting, take_uploads, with_waiting_uploads
from .executor import Executor, Task
from .job import GRADE, Job
from .planning import make_plans


def task_for(work: Submission, shared: Any) -> Task:
    """Its label is the work and its fingerprint."""
    handed_in, fingerprint = work.read()
    return Task((work, fingerprint), GRADE, shared, Job(handed_in.files, handed_in.too_large, outputs=True))


def needs_grading(work: Submission, since: float) -> bool:
    outcome = outcome_of(work)
    return not (outcome and outcome.is_current) or outcome.is_worth_retrying(since)


def take_all_uploads(assignment: Assignment) -> None:
    """Those that the site has not graded yet, whether it is busy or stopped."""
    if students := with_waiting_uploads(assignment.course, assignment.name):
        with assignment.course.lock():
            for submission in (Submission(assignment, student) for student in students):
                with held_still(submission):
                    take_uploads(submission, attempts_of(submission))
                    stop_waiting(submission)


def _undecided(assignment: Assignment, students: list[str], gradebook: Gradebook) -> Iterator[Submission]:
    deadlines, is_best = lateness_of(assignment, gradebook), assignment.settings.counted_attempt == "best"
    for submission in (Submission(assignment, student) for student in students):
        choice = read_choice(submission)
        if (choice or is_best) and (
            (choice and choice.doubts) or is_choice_due(submission, deadlines.of(submission.student))
        ):
            yield submission


def choose_attempts(
    assignment: Assignment, students: list[str], gradebook: Gradebook, executor: Executor, confined: bool
) -> None:
    """Hold the course's lock."""
    undecided, now = list(_undecided(assignment, students, gradebook)), time.time()
    rivals = undecided if assignment.settings.counted_attempt == "best" else []
    works = (attempt.work for submission in rivals for attempt in attempts_of(submission))
    if ungraded := [work for work in works if needs_grading(work, now)]:
        shared = executor.share(*make_plans([assignment], executor, confined))
        for (work, fingerprint), graded in executor.run(task_for(work, shared) for work in ungraded):
            keep_outcome(work, fingerprint, graded.result, graded.notebooks)
    for submission in undecided:
        with held_still(submission):
            choose(submission, gradebook)
