"""Each assignment of the course, under one seed: `verify`, the labelled answers, and its release."""

import json
import re

import pytest

from bareme.scaffold.layout import lay_out
from tests.support import REPOSITORY, SmallCourse

ASSIGNMENTS = sorted(path.name for path in (REPOSITORY / "source").iterdir())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    lay_out(root, REPOSITORY)
    (root / ".bareme").mkdir()
    (root / ".bareme/seed").write_text("tests")
    return SmallCourse(root)


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_right_answers_get_full_marks_and_wrong_ones_do_not(course, assignment):
    options = "--jobs=2", "--no-slips", "--answers", REPOSITORY / "tests/answers"
    report = course.run("verify", assignment, *options).stdout
    assert re.search(r"(\d+)/\1 right answers get full marks", report)
    assert re.search(r"(\d+)/\1 wrong answers lose marks", report)
    # The project's model is judged on thousands of rows, which no line can hold.
    pasted = 0.8 if assignment == "tp8_projet" else 0.95
    for figure, least in (("keep half or more", 0.5), ("have a line to paste", pasted)):
        count, total = map(int, re.search(rf"(\d+)/(\d+) .* {figure}", report).groups())
        assert count >= least * total, figure


def test_the_committed_stubs_are_current_and_give_nothing_away(course):
    course.run("release", "--jobs=2")
    made = {path.relative_to(course.root): path.read_bytes() for path in course.root.glob("release/*/*")}
    committed = {path.relative_to(REPOSITORY): path.read_bytes() for path in REPOSITORY.glob("release/*/*")}
    assert made == committed, "run `make release`, and commit release/"
    assert not [path for path, content in made.items() if re.search(b"SOLUTION|HIDDEN|reference\\.", content)]


@pytest.fixture(scope="module")
def solved(course):
    if not (course.root / "solved").exists():
        course.run("release")
    (course.root / "submitted").mkdir(exist_ok=True)
    (course.root / "solved").rename(course.root / "submitted/solved")
    course.run("grade")


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_solved_notebook_runs_without_an_error_and_draws(course, solved, assignment):
    cells = json.loads((course.root / f"autograded/solved/{assignment}/{assignment}.ipynb").read_text())[
        "cells"
    ]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output["output_type"] == "error"]
    assert any("image/png" in output.get("data", {}) for output in outputs)
