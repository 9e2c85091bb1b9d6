"""What a check may do with an object that stays in the sandbox, and how each is written in Python."""

import dataclasses
import operator
from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple


class Operation(NamedTuple):
    """`text` has the object as `{0}`, then the arguments."""

    perform: Callable[..., Any]
    text: str


def _attributes(value: Any) -> list[str]:
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.compare]
    return [name for holder in ("__dict__", "__slots__", "_fields") for name in getattr(value, holder, ())]


def own_state(value: Any) -> dict[str, Any]:
    """Two objects of the answer's that keep everything private can still be compared with each other."""
    return public_state(value) or {name: getattr(value, name) for name in _attributes(value)}


def public_state(value: Any) -> dict[str, Any]:
    """The attributes by which two objects are compared."""
    if isinstance(value, Enum):
        return {"name": value.name}
    return {name: getattr(value, name) for name in _attributes(value) if not name.startswith("_")}


def _reflected(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: function(left, right)


ARITHMETIC = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "matmul": "@",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "and": "&",
    "or": "|",
    "xor": "^",
    "lshift": "<<",
    "rshift": ">>",
}
ORDER = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
UNARY = {"neg": "-", "pos": "+", "invert": "~"}
BUILT_IN: tuple[Callable[..., Any], ...] = (len, iter, next, reversed, bool, str, repr, int, float, abs)

# By the name of the special method. Equality is not among them: the student's `__eq__` decides no check.
SPECIAL = {
    "__call__": Operation(operator.call, ""),
    "__getitem__": Operation(operator.getitem, "{0}[{1}]"),
    "__setitem__": Operation(operator.setitem, "{0}[{1}] = {2}"),
    "__delitem__": Operation(operator.delitem, "del {0}[{1}]"),
    "__contains__": Operation(operator.contains, "({1} in {0})"),
    "__format__": Operation(format, "format({0}, {1})"),
    "__enter__": Operation(lambda manager: manager.__enter__(), "{0}.__enter__()"),
    "__exit__": Operation(lambda manager, *why: manager.__exit__(*why), "{0}.__exit__({1}, {2}, {3})"),
    **{f"__{each.__name__}__": Operation(each, each.__name__ + "({0})") for each in BUILT_IN},
    **{f"__{name}__": Operation(getattr(operator, name), f"({sign}{{0}})") for name, sign in UNARY.items()},
}
for name, sign in (ARITHMETIC | ORDER).items():
    SPECIAL[f"__{name}__"] = Operation(getattr(operator, f"__{name}__"), f"({{0}} {sign} {{1}})")
for name, sign in ARITHMETIC.items():
    SPECIAL[f"__r{name}__"] = Operation(_reflected(SPECIAL[f"__{name}__"].perform), f"({{1}} {sign} {{0}})")
    SPECIAL[f"__i{name}__"] = Operation(getattr(operator, f"__i{name}__"), f"{{0}} {sign}= {{1}}")

OPERATIONS = SPECIAL | {
    "getattr": Operation(getattr, "{0}.{1}"),
    "setattr": Operation(setattr, "{0}.{1} = {2}"),
    "state": Operation(own_state, "vars({0})"),
}
