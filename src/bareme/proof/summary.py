"""What `bareme verify` runs, and the lines that it prints."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..course.assignment import Assignment
from ..course.drafts import left_to_do
from ..course.folders import Course
from ..course.solutions import teachers_answers
from ..errors import Problem
from ..grading.result import Mark
from ..pipeline.executor import Executor
from ..pipeline.planning import make_plans, uncalibrated_plans
from .trials import labelled_trials, own_trials
from .verify import Tried, require_sound, try_all

TITLES = {
    "reference": "reference gets full marks",
    "stub": "stub gets 0",
    "idle": "idle answers get 0",
    "mistake": "known mistakes get their hint",
    "right": "right answers get full marks",
    "wrong": "wrong answers lose marks",
    "named": "wrong answers get a diagnosis or a line",
    "half": "wrong answers keep half or more",
    "pasted": "failed checks have a line to paste",
    "mutant": "mutants are caught",
}


@dataclass(frozen=True)
class Scope:
    functions: tuple[str, ...] = ()
    seeds: int = 1
    answers: Path | None = None
    mutants: bool = False
    confined: bool = True
    slips: bool = True


def _mark(outcome: Tried) -> Mark:
    return next(mark for mark in outcome.result.marks if mark.name == outcome.trial.functions[0])


def _feedback(outcome: Tried) -> Iterator[tuple[str, bool]]:
    mark = _mark(outcome)
    yield "named", bool(mark.diagnosis or mark.slip)
    yield "half", (mark.score or 0) >= mark.max_score / 2
    yield from (("pasted", not check.outline) for check in mark.checks if check.call or check.outline)


def _labelled_line(outcome: Tried) -> str:
    mark = _mark(outcome)
    share, named = (mark.score or 0) / mark.max_score, mark.diagnosis.key if mark.diagnosis else "-"
    named += f", slip at line {mark.slip.line}" if mark.slip else ""
    return f"  {outcome.title}: keeps {share:.0%}, diagnosis {named}, {outcome.result.students_seconds:.2f} s"


def confirmations(assignment: Assignment, executor: Executor, confined: bool) -> Iterator[str]:
    """For each marked cell that has no grader, how far a student's code could forge it."""
    marks = [mark for mark in assignment.open_marks if mark.kind == "asserts"]
    for plan in make_plans([assignment], executor, confined) if marks else ():
        for mark in marks:
            watched = plan.calibration.watched.get(mark.notebook, {}).get(mark.cell)
            if watched and watched.confirmed:
                yield f"{mark.key}: {watched.confirmed}/{watched.total} assertions are confirmed from outside"
            else:
                yield f"{mark.key}: not confirmed from outside"


def verify(course: Course, name: str, scope: Scope, executor: Executor, say: Callable[[str], None]) -> bool:
    """Whether every trial had its due. Surviving mutants are listed, for the author to judge."""
    tried, sound = Counter[str](), Counter[str]()
    for number in range(scope.seeds):
        assignment = Assignment(course, name, f"{course.seed}-{number}" if number else None)
        if unknown := set(scope.functions) - assignment.functions.keys():
            raise Problem(f"{name} has no graded function named {unknown.pop()!r}.")
        (plan,) = uncalibrated_plans([assignment], executor, scope.confined, scope.functions)
        require_sound(plan)
        trials = list(own_trials(assignment, teachers_answers(assignment), scope.functions))
        if scope.answers:
            trials += labelled_trials(assignment, scope.answers, scope.functions)
        if scope.mutants and not number:
            from .mutants import mutant_trials

            trials += mutant_trials(assignment, scope.functions)
        for outcome in try_all(assignment, plan, trials, executor, scope.slips):
            kind = outcome.trial.kind
            tried[kind] += 1
            sound[kind] += not outcome.complaint
            for figure, holds in _feedback(outcome) if kind == "wrong" else ():
                tried[figure] += 1
                sound[figure] += holds
            if outcome.complaint:
                under = f" under seed {number + 1}" if scope.seeds > 1 else ""
                word = "SURVIVOR" if kind == "mutant" else "FAULT"
                say(f"{word} {name}, {outcome.title}{under} {outcome.complaint}")
            elif kind in ("right", "wrong") and scope.seeds == 1:
                say(_labelled_line(outcome))
    lines = [f"{sound[kind]}/{tried[kind]} {title}" for kind, title in TITLES.items() if tried[kind]]
    lines += [] if scope.functions else confirmations(Assignment(course, name), executor, scope.confined)
    say("\n  ".join([name, *lines]))
    for function in scope.functions or assignment.functions:
        for task in left_to_do(assignment, function):
            say(f"TO DO {task}")
    return all(sound[kind] == tried[kind] for kind in tried.keys() - {"mutant", "named", "half", "pasted"})
