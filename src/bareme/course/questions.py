"""Finds the short and multiple-choice questions, which could be answered by trying each option."""

import ast
import json
from functools import lru_cache

from ..grading.result import CellKey
from ..notebook.template import Template
from .assignment import Assignment
from .extracting import kind_of


def _only_gives_values(source: str) -> bool:
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        return False
    values = [s.value for s in statements if isinstance(s, (ast.Assign, ast.AnnAssign)) and s.value]
    computes = any(isinstance(node, (ast.Name, ast.Lambda)) for value in values for node in ast.walk(value))
    return bool(values) and len(values) == len(statements) and not computes


def _solutions(assignment: Assignment, template: Template) -> dict[str, str]:
    cells = json.loads((assignment.folder / f"{template.name}.ipynb").read_bytes())["cells"]
    return {cell["metadata"].get("nbgrader", {}).get("grade_id"): "".join(cell["source"]) for cell in cells}


@lru_cache(maxsize=64)
def questions(assignment: Assignment) -> frozenset[CellKey]:
    """Their marked cells and their answer cells.

    A question is a graded variable, or hidden tests under an answer such as `choice = "b"`.
    """
    found = set[CellKey]()
    for template in assignment.templates:
        answer, solutions = "", _solutions(assignment, template)
        for slot in template.slots:
            answer = slot.grade_id if slot.is_answer else answer
            if not slot.is_marked or slot.is_manual:
                continue
            if (name := slot.grade_id.removeprefix("test_")) in assignment.functions:
                if kind_of(name, assignment.reference) == "variable":
                    found |= {(template.name, slot.grade_id), (template.name, name)}
            elif slot.source != slot.released and _only_gives_values(solutions.get(answer, "")):
                found |= {(template.name, slot.grade_id), (template.name, answer)}
    return frozenset(found)
