"""Gives a wrong answer its diagnosis, its slip, and the mark that follows from them."""

import contextlib

from msgspec.structs import replace

from ..checks.declare import mistakes_of
from ..explain.behaviours import describe, found, of_error
from ..explain.idleness import has_code_under_stub_line, is_idle
from ..explain.likeness import behaviour_of, behaviour_of_unreadable
from ..explain.observing import Observation, observe
from ..grading.fairness import settled
from ..grading.marking import cell_error, is_unwritten, zero
from ..grading.replay import Attempt, Overrun, bounded
from ..grading.result import Mark
from ..language import _
from ..sandbox.calls import describe as describe_error
from .definitions import LONGEST_DEFINITION, code_of, definitions_of, unreadable_cell
from .mending import Mender


def _of_unreadable(mark: Mark, mender: Mender, index: int, error: SyntaxError) -> Mark:
    described = describe_error(error)
    mark = zero(mark, mender.examiner, cell_error(mark.name, described))
    mark.behaviour = behaviour_of_unreadable(error)
    mark.code = mender.needs.cells[index].source[:LONGEST_DEFINITION]
    return replace(mark, diagnosis=of_error(described), slip=mender.mend_syntax(index, error))


def _of_function(mark: Mark, attempt: Attempt, mender: Mender) -> tuple[Mark, bool]:
    """With whether the answer is idle."""
    definitions = definitions_of(mark.name, mender.needs)
    own = [each for each in definitions if each.name == mark.name] or definitions
    observations = list[Observation]()
    if is_unwritten(mark) and all(is_idle(each.text, each.stub, []) for each in own):
        return mark, True
    with contextlib.suppress(Overrun), bounded(mender.setup.limits.function_seconds):
        observations = observe(attempt)
        mark.diagnosis = mark.diagnosis or describe(attempt, observations)
    if own and all(is_idle(each.text, each.stub, observations) for each in own):
        return mark, True
    if definitions and not mark.review:
        mark.slip = mender.mend(definitions, attempt)
    if is_unwritten(mark) and (mark.slip or any(has_code_under_stub_line(each.text) for each in own)):
        said = _("The function stops at raise NotImplementedError, which came with the blank answer.")
        mark = replace(mark, notes=[], diagnosis=found("stub_line", said, _("Remove this line.")))
    return mark, False


def explained(mark: Mark, attempt: Attempt, mender: Mender, slip_keeps: float) -> Mark:
    if mark.is_full or mark.score is None or attempt.forbidden:
        return mark
    is_an_idle_answer = False
    if callable(mender.examiner.solution):
        if not mark.score and not mark.review and (broken := unreadable_cell(mark.name, mender.needs)):
            mark = _of_unreadable(mark, mender, *broken)
        elif not attempt.is_undefined:
            mark, is_an_idle_answer = _of_function(mark, attempt, mender)
    if not (attempt.is_undefined or mark.behaviour or is_unwritten(mark)):
        mark.behaviour, mark.code = behaviour_of(attempt), code_of(mark.name, mender.needs)
    named = mark.diagnosis.key if mark.diagnosis and not mark.diagnosis.is_automatic else ""
    keeps = next((m.keeps for m in mistakes_of(mender.examiner.module) if m.key == named), None)
    return settled(mark, None if is_an_idle_answer else keeps, slip_keeps)
