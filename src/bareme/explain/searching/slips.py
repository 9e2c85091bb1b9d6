"""Words a slip: its line and its kind for the student, and the edit for the teacher alone."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from ...grading.result import Slip
from ...language import _

LONGEST_LINE = 120


class Fault(NamedTuple):
    """A line of a cell. `owner` names its definition, unless that is the graded one."""

    kind: str
    line: int
    code: str
    owner: str = ""


def _kinds() -> dict[str, str]:
    return {
        "arguments": _("a call lacks an argument, or has one too many"),
        "axis": _("an operation on an array does not run along the right axis"),
        "bound": _("an index or a bound is not the right one"),
        "brackets": _("parentheses are missing, or are confused with square brackets"),
        "class_attribute": _("this value belongs to the class, so all of its objects share it"),
        "comparison": _("a comparison is not the right one"),
        "condition": _("the logic of a condition is not right"),
        "constant": _("a constant is not the right one"),
        "copy": _("data is changed in place while it is still needed as it was"),
        "default": _("a default value is made only once, so all the calls share it"),
        "early": _("this runs inside the loop, before all the items have been seen"),
        "emptiness": _("this test does not recognise every empty sequence"),
        "empty": _("the function that starts here does not deal properly with an empty input"),
        "empty_stops": _("an empty input reaches this line, which cannot deal with it"),
        "overwritten": _("a value is overwritten here, though the next line still needs it"),
        "unset": _("a variable may have no value yet when this line reads it"),
        "zero": _("the function that starts here does not deal properly with an argument that is 0"),
        "ending": _("after this line, the function can end without returning its result"),
        "extra": _("a function is applied that should not be"),
        "factor": _("a formula lacks a factor or a term"),
        "formula": _("a formula has a part too many"),
        "function": _("a function or a method is mistaken for another"),
        "import": _("a name is used that has not been imported"),
        "in_place": _("a method that works in place returns None, not the result"),
        "indentation": _("the indentation puts this line in the wrong block"),
        "item": _("an item is confused with its position, or a part with the whole"),
        "keyword": _("a keyword does not branch or loop as is needed here"),
        "loop": _("the loop does not run over the right things"),
        "lost": _("a value is computed, but is not kept"),
        "missing": _("the block that starts here lacks a statement"),
        "name": _("a name is used that does not exist here"),
        "needless": _("this statement spoils the result"),
        "one": _("a value is off by one"),
        "operator": _("an operator is not the right one"),
        "order": _("two things are in the wrong order"),
        "parentheses": _("the operations are not grouped as they should be"),
        "place": _("this statement does not run at the right moment"),
        "print": _("the result is printed, but is not returned"),
        "raise": _("the exception is returned, but is not raised"),
        "return": _("a value is computed, but is not returned"),
        "returned": _("the value returned is not the right one"),
        "shape": _("an array does not have the right shape or orientation"),
        "shared": _("from here on, the function works on its caller's own data"),
        "sign": _("a sign is wrong"),
        "start": _("the starting value does not suit every input"),
        "step": _("the calculation lacks a step"),
        "stub": _("this line came with the blank answer, and stops your code: remove it"),
        "syntax": _("a sign of punctuation is missing or wrong"),
        "term": _("a formula lacks a factor or a term"),
        "type": _("a value is not of the right type"),
        "variable": _("a variable is used in the place of another"),
    }


def _sentence(fault: Fault) -> str:
    values = {"line": fault.line, "code": fault.code.strip()[:LONGEST_LINE], "kind": _kinds()[fault.kind]}
    if fault.owner:
        return _("Line {line} of the cell of {owner}, “{code}”: {kind}.", owner=fault.owner, **values)
    return _("Line {line}, “{code}”: {kind}.", **values)


def _difference(before: str, after: str) -> list[str]:
    changes = difflib.unified_diff(before.split("\n"), after.split("\n"), n=0)
    return [f"{line[0]} {line[1:]}" for line in list(changes)[2:] if not line.startswith("@@")]


def slip_of(faults: Sequence[Fault], edits: int, cells: Sequence[tuple[str, str]]) -> Slip:
    """`cells` are those that were edited, each before and after."""
    faults = sorted(dict.fromkeys(faults), key=lambda fault: (fault.owner, fault.line))
    edit = "\n".join(line for before, after in cells for line in _difference(before, after))
    places = tuple((fault.line, fault.code.strip()) for fault in faults)
    return Slip(faults[0].line, faults[0].kind, " ".join(map(_sentence, faults)), edit, edits, places)
