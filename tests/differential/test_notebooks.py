"""The notebooks of questions.py, graded by stock nbgrader and by Barème."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

import nbformat
import nbgrader
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.differential.marks import Graded, scores_in
from tests.differential.questions import FILES, NOTEBOOKS, Plain
from tests.support import SCRIPTS, SmallCourse, cell, source_notebook, teachers_cell

POINTS = 2
STUDENTS = ("right", "wrong", "stub")
CELLS = [f"hw/{notebook}/{name}" for notebook, questions in NOTEBOOKS.items() for name in questions]
NEEDS_A_SOCKET = "hw/2_system/manager"
AUTOTESTS = Path(nbgrader.__file__).parent / "docs/source/user_guide/autotests.yml"


def text(source):
    return dedent(source).strip()


def several(sources):
    return [sources] if isinstance(sources, str) else sources


def delimited(solution):
    """A lone function keeps its signature in the stub. nbgrader clears any other cell whole."""
    return re.sub(
        r"\A(def .*:\n)((?: .*\n?)+)\Z", r"\1    ### BEGIN SOLUTION\n\2\n    ### END SOLUTION", solution
    )


def given_cells(name, sources):
    for index, source in enumerate(several(sources)):
        if isinstance(source, Plain):
            yield new_code_cell(text(source))
        else:
            yield teachers_cell(new_code_cell, f"{name}_{index}", text(source), "locked")


def teachers_notebook(questions):
    cells = []
    for name, question in questions.items():
        cells += [
            *given_cells(f"given_{name}", question.given),
            teachers_cell(new_code_cell, f"answer_{name}", delimited(text(question.solution)), "solution"),
            teachers_cell(new_code_cell, name, text(question.test), "grade", "locked", points=POINTS),
            *given_cells(f"after_{name}", question.after),
        ]
    return new_notebook(cells=cells, metadata=source_notebook().metadata)


def fill_in(path, answers):
    notebook = nbformat.read(path, 4)
    for name, sources in answers.items():
        stub = cell(notebook, f"answer_{name}")
        (stub.source,) = [text(source) for source in several(sources) if not isinstance(source, Plain)]
        at = notebook.cells.index(stub)
        notebook.cells[at : at + 1] = [
            new_code_cell(text(source)) if isinstance(source, Plain) else stub for source in several(sources)
        ]
    nbformat.write(notebook, path)


def run_stock(course, *words):
    # ipykernel behaves otherwise when it sees that it runs under pytest.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    env |= {"PATH": f"{SCRIPTS}:{env['PATH']}", "IPYTHONDIR": str(course.root / ".ipython")}
    # One question runs pytest, which would otherwise tidy the temporary folders of other runs.
    env["PYTEST_DEBUG_TEMPROOT"] = str(course.root)
    # Kernels that start together race for TCP ports. A socket's path must be short.
    with TemporaryDirectory() as sockets:
        transport = "--KernelManager.transport=ipc", f"--KernelManager.ip={sockets}/kernel"
        course.run(*words, *transport, program="nbgrader", env=env)


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    """A course that stock nbgrader has released, with the three students' work."""
    root = tmp_path_factory.mktemp("stock")
    course = SmallCourse(root)
    for name, content in FILES.items():
        (root / "source/hw" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "source/hw" / name).write_text(content)
    for name, questions in NOTEBOOKS.items():
        nbformat.write(teachers_notebook(questions), root / f"source/hw/{name}.ipynb")
    shutil.copy(AUTOTESTS, root)
    course.configure("c = get_config()")
    run_stock(course, "generate_assignment", "hw")
    for student in STUDENTS:
        folder = shutil.copytree(root / "release/hw", root / "submitted" / student / "hw")
        for notebook, questions in NOTEBOOKS.items() if student != "stub" else ():
            answers = {name: getattr(question, student) for name, question in questions.items()}
            fill_in(folder / f"{notebook}.ipynb", answers)
    return course


@pytest.fixture(scope="module")
def stock(handed_in, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbgrader")

    def autograde(student):
        course = handed_in.copy(folder / student)
        run_stock(course, "autograde", "hw", f"--student={student}")
        return scores_in(course.root)

    # Much of stock nbgrader's time goes in waiting for its kernels.
    with ThreadPoolExecutor() as pool:
        scores = dict(zip(STUDENTS, pool.map(autograde, STUDENTS), strict=True))
    return {name: {student: scores[student][name, student] for student in STUDENTS} for name in CELLS}


@pytest.fixture(scope="module")
def graded(handed_in, tmp_path_factory):
    return Graded(handed_in.copy(tmp_path_factory.mktemp("bareme") / "course"))


def test_under_stock_nbgrader_every_question_tells_right_from_wrong(stock):
    assert not {
        name: marks
        for name, marks in stock.items()
        if not max(marks["wrong"], marks["stub"]) < marks["right"] == POINTS
    }


def test_the_one_cell_that_needs_a_socket_marks_no_one(graded):
    assert {cell for (cell, _), mark in graded.marks.items() if mark.fault} == {NEEDS_A_SOCKET}, graded.said
    assert {graded.scores[NEEDS_A_SOCKET, student] for student in STUDENTS} == {None}
    assert "socket" in graded.said


@pytest.mark.parametrize("name", [name for name in CELLS if name != NEEDS_A_SOCKET])
def test_the_mark_is_stock_nbgraders(stock, graded, name):
    graded.assert_agrees(name, stock[name])
