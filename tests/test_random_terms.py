"""One final mark: over random terms, every place that shows it agrees with a model, at every step."""

import contextlib
import csv
import math
import random
import re
from dataclasses import dataclass
from unittest import mock

import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from bareme.bridge.lists import Lists
from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.pipeline import saving
from bareme.pipeline.batch import grade_course
from bareme.pipeline.executor import Executor
from bareme.records.marking import accepting
from bareme.reports.class_report import write_report
from bareme.reports.exporting.exports import export
from tests.support import MEDIAN, cell
from tests.test_term import edit_source, outputs

STUDENTS = ("ada", "bob", "eve")
ON_THE_PAGE, IN_THE_REPORT = r"<strong>([\d,]+)</strong> <span>/", r"</a></th>\s*<td><b>([\d,]+)"
ANSWERS = {18: {}, 16: {"moyenne": MEDIAN}, 0: dict.fromkeys(("moyenne", "centrer", "etendue"))}


@dataclass
class Work:
    automatic: int = 0
    days: int = 0
    extension: int = 0
    manual: float | None = None


class Term:
    def __init__(self, course, chance, executor):
        self.course, self.chance, self.executor = course, chance, executor
        self.works, self.points = {}, 2
        self.api = NbGraderAPI(CourseDirectory(root=str(course.root), course_id="essai"))
        course.configure("c.Bareme.deadline = '2027-01-10 23:59'", "c.Bareme.late_penalty_per_day = 3")

    def grade(self, **options):
        grade_course(Course(self.course.root), ["stats"], self.executor, **options)

    def submit(self):
        work = self.works.setdefault(student := self.chance.choice(STUDENTS), Work())
        work.automatic, work.days = self.chance.choice(list(ANSWERS)), self.chance.choice([0, 1, 2, 9])
        stamp = f"2027-01-{10 + work.days} 12:00:00 UTC"
        self.course.submit(student, self.course.notebook(**ANSWERS[work.automatic]), timestamp=stamp)
        self.assert_nothing_is_destroyed()
        self.grade()

    def mark(self):
        work = self.works[student := self.chance.choice(sorted(self.works))]
        work.manual = self.points * self.chance.choice([0, 0.25, 1])
        self.course.mark_by_hand(student, work.manual)
        self.assert_the_gradebook_agrees()

    def extend(self):
        self.works[self.chance.choice(sorted(self.works))].extension = self.chance.choice([0, 1, 30])
        self.course.configure(f"c.Bareme.extensions = { {s: w.extension for s, w in self.works.items()} }")

    def reword(self):
        words = f"Question n° {self.chance.random()} : que dire de la moyenne ?"
        edit_source(self.course, lambda notebook: cell(notebook, "enonce").update(source=words))

    def change_points(self):
        old, self.points = self.points, self.chance.choice([1, 2, 4, 6])
        edit_source(
            self.course, lambda n: cell(n, "question")["metadata"]["nbgrader"].update(points=self.points)
        )
        self.assert_nothing_is_destroyed()
        self.grade()
        accepting.rescale(Course(self.course.root), ["stats"])
        for work in self.works.values():
            work.manual = work.manual and work.manual * self.points / old

    def regrade(self):
        self.grade(force=True)

    def crash(self):
        """In the middle of saving a result."""
        with (
            mock.patch.object(saving, "_is_news", side_effect=KeyboardInterrupt),
            pytest.raises(KeyboardInterrupt),
        ):
            self.grade(force=True)

    def expected(self, student):
        work = self.works[student]
        owed = max(work.days - work.extension, 0) * 3 * (18 + self.points) / 20
        return max(work.automatic + (work.manual or 0) - owed, 0)

    def assert_nothing_is_destroyed(self):
        before = outputs(self.course)
        with contextlib.suppress(Problem):
            export(Course(self.course.root), ["stats"], provisional=True)
            return
        assert outputs(self.course) == before

    def assert_the_gradebook_agrees(self):
        with self.course.gradebook() as gradebook:
            found = {
                s.student.id: s.score - s.late_submission_penalty
                for s in gradebook.assignment_submissions("stats")
            }
        assert found == pytest.approx({student: self.expected(student) for student in self.works})

    def assert_all_agree(self):
        root = self.course.root
        export(Course(root), ["stats"], provisional=True)
        report = write_report(Course(root), "stats").read_text()
        self.assert_the_gradebook_agrees()
        in_formgrader = Lists(self.api, root).get_submissions("stats")
        expected = {student: self.expected(student) for student in self.works}
        assert {row["student"]: row["score"] for row in in_formgrader} == pytest.approx(expected)
        with open(root / "export/notes.csv", encoding="utf-8-sig") as stream:
            rows = {row["student"]: row for row in csv.DictReader(stream)}
        for student, work in self.works.items():
            page = (root / "feedback" / student / "stats/stats.html").read_text()
            shown = [
                rows[student]["stats"],
                re.search(ON_THE_PAGE, page)[1],
                re.search(student + IN_THE_REPORT, report)[1],
            ]
            mark = self.expected(student) * 20 / (18 + self.points)
            assert all(math.isclose(float(text.replace(",", ".")), mark, abs_tol=0.006) for text in shown), (
                shown
            )
            assert rows[student]["stats:state"] == ("provisional" if work.manual is None else "final")


@pytest.mark.parametrize("seed", range(3))
def test_one_final_mark(course, seed):
    with Executor(1) as executor:
        term = Term(course, random.Random(seed), executor)
        steps = [term.submit, term.mark] * 3 + [term.extend] * 2
        steps += [term.reword, term.change_points, term.regrade, term.crash]
        for step in [term.submit, *term.chance.sample(steps, len(steps))]:
            step()
            term.assert_all_agree()
