"""What kind of thing a value is, in the student's words."""

from decimal import Decimal
from numbers import Number
from typing import Any

import numpy as np

from ..language import _, ngettext
from ..sandbox.codec import Handle, Items, Ratio
from .stand_in import StandIn, handle_of

NUMBERS = (Number, Decimal, np.bool_)
TYPE_NAMES: list[tuple[Any, str]] = [
    ((bool, np.bool_), "bool"),
    ((int, np.integer), "int"),
    (Ratio, "Fraction"),
    ((float, np.floating), "float"),
    (str, "str"),
    (tuple, "tuple"),
    (list, "list"),
    (dict, "dict"),
    ((set, frozenset), "set"),
]


def type_name(value: Any) -> str:
    """As in the student's notebook, save that NumPy's numbers go by Python's names."""
    if type(value) is StandIn:
        return handle_of(value).kind[:40]
    if isinstance(value, (Handle, Items)):
        return value.kind[:40]
    return next((name for kinds, name in TYPE_NAMES if isinstance(value, kinds)), type(value).__name__)


def nature(value: Any) -> str:
    name = type_name(value)
    is_live = isinstance(value, (Handle, StandIn))
    match "?" if is_live and name in ("list", "tuple", "ndarray", "Series", "DataFrame") else name:
        case "NoneType":
            return _("None (is a return missing?)")
        case "bool":
            return _("a boolean")
        case "int" | "float" | "Fraction":
            return _("a number")
        case "str":
            return _("a string")
        case "dict":
            return _("a dictionary")
        case "set":
            return _("a set")
        case "list":
            return ngettext("a list of {count} item", "a list of {count} items", len(value))
        case "tuple":
            return ngettext("a tuple of {count} item", "a tuple of {count} items", len(value))
        case "ndarray":
            return _("an array of shape {shape}", shape=value.shape)
        case "Series":
            return ngettext("a Series of {count} value", "a Series of {count} values", len(value))
        case "DataFrame":
            return _("a DataFrame of shape {shape}", shape=value.shape)
        case "generator":
            return _("a generator, whose values are not yet computed (think of list)")
        case "map" | "zip" | "filter" | "reversed" | "list_reverseiterator":
            return _("a {kind} object, whose values are not yet computed (think of list)", kind=name)
        case "function":
            return _("a function (are brackets missing?)")
        case "builtin_function_or_method" | "method":
            return _("a method (are brackets missing?)")
    return _("an object of type {kind}", kind=name)
