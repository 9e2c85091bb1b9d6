"""`bareme new`: an exercise that already passes `bareme verify`, for its author to rewrite."""

import json
import keyword
from pathlib import Path
from typing import Any

from .. import files
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from .layout import template

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
STATEMENT = """## `{function}(valeurs)`

Renvoyez la médiane d'une liste non vide de nombres : la valeur du milieu, une fois la liste triée, ou la \
moyenne des deux valeurs du milieu. La liste reçue ne doit pas être modifiée."""
STUB = '''def {function}(valeurs):
    """Renvoie la médiane de la liste valeurs."""
    ### BEGIN SOLUTION
    ### END SOLUTION'''
EXAMPLES = """assert {function}([7, 1, 3]) == 3, "Une fois la liste triée, 3 est au milieu."
print("Cet exemple passe.")"""


def _cell(kind: str, grade_id: str, source: str, answer: bool = False, points: float | None = None) -> Any:
    roles = {"grade": points is not None, "solution": answer, "locked": not answer, "task": False}
    nbgrader = {"grade_id": grade_id, **roles, "schema_version": 3} | ({"points": points} if points else {})
    code: dict[str, Any] = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {
        "id": grade_id[:64],
        "cell_type": kind,
        "source": source,
        "metadata": {"nbgrader": nbgrader},
    } | code


def _new_notebook(assignment: str) -> Any:
    cells = [
        _cell("markdown", "titre", f"# {assignment}"),
        _cell("markdown", "enonce", "## Question\n\nQuand la médiane vaut-elle mieux que la moyenne ?"),
        _cell("markdown", "question", "Quand quelques valeurs sont aberrantes.", answer=True, points=2),
    ]
    return {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}


def add_exercise(course: Course, assignment: str, function: str) -> list[Path]:
    """Add it after the assignment's last exercise, making the assignment if need be."""
    for name in (assignment, function):
        if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
            raise Problem(f"{name!r} must be a plain Python name, such as tp9_textes.")
    folder = course.source / assignment
    source = min(folder.glob("*.ipynb"), default=folder / f"{assignment}.ipynb")
    reference = course.root / "reference" / f"{assignment}.py"
    grader = course.root / "graders" / assignment / f"test_{function}.py"
    notebook = json.loads(source.read_bytes()) if source.exists() else _new_notebook(assignment)
    roles = [cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"]]
    if grader.exists() or any(role.get("grade_id") == function for role in roles):
        raise Problem(f"{assignment} already has {function}: name another exercise with --function.")
    if course.gradebook.exists():
        with Gradebook(course) as gradebook:
            if gradebook.fingerprints(assignment):
                raise Problem(
                    f"{assignment} has graded work, and nbgrader cannot add a marked cell to it: put "
                    f"{function} in a new assignment."
                )

    tests = [index for index, role in enumerate(roles) if role.get("grade") and not role.get("solution")]
    place = max(tests, default=0) + 1
    notebook["cells"][place:place] = [
        _cell("markdown", f"enonce_{function}", STATEMENT.format(function=function)),
        _cell("code", function, STUB.format(function=function), answer=True),
        _cell("code", f"test_{function}", EXAMPLES.format(function=function), points=18),
    ]
    earlier = reference.read_text(encoding="utf-8") + "\n\n" if reference.exists() else ""
    files.write(source, json.dumps(notebook, ensure_ascii=False, indent=1) + "\n")
    files.write(reference, earlier + template("reference.py", FUNCTION=function))
    files.write(grader, template("grader.py", FUNCTION=function, ASSIGNMENT=assignment))
    return [source, reference, grader]
