"""Turns the verdicts on one function into its mark."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ..checks.failure import summary
from ..sandbox.messages import CellRun
from ..sandbox.session import Functions, Session
from .losses import LOSSES
from .replay import Attempt, BrokenGrader, Examiner, bounded
from .result import Mark, Note, Verdict
from .verdicts import quote

UNWRITTEN = Note("Cette réponse n'est pas encore écrite.", "")
UNEARNED = "Ce point ne compte que si l'une des vérifications principales est réussie."
LIBRARY_NAMES = {"sklearn": "scikit-learn", "scipy": "SciPy", "numpy": "NumPy"}


def _is_unwritten(failure: BaseException) -> bool:
    return isinstance(failure, NotImplementedError) and "input()" not in str(failure)


def _why_undefined(name: str, sources: Mapping[int, str], runs: dict[int, CellRun]) -> Note:
    """The error of the cell that should have defined `name`."""
    pattern = re.compile(rf"^[ \t]*(def +{name}\b|{name} *=)", re.MULTILINE)
    for index, run in reversed(runs.items()):
        if pattern.search(sources[index]):
            if run.lost in LOSSES:
                return Note(f"La cellule de {name} n'aboutit pas. {LOSSES[run.lost].student}", "")
            if run.error and run.error.name == "NotImplementedError":
                return UNWRITTEN
            if run.error:
                line = f"\nVotre ligne : {quote(run.error)}" if run.error.line else ""
                return Note(f"La cellule de {name} s'arrête sur une erreur, {summary(run.error)}{line}", "")
    return Note(f"Le nom {name} n'est pas défini dans votre notebook : vérifiez son orthographe.", "")


def _zero(blank: Mark, examiner: Examiner, note: Note) -> Mark:
    checks = [
        Verdict(check.name, check.label, check.marks, "not checked") for check in examiner.grader.checks
    ]
    return replace(blank, score=0.0, checks=checks, notes=[note])


def _score(blank: Mark, attempt: Attempt, verdicts: list[Verdict]) -> Mark:
    pairs = list(zip(attempt.examiner.grader.checks, verdicts, strict=True))
    if not any(verdict.status == "passed" and not check.supporting for check, verdict in pairs):
        for verdict in verdicts:
            if verdict.status == "passed":
                verdict.status, verdict.reason = "not checked", UNEARNED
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
        said = f"Cette fonction fait appel à {library}. Elle doit être écrite sans cette bibliothèque, "
        return _zero(
            blank, examiner, Note(said + "et ne rapporte donc aucun point.", f"calls {library}")
        ), attempt
    mark = _score(blank, attempt, verdicts)
    if mark.is_full or attempt.lost:
        return mark, attempt
    if attempt.is_undefined:
        return _zero(blank, examiner, _why_undefined(examiner.name, sources, session.runs)), attempt
    if not mark.score and all(map(_is_unwritten, attempt.failures)):
        return _zero(blank, examiner, UNWRITTEN), attempt
    return mark, attempt
