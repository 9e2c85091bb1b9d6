"""Which part of a result is wrong, or which part of the input is overlooked."""

import pickle
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...grading.replay import Examiner
from ...language import _, ngettext
from ...sandbox.messages import freeze
from ..judging import Judge, judge_of
from ..observing import Observation, same
from . import relations

MOST_PARTS = 8


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, tuple):
        return dict(enumerate(value, 1))
    return value if isinstance(value, dict) and all(isinstance(key, str) for key in value) else {}


def wrong_parts(pairs: list[relations.Pair]) -> Iterator[tuple[str, str, str]]:
    """Where results are records, some of whose fields are always right. Each finding comes with a hint."""
    records = [(_parts(found), _parts(right)) for found, right in pairs]
    fields = records[0][1].keys()
    if not 1 < len(fields) <= MOST_PARTS or any(each.keys() != fields for pair in records for each in pair):
        return
    columns = {field: [(found[field], right[field]) for found, right in records] for field in fields}
    wrong = {field: [pair for pair in column if not same(*pair)] for field, column in columns.items()}
    faulty = [field for field in fields if wrong[field]]
    if not 0 < len(faulty) < len(fields):
        return
    ways = {next(relations.exact(columns[field], wrong[field]), ("", ""))[1] for field in faulty}
    names = ", ".join(map(repr, faulty))
    if isinstance(pairs[0][1], tuple):
        said = ngettext(
            "Of the {total} values returned, only number {names} is wrong.",
            "Of the {total} values returned, only numbers {names} are wrong.",
            len(faulty),
            total=len(fields),
            names=names,
        )
    else:
        said = _("The dictionary is wrong only at {names}.", names=names)
    yield "_".join(["part", *map(str, faulty)]), said, ways.pop() if len(ways) == 1 else ""


def _length(value: Any) -> int:
    is_array = isinstance(value, np.ndarray) and value.ndim
    return len(value) if is_array or isinstance(value, (list, tuple, str)) else 0


def _sees_only(judge: Judge, observations: list[Observation], place: int, part: slice) -> bool:
    """Arguments of one length are cut together, since their items most often go in pairs."""
    proofs = 0
    for each in sorted(observations, key=lambda each: not each.is_wrong):
        args, kwargs = pickle.loads(each.call.arguments or b"")
        if (length := _length(args[place]) if args[place:] else 0) < 2:
            if each.is_wrong and (part.stop == 1 or not length):
                return False
            continue
        cut = tuple(value[part] if _length(value) == length else value for value in args)
        outcome = judge.reference_outcome(each.call._replace(arguments=freeze(cut, kwargs), twins=()))
        if each.found.error or not (outcome.error or same(each.found.value, outcome.value)):
            return False
        if outcome.error and each.is_wrong:
            return False
        proofs += each.is_wrong and length > 2
    return proofs > 2


def ignored_items(examiner: Examiner, observations: list[Observation]) -> Iterator[tuple[str, str]]:
    """The answer is what the reference gives for a part of an argument."""
    for place, name in enumerate(examiner.parameters):
        for key, part, said in (
            ("first_item_only", slice(1), _("Only the first item of {name} counts.", name=name)),
            ("ignores_last", slice(-1), _("The last item of {name} is left out.", name=name)),
            ("ignores_first", slice(1, None), _("The first item of {name} is left out.", name=name)),
        ):
            if _sees_only(judge_of(examiner), observations, place, part):
                yield key, said
