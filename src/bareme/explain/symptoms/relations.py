"""How a wrong result stands to the right one, where that is the same on every case."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...checks.natures import nature
from ...language import _
from ..observing import numbers, same

Pair = tuple[Any, Any]
Finding = tuple[str, str]
SEQUENCES = (list, tuple, np.ndarray, str)


def _holds(relation: Callable[[Any, Any], Any], pairs: list[Pair]) -> bool:
    try:
        with np.errstate(all="ignore"):
            return all(relation(found, right) for found, right in pairs)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return False


def _is(transform: Callable[[Any], Any]) -> Callable[[Any, Any], bool]:
    return lambda found, right: numbers(found) is not None and same(found, transform(numbers(right)))


def _items(value: Any) -> list[str]:
    if not isinstance(value, SEQUENCES):
        raise TypeError
    return [repr(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]


def _is_among(few: Any, many: Any) -> bool:
    remaining = iter(_items(many))
    return all(item in remaining for item in _items(few))


def _is_truth(value: Any) -> bool:
    return isinstance(value, bool)


def _fixed() -> Iterator[tuple[str, Callable[[Any, Any], Any], str]]:
    yield "opposite", lambda f, r: _is_truth(r) and f is (not r), _("True and False are swapped.")
    yield "negated", _is(np.negative), _("The result has the wrong sign.")
    yield "transposed", _is(np.transpose), _("The result is transposed: rows and columns are swapped.")
    yield "reversed", lambda f, r: _items(f) == _items(r)[::-1], _("The result is in reverse order.")
    yield "complement", _is(lambda r: 1 - r), _("The result is 1 minus the right one.")
    yield "squared", _is(np.square), _("The result is the square of the right one.")
    yield "root", _is(np.sqrt), _("The result is the square root of the right one.")
    yield "inverse", _is(np.reciprocal), _("The result is the inverse of the right one.")
    for rounding in (np.floor, np.trunc, np.round):
        yield "rounded", _is(rounding), _("The result is rounded to a whole number.")
    yield "text", lambda f, r: f == str(r) != r, _("The result is text, and not the value that it spells.")
    yield "wrapped", lambda f, r: len(_items(f)) == 1 and same(f[0], r), _("The result is wrapped in a list.")
    yield (
        "shape",
        lambda f, r: same(numbers(f).ravel(), numbers(r).ravel()),
        _("The values are right, but not their shape."),
    )
    yield "lacks_last", lambda f, r: _items(f) == _items(r)[:-1], _("The result lacks its last item.")
    yield "lacks_first", lambda f, r: _items(f) == _items(r)[1:], _("The result lacks its first item.")
    yield "first_only", lambda f, r: _items(f) == _items(r)[:1], _("The result stops after its first item.")


def _when_wrong() -> Iterator[tuple[str, Callable[[Any, Any], Any], str]]:
    def is_off_by(gap: int) -> Callable[[Any, Any], bool]:
        return lambda f, r: type(f) is type(r) is int and f == r + gap

    yield "one_more", is_off_by(1), _("Whenever the result is wrong, it is too large by 1.")
    yield "one_less", is_off_by(-1), _("Whenever the result is wrong, it is too small by 1.")
    yield (
        "order",
        lambda f, r: sorted(_items(f)) == sorted(_items(r)),
        _("The items are right, but not always their order."),
    )
    yield (
        "repeats",
        lambda f, r: set(_items(f)) == set(_items(r)) and len(f) > len(r),
        _("Whenever the result is wrong, it repeats some items."),
    )
    yield (
        "no_repeats",
        lambda f, r: set(_items(f)) == set(_items(r)) and len(f) < len(r),
        _("Whenever the result is wrong, it has lost items that should appear several times."),
    )
    yield (
        "one_extra",
        lambda f, r: len(_items(f)) == len(_items(r)) + 1,
        _("Whenever the result is wrong, it has one item too many."),
    )
    yield (
        "one_missing",
        lambda f, r: len(_items(f)) == len(_items(r)) - 1,
        _("Whenever the result is wrong, it is one item short."),
    )
    yield (
        "extra_items",
        lambda f, r: _is_among(r, f),
        _("Whenever the result is wrong, it has the right items, and others too."),
    )
    yield (
        "missing_items",
        lambda f, r: _is_among(f, r),
        _("Whenever the result is wrong, some items are missing from it."),
    )


def _lacks_order(pairs: list[Pair], wrong: list[Pair], reverse: bool) -> bool:
    def is_sorted(value: Any) -> bool:
        return _items(value) == _items(sorted(value, reverse=reverse))

    return _holds(lambda f, r: is_sorted(r), pairs) and _holds(lambda f, r: not is_sorted(f), wrong)


def _family(value: Any) -> str:
    families: tuple[Any, ...] = ((bool, int, float), (list, tuple, np.ndarray), str, dict, set)
    return next((str(place) for place, kinds in enumerate(families) if isinstance(value, kinds)), "")


def _leanings() -> Iterator[tuple[str, Callable[[Any, Any], Any], str]]:
    def is_number(value: Any) -> bool:
        return type(value) in (int, float)

    yield (
        "too_often_true",
        lambda f, r: f is True and r is False,
        _("Whenever the result is wrong, it is True where False is due: the function accepts too much."),
    )
    yield (
        "too_often_false",
        lambda f, r: f is False and r is True,
        _("Whenever the result is wrong, it is False where True is due: the function misses some cases."),
    )
    yield (
        "too_large",
        lambda f, r: is_number(f) and is_number(r) and f > r,
        _("Whenever the result is wrong, it is too large."),
    )
    yield (
        "too_small",
        lambda f, r: is_number(f) and is_number(r) and f < r,
        _("Whenever the result is wrong, it is too small."),
    )


def _fitted(pairs: list[Pair]) -> Iterator[Finding]:
    """A factor or a gap is read off the largest value, and must then hold for all."""
    arrays = [(numbers(found), numbers(right)) for found, right in pairs]
    if any(f is None or r is None or f.shape != r.shape for f, r in arrays) or _is_truth(pairs[0][1]):
        return
    found, right = (np.concatenate([array.ravel() for array in side]) for side in zip(*arrays, strict=True))
    if len(np.unique(right)) < 3 or not (np.isfinite(found).all() and np.isfinite(right).all()):
        return
    at = np.abs(right).argmax()
    if (factor := found[at] / right[at]) and not same(factor, 1) and same(found, factor * right):
        yield "factor", _("The result is always the right one multiplied by {factor:.4g}.", factor=factor)
    if not same(gap := found[at] - right[at], 0) and same(found, right + gap):
        yield "offset", _("The result is always off by {gap:+.4g}.", gap=gap)


def exact(pairs: list[Pair], wrong: list[Pair]) -> Iterator[Finding]:
    """`pairs` are a result and the right one on every case. A single wrong one could be chance."""
    if len(wrong) > 1:
        yield from ((key, said) for key, relation, said in _fixed() if _holds(relation, wrong + pairs))
        yield from _fitted(pairs)


def partial(wrong: list[Pair]) -> Iterator[Finding]:
    if len(wrong) > 1:
        yield from ((key, said) for key, relation, said in _when_wrong() if _holds(relation, wrong))


def leaning(wrong: list[Pair]) -> Iterator[Finding]:
    """Any two numbers differ one way or the other, so that takes more cases than a truth value does."""
    if len(wrong) > (1 if wrong and _is_truth(wrong[0][1]) else 5):
        yield from ((key, said) for key, relation, said in _leanings() if _holds(relation, wrong))


def forms(pairs: list[Pair], wrong: list[Pair]) -> Iterator[Finding]:
    """What every right result is like, and no wrong one."""
    if all(_family(found) != _family(right) and _family(found) and _family(right) for found, right in wrong):
        found, right = map(nature, wrong[0])
        yield (
            "type",
            _(
                "The result is not of the right kind: for instance {found}, and not {right}.",
                found=found,
                right=right,
            ),
        )
    if _holds(lambda f, r: numbers(f).shape != numbers(r).shape and numbers(r).ndim > 1, wrong):
        yield "wrong_shape", _("Whenever the result is wrong, it does not even have the right dimensions.")
    if _holds(lambda f, r: "None" in _items(f) and "None" not in _items(r), wrong):
        yield (
            "holds_none",
            _("The result holds None, which is what methods such as remove, sort and append return."),
        )
    if _holds(lambda f, r: np.isnan(numbers(f)).any() and not np.isnan(numbers(r)).any(), wrong):
        yield "nan", _("Whenever the result is wrong, it holds NaN, as comes of 0 / 0 or of an overflow.")
    if len(wrong) > 1 and _holds(lambda f, r: len({*_items(f)}) == 1 < min(len(f), len({*_items(r)})), wrong):
        yield "one_item", _("Whenever the result is wrong, it is one and the same item over and over.")
    if pairs and len(wrong) > 2 and (_lacks_order(pairs, wrong, False) or _lacks_order(pairs, wrong, True)):
        yield "unsorted", _("Whenever the result is wrong, its items are not in the order that is asked for.")
