"""Turns the reference and the known mistakes into the code of answer cells, and into notebooks."""

import ast
import json
import re
from collections.abc import Collection, Mapping
from functools import cache

from ..notebook.template import Slot, Template
from .assignment import Assignment

REFERENCE_NAME = re.compile(r"\breference\.(\w+)")
COURSE_IMPORT = re.compile(r"from (graders|reference|bareme)\b")


@cache
def _statements(module: str) -> list[tuple[set[str], set[str], str]]:
    """For each top-level statement: the names that it binds, those that it reads, and its text."""
    lines, found = module.split("\n"), []
    for node in ast.parse(module).body:
        start = node.lineno
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            node.decorator_list = [
                d for d in node.decorator_list if not ast.unparse(d).startswith("mistake(")
            ]
            binds, start = {node.name}, min([start, *(d.lineno for d in node.decorator_list)])
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            binds = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        else:
            binds = {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        reads = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}
        if isinstance(node, ast.FunctionDef):
            reads -= {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}
        if not COURSE_IMPORT.match(text := "\n".join(lines[start - 1 : node.end_lineno])):
            found.append((binds, reads, text))
    return found


def extract(module: str, names: Collection[str], given: Collection[str] = ()) -> str:
    """The statements that define `names`, with all that they need except what is `given`."""
    needed, size = set(names), 0
    while len(needed) > size:
        size = len(needed)
        for binds, reads, _ in _statements(module):
            if binds & needed:
                needed |= reads - set(given)
    texts = dict.fromkeys(text for binds, _, text in _statements(module) if binds & needed)
    return "".join(f"\n\n\n{text}" if "\n" in text else f"\n{text}" for text in texts).strip()


def solutions(assignment: Assignment, reference: str | None = None) -> dict[str, str]:
    module = assignment.reference if reference is None else reference
    return {name: extract(module, [name], assignment.functions) for name in assignment.functions}


def is_function(name: str, code: str) -> bool:
    """Otherwise it is a graded variable."""
    return bool(re.search(rf"^def {name}\b", code, re.MULTILINE))


def renamed(code: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![\w.]){old}(?=\()", new, code)


def mistakes(assignment: Assignment, function: str) -> dict[str, str]:
    """The code of an answer that makes each known mistake."""
    grader = assignment.sources.get(assignment.grader_path(function), b"").decode()
    imported = re.findall(r"^from (graders\S*) import", grader, re.MULTILINE)
    helpers = [assignment.sources.get(f"{name.replace('.', '/')}.py", b"").decode() for name in imported]
    right, found = f"_{function}", {}
    for node in ast.parse(grader).body:
        if isinstance(node, ast.FunctionDef) and any(
            ast.unparse(d).startswith("mistake(") for d in node.decorator_list
        ):
            code = extract("\n".join([*helpers, grader]), [node.name])
            borrowed = set(REFERENCE_NAME.findall(code)) - (assignment.functions.keys() - {function})
            copied = extract(assignment.reference, borrowed, assignment.functions)
            code = REFERENCE_NAME.sub(lambda use: right if use[1] == function else use[1], code)
            if is_function(function, assignment.reference):
                copied, code = renamed(copied, function, right), renamed(code, node.name, function)
            else:
                copied = re.sub(rf"^{function}\b", right, copied, flags=re.MULTILINE)
                code += f"\n\n\n{function} = {node.name}()"
            found[node.name] = f"{copied}\n\n\n{code}".strip()
    return found


def _answer(template: Template, slot: Slot, answers: Mapping[str, str]) -> str:
    return answers.get(f"{template.name}/{slot.grade_id}", answers.get(slot.grade_id, slot.released))


def filled(template: Template, answers: Mapping[str, str]) -> bytes:
    """The released notebook, with these sources in the answer cells that have their grade ids."""
    cells: list[dict[str, object]] = [
        {
            "id": slot.id or f"cell-{index}",
            "cell_type": slot.type,
            "metadata": slot.metadata,
            "source": _answer(template, slot, answers) if slot.is_answer else slot.released,
            **({"execution_count": None, "outputs": []} if slot.type == "code" else {}),
            **({"attachments": slot.attachments} if slot.attachments else {}),
        }
        for index, slot in enumerate(template.slots)
    ]
    notebook = {"cells": cells, "metadata": template.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def notebooks(assignment: Assignment, answers: Mapping[str, str]) -> dict[str, bytes]:
    return {f"{template.name}.ipynb": filled(template, answers) for template in assignment.templates}


def teachers_answers(assignment: Assignment) -> dict[str, str]:
    """What the teacher wrote in each answer cell of `source/`, or else in the reference.

    A grade id that an earlier notebook has used is prefixed with its own notebook's name.
    """
    written = {}
    for template in assignment.templates:
        for cell in json.loads((assignment.folder / f"{template.name}.ipynb").read_bytes())["cells"]:
            if (metadata := cell["metadata"].get("nbgrader", {})).get("solution"):
                name = metadata["grade_id"]
                written[f"{template.name}/{name}" if name in written else name] = "".join(cell["source"])
    return written | solutions(assignment)
