"""A `.py` file that students write beside the notebook."""

import json
from html import unescape

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.course.solutions import notebooks, teachers_answers
from bareme.errors import Problem
from bareme.notebook.modules import Module, find_modules, notebook_files
from bareme.notebook.template import Slot, Template
from tests.support import SmallCourse, said, scores, source_notebook, teachers_cell

MODULE = '''"""Shapes."""


def area(w, h):
    ### BEGIN SOLUTION
    ### END SOLUTION


def volume(w, h, d):
    ### BEGIN SOLUTION
    ### END SOLUTION


def perimeter(w, h):
    ### BEGIN SOLUTION
    return 2 * (w + h)  # the teacher's secret
    ### END SOLUTION
'''
REFERENCE = """
def area(w, h):
    return w * h


def volume(w, h, d):
    return area(w, h) * d


def price(w, h):
    return 3 * area(w, h) + 1
"""
GRADER = '''from bareme.checks import check, expect, mistake
from reference import stats as reference


@check(2)
def test_values(answer):
    """Right."""
    expect(answer({0}), reference.{1}({0}))
'''
MISTAKE = '\n\n@mistake("Added.", "Multiply.")\ndef added(w, h):\n    return w + h\n'
GIVEN = "from shapes import area, perimeter\ndef tax():\n    return 1\ndef taxed(x):\n    return x + tax()"
PRICE = "def price(w, h):\n    return taxed(3 * area(w, h))"
RIGHT = f"{REFERENCE.partition('def price')[0]}\ndef perimeter(w, h):\n    return w + w + h + h\n"
FULL = {"area": 2, "volume": 2, "perimeter_asserts": 2, "price": 2}


def write_course(root):
    cells = [
        teachers_cell(new_code_cell, "given", GIVEN, "locked"),
        teachers_cell(new_code_cell, "test_area", "assert area(1, 1) == 1", "grade", "locked", points=2),
        teachers_cell(new_code_cell, "test_volume", "import shapes", "grade", "locked", points=2),
        teachers_cell(
            new_code_cell, "perimeter_asserts", "assert perimeter(1, 2) == 6", "grade", "locked", points=2
        ),
        teachers_cell(
            new_code_cell,
            "price",
            "def price(w, h):\n    ### BEGIN SOLUTION\n    ### END SOLUTION",
            "solution",
        ),
        teachers_cell(
            new_code_cell,
            "test_price",
            "### BEGIN HIDDEN TESTS\nassert price(1, 1) == 4\n### END HIDDEN TESTS",
            "grade",
            "locked",
            points=2,
        ),
    ]
    texts = {
        "nbgrader_config.py": "c = get_config()\n__import__('bareme').plug_in(c)\nc.Bareme.language = 'en'\n",
        "source/stats/stats.ipynb": nbformat.writes(
            new_notebook(cells=cells, metadata=source_notebook().metadata)
        ),
        "source/stats/shapes.py": MODULE,
        "source/stats/stats.py": "# ## BEGIN SOLUTION\nsecret = 1\n# ## END SOLUTION\n",
        "reference/stats.py": REFERENCE,
        "graders/stats/test_area.py": GRADER.format("3, 4", "area") + MISTAKE,
        "graders/stats/test_volume.py": GRADER.format("3, 4, 5", "volume"),
        "graders/stats/test_price.py": GRADER.format("3, 4", "price"),
    }
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return SmallCourse(root)


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    course = write_course(tmp_path_factory.mktemp("modules"))
    course.warned = course.run("release").stderr
    assignment = Assignment(Course(course.root), "stats")
    modules = {
        "right": ("shapes.py", RIGHT + "\nif __name__ == '__main__':\n    area = int(input())\n"),
        "renamed": ("Shapes (1).py", RIGHT),
        "added": ("shapes.py", RIGHT.replace("w * h", "w + h")),
        "crashing": ("shapes.py", RIGHT.replace("* d", "* depth")),
        "stub": ("shapes.py", assignment.modules[0].stub),
        "missing": ("notes.txt", ""),
        "shadowing": ("shapes.py", RIGHT),
    }
    for student, (name, text) in modules.items():
        price = PRICE
        if student == "shadowing":
            price = "def tax(x):\n    return 3 * x\n\ndef price(w, h):\n    return taxed(tax(area(w, h)))"
        course.submit(student, notebooks(assignment, {"price": price})["stats.ipynb"])
        course.submit(student, text.encode(), name)
    course.run("grade")
    return course


def test_students_get_the_stub_and_the_teacher_the_solution(shapes):
    stub = (shapes.root / "release/stats/shapes.py").read_text()
    assert stub.count("    raise NotImplementedError()") == 3 and "secret" not in stub
    assert "secret" not in (shapes.root / "release/stats/stats.py").read_text()
    exec((shapes.root / "solved/stats/shapes.py").read_text(), solved := {})
    assert (solved["volume"](2, 3, 4), solved["perimeter"](1, 2)) == (24, 6)


