"""Releases assignments, once they are found free of slips."""

import sys

from . import files
from .course import generating
from .course.assignment import Assignment
from .course.folders import Course
from .course.solutions import notebooks, teachers_answers
from .errors import Problem
from .intake import exchange
from .pipeline.executor import Executor
from .pipeline.planning import make_plans, uncalibrated_plans
from .proof.trials import Trial
from .proof.verify import try_all
from .proof.vetting import slips, warnings, weak_checks
from .records.gradebook import Gradebook


def _vet(assignments: list[Assignment], executor: Executor, confined: bool) -> None:
    for assignment, plan in zip(
        assignments, uncalibrated_plans(assignments, executor, confined), strict=True
    ):
        if found := list(slips(assignment, plan)):
            raise Problem("\n".join(f"{slip}." for slip in found))
        checked = tuple(assignment.functions)
        trials = [Trial("reference", "the reference", checked, teachers_answers(assignment))]
        trials.append(Trial("stub", "the untouched stub", checked, {}))
        for outcome in try_all(assignment, plan, trials if checked else [], executor):
            if outcome.complaint:
                is_stub = outcome.trial.kind == "stub"
                advice = (
                    "take the solution out of the stub" if is_stub else "mend the reference or that check"
                )
                said = outcome.complaint.rstrip(".")
                raise Problem(f"In {assignment.name}, {outcome.trial.name} {said}: {advice}.")
        if found := list(weak_checks(assignment, plan, executor)):
            raise Problem("\n".join(f"{slip}." for slip in found))
        for warning in warnings(assignment):
            print(f"Warning: {warning}.", file=sys.stderr)


def release(
    course: Course, names: list[str], executor: Executor, confined: bool = True, is_vetted: bool = False
) -> list[Assignment]:
    """Write `release/` for the students and `solved/` for the teacher, then register and publish them."""
    assignments = [Assignment(course, name) for name in names]
    if not is_vetted:
        _vet(assignments, executor, confined)
    with_asserts = [a for a in assignments if any(mark.kind == "asserts" for mark in a.open_marks)]
    for plan in make_plans(with_asserts, executor, confined):
        for fault in plan.calibration.faults.values():
            print(f"Warning: {fault}.", file=sys.stderr)
    with course.lock(), Gradebook(course) as gradebook:
        for assignment in assignments:
            gradebook.register(assignment)
            generating.generate(course, assignment.name)
            exchange.publish(course, assignment.name)
            for name, content in (
                assignment.data | notebooks(assignment, teachers_answers(assignment))
            ).items():
                files.write(course.root / "solved" / assignment.name / name, content)
    return assignments
