"""Cases that differ in a single argument."""

from collections.abc import Sequence
from typing import Any


def one_change_each(first: Sequence[Any], other: Sequence[Any]) -> list[tuple[Any, ...]]:
    """`first`, then `first` with each argument in turn taken from `other`.

    An answer that remembers its results under a key that leaves an argument out fails on one of them.
    """
    changed = [(*first[:i], value, *first[i + 1 :]) for i, value in enumerate(other)]
    return [tuple(first), *changed]
