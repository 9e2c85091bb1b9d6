"""Values as Python text: exact in a line to paste, rounded in a result to read."""

import contextlib
import dataclasses
import datetime
import importlib
import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from types import BuiltinFunctionType
from typing import Any

import numpy as np

from ..language import _
from ..sandbox.codec import Items, Ratio
from ..sandbox.messages import Arguments, Call, Link, thaw
from ..sandbox.tables import is_table
from .natures import type_name
from .patterns import formula

LONGEST_CALL = 2000
LONGEST_VALUE = 400
MOST_ROWS = 8
WRITTEN_AS_THEY_ARE = (int, complex, range, slice, Fraction, datetime.date, datetime.time, datetime.timedelta)


class Unwritable(Exception):
    """The value has no literal."""


def _joined(opening: str, items: Iterable[Iterator[str]], closing: str) -> Iterator[str]:
    yield opening
    for index, item in enumerate(items):
        yield ", " if index else ""
        yield from item
    yield closing


def _column(values: Any) -> Iterator[str]:
    kind, items = (
        str(values.dtype),
        [None if gap else item for item, gap in zip(values, values.isna(), strict=True)],
    )
    if kind == "category":
        details = f"categories={exactly(list(values.dtype.categories))}, ordered={values.dtype.ordered}"
        return _joined("pd.Categorical(", [_pieces(items, exact=True), iter([details])], ")")
    if values.dtype.kind in "Mm" or kind.startswith(("Int", "Float", "bool", "string", "period")):
        items = [item if item is None or values.dtype.kind in "biuf" else str(item) for item in items]
        return _joined("pd.array(", [_pieces(items, exact=True), iter([f"dtype={kind!r}"])], ")")
    return _pieces(items, exact=True)


def _table(table: Any) -> Iterator[str]:
    if not hasattr(table, "iloc"):
        return _column(table)
    index, options = table.index, []
    if index.nlevels > 1 or getattr(table, "columns", index).has_duplicates:
        raise Unwritable
    if index.name is not None or index.tolist() != list(range(len(index))):
        name = [iter([f"name={index.name!r}"])] * (index.name is not None)
        options.append(_joined("index=pd.Index(", [_column(index), *name], ")"))
    if table.ndim == 1:
        return _joined(
            "pd.Series(",
            [_column(table), *options, *[iter([f"name={table.name!r}"])] * (table.name is not None)],
            ")",
        )
    columns = (_joined(f"{label!r}: ", [_column(column)], "") for label, column in table.items())
    return _joined("pd.DataFrame(", [_joined("{", columns, "}"), *options], ")")


def _keywords(value: Any) -> dict[str, Any] | None:
    """Those that build an object of the reference's again, if its attributes are its arguments."""
    if not type(value).__module__.startswith("reference."):
        return None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    with contextlib.suppress(Exception):
        rebuilt = vars(type(value)(**vars(value)))
        if all(rebuilt[name] is item for name, item in vars(value).items()):
            return dict(vars(value))
    return None


def _pieces(value: Any, exact: bool, nested: bool = False) -> Iterator[str]:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Ratio):
        value = Fraction(value)
    if isinstance(value, Link) and value.text:
        yield value.text
    elif isinstance(value, np.ndarray) and exact and not nested and (text := formula(value)):
        yield text
    elif isinstance(value, np.ndarray) and value.ndim:
        brackets = ("[", "]") if nested else ("np.array([" if exact else "array([", "])")
        yield from _joined(brackets[0], (_pieces(row, exact, nested=True) for row in value), brackets[1])
    elif is_table(value):
        yield from _table(value) if exact else [_shown_table(value)]
    elif isinstance(value, (set, frozenset)):
        items = sorted("".join(_pieces(item, exact)) for item in value)
        yield f"{{{', '.join(items)}}}" if items else "set()"
    elif isinstance(value, (list, tuple)) and not isinstance(value, Link):
        opening, closing = ("(", ",)" if len(value) == 1 else ")") if isinstance(value, tuple) else ("[", "]")
        if type(value) is Items:
            opening, closing = f"{value.kind}([", "])"
        yield from _joined(opening, (_pieces(item, exact) for item in value), closing)
    elif isinstance(value, dict):
        pairs = (_joined(f"{key!r:.80}: ", [_pieces(item, exact)], "") for key, item in value.items())
        yield from _joined("{", pairs, "}")
    elif isinstance(value, float) and not math.isfinite(value):
        yield f"float('{value}')" if exact else str(value)
    elif isinstance(value, float):
        yield repr(value if exact else float(f"{value:.9g}"))
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield _("<a huge integer>")
    elif isinstance(value, (str, bytes)):
        yield repr(value[: LONGEST_CALL + 1])
    elif value is None or isinstance(value, WRITTEN_AS_THEY_ARE):
        yield repr(value) if exact else str(value)
    elif isinstance(value, Exception) and type(value).__module__ == "builtins":
        yield repr(value)
    elif isinstance(value, (type, BuiltinFunctionType)) and value.__module__ in ("builtins", "math"):
        yield f"{value.__module__}.{value.__name__}".removeprefix("builtins.")
    elif (keywords := _keywords(value)) is not None:
        fields = (_joined(f"{name}=", [_pieces(item, exact)], "") for name, item in keywords.items())
        yield from _joined(f"{type_name(value)}(", fields, ")")
    elif exact:
        raise Unwritable
    else:
        yield f"<{type_name(value)}>"


def _shown_table(table: Any) -> str:
    if not hasattr(table, "iloc"):
        return show(table.tolist())
    return str(table.to_string(max_rows=MOST_ROWS, **{"max_cols": MOST_ROWS} if table.ndim == 2 else {}))


def _cut(pieces: Iterator[str], length: int) -> str:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > length:
            return text[:length] + "…"
    return text


def show(value: Any) -> str:
    return _cut(_pieces(value, exact=False), LONGEST_VALUE * (1 + is_table(value)))


def exactly(value: Any) -> str | None:
    """Code that gives this value, if there is any of a length to paste."""
    try:
        text = _cut(_pieces(value, exact=True), LONGEST_CALL)
    except Unwritable:
        return None
    return text if len(text) <= LONGEST_CALL else None


def arguments_of(call: Call, meet: Callable[[Link], Any] = lambda link: link) -> Arguments:
    """As the check gave them, with what `meet` makes of each object or function that did not travel."""

    def follow(*fields: Any) -> Any:
        link = Link(*fields)
        return (
            getattr(importlib.import_module(link.key[0]), link.key[1]) if link.kind == "name" else meet(link)
        )

    return thaw(call.arguments, follow) if call.arguments else ((), {})


def bulk(call: Call) -> int:
    """About how many characters the arguments take, with every number written out."""
    if call.arguments is None:
        return 0
    if len(call.arguments) > LONGEST_CALL and b"pandas" not in call.arguments:
        return LONGEST_CALL + len(call.arguments)
    files = sum(len(text) for _, text in call.files)
    return files + len(_cut(_pieces(arguments_of(call), exact=False), LONGEST_CALL))
