"""Values as Python text: exact in a line to paste, rounded in a result to read."""

import math
import pickle
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..sandbox.messages import Call
from .patterns import formula

LONGEST_CALL = 2000
LONGEST_VALUE = 400


class Unwritable(Exception):
    """The value has no literal."""


def _joined(opening: str, items: Iterable[Iterator[str]], closing: str) -> Iterator[str]:
    yield opening
    for index, item in enumerate(items):
        yield ", " if index else ""
        yield from item
    yield closing


def _pieces(value: Any, exact: bool, nested: bool = False) -> Iterator[str]:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray) and exact and not nested and (text := formula(value)):
        yield text
    elif isinstance(value, np.ndarray):
        brackets = ("np.array([", "])") if exact and not nested else ("[", "]")
        yield from _joined(brackets[0], (_pieces(row, exact, nested=True) for row in value), brackets[1])
    elif isinstance(value, (list, tuple, set)):
        opening, closing = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        closing = ",)" if closing == ")" and len(value) == 1 else closing
        yield from _joined(opening, (_pieces(item, exact) for item in value), closing)
    elif isinstance(value, dict):
        pairs = (_joined(f"{key!r:.80}: ", [_pieces(item, exact)], "") for key, item in value.items())
        yield from _joined("{", pairs, "}")
    elif isinstance(value, float) and not math.isfinite(value):
        yield f"float('{value}')" if exact else str(value)
    elif isinstance(value, float):
        yield repr(value if exact else float(f"{value:.9g}"))
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield "<un entier immense>"
    elif isinstance(value, (str, bytes)):
        yield repr(value[: LONGEST_CALL + 1])
    elif value is None or isinstance(value, int):
        yield repr(value)
    elif exact:
        raise Unwritable
    else:
        yield f"<{type(value).__name__}>"


def _cut(pieces: Iterator[str], length: int) -> str:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > length:
            return text[:length] + "…"
    return text


def show(value: Any) -> str:
    return _cut(_pieces(value, exact=False), LONGEST_VALUE)


def bulk(call: Call) -> int:
    """About how many characters the arguments take, with every number written out."""
    if call.arguments is None:
        return 0
    if len(call.arguments) > LONGEST_CALL:
        return LONGEST_CALL + len(call.arguments)
    files = sum(len(text) for _, text in call.files)
    return files + len(_cut(_pieces(pickle.loads(call.arguments), exact=False), LONGEST_CALL))


def paste_line(name: str, call: Call) -> str | None:
    """Code that makes the call again, unless the case is too large to write out."""
    if call.arguments is None:
        return name
    args, kwargs = pickle.loads(call.arguments)
    arguments = [_pieces(value, exact=True) for value in args]
    for first in set(dict(call.twins).values()):
        arguments[first] = _joined(f"_x{first} := ", [arguments[first]], "")
    for position, first in call.twins:
        arguments[position] = iter([f"_x{first}"])
    arguments += [_joined(f"{key}=", [_pieces(value, exact=True)], "") for key, value in kwargs.items()]
    lines = [f"with open({file!r}, 'wb') as f: f.write({text!r}.encode())" for file, text in call.files]
    try:
        text = "\n".join([*lines, _cut(_joined(f"{name}(", arguments, ")"), LONGEST_CALL)])
    except Unwritable:
        return None
    return text if len(text) <= LONGEST_CALL else None


def outline(name: str, call: Call) -> str:
    """A large call, with the size of each large argument in place of its contents."""

    def brief(value: Any) -> str:
        if len(text := repr(value) if type(value) is float else show(value)) <= 40 and not text.startswith(
            "<"
        ):
            return text
        if hasattr(value, "shape"):
            return f"<tableau de forme {tuple(value.shape)}>"
        return f"<{len(value)} éléments>" if hasattr(value, "__len__") else text

    args, kwargs = pickle.loads(call.arguments) if call.arguments else ((), {})
    return f"{name}({', '.join([*map(brief, args), *(f'{key}={brief(kwargs[key])}' for key in kwargs)])})"
