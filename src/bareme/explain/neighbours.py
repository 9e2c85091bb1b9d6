"""Calls near a grader's own, for a second opinion where those are too few to rule out luck."""

import itertools
import pickle
from collections.abc import Iterator
from typing import Any

from ..sandbox.messages import Call, freeze

MOST_NEIGHBOURS = 60


def _shortened(value: Any) -> Iterator[Any]:
    """Leaving an item out keeps most of what a statement asks of a list, such as its order."""
    if type(value) in (list, tuple, str) and len(value) > 1:
        yield from (value[:place] + value[place + 1 :] for place in (0, len(value) // 2, len(value) - 1))


def neighbours_of(calls: list[Call]) -> list[Call]:
    """Each differs from a call by one argument, which is another call's, or lacks an item."""
    plain = [call for call in calls if call.arguments and call == Call(call.arguments)]
    known = [pickle.loads(call.arguments or b"") for call in plain]
    found = dict.fromkeys(plain)
    for (args, kwargs), (others, _) in itertools.product(known, repeat=2):
        for place, value in enumerate(args):
            for other in (*others[place : place + 1], *_shortened(value)):
                found[Call(freeze((*args[:place], other, *args[place + 1 :]), kwargs))] = None
    new = [call for call in found if call not in plain]
    return new[:: len(new) // MOST_NEIGHBOURS + 1]