def test_release_says_that_hidden_tests_count_for_nothing_under_a_grader(shapes):
    assert "hidden tests of the cell test_price in stats count for nothing" in shapes.warned


@pytest.mark.parametrize("student", ["right", "renamed", "shadowing"])
def test_the_students_module_is_the_one_graded(shapes, student):
    assert scores(shapes.standings()[student]) == FULL


def test_one_mistake_in_a_module_is_named_and_costs_once(shapes):
    standing = shapes.standings()["added"]
    assert scores(standing) == FULL | {"area": 1}
    assert "Added. Multiply." in said(standing, "area")


def test_an_error_quotes_the_modules_line(shapes):
    message = said(shapes.standings()["crashing"], "volume")
    assert "return area(w, h) * depth" in message and "shapes.py" in message


def test_a_missing_module_is_told_and_marked_as_the_stub(shapes):
    standings = shapes.standings()
    assert scores(standings["missing"]) == scores(standings["stub"]) == dict.fromkeys(FULL, 0) | {"price": 2}
    assert said(standings["missing"], "area") == "The file shapes.py was not handed in."
    assert [note.teacher for note in standings["missing"].result.repairs] == ["shapes.py is missing"]


def test_the_feedback_shows_the_module_and_no_solution(shapes):
    from bareme.reports.feedback import write_feedback

    write_feedback(Course(shapes.root), "stats", ["crashing", "missing"])
    assert "Shapes" not in (shapes.root / "feedback/missing/stats/stats.html").read_text()
    assert "perimeter</span>" in unescape((shapes.root / "feedback/crashing/stats/stats.html").read_text())
    assert "depth" in (shapes.root / "autograded/crashing/stats/shapes.py").read_text()
    assert "secret" not in (shapes.root / "autograded/missing/stats/shapes.py").read_text()
    graded = json.loads((shapes.root / "autograded/crashing/stats/stats.ipynb").read_text())
    assert "* depth" in graded["cells"][3]["source"]


def test_a_change_to_the_students_module_outdates_the_mark_and_one_to_the_stub_does_not(shapes, tmp_path):
    course = shapes.copy(tmp_path / "course")
    course.submit("added", RIGHT.encode(), "shapes.py")
    (course.root / "source/stats/shapes.py").write_text(MODULE + "\nUNIT = 'm'\n")
    assert [name for name, standing in course.standings().items() if standing.is_outdated] == ["added"]


def test_verify_proves_a_modules_graders(shapes):
    report = shapes.run("verify", "--jobs=1").stdout
    assert "1/1 stub gets 0" in report and "1/1 known mistakes get their hint" in report
    assert "stats/perimeter_asserts: 1/1 assertions are confirmed from outside" in report


def test_nbgraders_own_command_strips_the_solutions_too(tmp_path):
    write_course(tmp_path).run("generate_assignment", "stats", program="nbgrader")
    assert "secret" not in (tmp_path / "release/stats/shapes.py").read_text()


def test_a_marker_left_open_is_refused(tmp_path):
    write_course(tmp_path)
    (tmp_path / "source/stats/shapes.py").write_text(MODULE.removesuffix("    ### END SOLUTION\n"))
    with pytest.raises(Problem, match=r"stats/shapes\.py lacks its last END SOLUTION line"):
        teachers_answers(Assignment(Course(tmp_path), "stats"))


@pytest.mark.parametrize(
    ("handed", "taken"),
    [
        ({"hw/shapes.py": b"mine", "hw/shapes_old.py": b"older"}, "hw/shapes.py"),
        ({"shapes.py": b"stub", "Ada_shapes.py": b"mine"}, "Ada_shapes.py"),
        ({"shapes.py.txt": b"mine"}, "shapes.py.txt"),
        ({"shapes.py": b"stub", "test_shapes.py": b"mine", "draw_shapes.py": b"edited"}, "shapes.py"),
        ({"reshapes.py": b"mine"}, ""),
    ],
)
def test_the_module_is_found_whatever_its_name(handed, taken):
    (found,) = find_modules([Module("shapes.py", "stub")], handed, {"draw_shapes.py": b"given"})
    assert found.name == taken


def test_a_module_alone_is_enough_where_the_notebook_asks_for_no_answer():
    given, asked = (Slot("a", "code", "x", "x", {"nbgrader": {"solution": role}}) for role in (False, True))
    modules, handed = [Module("shapes.py", "")], {"shapes.py": b"mine"}
    assert list(notebook_files([Template("hw", {}, [given])], modules, handed)) == ["hw.ipynb"]
    assert not notebook_files([Template("hw", {}, [asked])], modules, handed)
