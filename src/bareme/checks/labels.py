"""Matching the rows and the columns of two pandas objects by their labels."""

from collections import Counter
from typing import Any

from ..language import _
from .failure import mismatch
from .literals import show


def cells(column: Any) -> list[Any]:
    """Its values, with None for any that is missing."""
    import pandas as pd

    return [None if pd.isna(value) is True else value for value in column.tolist()]


def _numbered(index: Any) -> list[tuple[Any, int]]:
    """A label that repeats is told apart by its rank."""
    seen, labels = Counter[Any](), []
    for label in zip(*(cells(index.get_level_values(level)) for level in range(index.nlevels)), strict=True):
        labels.append((label if label[1:] else label[0], seen[label]))
        seen[label] += 1
    return labels


def matched(found: Any, expected: Any, what: str, ordered: bool, are_columns: bool) -> list[tuple[Any, int]]:
    """Each label of the `expected` index, with its position in the one `found`."""
    theirs, ours = _numbered(found), _numbered(expected)
    positions = {label: position for position, label in enumerate(theirs)}
    is_reordered = positions.keys() == set(ours)
    if is_reordered and (theirs == ours or not ordered):
        return [(label[0], positions[label]) for label in ours]

    def listed(labels: list[tuple[Any, int]]) -> str:
        text = show([label for label, rank in labels])
        return _("the columns {labels}", labels=text) if are_columns else _("the index {labels}", labels=text)

    wanted = _("{labels}, in that order", labels=listed(ours)) if is_reordered else listed(ours)
    raise mismatch(what, wanted, listed(theirs))
