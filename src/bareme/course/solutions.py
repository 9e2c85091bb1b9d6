"""Turns the reference and the known mistakes into the code of answer cells, and into notebooks."""

import json
import re
from collections.abc import Mapping

from ..notebook.modules import Module
from ..notebook.template import Slot, Template
from .assignment import Assignment
from .extracting import (
    declared_mistakes,
    extract,
    joined,
    kind_of,
    renamed,
    with_definition,
    with_uses_renamed,
)

REFERENCE_NAME = re.compile(r"\breference\.(\w+)")


def solutions(assignment: Assignment, reference: str | None = None) -> dict[str, str]:
    module = assignment.reference if reference is None else reference
    return {name: extract(module, [name], _given_to(name, assignment)) for name in assignment.functions}


def _given_to(name: str, assignment: Assignment) -> list[str]:
    """The graded names that an answer finds beside it. A module sees only its own."""
    homes = (module.graded for module in assignment.modules if name in module.graded)
    return list(next(homes, assignment.functions))


def _set_aside(copied: str, name: str, right: str) -> str:
    """The reference's own `name` becomes `right`. A class still shows its name."""
    match kind_of(name, copied):
        case "class":
            return joined(with_uses_renamed(copied, name, right), f"{right} = {name}")
        case "function":
            return renamed(copied, name, right)
    return re.sub(rf"^{name}\b", right, copied, flags=re.MULTILINE)


def mistakes(assignment: Assignment, function: str) -> dict[str, str]:
    """The code of an answer that makes each known mistake."""
    grader = assignment.sources.get(assignment.grader_path(function), b"").decode()
    imported = re.findall(r"^from (graders\S*) import", grader, re.MULTILINE)
    helpers = [assignment.sources.get(f"{name.replace('.', '/')}.py", b"").decode() for name in imported]
    right, given, found = f"_{function}", _given_to(function, assignment), {}
    for mistake in declared_mistakes(grader):
        code = extract("\n".join([*helpers, grader]), [mistake])
        borrowed = set(REFERENCE_NAME.findall(code)) - (set(given) - {function})
        copied = _set_aside(extract(assignment.reference, borrowed, given), function, right)
        code = REFERENCE_NAME.sub(lambda use: right if use[1] == function else use[1], code)
        if kind_of(function, assignment.reference) == "variable":
            code = joined(code, f"{function} = {mistake}()")
        else:
            code = renamed(code, mistake, function)
        found[mistake] = joined(copied, code)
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


def _filled_module(assignment: Assignment, module: Module, answers: Mapping[str, str]) -> bytes:
    source = answers.get(module.path, module.stub)
    for name in filter(answers.__contains__, module.graded):
        source = with_definition(source, name, answers[name])
    return source.encode()


def notebooks(assignment: Assignment, answers: Mapping[str, str]) -> dict[str, bytes]:
    """The files that a student with these answers hands in: notebooks, and the modules beside them."""
    found = {f"{template.name}.ipynb": filled(template, answers) for template in assignment.templates}
    return found | {module.path: _filled_module(assignment, module, answers) for module in assignment.modules}


def teachers_answers(assignment: Assignment) -> dict[str, str]:
    """What the teacher wrote in each answer cell and each module of `source/`, or else in the reference.

    A grade id that an earlier notebook has used is prefixed with its own notebook's name.
    """
    written = {}
    for template in assignment.templates:
        for cell in json.loads((assignment.folder / f"{template.name}.ipynb").read_bytes())["cells"]:
            if (metadata := cell["metadata"].get("nbgrader", {})).get("solution"):
                name = metadata["grade_id"]
                written[f"{template.name}/{name}" if name in written else name] = "".join(cell["source"])
    modules = {module.path: assignment.solved_module(module.path) for module in assignment.modules}
    return written | modules | solutions(assignment)
