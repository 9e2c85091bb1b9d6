"""Gives a wrong answer its diagnosis, its slip, and the mark that follows from them."""

import contextlib
from functools import cache

from msgspec.structs import replace

from ...checks.declare import mistakes_of
from ...explain.behaviour_digest import behaviour_of, behaviour_of_unreadable
from ...explain.idleness import has_code_under_stub_line, is_idle
from ...explain.observing import observe
from ...explain.searching.search import Depth
from ...explain.symptoms.behaviours import describe, found, of_error
from ...grading.fairness import settled
from ...grading.marking import cell_error, is_unwritten, zero
from ...grading.replay import CHECK_ERRORS, Attempt, Examiner, Overrun, bounded
from ...grading.result import Mark
from ...language import _
from ...sandbox.calls import describe as describe_error
from .definitions import LONGEST_DEFINITION, code_of, definitions_of, unreadable_cell
from .mending import Mender


def _of_unreadable(mark: Mark, mender: Mender, index: int, error: SyntaxError) -> Mark:
    described = describe_error(error)
    mark = zero(mark, mender.examiner, cell_error(mark.name, described))
    mark.behaviour = behaviour_of_unreadable(error)
    mark.code = mender.needs.cells[index].source[:LONGEST_DEFINITION]
    return replace(mark, diagnosis=of_error(described), slip=mender.mend_syntax(index, error))


def _keeps(mark: Mark, examiner: Examiner) -> float | None:
    named = mark.diagnosis.key if mark.diagnosis and not mark.diagnosis.is_automatic else ""
    return next((mistake.keeps for mistake in mistakes_of(examiner.module) if mistake.key == named), None)


def _depth(mark: Mark, examiner: Examiner, slip_keeps: float) -> Depth:
    """Where the teacher has named the mistake, and no edit could move the mark, a line is only a bonus."""
    is_named = mark.diagnosis and not mark.diagnosis.is_automatic
    is_settled = _keeps(mark, examiner) is not None or (mark.score or 0) >= slip_keeps * mark.max_score
    return Depth.GLANCE if is_named and is_settled else Depth.TWO_EDITS


def _of_function(mark: Mark, attempt: Attempt, mender: Mender, slip_keeps: float) -> tuple[Mark, bool]:
    """With whether the answer is idle."""
    definitions = definitions_of(mark.name, mender.needs)
    own = [each for each in definitions if each.name == mark.name] or definitions
    if is_unwritten(mark) and all(is_idle(each.text, each.stub) for each in own):
        return mark, True
    # Judging every case is the costly part, and is often not needed.
    observations = cache(lambda: observe(attempt))
    with bounded(mender.setup.limits.function_seconds):
        kept_state = None if mark.review else mender.kept_state(mark, attempt)
        mark.diagnosis = mark.diagnosis or kept_state
        if not (mark.diagnosis or mark.review):
            # A result may be of any form, and a diagnosis moves no mark.
            with contextlib.suppress(*CHECK_ERRORS):
                mark.diagnosis = describe(attempt, observations(), own[-1].text if own else "")
        if own and all(is_idle(each.text, each.stub, observations) for each in own):
            return mark, True
    if definitions and not mark.review:
        mark.slip = mender.mend(definitions, attempt, _depth(mark, mender.examiner, slip_keeps))
    if is_unwritten(mark):
        if not (mark.slip or any(has_code_under_stub_line(each.text) for each in own)):
            return replace(mark, diagnosis=None), True
        said = _("The function stops at raise NotImplementedError, which came with the blank answer.")
        mark = replace(mark, notes=[], diagnosis=found("stub_line", said, _("Remove this line.")))
    return mark, False


def explained(mark: Mark, attempt: Attempt, mender: Mender, slip_keeps: float) -> Mark:
    if mark.is_full or mark.score is None or attempt.forbidden:
        return mark
    is_an_idle_answer = False
    # Code that is nested thousands deep, or replies that take too long to judge, keep their checks' points.
    with contextlib.suppress(RecursionError, Overrun):
        if not mark.score and not mark.review and (broken := unreadable_cell(mark.name, mender.needs)):
            mark = _of_unreadable(mark, mender, *broken)
        elif callable(mender.examiner.solution) and not attempt.is_undefined:
            mark, is_an_idle_answer = _of_function(mark, attempt, mender, slip_keeps)
    if not (attempt.is_undefined or mark.behaviour or is_unwritten(mark)):
        mark.behaviour, mark.code = behaviour_of(attempt), code_of(mark.name, mender.needs)
    return settled(mark, None if is_an_idle_answer else _keeps(mark, mender.examiner), slip_keeps)
