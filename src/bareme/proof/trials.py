"""The answers that a grader is tried on, each with the outcome that it must have."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..course.assignment import Assignment
from ..course.solutions import mistakes, teachers_answers
from ..grading.result import Mark
from .idle import idle_answers

Kind = Literal["reference", "stub", "idle", "mistake", "right", "wrong", "mutant"]

LABEL = re.compile(r"^# %% (right|wrong) (\w+).*\n", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Trial:
    """`answers` fill the notebook; only `functions` are graded, or everything if there are none."""

    kind: Kind
    name: str
    functions: tuple[str, ...]
    answers: dict[str, str]

    def complaint(self, marks: list[Mark]) -> str:
        """Why these marks are not the ones due, if they are not."""
        lost = [mark for mark in marks if not mark.is_full]
        if self.kind in ("reference", "right"):
            return f"loses marks on {lost[0].name}: {' '.join(lost[0].messages()):.600}" if lost else ""
        if causes := [cause for mark in marks for cause in mark.review]:
            return f"is held for review: {causes[0]}"
        if self.kind in ("stub", "idle"):
            earning = [mark for mark in marks if mark.score]
            passed = ", ".join(c.name for mark in earning for c in mark.checks if c.status == "passed")
            return f"earns {earning[0].score:g} on {earning[0].name} ({passed})" if earning else ""
        if not lost:
            return "keeps all its marks"
        named = lost[0].diagnosis.key if lost[0].diagnosis else None
        if self.kind == "mistake" and named != self.name:
            return (
                f"gets the hint of {named}" if named else f"gets no hint: {' '.join(lost[0].messages()):.300}"
            )
        return ""


def own_trials(assignment: Assignment, solved: dict[str, str], only: tuple[str, ...]) -> Iterator[Trial]:
    yield Trial("reference", "the reference", only, solved)
    yield Trial("stub", "the untouched stub", only, {})
    for function in only or assignment.functions:
        for name, code in idle_answers(function, solved[function]).items():
            yield Trial("idle", name, (function,), {**solved, function: code})
        for name, code in mistakes(assignment, function).items():
            yield Trial("mistake", name, (function,), {**solved, function: code})


def labelled_trials(assignment: Assignment, folder: Path, only: tuple[str, ...]) -> Iterator[Trial]:
    """The cells of `folder/<assignment>/<function>.py`, each beside the first cell of the other files."""
    cells = {}
    for function in assignment.functions:
        path = folder / assignment.name / f"{function}.py"
        parts = LABEL.split(path.read_text(encoding="utf-8"))[1:] if path.exists() else []
        cells[function] = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
    plain = teachers_answers(assignment) | {name: found[0][2] for name, found in cells.items() if found}
    for function in only or assignment.functions:
        callers = [
            f
            for f in only or assignment.functions
            if f != function and re.search(rf"\b{function}\(", plain[f])
        ]
        for label, name, code in cells[function]:
            if label == "right":
                yield Trial("right", name, (function, *callers), {**plain, function: code})
            else:
                yield Trial("wrong", name, (function,), {**plain, function: code})
