"""Calls near a grader's own, for a second opinion where those are too few to rule out luck."""

import pickle
from collections.abc import Iterator
from typing import Any

from ..sandbox.messages import Call, freeze

MOST_NEIGHBOURS = 60
LONGEST_LOOK = 4


def _shortened(value: Any) -> Iterator[Any]:
    """Leaving an item out keeps most of what a statement asks of a list, such as its order."""
    if type(value) in (list, tuple, str) and len(value) > 1:
        yield from (value[:place] + value[place + 1 :] for place in (0, len(value) // 2, len(value) - 1))


def _inside(whole: Any, kind: type) -> Iterator[Any]:
    for item in whole[:LONGEST_LOOK] if type(whole) in (list, tuple) else ():
        yield from [item] if type(item) is kind else _inside(item, kind)


def neighbours_of(calls: list[Call]) -> list[Call]:
    """Each differs from a call by one argument, which is another call's, lacks an item, or is an item."""
    plain = [call for call in calls if call.arguments and call == Call(call.arguments)]
    known = [pickle.loads(call.arguments or b"") for call in plain]
    found = dict.fromkeys(plain)
    for args, kwargs in known:
        for place, value in enumerate(args):
            theirs = [other for others, _ in known for other in others[place : place + 1]]
            items = [item for whole in args for item in _inside(whole, type(value))]
            for other in (*theirs, *(items or _shortened(value))):
                found[Call(freeze((*args[:place], other, *args[place + 1 :]), kwargs))] = None
    new = [call for call in found if call not in plain]
    return new[:: len(new) // MOST_NEIGHBOURS + 1]
