"""A synthetic class, made of the reference and the known mistakes."""

import random
import shutil
import unicodedata
from datetime import date, timedelta
from pathlib import Path

from .. import files
from ..course.assignment import Assignment
from ..course.configuration import CONFIG
from ..course.folders import Course
from ..course.solutions import mistakes, notebooks, teachers_answers
from ..errors import Problem
from ..language import _
from ..records.gradebook import Gradebook
from ..records.rows import Student
from ..records.standing import standings
from ..records.work.submission import TIMESTAMP
from .layout import lay_out, shipped_course

MARKER = ".bareme/demonstration"
# The student whose link is shown. The deadline is past for the others, and she may still hand in.
VISITOR, HER_EXTENSION = "zoe", 30
FIRST_NAMES = """Adèle Bilal Chloé Dimitri Élise Farid Gaëlle Hugo Inès Jules Kenza Loïc Maëlys Noé Océane
    Paul Quitterie Rayan Salomé Théo Uma Victor Wassila Xavier Yasmine Zoé Armand Bérénice Côme Daphné"""
PERFECT, STUB, CUT_OFF, RENAMED, TARDY = range(5)


def _days_ago(days: int) -> date:
    return date.today() - timedelta(days)


def _student(first_name: str) -> Student:
    plain = unicodedata.normalize("NFD", first_name.lower()).encode("ascii", "ignore").decode()
    return Student(plain, first_name, _("Example"), f"{plain}@example.org")


def model_course(name: str | None) -> Path:
    """A course's folder, or the name of one of the examples."""
    if name is None:
        return shipped_course()
    for folder in (Path(name), shipped_course() / "examples" / name):
        if (folder / CONFIG).is_file():
            return folder
    raise Problem(f"{name} is neither a folder with a {CONFIG} nor the name of an example, such as weather.")


def make_demo_course(folder: Path, model: Path) -> Course:
    """Only an earlier demonstration is ever overwritten."""
    if (folder / MARKER).exists() and not model.resolve().is_relative_to(folder.resolve()):
        shutil.rmtree(folder)
    lay_out(folder, model)
    files.write(folder / MARKER, "")
    copy = Course(folder)
    sizes = {name: Assignment(copy, name).settings.demo_students for name in copy.assignments()}
    with open(folder / CONFIG, "a") as config:
        config.write(f'\nc.Bareme.deadline = "{_days_ago(3)} 23:59"\n')
        config.write(f'c.Bareme.extensions = {{"{VISITOR}": {HER_EXTENSION}}}\n')
        # What only a few have handed in is still open, or the others would all be falling behind.
        for name in (name for name, size in sizes.items() if size < max(sizes.values())):
            config.write(
                f'c.Bareme.assignments.setdefault({name!r}, {{}})["deadline"] = "{_days_ago(-14)} 23:59"\n'
            )
        config.write('c.Exchange.root = __file__.removesuffix("nbgrader_config.py") + ".bareme/exchange"\n')
    return Course(folder)


def _hand_in(assignment: Assignment, students: list[Student], with_mishaps: bool) -> None:
    chance = random.Random(assignment.name)
    right = teachers_answers(assignment)
    known = {function: list(mistakes(assignment, function).values()) for function in assignment.functions}
    for number, student in enumerate(students):
        slip_rate = 0 if number == PERFECT else random.Random(student.id).uniform(0.05, 0.6)
        answers = {} if number == STUB else dict(right)
        for function, wrong in known.items():
            if answers and wrong and chance.random() < slip_rate:
                # As in a real class, the first few mistakes are the commonest.
                (answers[function],) = chance.choices(
                    wrong, [1 / (rank + 1) ** 2 for rank in range(len(wrong))]
                )
        folder = assignment.course.submitted / student.id / assignment.name
        mishap = number if with_mishaps else None
        for name, content in notebooks(assignment, answers).items():
            name = name.replace(".ipynb", f" {student.first_name} (2).ipynb") if mishap == RENAMED else name
            files.write(folder / name, content[:500] if mishap == CUT_OFF else content)
        files.write(folder / TIMESTAMP, f"{_days_ago(2 if mishap == TARDY else 4)} 12:00:00 UTC")


def hand_in_class(assignments: list[Assignment]) -> None:
    students = [_student(name) for name in FIRST_NAMES.split()]
    with Gradebook(assignments[0].course) as gradebook, gradebook.transaction():
        for student in students:
            gradebook.enrol(student)
    largest = max(assignments, key=lambda assignment: assignment.settings.demo_students)
    for assignment in assignments:
        _hand_in(assignment, students[: assignment.settings.demo_students], assignment is largest)


def mark_written_answers(assignments: list[Assignment]) -> None:
    """Stand in for the teacher, who has marked all but a few."""
    chance = random.Random(0)
    with Gradebook(assignments[0].course) as gradebook, gradebook.transaction():
        for assignment in assignments:
            for standing in standings(assignment, gradebook, just_graded=True):
                is_perfect = all(line.mark.is_full for line in standing.lines if line.score is not None)
                if standing.state == "waiting" and (is_perfect or chance.random() < 0.95):
                    for mark in (line.mark for line in standing.lines if line.score is None):
                        share = 1 if is_perfect else chance.choice([0.5, 0.75, 1])
                        gradebook.mark_by_hand(
                            standing.submission_id,
                            mark.cell_key,
                            share * mark.max_score,
                            f"{mark.name} marked for the demonstration",
                        )
