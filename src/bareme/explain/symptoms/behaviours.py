"""Says how an answer is wrong, from what it did on all the cases, and only what holds on all of them."""

import ast
import dis
import inspect
import re
from collections import Counter
from collections.abc import Iterator

from ...grading.replay import Attempt
from ...grading.result import Diagnosis
from ...language import _
from ...sandbox.codec import Handle
from ...sandbox.messages import Error
from ..judging import judge_of
from ..observing import Observation, same
from . import relations
from .errors import plain_words
from .inputs import shared_trait
from .parts import ignored_items, wrong_parts

Observations = list[Observation]
# The weight of a case that no function could take seconds over.
SMALL = 500


def found(key: str, name: str, hint: str = "") -> Diagnosis:
    return Diagnosis(key, name, hint, is_automatic=True)


def of_error(error: Error, is_always: bool = True) -> Diagnosis | None:
    if is_always:
        said = _("The code stops on {error}.", error=error.builtin)
    else:
        said = _("For some arguments, the code stops on {error}.", error=error.builtin)
    return found(error.builtin, said, words) if (words := plain_words(error)) else None


def _was_cut_short(each: Observation) -> bool:
    """Its value then reads as None, which the function did not return."""
    return bool(each.found.refused or each.found.too_large or each.found.too_slow)


def _returns_for_printing(wrong: Observations) -> Iterator[Diagnosis]:
    if all(
        each.call.listens and each.right.printed and each.right.value is None and not each.found.printed
        for each in wrong
    ) and all(isinstance(each.found.value, str) for each in wrong):
        hint = _("return only hands a value to the caller: it takes print to show it.")
        yield found("returns_text", _("The function returns text, but prints nothing."), hint)


def _no_result(valued: Observations) -> Iterator[Diagnosis]:
    """`valued` are the calls to which the reference gives a value."""
    if not valued or not all(each.found.value is None and not each.found.error for each in valued):
        return
    if any(map(_was_cut_short, valued)):
        return
    if any(each.found.printed.strip() for each in valued):
        hint = _("print only shows a value: the caller gets it through return.")
        yield found("prints", _("The function prints, but returns nothing."), hint)
    else:
        hint = _("Does it end on a return, with the result after it?")
        yield found("no_return", _("The function returns nothing: its result is always None."), hint)


def _exceptions(wrong: Observations) -> Iterator[Diagnosis]:
    if not all(each.right.error and not each.found.error for each in wrong):
        return
    values = (each.found.value for each in wrong)
    if all(isinstance(value, Handle) and value.kind.endswith(("Error", "Exception")) for value in values):
        hint = _("return hands it back as a value: it takes raise to raise it.")
        yield found("returns_error", _("The function returns an exception instead of raising it."), hint)
    yield found(
        "accepts", _("The function fails only by accepting arguments for which it should raise an exception.")
    )


def _only_prints_wrongly(wrong: Observation) -> bool:
    return not (wrong.found.error or wrong.right.error) and same(wrong.found.value, wrong.right.value)


def _pairs(observations: Observations) -> list[relations.Pair]:
    return [(each.found.value, each.right.value) for each in observations]


def _in_every_result(attempt: Attempt, valued: Observations, wrong: Observations) -> Iterator[Diagnosis]:
    if len({each.reply for each in valued}) == 1 and len({each.right_reply for each in valued}) > 1 < len(
        wrong
    ):
        yield found("constant", _("The function returns the same value whatever its arguments."))
    yield from (found(key, said) for key, said in relations.exact(_pairs(valued), _pairs(wrong)))
    for place, name in enumerate(attempt.examiner.parameters):
        if len(wrong) > 1 and all(
            each.arguments[place:] and same(each.found.value, each.arguments[place]) for each in valued
        ):
            yield found("unchanged", _("The function returns {name} as it was given.", name=name))
    yield from (found(*finding) for finding in wrong_parts(_pairs(valued)))
    for key, said in ignored_items(attempt.examiner, valued):
        yield found(key, said, _("Where does the loop start, and where does it stop?"))


