"""The small course with two short questions, its site, and the real queue, all in this process."""

import io
import json
import re

import nbformat
from nbformat.v4 import new_code_cell

from bareme.course.folders import Course
from bareme.pipeline.batch import grade_course
from bareme.pipeline.queue import GradingQueue
from bareme.records.rows import Student
from bareme.release import release
from bareme.reports.exporting.exports import export
from bareme.web.app import create_app
from tests.site.support import SmallSite, enrol
from tests.support import SmallCourse, source_notebook, teachers_cell

SOLUTION = "### BEGIN SOLUTION\n{}\n### END SOLUTION"
CHOICE_GRADER = '''from bareme.checks import check


@check(1)
def test_choix(answer):
    """Le bon choix."""
    assert answer.value() == "b", "Relisez le cours."
'''
HIDDEN_TEST = "### BEGIN HIDDEN TESTS\nassert nombre == 41 + 1\n### END HIDDEN TESTS"


def course_with_questions(root):
    """Out of 22: `choix` has a grader, and `nombre` a hidden assert."""
    course, notebook = SmallCourse.create(root), source_notebook()
    notebook.cells += [
        teachers_cell(new_code_cell, "choix", SOLUTION.format("choix = 'b'"), "solution"),
        teachers_cell(new_code_cell, "test_choix", "choix", "grade", "locked", points=1),
        teachers_cell(new_code_cell, "nombre", SOLUTION.format("nombre = 42"), "solution"),
        teachers_cell(new_code_cell, "verifie", HIDDEN_TEST, "grade", "locked", points=1),
    ]
    notebook.cells = [cell for cell in notebook.cells if cell.id != "id-figure"]
    nbformat.write(notebook, root / "source/stats/stats.ipynb")
    (root / "source/stats/mesures.csv").write_text("1\n2\n6\n")
    (root / "graders/stats/test_choix.py").write_text(CHOICE_GRADER)
    with open(root / "reference/stats.py", "a") as reference:
        reference.write('\n\nchoix = "b"\n')
    course.configure("c.Bareme.language = 'en'")
    return course


def text_of(response):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]+>", " ", response.text, flags=re.S).split())


class LiveSite(SmallSite):
    def __init__(self, root, executor):
        self.course, self.executor, self.said = course_with_questions(root), executor, []
        self._config = (root / "nbgrader_config.py").read_text()
        release(Course(root), ["stats"], executor)
        self.app = create_app(root, lambda name, student: self.queue.ask(name, student))
        self.restart()

    def restart(self):
        current = self.app.extensions["bareme"].current
        self.queue = GradingQueue(current, self.executor, True, self.said.append, lambda *settled: None)

    def set(self, **settings):
        """In place of any set before."""
        lines = "".join(f"c.Bareme.{name} = {value!r}\n" for name, value in settings.items())
        (self.course.root / "nbgrader_config.py").write_text(self._config + lines)

    def newcomer(self, name):
        enrol(self.course, [Student(name)])
        return self.student(name)

    def notebook(self, **answers):
        right = {"choix": "choix = 'b'", "nombre": "nombre = 42"}
        return json.dumps(self.course.notebook(**right | answers)).encode()

    def upload(self, visitor, content=None, name="stats.ipynb", **answers):
        content = self.notebook(**answers) if content is None else content
        return visitor.post("/assignments/stats/", work=(io.BytesIO(content), name))

    def drain(self):
        while self.queue:
            self.queue.work(0.01)
            assert not self.said

    def grade(self):
        grade_course(Course(self.course.root), ["stats"], self.executor)

    def exported(self, student):
        """The points that the export gives to each automatic cell, and the state."""
        export(Course(self.course.root), ["stats"], provisional=True)
        header, *rows = (self.course.root / "export/notes.csv").read_text("utf-8-sig").splitlines()
        row = next(row for row in rows if row.startswith(f"{student},"))
        return dict(
            zip((name.removeprefix("stats:") for name in header.split(",")), row.split(","), strict=True)
        )
