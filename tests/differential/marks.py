"""Reads a course's marks, and holds the rule: a mark is nbgrader's, or held for review, or listed here."""

import pytest
from nbgrader.api import Gradebook as StockGradebook

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.records.gradebook import Gradebook
from bareme.records.standing import standings

# ("assignment/notebook/cell", student): the mark that Barème gives on purpose, as the teacher's page says.
DIFFERENCES = {
    ("hw/1_basics/warns_in_test", "wrong"): 2,  # Python's warnings are free.
}
# The ("assignment/notebook/cell", student) whose marks are held for review. They are pinned, or else an
# engine that held every mark would pass.
HELD = {
    ("hw/3_data/missing_package", "wrong"),
}


def scores_in(root):
    """The automatic marks, as nbgrader reads them."""
    with StockGradebook(f"sqlite:///{root}/gradebook.db") as gradebook:
        return {
            (f"{work.name}/{notebook.name}/{grade.name}", student.id): grade.auto_score
            for student in gradebook.students
            for work in student.submissions
            for notebook in work.notebooks
            for grade in notebook.grades
        }


def standings_in(root):
    course = Course(root)
    with Gradebook(course) as gradebook:
        return {
            (folder.name, standing.student.id): standing
            for folder in (root / "source").iterdir()
            for standing in standings(Assignment(course, folder.name), gradebook)
        }


class Graded:
    """A course, once `bareme grade` has run in it."""

    def __init__(self, course):
        self.root, self.run = course.root, course.run("grade", status=None)
        self.said = self.run.stdout + self.run.stderr
        assert "Traceback" not in self.run.stderr and (self.root / "gradebook.db").exists(), self.said
        self.scores, self.standings = scores_in(self.root), standings_in(self.root)
        self.marks = {
            (f"{assignment}/{line.mark.notebook}/{line.mark.cell}", student): line.mark
            for (assignment, student), standing in self.standings.items()
            for line in standing.lines
        }

    def notes(self, cell, student):
        mark, standing = self.marks[cell, student], self.standings[cell.split("/")[0], student]
        result = standing.result
        notes = [*mark.notes, *([result.cause, *result.repairs] if result else [])]
        return [
            f"state: {standing.state}, review: {mark.review}, fault: {mark.fault!r}",
            *mark.messages(),
            *(note.teacher for note in notes if note and note.teacher),
        ]

    def assert_agrees(self, cell, stock):
        """`stock` gives nbgrader's mark for each student."""
        report = []
        for student, theirs in stock.items():
            key = cell, student
            assert DIFFERENCES.get(key, "unlisted") != theirs, f"{key} is listed, but is no difference"
            ours = self.scores.get(key)
            expected = "held" if key in HELD else DIFFERENCES.get(key, theirs)
            if expected != ("held" if self.marks[key].review else ours):
                report.append(f"{key}: nbgrader gives {theirs}, Barème gives {ours}, expected {expected}")
                report += [f"    {note}" for note in self.notes(cell, student)]
        if report:
            pytest.fail("\n".join(report), pytrace=False)