def _in_every_failure(wrong: Observations, valued: Observations, count: int) -> Iterator[Diagnosis]:
    """Out of `count` calls in all."""
    errors = [each.found.error for each in wrong if each.found.error]
    kinds = Counter(error.builtin for error in errors)
    for error in sorted(errors, key=lambda error: -kinds[error.builtin]):
        if diagnosis := of_error(error, is_always=kinds[error.builtin] == count):
            yield diagnosis
    if any(
        each.found.value is None and not each.found.error and each.right.value is not None for each in wrong
    ):
        hint = _("Does every way through the function end on a return with a value?")
        yield found("sometimes_none", _("For some arguments, the function returns None."), hint)
    if not any(each.found.error or each.right.error for each in wrong):
        yield from (found(key, said) for key, said in relations.partial(_pairs(wrong)))
        yield from (found(key, said) for key, said in relations.forms(_pairs(valued), _pairs(wrong)))
        yield from (found(key, said) for key, said in relations.leaning(_pairs(wrong)))


def _endless(attempt: Attempt, definition: str) -> Iterator[Diagnosis]:
    """On a large case, a function that is merely slow would be stopped too."""
    judge = judge_of(attempt.examiner)
    fatal = (case for case in attempt.reached.values() if attempt.fatal.keys() & case.calls)
    if re.search(r"^\s*while\b", definition, re.MULTILINE) and any(judge.weight(c) < SMALL for c in fatal):
        hint = _("Whichever way it goes, does each turn of the while loop bring its end closer?")
        yield found("endless", _("Even on a small case, the function runs until it is stopped."), hint)


def _unread_parameters(attempt: Attempt, definition: str) -> Iterator[Diagnosis]:
    """One that the reference reads. Students may rename parameters, so they go by position."""
    code = getattr(inspect.unwrap(attempt.examiner.solution), "__code__", None)
    if (
        code
        and definition.startswith("def ")
        and isinstance(node := ast.parse(definition).body[0], ast.FunctionDef)
    ):
        read_here = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        read_there = {step.argval for step in dis.get_instructions(code) if isinstance(step.argval, str)}
        for theirs, ours in zip(node.args.args, attempt.examiner.parameters, strict=False):
            if theirs.arg not in read_here and ours in read_there:
                yield found("unread", _("The function never uses its parameter {name}.", name=theirs.arg))


def _diagnoses(attempt: Attempt, observations: Observations, definition: str) -> Iterator[Diagnosis]:
    if attempt.lost:
        yield from _endless(attempt, definition) if attempt.lost.reason in ("time", "memory") else ()
        return
    wrong = [each for each in observations if each.is_wrong]
    valued = [each for each in observations if each.right.value is not None]
    # A check that made calls of its own may have failed on arguments that were not observed.
    failed_calls = {case.calls[-1][0] for failure, case in attempt.causes.values()}
    is_complete = failed_calls <= {each.call for each in observations}
    is_plain = not any(
        each.call.after or each.call.in_place or each.found.has_tables for each in observations
    )
    if wrong and is_complete:
        yield from _no_result(valued)
        yield from _exceptions(wrong)
        yield from _returns_for_printing(wrong)
    if not (wrong and is_complete and is_plain) or any(map(_was_cut_short, wrong)):
        errors = filter(None, (getattr(failure, "error", None) for failure in attempt.failures))
        yield from filter(None, (of_error(error, is_always=False) for error in errors))
        return
    if any(map(_only_prints_wrongly, wrong)):
        # Whatever follows is about results, and would be said of right ones.
        if all(each.right.value is not None and _only_prints_wrongly(each) for each in wrong):
            yield found("printed", _("The result is right, but not the text that is printed."))
        yield from _unread_parameters(attempt, definition)
        return
    if valued and not any(each.found.error or each.right.value is None for each in wrong):
        yield from _in_every_result(attempt, valued, wrong)
    if trait := shared_trait(observations, attempt.examiner.parameters):
        manner = next(_in_every_failure(wrong, valued, len(wrong)), None)
        said = _("The function fails only when {condition}.", condition=trait.words)
        yield found(f"only_{trait.key}", said, f"{manner.name} {manner.hint}".strip() if manner else "")
    yield from _in_every_failure(wrong, valued, len(observations))
    yield from _unread_parameters(attempt, definition)


def describe(attempt: Attempt, observations: Observations, definition: str) -> Diagnosis | None:
    return next(_diagnoses(attempt, observations, definition), None)
