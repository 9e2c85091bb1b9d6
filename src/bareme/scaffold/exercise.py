"""`bareme new`: an exercise that already passes `bareme verify`, for its author to rewrite."""

import json
import keyword
from pathlib import Path
from typing import Any

from .. import files
from ..course.folders import Course
from ..errors import Problem
from ..language import _, pgettext
from ..records.gradebook import Gradebook
from .layout import quoted, template

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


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
    heading, question = _("Question"), _("When is the median better than the mean?")
    cells = [
        _cell("markdown", pgettext("in code", "title"), f"# {assignment}"),
        _cell("markdown", pgettext("in code", "statement"), f"## {heading}\n\n{question}"),
        _cell("markdown", "question", _("When a few values are outliers."), answer=True, points=2),
    ]
    return {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}


def _exercise(function: str) -> list[Any]:
    values = pgettext("in code", "values")
    statement = _(
        "Return the median of a non-empty list of numbers: the middle value once the list is sorted, or the "
        "mean of the two middle values. The list passed in must not be changed."
    )
    summary = _("Return the median of the list {name}.", name=values)
    stub = f'def {function}({values}):\n    """{summary}"""\n    ### BEGIN SOLUTION\n    ### END SOLUTION'
    why, passed = _("Once the list is sorted, 3 is in the middle."), _("This example passes.")
    examples = f"assert {function}([7, 1, 3]) == 3, {quoted(why)}\nprint({quoted(passed)})"
    statement_id = pgettext("in code", "statement") + f"_{function}"
    return [
        _cell("markdown", statement_id, f"## `{function}({values})`\n\n{statement}"),
        _cell("code", function, stub, answer=True),
        _cell("code", f"test_{function}", examples, points=18),
    ]


def _words(assignment: str, function: str) -> dict[str, str]:
    """For the templates of the reference and the grader."""
    return {
        "ASSIGNMENT": assignment,
        "FUNCTION": function,
        "VALUES": pgettext("in code", "values"),
        "SORTED": pgettext("in code", "ordered"),
        "ODD": _("With an odd number of values, the median is the middle one."),
        "EVEN": _("With an even number of values, the median is the mean of the two middle ones."),
        "MISTAKE": quoted(_("An even number of values is overlooked.")),
        "HINT": quoted(_("What is the middle value of [1, 4]?")),
    }


def add_exercise(course: Course, assignment: str, function: str) -> list[Path]:
    """Add it after the assignment's last exercise, making the assignment if need be."""
    for name in (assignment, function):
        if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
            raise Problem(f"{name!r} must be a plain Python name, such as lab9_texts.")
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
    notebook["cells"][place:place] = _exercise(function)
    earlier = reference.read_text(encoding="utf-8") + "\n\n" if reference.exists() else ""
    files.write(source, json.dumps(notebook, ensure_ascii=False, indent=1) + "\n")
    files.write(reference, earlier + template("reference.py", **_words(assignment, function)))
    files.write(grader, template("grader.py", **_words(assignment, function)))
    return [source, reference, grader]
