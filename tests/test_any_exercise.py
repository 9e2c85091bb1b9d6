"""Each kind of exercise, from its grader to what the student reads. `tests/kinds/` has one file per kind."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.support import REPOSITORY, SmallCourse, cell, teachers_cell

HEADER = """
from itertools import islice
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from bareme.checks import *
from reference import kinds as reference
"""
CONFIG = """
c = get_config()
c.Bareme.language = "en"
c.Bareme.preload = ["pandas"]
c.Bareme.forbidden = ["sorted", "list.sort", "math.factorial", "frozenset"]
"""
GIVEN = """
class Node:
    def __init__(self, rest):
        self.rest = rest

def given_order(v):
    w = sorted(v)
    w.sort()
    return w
"""
SECTION = re.compile(r"^# %% (\w+) ?(.*)\n", re.MULTILINE)


def sections(path):
    """The reference, the grader, then answers. A wrong one is followed by what its student must read."""
    parts = SECTION.split(path.read_text())[1:]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


KINDS = {path.stem: sections(path) for path in sorted((REPOSITORY / "tests/kinds").glob("*.py"))}
ANSWERS = [(name, number) for name, parts in KINDS.items() for number in range(len(parts) - 2)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("kinds")
    for folder in ("source/kinds", "graders/kinds", "reference"):
        (root / folder).mkdir(parents=True)
    (root / "nbgrader_config.py").write_text(CONFIG)
    (root / "reference/kinds.py").write_text("\n".join(parts[0][2] for parts in KINDS.values()))
    cells = [teachers_cell(new_code_cell, "given", GIVEN, "locked")]
    for name, parts in KINDS.items():
        (root / f"graders/kinds/test_{name}.py").write_text(HEADER + parts[1][2])
        cells.append(teachers_cell(new_code_cell, name, "### BEGIN SOLUTION\n### END SOLUTION", "solution"))
        cells.append(teachers_cell(new_code_cell, f"test_{name}", "pass", "grade", "locked", points=2))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(
        new_notebook(cells=cells, metadata={"kernelspec": kernel}), root / "source/kinds/kinds.ipynb"
    )
    return SmallCourse(root)


@pytest.fixture(scope="module")
def records(course):
    """The n-th notebook holds the n-th answer of each kind."""
    names = []
    for number in range(max(number for _, number in ANSWERS) + 1):
        notebook = json.loads((course.root / "source/kinds/kinds.ipynb").read_text())
        for name, parts in KINDS.items():
            cell(notebook, name)["source"] = parts[2 + number][2] if parts[2 + number :] else ""
        names.append(f"{number}.ipynb")
        (course.root / names[-1]).write_text(json.dumps(notebook))
    return [json.loads(line) for line in course.run("check", "kinds", "--json", *names).stdout.splitlines()]


@pytest.mark.parametrize(("name", "number"), ANSWERS)
def test_a_right_answer_earns_all_and_a_wrong_one_is_told_why(records, name, number):
    label, phrases, _ = KINDS[name][2 + number]
    record = records[number]["functions"][name]
    said = "\n".join(record["messages"]).replace("\n", " ⏎ ")
    assert not record.get("review")
    assert (record["score"] == 2) == (label == "right"), said
    for phrase in filter(None, phrases.split(" | ")):
        assert phrase in said


def test_the_graders_are_plain_pytest_files(course):
    assert " passed" in course.run("graders", "--import-mode=importlib", "-q", program="pytest").stdout
