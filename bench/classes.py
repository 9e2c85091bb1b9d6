"""Courses to time: Barème's, and the same one for each peer."""

import json
import random
import shutil
from collections.abc import Mapping
from pathlib import Path

from bareme import files
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.course.solutions import notebooks
from bareme.proof.trials import labelled_trials
from bareme.scaffold.layout import lay_out

from .measure import REPOSITORY, measure

STOCK_CONFIG = 'get_config().CourseDirectory.course_id = "apprentissage"\n'
HIDDEN = """
### BEGIN HIDDEN TESTS
import in_kernel
in_kernel.score({root!r}, {assignment!r}, {function!r}, {function})
### END HIDDEN TESTS"""


def student(number: int) -> str:
    return f"s{number:05}"


def hand_in(assignment: Assignment, number: int, answers: Mapping[str, str]) -> None:
    """Each answer opens on a comment of its own, so that no two students hand in the same text."""
    signed = {name: f"# {student(number)}\n{code}" for name, code in answers.items()}
    folder = assignment.course.submitted / student(number) / assignment.name
    for filename, content in notebooks(assignment, signed).items():
        files.write(folder / filename, content)
    files.write(folder / "timestamp.txt", "2027-01-01 12:00:00.000000 UTC")


def make_class(root: Path, name: str, size: int) -> Assignment:
    """Plain right answers, with one swapped for another labelled answer: in half the class, a wrong one."""
    lay_out(root, REPOSITORY)
    measure(root, "bareme", "release", name)
    assignment, chance = Assignment(Course(root), name), random.Random(0)
    trials = list(labelled_trials(assignment, REPOSITORY / "tests/answers", ()))
    for number in range(size):
        trial = chance.choice([t for t in trials if t.kind == ("wrong" if number % 2 else "right")])
        hand_in(assignment, number, trial.answers)
    shutil.rmtree(root / ".bareme/cases")
    return assignment


def stock_course(root: Path, assignment: Assignment, size: int, hidden_checks: bool) -> Path:
    """The first submissions of the class, in a course that has nothing of Barème's in its configuration."""
    ours, name = assignment.course.root, assignment.name
    shutil.copytree(assignment.folder, root / "source" / name)
    files.write(root / "nbgrader_config.py", STOCK_CONFIG)
    for path in (root / "source" / name).glob("*.ipynb") if hidden_checks else []:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            function = cell["metadata"]["nbgrader"]["grade_id"].removeprefix("test_")
            if cell["metadata"]["nbgrader"]["grade"] and function in assignment.functions:
                hidden = HIDDEN.format(root=str(ours), assignment=name, function=function)
                cell["source"] = "".join(cell["source"]) + hidden
        files.write(path, json.dumps(notebook))
    measure(root, "nbgrader", "generate_assignment", name)
    for number in range(size):
        shutil.copytree(ours / "submitted" / student(number), root / "submitted" / student(number))
    return root
