"""Turns a group of wrong answers into the draft of a named mistake, in its grader's file."""

import math
import re
from collections.abc import Iterator

from . import files
from .course import drafts
from .course.assignment import Assignment
from .course.folders import Course
from .course.solutions import mistakes, teachers_answers
from .errors import Problem
from .pipeline.executor import Executor
from .pipeline.planning import uncalibrated_plans
from .proof.trials import Trial
from .proof.verify import try_all
from .records.gradebook import Gradebook
from .records.standing import require_current, standings
from .reports.groups import Group, wrong_answer_groups
from .scaffold.borrowing import as_mistake

MOST_TRIED = 5


def _group(assignment: Assignment, group_id: str) -> Group:
    with Gradebook(assignment.course) as gradebook:
        found = list(standings(assignment, gradebook))
    require_current(assignment.name, found, "No grader was changed.")
    groups = [group for group in wrong_answer_groups(found) if group.id == group_id]
    if not groups:
        raise Problem(f"{assignment.name} has no group {group_id!r}: `make report` lists the present ones.")
    group = min(groups, key=lambda group: group.is_named)
    if group.is_named and group.sample.diagnosis:
        raise Problem(f"The group {group_id} already has a name: {group.sample.diagnosis.name}")
    if not group.can_be_named:
        raise Problem(f"The group {group_id} cannot be named, since its code does not run to a result.")
    return group


def _keeps(group: Group) -> float:
    """The most that any of them has now, so that a name lowers no mark until the teacher says so."""
    share = max((mark.score or 0) / (mark.max_score or 1) for _student, mark in group.answers)
    return min(math.ceil(round(100 * share, 6)), 99) / 100


def _candidates(assignment: Assignment, group: Group, grader: str) -> Iterator[str]:
    key, by_code = drafts.key_of(group.id), {mark.code: student for student, mark in group.answers}
    for code, student in list(by_code.items())[:MOST_TRIED]:
        private = [student.id, student.name, (student.email or "").partition("@")[0]]
        try:
            statements = as_mistake(code, group.sample.name, assignment, key, private)
        except (SyntaxError, ValueError, RecursionError):
            continue
        yield drafts.declared(statements, key, _keeps(group), grader)


def _faithful_draft(
    assignment: Assignment, group: Group, grader: str, executor: Executor, confined: bool
) -> str:
    """Each candidate is graded in the sandbox, like any answer, and must behave as the group does."""
    name, key = group.sample.name, drafts.key_of(group.id)
    (plan,) = uncalibrated_plans([assignment], executor, confined, (name,))
    for draft in _candidates(assignment, group, grader):
        code = mistakes(assignment, name, f"{grader}\n{draft}")[key]
        trial = Trial("mistake", key, (name,), teachers_answers(assignment) | {name: code})
        (tried,) = try_all(assignment, plan, [trial], executor)
        if any(mark.behaviour == group.sample.behaviour for mark in tried.result.marks):
            return draft
    raise Problem(
        f"The code of the group {group.id} does not give the same results away from its notebook, so no "
        f"grader was changed. Write this @mistake yourself, in {assignment.grader_path(name)}."
    )


def _caveats(group: Group) -> Iterator[str]:
    errors = {tuple(c.reason for c in mark.checks if c.line) for _student, mark in group.answers}
    if len(errors) > 1 and not group.sample.score:
        yield "An answer that raises on every case gets this name only if its error has the same message."


def draft_mistake(
    course: Course, assignment_name: str, group_id: str, executor: Executor, confined: bool = True
) -> list[str]:
    """What to tell the teacher. Hold the course's lock."""
    assignment = Assignment(course, assignment_name)
    group = _group(assignment, group_id)
    path, key = assignment.grader_path(group.sample.name), drafts.key_of(group_id)
    grader = assignment.sources[path].decode().rstrip()
    if re.search(rf"\b{key}\b", grader):
        raise Problem(f"{path} already has {key}: `make verify A={assignment_name}` says what is left to do.")
    draft = drafts.commented(_faithful_draft(assignment, group, grader, executor, confined))
    files.write((course.root / path).resolve(), f"{grader}\n\n\n{draft}\n")
    line = len(grader.split("\n")) + 3
    return [
        f"{key}, for {len(group.answers)} student(s), is drafted as a comment at {path}:{line}",
        "  1. Read its code: a student wrote it, and mistakes run outside the sandbox, with your rights.",
        "  2. Replace its two TODO sentences, and choose the share of the points that it keeps.",
        f"  3. Uncomment it, then run `make verify A={assignment_name}` and `make grade`.",
        *_caveats(group),
    ]
