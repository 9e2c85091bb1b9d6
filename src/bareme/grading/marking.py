"""Turns the verdicts on one function into its mark."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ..checks.failure import summary
from ..language import _
from ..sandbox.messages import CellRun, Error
from ..sandbox.session import Functions, Session
from .losses import LOSSES
from .replay import Attempt, BrokenGrader, Examiner, bounded
from .result import Mark, Note, Verdict
from .verdicts import quote

LIBRARY_NAMES = {"sklearn": "scikit-learn", "scipy": "SciPy", "numpy": "NumPy"}


def _unwritten() -> Note:
    return Note(_("This answer is not written yet."), "")


def is_unwritten(mark: Mark) -> bool:
    return _unwritten() in mark.notes


def cell_error(name: str, error: Error) -> Note:
    said = [_("The cell of {name} stops on an error, {error}", name=name, error=summary(error))]
    said += [_("{heading}: {text}", heading=_("Your line"), text=quote(error))] if error.line else []
    return Note("\n".join(said), "")


def _is_a_stubs(failure: BaseException) -> bool:
    return isinstance(failure, NotImplementedError) and "input()" not in str(failure)


def _why_undefined(name: str, sources: Mapping[int, str], runs: dict[int, CellRun]) -> Note:
    """The error of the cell that should have defined `name`."""
    pattern = re.compile(rf"^[ \t]*((def|class) +{name}\b|{name} *=)", re.MULTILINE)
    for index, run in reversed(runs.items()):
        if pattern.search(sources[index]):
            if run.lost in LOSSES:
                return Note(
                    _("The cell of {name} does not finish.", name=name) + f" {LOSSES[run.lost].student}", ""
                )
            if run.error and run.error.name == "NotImplementedError":
                return _unwritten()
            if run.error:
                return cell_error(name, run.error)
    return Note(_("The name {name} is not defined in your notebook: check its spelling.", name=name), "")


def zero(blank: Mark, examiner: Examiner, note: Note) -> Mark:
    checks = [
        Verdict(check.name, check.label, check.marks, "not checked") for check in examiner.grader.checks
    ]
    return replace(blank, score=0.0, checks=checks, notes=[note])


def _score(blank: Mark, attempt: Attempt, verdicts: list[Verdict]) -> Mark:
    pairs = list(zip(attempt.examiner.grader.checks, verdicts, strict=True))
    if not any(verdict.status == "passed" and not check.supporting for check, verdict in pairs):
        for verdict in verdicts:
            if verdict.status == "passed":
                verdict.status = "not checked"
                verdict.reason = _("Nothing is wrong here, but this only counts once a main check passes.")
    earned = round(sum(verdict.marks for verdict in verdicts if verdict.status == "passed"), 6)
    notes = [Note("", crash) for crash in attempt.crashes]
    if attempt.lost:
        notes.append(Note("", LOSSES[attempt.lost.reason].teacher))
    is_full = all(verdict.status == "passed" for verdict in verdicts)
    score = blank.max_score if is_full else min(earned, blank.max_score)
    return replace(blank, score=float(score), checks=verdicts, notes=notes)


def mark_function(
    blank: Mark,
    examiner: Examiner,
    session: Session,
    sources: Mapping[int, str],
    stand_ins: Functions,
    hurried: bool,
) -> tuple[Mark, Attempt]:
    """When `hurried`, stop at the first failure."""
    attempt = Attempt(examiner, session, stand_ins)
    verdicts = []
    try:
        with bounded(session.limits.function_seconds):
            for check in examiner.grader.checks:
                verdicts.append(attempt.run(check))
                if hurried and attempt.failures:
                    return replace(blank, score=0.0), attempt
    except BrokenGrader as fault:
        return replace(blank, fault=f"test_{examiner.name}.py::{fault}"), attempt

    if library := LIBRARY_NAMES.get(attempt.forbidden, attempt.forbidden[:40]):
        said = _(
            "This function calls {name}. It must be written without that, so it earns no points.",
            name=library,
        )
        return zero(blank, examiner, Note(said, f"calls {library}")), attempt
    mark = _score(blank, attempt, verdicts)
    if mark.is_full or attempt.lost:
        return mark, attempt
    if attempt.is_undefined:
        return zero(blank, examiner, _why_undefined(examiner.name, sources, session.runs)), attempt
    if not mark.score and all(map(_is_a_stubs, attempt.failures)):
        return zero(blank, examiner, _unwritten()), attempt
    return mark, attempt
