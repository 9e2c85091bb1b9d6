"""Says how an answer is wrong, from what it did on all the cases, and only what holds on all of them."""

import pickle
from collections.abc import Callable, Iterator
from typing import Any

from ..checks.transport import InProcess, read
from ..grading.replay import Attempt
from ..grading.result import Diagnosis
from ..language import _
from ..sandbox.messages import Error, freeze
from . import relations
from .errors import plain_words
from .inputs import shared_trait
from .observing import Observation, same

Observations = list[Observation]


def found(key: str, name: str, hint: str = "") -> Diagnosis:
    return Diagnosis(key, name, hint, is_automatic=True)


def of_error(error: Error) -> Diagnosis | None:
    words = plain_words(error)
    return (
        found(error.builtin, _("The code stops on {error}.", error=error.builtin), words) if words else None
    )


def _no_result(valued: Observations) -> Iterator[Diagnosis]:
    """`valued` are the calls to which the reference gives a value."""
    if not valued or not all(each.found.value is None and not each.found.error for each in valued):
        return
    if any(each.found.refused or each.found.too_large or each.found.too_slow for each in valued):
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
    if all(getattr(each.found.value, "kind", "").endswith(("Error", "Exception")) for each in wrong):
        hint = _("return hands it back as a value: it takes raise to raise it.")
        yield found("returns_error", _("The function returns an exception instead of raising it."), hint)
    yield found(
        "accepts", _("The function fails only by accepting arguments for which it should raise an exception.")
    )


def _ignored_items(attempt: Attempt, observations: Observations) -> Iterator[Diagnosis]:
    """The answer is what the reference gives for a part of one argument."""
    reference, examiner = InProcess(attempt.examiner.solution, attempt.examiner.reference), attempt.examiner

    def agrees(each: Observation, place: int, part: slice) -> bool | None:
        args, kwargs = pickle.loads(each.call.arguments or b"")
        cut = (*args[:place], args[place][part], *args[place + 1 :])
        outcome = read(reference.make(each.call._replace(arguments=freeze(cut, kwargs), twins=()), {}))
        return None if outcome.error else not each.found.error and same(each.found.value, outcome.value)

    def holds(place: int, part: slice) -> bool:
        try:
            proofs = 0
            for each in sorted(observations, key=lambda each: not each.is_wrong):
                if len(each.arguments[place]) > 1:
                    if (agreement := agrees(each, place, part)) is False:
                        return False
                    proofs += bool(agreement and each.is_wrong)
                elif each.is_wrong and part.stop == 1:
                    return False
        except (TypeError, LookupError):
            return False
        return proofs > 2

    for place, name in enumerate(examiner.parameters):
        for key, part, said in (
            ("first_item_only", slice(1), _("Only the first item of {name} counts.", name=name)),
            ("ignores_last", slice(-1), _("The last item of {name} is left out.", name=name)),
            ("ignores_first", slice(1, None), _("The first item of {name} is left out.", name=name)),
        ):
            if holds(place, part):
                yield found(key, said, _("Where does the loop start, and where does it stop?"))


def _pairs(
    observations: Observations, part: Callable[[Any], Any] = lambda value: value
) -> list[relations.Pair]:
    return [(part(each.found.value), part(each.right.value)) for each in observations]


def _one_part(valued: Observations, wrong: Observations) -> Iterator[Diagnosis]:
    """Of a tuple of results, all but one are always right."""
    values = [value for pair in _pairs(valued) for value in pair]
    if not all(isinstance(value, tuple) for value in values) or len({*map(len, values)}) > 1:
        return
    places = [i for i in range(len(values[0])) if not all(same(f[i], r[i]) for f, r in _pairs(wrong))]
    if len(places) == 1 and len(values[0]) > 1:
        pairs = _pairs(valued, lambda value: value[places[0]])
        hints = (said for key, said in relations.exact(pairs, [pair for pair in pairs if not same(*pair)]))
        said = _(
            "Of the {count} values returned, only number {place} is wrong.",
            count=len(values[0]),
            place=places[0] + 1,
        )
        yield found(f"part_{places[0] + 1}", said, next(hints, ""))


def _in_every_result(attempt: Attempt, valued: Observations, wrong: Observations) -> Iterator[Diagnosis]:
    if len({each.reply for each in valued}) == 1 and len({each.right_reply for each in valued}) > 1 < len(
        wrong
    ):
        yield found("constant", _("The function returns the same value whatever its arguments."))
    yield from (found(key, said) for key, said in relations.exact(_pairs(valued), _pairs(wrong)))
    yield from _one_part(valued, wrong)
    yield from _ignored_items(attempt, valued)


def _in_every_failure(wrong: Observations) -> Iterator[Diagnosis]:
    for error in (each.found.error for each in wrong):
        if error and (diagnosis := of_error(error)):
            yield diagnosis
    if any(
        each.found.value is None and not each.found.error and each.right.value is not None for each in wrong
    ):
        hint = _("Does every way through the function end on a return with a value?")
        yield found("sometimes_none", _("For some arguments, the function returns None."), hint)
    if not any(each.found.error or each.right.error for each in wrong):
        yield from (found(key, said) for key, said in relations.partial(_pairs(wrong)))
        yield from (found(key, said) for key, said in relations.leaning(_pairs(wrong)))


def _diagnoses(attempt: Attempt, observations: Observations) -> Iterator[Diagnosis]:
    if attempt.lost:
        return
    errors = [error for failure in attempt.failures if (error := getattr(failure, "error", None))]
    if not (wrong := [each for each in observations if each.is_wrong]):
        yield from filter(None, map(of_error, errors))
        return
    valued = [each for each in observations if each.right.value is not None]
    yield from _no_result(valued)
    yield from _exceptions(wrong)
    # A check that made calls of its own may have failed on arguments that were not observed.
    failed_calls = {case.calls[-1][0] for failure, case in attempt.causes.values()}
    is_complete = failed_calls <= {each.call for each in observations}
    is_plain = not any(
        each.call.after or each.call.in_place or each.found.has_tables for each in observations
    )
    if not (is_complete and is_plain):
        yield from filter(None, map(of_error, errors))
        return
    if valued and not any(each.found.error or each.right.value is None for each in wrong):
        yield from _in_every_result(attempt, valued, wrong)
    manner = next(_in_every_failure(wrong), None)
    if trait := shared_trait(observations, attempt.examiner.parameters):
        said = _("The function fails only when {condition}.", condition=trait.words)
        yield found(f"only_{trait.key}", said, f"{manner.name} {manner.hint}".strip() if manner else "")
    if manner:
        yield manner


def describe(attempt: Attempt, observations: Observations) -> Diagnosis | None:
    return next(_diagnoses(attempt, observations), None)
