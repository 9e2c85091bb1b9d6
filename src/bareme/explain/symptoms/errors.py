"""Python's commonest errors, each in one plain sentence."""

import re
from collections.abc import Iterator

from ...language import _
from ...sandbox.messages import Error
from ..edits.names import IMPORTS


def _sentences(name: str) -> Iterator[tuple[str, str]]:
    """Each after a pattern of the error's type and message. `name` is the first that the message quotes."""
    yield (
        "^(IndentationError|TabError)|outside (function|loop)",
        _(
            "The indentation is wrong: the lines of a block start at one margin, "
            "further right than its def, if or for."
        ),
    )
    yield (
        "^SyntaxError",
        _(
            "Python cannot read a line: look there, and just above, for a missing colon, "
            "bracket or quote, or for = in the place of ==."
        ),
    )
    yield "^UnboundLocalError", _("The variable {name} is read before it has been given a value.", name=name)
    if name in IMPORTS:
        yield "^NameError", _("Python does not know the name {name}: it has to be imported first.", name=name)
    yield (
        "^NameError",
        _("Python does not know the name {name}: it is misspelt, or was never given a value.", name=name),
    )
    yield (
        "'NoneType'",
        _(
            "The code uses None as a value. A function without return gives None, "
            "and so do methods such as sort and append."
        ),
    )
    yield (
        "^IndexError.*empty|^ValueError.*(empty|zero-size)",
        _("The code asks for an item of something that is empty."),
    )
    yield (
        "^IndexError.*out of (range|bounds)",
        _("An index is out of range: n items have the indices 0 to n - 1, and an empty list has none."),
    )
    yield "^KeyError", _("The code looks up a key that the dictionary does not have.")
    yield "^ZeroDivisionError", _("The code divides by zero.")
    yield (
        "^RecursionError",
        _("The function calls itself without end: no case stops it, or the calls never reach that case."),
    )
    yield (
        "^AttributeError",
        _("The code asks a value for a method or an attribute that its type does not have."),
    )
    yield (
        "not iterable|has no len",
        _("A single value stands where a list is needed, as in a for loop or in len."),
    )
    yield (
        "not subscriptable",
        _("Square brackets follow something that has no items, such as a number or a function."),
    )
    yield (
        "not callable",
        _("Parentheses follow something that is not a function. Does a variable bear a function's name?"),
    )
    yield (
        "indices must be|as an integer|valid indices|used as indices",
        _("An index or a count is not a whole number."),
    )
    yield (
        "positional argument|keyword argument|^TypeError.*(takes|expected).*argument",
        _("A function is called with arguments that do not match its parameters."),
    )
    yield "not supported between", _("The code compares two values of different types.")
    yield (
        "unsupported operand|can only concatenate|can't multiply",
        _("An operation mixes two types that do not go together."),
    )
    yield "does not support item", _("The code changes a tuple or a string, which cannot be changed.")
    yield "unhashable", _("A list or an array is used as a key, or put in a set.")
    yield (
        "values to unpack|cannot unpack",
        _("The number of variables is not the number of values that they receive."),
    )
    yield (
        "truth value of",
        _("A condition is put on a whole array, while if, and, or need a single True or False."),
    )
    yield (
        "broadcast|mismatch|not aligned|must match",
        _("Two arrays have shapes that do not fit together: print their shape."),
    )
    yield (
        "not in (list|tuple)|substring not found",
        _("The code removes or looks for a value that is not there."),
    )
    yield "changed size during", _("The code adds or removes items of what it is looping over.")
    yield "could not convert|invalid literal", _("The code turns into a number a text that is not one.")


def plain_words(error: Error) -> str:
    """Nothing, for an uncommon error."""
    quoted = re.search(r"'(\w{1,60})'", error.message)
    text = f"{error.builtin}: {error.message}"
    return next((said for sign, said in _sentences(quoted[1] if quoted else "") if re.search(sign, text)), "")
