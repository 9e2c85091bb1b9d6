"""What a short grader says of a wrong answer, and what that keeps. `tests/slips/` has a file per exercise.

Each answer there opens with its name, its share, its slip's line, its diagnosis, and phrases to be read.
"""

import ast
import contextlib
import json
import random

import msgspec
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.explain.edits import edits_of
from bareme.explain.edits.source import Clues
from bareme.explain.searching.slips import Fault, slip_of
from bareme.grading.result import Mark
from tests.support import REPOSITORY, RIGHT, SmallCourse, cell, said, teachers_cell
from tests.test_any_exercise import sections

HEADER = """
import numpy as np
import pytest
from hypothesis import strategies as st
from bareme.checks import *
from reference import slips as reference
"""
CONFIG = """
c = get_config()
c.Bareme.language = "en"
c.Bareme.function_seconds = 1
c.Bareme.memory_mb = 100
"""
EXERCISES = {path.stem: sections(path) for path in sorted((REPOSITORY / "tests/slips").glob("*.py"))}
ANSWERS = {f"{name}-{part[0]}": (name, *part[1:]) for name, parts in EXERCISES.items() for part in parts[2:]}


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    root = tmp_path_factory.mktemp("slips")
    for folder in ("source/slips", "graders/slips", "reference"):
        (root / folder).mkdir(parents=True)
    (root / "nbgrader_config.py").write_text(CONFIG)
    (root / "reference/slips.py").write_text("\n".join(parts[0][2] for parts in EXERCISES.values()))
    cells = []
    for name, parts in EXERCISES.items():
        (root / f"graders/slips/test_{name}.py").write_text(HEADER + parts[1][2])
        cells.append(teachers_cell(new_code_cell, name, "### BEGIN SOLUTION\n### END SOLUTION", "solution"))
        cells.append(teachers_cell(new_code_cell, f"test_{name}", "pass", "grade", "locked", points=2))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    source = nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    (root / "source/slips/slips.ipynb").write_text(source)
    for label, (name, _, code) in ANSWERS.items():
        notebook = json.loads(source)
        cell(notebook, name)["source"] = code
        (root / f"{label}.ipynb").write_text(json.dumps(notebook))
    files = [f"{label}.ipynb" for label in ANSWERS]
    lines = SmallCourse(root).run("check", "slips", "--seed=slips", "--json", *files).stdout.splitlines()
    return {
        label: json.loads(line)["functions"][ANSWERS[label][0]]
        for label, line in zip(ANSWERS, lines, strict=True)
    }


@pytest.mark.parametrize("label", ANSWERS)
def test_a_wrong_answer_gets_its_line_its_diagnosis_and_its_share(records, label):
    record, (facts, *phrases) = records[label], ANSWERS[label][1].split(" | ")
    share, line, diagnosis = facts.replace("line=", "").split()
    text = "\n".join(record["messages"])
    assert record["score"] == 2 * float(share), text
    assert line == "any" or str(record["slip"] and record["slip"]["line"]).lower() == line, text
    assert diagnosis == "any" or (record["diagnosis"] or "none") == diagnosis, text
    assert [phrase for phrase in phrases if text.count(phrase) != 1] == [], text


def test_a_supporting_check_that_is_not_earned_is_no_accusation(records):
    assert "not modified" not in "".join(records["centre-no_axis"]["messages"])


def test_the_teacher_sees_the_edit_and_the_student_never_does(course):
    course.configure("c.Bareme.slip_keeps = 0.75")
    answers = {"etendue": "def etendue(x):\n    return max(x) + min(x)"}
    answers["moyenne"] = "def moyenne(x):\n    return sum(x) // len(x)"
    answers["centrer"] = "def centrer(x):\n    return x + moyenne(x)"
    course.submit("zoe", course.notebook(**answers))
    course.run("grade")
    course.run("feedback")
    standing, edit = course.standings()["zoe"], "max(x) - min(x)"
    assert [line.score for line in standing.lines] == [4.5, 4.5, 4.5, None]
    assert "Réparez d'abord moyenne" in said(standing, "centrer")
    assert edit in course.run("check", "stats", "submitted/zoe/stats/stats.ipynb").stdout
    for path in (
        *course.root.glob("feedback/zoe/stats/*"),
        *course.root.glob("autograded/zoe/stats/*.ipynb"),
    ):
        text = path.read_text()
        assert ("un opérateur" in text, "75 %" in text, edit in text) == (True, True, False)


def test_a_cell_that_cannot_be_read_is_mended_with_a_right_version_of_what_it_calls(course):
    course.configure("c.Bareme.slip_keeps = 0.5")
    answers = {"moyenne": "def moyenne(x):\n    return 0", "centrer": RIGHT["centrer"].replace(":", "")}
    (course.root / "zoe.ipynb").write_text(json.dumps(course.notebook(**answers)))
    record = json.loads(course.run("check", "stats", "--json", "zoe.ipynb").stdout)["functions"]["centrer"]
    assert (record["score"], record["slip"]["line"]) == (3, 1)


def test_the_share_is_part_of_the_key_only_when_it_is_not_the_default(course):
    def key(line):
        course.configure(line)
        return Assignment(Course(course.root), "stats").key

    assert (
        key("del c.Bareme['slip_keeps']")
        == key("c.Bareme.slip_keeps = 0.5")
        != key("c.Bareme.slip_keeps = 0.6")
    )
    with pytest.raises(Problem, match="slip_keeps"):
        key("c.Bareme.slip_keeps = 1")


def test_a_stored_mark_from_before_slips_still_opens():
    stored = {"name": "f", "cell": "test_f", "notebook": "n", "kind": "checks", "max_score": 2, "score": 0}
    mark = msgspec.convert(stored | {"diagnosis": {"key": "k", "name": "Name.", "hint": "Hint?"}}, Mark)
    assert (mark.slip, mark.diagnosis.is_automatic, mark.messages()) == (None, False, ["Name. Hint?"])


def test_edits_of_any_function_are_worded_stay_inside_it_and_are_nearly_all_python():
    modules = [path.read_text() for path in sorted(REPOSITORY.glob("reference/*.py"))]
    texts = [
        ast.get_source_segment(m, n)
        for m in modules
        for n in ast.parse(m).body
        if isinstance(n, ast.FunctionDef)
    ]
    chance, readable, tried = random.Random(0), 0, 0
    for text in (f"{text}\n" for text in chance.sample(texts, 15)):
        lines = frozenset(range(1, text.count("\n") + 1))
        edits = edits_of(
            text, Clues(lines, errors=frozenset({"TypeError"}), gives_none=True, has_empty_argument=True)
        )
        assert {edit.line for edit in edits} <= lines
        assert all(slip_of([Fault(kind, 1, "")], 1, []).text for kind in {edit.kind for edit in edits})
        for edit in chance.sample(edits, min(len(edits), 40)):
            tried += 1
            with contextlib.suppress(SyntaxError):
                readable += bool(ast.parse(edit.apply(text)))
    assert readable > 0.95 * tried
