"""An author's slips, each in a sentence that says what to change."""

import ast
import difflib
import math
import re
from collections import Counter
from collections.abc import Iterator

from ..course.assignment import Assignment
from ..course.extracting import extract
from ..course.solutions import solutions
from ..notebook.cells import squeezed
from ..notebook.shadowing import PLACEHOLDER
from ..notebook.statements import parse
from ..notebook.template import Slot
from ..pipeline.executor import Executor, Task
from ..pipeline.planning import NotebookPlan
from .idle import idle_answers

TELLING_LINE = 25
FIND_WEAK_CHECK = "bareme.proof.idle:find_weak_check"


def _body_lines(code: str) -> set[str]:
    """The lines inside functions that are long enough to give a solution away."""
    nodes = ast.walk(ast.parse(code))
    functions = [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    statements = [s for function in functions for s in function.body[bool(ast.get_docstring(function)) :]]
    lines = code.split("\n")
    found = {squeezed(line) for s in statements for line in lines[s.lineno - 1 : s.end_lineno]}
    return {line for line in found if len(line) >= TELLING_LINE}


def _gives_away(stub: str, name: str, solution: str) -> bool:
    """A method or a helper that the stub gives whole, with no solution to fill in, is given on purpose."""
    functions = (node for s in parse(stub).statements for node in ast.walk(s.node))
    given = [
        ast.get_source_segment(stub, node) or ""
        for node in functions
        if isinstance(node, ast.FunctionDef)
        and node.name != name
        and not PLACEHOLDER.search(ast.unparse(node))
    ]
    lines = Counter(map(squeezed, stub.split("\n"))) - Counter(map(squeezed, "\n".join(given).split("\n")))
    return bool(_body_lines(solution) & lines.keys())


def _has_no_code(slot: Slot) -> bool:
    return all(not line.strip() or line.lstrip().startswith("#") for line in slot.source.split("\n"))


def _orphan_graders(assignment: Assignment) -> Iterator[str]:
    for path in assignment.sources:
        found = re.fullmatch(rf"graders/{re.escape(assignment.name)}/(test_(\w+))\.py", path)
        if found and found[2] not in assignment.functions:
            near = difflib.get_close_matches(found[1], [slot.grade_id for _, slot in assignment.marked], 1)
            advice = f"rename the file, or the cell {near[0]}" if near else "add one, with its points"
            yield f"{path} has no marked cell with the grade_id {found[1]}: {advice}"


def warnings(assignment: Assignment) -> Iterator[str]:
    for _, slot in assignment.marked:
        name = slot.grade_id.removeprefix("test_")
        if name != slot.grade_id and name in assignment.functions and slot.source != slot.released:
            yield (
                f"The hidden tests of the cell {slot.grade_id} in {assignment.name} count for nothing, since "
                f"its grader gives the mark: make them checks in {assignment.grader_path(name)}"
            )


def weak_checks(assignment: Assignment, plan: NotebookPlan, executor: Executor) -> Iterator[str]:
    shared = executor.share(plan)
    solved = {name: extract(assignment.reference, [name]) for name in assignment.functions}
    tasks = (Task(name, FIND_WEAK_CHECK, shared, (name, idle_answers(name, solved[name]))) for name in solved)
    found = dict(executor.run(tasks))
    for name in filter(found.get, solved):
        check, idle = found[name]
        yield (
            f"The check {check} of {assignment.grader_path(name)} is passed by an answer that does no work "
            f"(“{idle}”): add a case that this one fails, compare tiny values with atol=0, or write "
            "@check(…, supporting=True)"
        )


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
    stubs = {grade_id: slot.released for grade_id, slot in slots.items() if slot.is_answer}
    stubs |= {name: module.stub for module in assignment.modules for name in module.graded}
    for name, solution in solutions(assignment).items():
        if name not in stubs:
            yield (
                f"{assignment.name} has no answer cell for {name}: give that cell the grade_id {name}, "
                "or define it in a .py file with solution markers"
            )
        elif _gives_away(stubs[name], name, solution):
            yield f"The stub of {name} holds lines of the solution: take them out"
    points, total = sum(slot.points for _, slot in assignment.marked), assignment.settings.total
    if total is not None and not math.isclose(points, total):
        yield f"The marked cells of {assignment.name} add up to {points:g}, not {total:g}: change the points"
