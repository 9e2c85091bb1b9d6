"""An nbgrader course, with nothing rewritten: the `ps1` example that nbgrader itself carries."""

import json
import os
import shutil
from pathlib import Path

import nbformat
import nbgrader
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook

from tests.support import SCRIPTS, SmallCourse, cell, code, scores, source_notebook, teachers_cell

EXAMPLE = Path(nbgrader.__file__).parent / "docs/source/user_guide"


def every_grade(course):
    with Gradebook(f"sqlite:///{course.root}/gradebook.db") as gradebook:
        return {
            (work.student.id, notebook.name, grade.name): (
                grade.auto_score,
                grade.manual_score,
                grade.max_score,
            )
            for work in gradebook.assignment_submissions("ps1")
            for notebook in work.notebooks
            for grade in notebook.grades
        }


def test_every_mark_equals_stock_nbgraders(tmp_path):
    stock = SmallCourse(tmp_path / "stock")
    for folder in ("source/ps1", "submitted"):
        shutil.copytree(EXAMPLE / folder, stock.root / folder)
    (stock.root / "submitted/partial/ps1").mkdir(parents=True)
    shutil.copy(EXAMPLE / "submitted/hacker/ps1/problem1.ipynb", stock.root / "submitted/partial/ps1")
    fresh = stock.copy(tmp_path / "fresh")
    activated = {**os.environ, "PATH": f"{SCRIPTS}:{os.environ['PATH']}"}
    for command in ("generate_assignment", "autograde"):
        stock.run(command, "ps1", program="nbgrader", env=activated)
    fresh.run("grade")
    assert every_grade(fresh) == every_grade(stock)
    assert len({auto for auto, _, _ in every_grade(stock).values()}) > 3

    with Gradebook(f"sqlite:///{stock.root}/gradebook.db") as gradebook:
        gradebook.find_grade("part-a", "problem2", "ps1", "hacker").manual_score = 0.5
        gradebook.db.commit()
    before = every_grade(stock)
    (stock.root / "nbgrader_config.py").write_text('__import__("bareme").plug_in(get_config())\n')
    assert "ps1: 3 graded" in stock.run("autograde", "ps1", program="nbgrader").stderr
    assert every_grade(stock) == before


# What the cell holds, the student's mark, and what `valeur` is for the teacher and for the student.
CELLS = {
    "passes": ("assert open('donnees.txt').read() == 'du professeur'", 2, "0", "__import__('aide').VALEUR"),
    "fails": ("assert valeur", 0, "True", "False"),
    "partial": ("valeur", 1.5, "2", "1.5"),
    "warns": ("import warnings\nwarnings.warn('attention')", 2, "0", "0"),
    "complains": ("valeur or print('raté', file=__import__('sys').stderr)", 0, "True", "False"),
    "numpy_score": ("np.float64(valeur)", 0, "2", "0"),
    "numpy_result": ("np.float64(valeur)", 2, "0.003", "0.004"),
    "not_a_number": ("float(valeur)", 0, "2", "'nan'"),
    "negative_score": ("valeur", 0, "2", "-1"),
    "negative_result": ("valeur", 2, "-3", "-3"),
    "too_much": ("valeur", 2, "2", "2.0000001"),
    "never_ends": ("gardee = abs(-7)\nwhile valeur: pass", 0, "0", "1"),
    "after_the_interruption": ("assert gardee == 7", 2, "0", "0"),
    "exits": ("valeur and __import__('os')._exit(0);", 0, "0", "1"),
    "after_the_restart": ("assert np.pi > 3", 2, "0", "0"),
    "not_solved": ("assert valeur == 1", 2, None, "1"),
    "solved_wrongly": ("assert valeur == 1", None, "0", "1"),
    "ends_on_a_result": ("valeur", None, "0.25", "0.25"),
    "hidden": ("### BEGIN HIDDEN TESTS\nassert valeur, 'hidden message'\n### END HIDDEN TESTS", 0, "1", "0"),
}
SPY = """import gc, linecache, sys
texts = [text for holder in gc.get_objects() for text in gc.get_referents(holder) if isinstance(text, str)]
print([text for text in texts if 'hidden' + ' message' in text])"""


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("plain"))
    cells = [teachers_cell(new_code_cell, "imports", "import numpy as np", "locked")]
    for name, (test, _, value, _) in CELLS.items():
        solution = f"valeur = {value}" if value else "### BEGIN SOLUTION\n### END SOLUTION"
        cells += [teachers_cell(new_code_cell, f"pour_{name}", solution, "solution")]
        cells += [teachers_cell(new_code_cell, name, test, "grade", points=2)]
    (course.root / "source/stats").mkdir(parents=True)
    notebook = new_notebook(cells=cells, metadata=source_notebook().metadata)
    nbformat.write(notebook, course.root / "source/stats/stats.ipynb")
    (course.root / "source/stats/donnees.txt").write_text("du professeur")
    course.configure("c = get_config()", "c.Bareme.cell_seconds = 1")
    course.warning = course.run("release").stderr
    notebook = json.loads((course.root / "release/stats/stats.ipynb").read_text())
    for name, (*_, value) in CELLS.items():
        cell(notebook, f"pour_{name}")["source"] = f"valeur = {value}"
    notebook["cells"].insert(-1, code(SPY))
    notebook["cells"].append(code("print(In, _i, open('stats.ipynb').read())\n%history"))
    course.submit("zoe", notebook)
    course.submit("zoe", b"VALEUR = 1", "aide.py")
    course.submit("zoe", b"de l'eleve", "donnees.txt")
    course.summary = course.run("grade").stdout
    return course, course.standings()["zoe"]


def test_plain_asserts_score_without_nbgraders_traps(plain):
    assert scores(plain[1]) == {name: score for name, (_, score, *_) in CELLS.items()}
    assert plain[1].state == "waiting"


def test_the_teacher_is_told_why_a_cell_marks_no_one(plain):
    for said in (plain[0].warning, plain[0].summary):
        assert said.count("marks no one") == 2
        assert "solved_wrongly of stats/stats marks no one" in said
        assert "earns 0 of 2 here (AssertionError)" in said
        assert "earns 0.25 of 2 here (the cell ends on that number" in said


def test_a_hidden_test_is_not_there_before_its_turn_nor_in_the_history_after(plain):
    course, standing = plain
    assert standing.lines[-1].mark.messages() == ["Un test de cette cellule échoue (AssertionError)."]
    *_, before, _, after = json.loads((course.root / "autograded/zoe/stats/stats.ipynb").read_text())["cells"]
    assert [output["text"] for output in before["outputs"]] == ["[]\n"]
    assert "valeur = 0.25" in str(after["outputs"])
    assert "hidden message" not in str(after["outputs"])
