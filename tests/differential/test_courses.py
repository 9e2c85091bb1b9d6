"""Small nbgrader courses. Each one's expected.json holds the marks that its two students must get."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from tests.differential.marks import Graded
from tests.support import SmallCourse, cell

COURSES = Path(__file__).parent / "courses"
# course-data-folder needs a setting, which would also open the target of symlinked-data's link.
MERGED = sorted(path.name for path in COURSES.iterdir() if path.name != "course-data-folder")
OUTPUTS = {
    **dict.fromkeys(["pil_last", "pil_display", "image_last", "image_display"], "image/png"),
    **dict.fromkeys(["plot", "fig_again", "fig_display", "fig_show"], "image/png"),
    "md": "text/markdown",
    "math": "text/latex",
    "df": "text/html",
    "styler": "text/html",
}


def expected(name):
    students = json.loads((COURSES / name / "expected.json").read_text())
    return {
        f"{name}/{place}": {student: marks[place] for student, marks in students.items()}
        for place in students["right"]
    }


CELLS = {place: marks for name in MERGED if name != "outputs" for place, marks in expected(name).items()}


def course_of(root, *names):
    """One course, with each of these as an assignment."""
    for name in names:
        shutil.copytree(COURSES / name, root, dirs_exist_ok=True)
    return SmallCourse(root)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = course_of(tmp_path_factory.mktemp("courses"), *MERGED)
    (course.root / "source/symlinked-data/k.txt").symlink_to("../../datasets/k.txt")
    return Graded(course)


@pytest.mark.parametrize("place", CELLS)
def test_the_mark_is_the_expected_one(graded, place):
    graded.assert_agrees(place, CELLS[place])


def test_only_the_cell_that_the_teachers_solution_fails_marks_no_one(graded):
    bare = {("unittest-main/nb/bare", "right"), ("unittest-main/nb/bare", "wrong")}
    assert {key for key, mark in graded.marks.items() if mark.fault} == bare
    assert [(graded.marks[key].score, graded.scores[key]) for key in bare] == [(None, None)] * 2
    assert "bare" in graded.said


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_rich_output_is_kept(graded, name):
    outputs = cell(nbformat.read(graded.root / "autograded/right/outputs/nb.ipynb", 4), name).outputs
    assert any(OUTPUTS[name] in output.get("data", {}) for output in outputs), outputs


def test_data_elsewhere_in_the_course_gives_no_final_mark_until_it_is_made_readable(tmp_path):
    course = course_of(tmp_path, "course-data-folder")
    before = Graded(course)
    assert before.standings["course-data-folder", "right"].state != "final", before.said
    assert "readable" in before.said

    course.configure('c.Bareme.readable = ["datasets"]')
    after = Graded(course)
    for place, marks in expected("course-data-folder").items():
        after.assert_agrees(place, marks)
    assert {standing.state for standing in after.standings.values()} == {"final"}
