"""The other ways in: courses with plain asserts, and exercises on a class or on a table."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from bareme import files
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.course.solutions import mistakes, teachers_answers
from bareme.scaffold.demo import model_course
from bareme.scaffold.layout import lay_out

from .classes import hand_in, make_class, stock_course
from .grading import scaled_stock
from .measure import Cost, measure

EXAMPLE = "station"


def _row(title: str, ours: Cost, theirs: Cost) -> str:
    return f"| {title} | {ours.wall:.1f} s | {theirs.wall:.0f} s | {theirs.wall / ours.wall:.1f}× |"


def _with_plain_asserts(title: str, folder: Path, assignment: Assignment, size: int, sample: int) -> str:
    """Both programs grade the same stock course."""
    ours = measure(stock_course(folder / "ours", assignment, size, False), "bareme", "grade", assignment.name)
    return _row(title, ours, scaled_stock(folder / "stock", assignment, size, sample, hidden_checks=False))


def _quickstart(folder: Path, size: int) -> Assignment:
    """nbgrader's own example. Half of the class leaves one answer blank."""
    folder.mkdir(parents=True)
    measure(folder, "nbgrader", "quickstart", "course")
    assignment = Assignment(Course(folder / "course"), "ps1")
    right = teachers_answers(assignment)
    for number in range(size):
        blank = list(right)[number // 2 % len(right)] if number % 2 else ""
        hand_in(assignment, number, {name: code for name, code in right.items() if name != blank})
    return assignment


def _one_exercise(root: Path, name: str, size: int) -> Assignment:
    """The example course, cut down to one exercise. Half of the class makes its known mistake."""
    lay_out(root, model_course("weather"))
    notebook = json.loads((path := root / "source" / EXAMPLE / f"{EXAMPLE}.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"].endswith(name)]
    if "pd." in str(notebook["cells"]):
        notebook["cells"][1]["source"] = "import pandas as pd\n\n\n" + notebook["cells"][1]["source"]
    files.write(path, json.dumps(notebook))
    for other in (*root.glob("source/*/*.py"), *root.glob("graders/*/test_*.py")):
        if other.stem != f"test_{name}":
            other.unlink()
    assignment = Assignment(Course(root), EXAMPLE)
    answers = [teachers_answers(assignment)[name], *mistakes(assignment, name).values()]
    for number in range(size):
        hand_in(assignment, number, {name: answers[number % 2]})
    return assignment


def beside_nbgrader(folder: Path, name: str, size: int, sample: int) -> Iterator[str]:
    example = _quickstart(folder / "quickstart", size)
    yield _with_plain_asserts("nbgrader's quickstart", folder / "quickstart", example, size, sample)
    ours = make_class(folder / name / "class", name, size)
    yield _with_plain_asserts(f"{name}, its visible asserts alone", folder / name, ours, size, sample)
    for title, exercise in (("A class", "Log"), ("A DataFrame", "city_means")):
        assignment = _one_exercise(folder / exercise / "class", exercise, size)
        copy = shutil.copytree(assignment.course.root, folder / exercise / "ours")
        theirs = scaled_stock(folder / exercise / "stock", assignment, size, sample, hidden_checks=True)
        yield _row(f"{title}, same checks", measure(copy, "bareme", "grade", EXAMPLE), theirs)
