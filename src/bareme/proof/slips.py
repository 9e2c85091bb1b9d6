"""An author's slips, each in a sentence that says what to change."""

import ast
import difflib
import math
import re
from collections.abc import Iterator

from ..course.assignment import Assignment
from ..course.solutions import solutions
from ..notebook.cells import squeezed
from ..notebook.template import Slot
from ..pipeline.planning import NotebookPlan

TELLING_LINE = 25


def _body_lines(code: str) -> set[str]:
    """The lines inside functions that are long enough to give a solution away."""
    functions = [node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)]
    statements = [s for function in functions for s in function.body[bool(ast.get_docstring(function)) :]]
    lines = code.split("\n")
    found = {squeezed(line) for s in statements for line in lines[s.lineno - 1 : s.end_lineno]}
    return {line for line in found if len(line) >= TELLING_LINE}


def _has_no_code(slot: Slot) -> bool:
    return all(not line.strip() or line.lstrip().startswith("#") for line in slot.source.split("\n"))


def _orphan_graders(assignment: Assignment) -> Iterator[str]:
    for path in assignment.sources:
        found = re.fullmatch(rf"graders/{re.escape(assignment.name)}/(test_(\w+))\.py", path)
        if found and found[2] not in assignment.functions:
            near = difflib.get_close_matches(found[1], [slot.grade_id for _, slot in assignment.marked], 1)
            advice = f"rename the file, or the cell {near[0]}" if near else "add one, with its points"
            yield f"{path} has no marked cell with the grade_id {found[1]}: {advice}"


def slips(assignment: Assignment, plan: NotebookPlan) -> Iterator[str]:
    yield from _orphan_graders(assignment)
    yield from plan.faults.values()
    slots = {slot.grade_id: slot for template in assignment.templates for slot in template.slots}
    for _, slot in assignment.marked:
        is_checked = slot.is_manual or slot.grade_id.removeprefix("test_") in assignment.functions
        if not is_checked and _has_no_code(slot):
            yield f"The marked cell {slot.grade_id} has no check: add asserts to it, or write its grader"
    if plan.faults:
        return
    for name, solution in solutions(assignment).items():
        if name not in slots or not slots[name].is_answer:
            yield f"{assignment.name} has no answer cell for {name}: give that cell the grade_id {name}"
        elif _body_lines(solution) & set(map(squeezed, slots[name].released.split("\n"))):
            yield f"The stub of {name} holds lines of the solution: take them out"
    points, total = sum(slot.points for _, slot in assignment.marked), assignment.settings.total
    if total is not None and not math.isclose(points, total):
        yield f"The marked cells of {assignment.name} add up to {points:g}, not {total:g}: change the points"
