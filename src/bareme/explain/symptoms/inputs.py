"""What the inputs on which an answer fails have in common, where that cannot be chance."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...language import _
from ..judging import FEW_CASES
from ..observing import Observation, numbers

# How often a trait may gather all the failures by chance alone. A short list was chosen by hand, and each
# of its cases stands for a kind.
CHANCE, CHANCE_IN_A_SHORT_LIST = 0.001, 0.02
# Among several arrays, these mostly tell the cases written by hand from those that were drawn.
INCIDENTAL = ("even", "odd", "ties", "negatives", "all_negative")


class Trait(NamedTuple):
    key: str
    words: str
    holds: Callable[[tuple[Any, ...]], Any]


def _items(value: Any) -> list[Any]:
    if not isinstance(value, (list, tuple, str, dict, set, np.ndarray)):
        raise TypeError
    return value.tolist() if isinstance(value, np.ndarray) else list(value)


def _has_repeats(value: Any) -> bool:
    items = list(map(repr, _items(value)))
    return len(set(items)) < len(items)


def _occurs(value: Any, whole: Any) -> bool:
    rows = (item if isinstance(item, (list, tuple)) else [item] for item in _items(whole))
    return isinstance(value, (int, float, str)) and any(value in row for row in rows)


def _of_one(i: int, name: str) -> Iterator[Trait]:
    yield Trait("empty", _("{name} is empty", name=name), lambda a: not _items(a[i]))
    yield Trait("single", _("{name} has a single item", name=name), lambda a: len(_items(a[i])) == 1)
    yield Trait("short", _("{name} has fewer than two items", name=name), lambda a: len(_items(a[i])) < 2)
    yield Trait("zero", _("{name} is 0", name=name), lambda a: np.isscalar(a[i]) and a[i] == 0)
    yield Trait("negative", _("{name} is negative", name=name), lambda a: np.isscalar(a[i]) and a[i] < 0)
    yield Trait("ties", _("{name} holds the same value twice", name=name), lambda a: _has_repeats(a[i]))
    yield Trait(
        "negatives",
        _("{name} holds a negative number", name=name),
        lambda a: numbers(_items(a[i])).min(initial=0) < 0,
    )
    yield Trait(
        "all_negative",
        _("{name} holds only negative numbers", name=name),
        lambda a: len(a[i]) and numbers(a[i]).max() < 0,
    )
    yield Trait(
        "even", _("{name} has an even number of items", name=name), lambda a: len(_items(a[i])) % 2 == 0
    )
    yield Trait("odd", _("{name} has an odd number of items", name=name), lambda a: len(_items(a[i])) % 2)
    yield Trait(
        "huge",
        _("{name} holds a number far from zero", name=name),
        lambda a: np.abs(numbers(a[i])).max(initial=0) > 500,
    )


def _of_two(i: int, j: int, **names: str) -> Iterator[Trait]:
    yield Trait(
        "last", _("{value} is the last item of {whole}", **names), lambda a: _items(a[j])[-1:] == [a[i]]
    )
    yield Trait(
        "first", _("{value} is the first item of {whole}", **names), lambda a: _items(a[j])[:1] == [a[i]]
    )
    yield Trait("present", _("{value} is in {whole}", **names), lambda a: _occurs(a[i], a[j]))
    yield Trait(
        "above",
        _("{value} is greater than every item of {whole}", **names),
        lambda a: all(a[i] > item for item in _items(a[j])),
    )
    yield Trait(
        "below",
        _("{value} is less than every item of {whole}", **names),
        lambda a: all(a[i] < item for item in _items(a[j])),
    )
    yield Trait("absent", _("{value} is not in {whole}", **names), lambda a: not _occurs(a[i], a[j]))
    yield Trait(
        "beyond",
        _("{value} is at least the length of {whole}", **names),
        lambda a: type(a[i]) is int and a[i] >= len(_items(a[j])),
    )


def _traits(example: tuple[Any, ...], parameters: tuple[str, ...]) -> Iterator[Trait]:
    named = list(enumerate(parameters[: len(example)]))
    is_one_array = len(named) == 1 or not any(isinstance(each, np.ndarray) for each in example)
    for i, name in named:
        yield from (trait for trait in _of_one(i, name) if is_one_array or trait.key not in INCIDENTAL)
    for i, value in named:
        for j, whole in named:
            if np.isscalar(example[i]) and i != j:
                is_searched = len(named) == 2 and not isinstance(example[j], np.ndarray)
                traits = _of_two(i, j, value=value, whole=whole)
                yield from (trait for trait in traits if is_searched or trait.key == "beyond")


def _weigh(trait: Trait, wrong: list[Observation], right: list[Observation]) -> tuple[int, float] | None:
    """How many right calls have the trait too, and the odds of that by chance."""
    try:
        if not all(trait.holds(each.arguments) for each in wrong):
            return None
        also = sum(bool(trait.holds(each.arguments)) for each in right)
    except (TypeError, ValueError, AttributeError, LookupError):
        return None
    return also, math.comb(len(wrong) + also, len(wrong)) / math.comb(len(wrong) + len(right), len(wrong))


def shared_trait(observations: list[Observation], parameters: tuple[str, ...]) -> Trait | None:
    """One that every wrong call has, and with which the answer is wrong a good part of the time."""
    wrong = [each for each in observations if each.is_wrong]
    right = [each for each in observations if not each.is_wrong]
    found, chance = [], CHANCE if len(observations) > FEW_CASES else CHANCE_IN_A_SHORT_LIST
    for trait in _traits(wrong[0].arguments, parameters) if wrong and right else ():
        if weight := _weigh(trait, wrong, right):
            also, odds = weight
            if (odds < chance and also <= 2 * len(wrong)) or (trait.key == "empty" and also < len(right)):
                found.append((-1 if trait.key == "empty" else also, trait))
    return min(found, key=lambda pair: pair[0])[1] if found else None
