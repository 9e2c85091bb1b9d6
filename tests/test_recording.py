"""Which cases a grader draws, and in which order its checks run."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from bareme.checks.recorder import record
from tests.support import scores

HEADER = """
import pytest
from hypothesis import example, given, settings, strategies as st
from bareme.checks import check, expect, expect_unchanged
SEEDS = st.integers(0, 2**32 - 1)
"""
UNCHANGED = """
@check(2, supporting=True)
def test_arguments(answer):
    "Les arguments ne sont pas modifiés."
    expect_unchanged(answer)
"""
UNSEEDED = """
import random
import numpy as np

@check(6)
@pytest.mark.parametrize("trial", range(3))
def test_value(answer, trial):
    "L'étendue est juste."
    x = [random.random(), np.random.rand(), np.random.default_rng().random()]
    expect(answer(x), max(x) - min(x))
"""
VALUE = """
@check(4)
def test_value(answer):
    "L'étendue est juste."
    expect(answer([3, 1, 2]), 2)
"""
SORTS = "def etendue(x):\n    x.sort()\n    return x[-1] - x[0]"
DRAWS = {
    "seed": "@pytest.mark.parametrize('regime', 'ab')\n@settings(max_examples=2)\n@given(x=SEEDS)",
    "mapped": "@settings(max_examples=1)\n@given(x=SEEDS.map(str))",
    "paired": "@settings(max_examples=2)\n@given(x=st.tuples(st.booleans(), st.integers(1, 10**6)))",
    "example": "@settings(max_examples=1)\n@example(x=0)\n@given(x=SEEDS)",
    "list": "@settings(max_examples=2)\n@given(x=st.lists(SEEDS))",
    "count": "@settings(max_examples=2)\n@given(x=st.integers(0, 1000))",
    "many": "@given(x=SEEDS)",
}


def write_grader(course, *checks):
    (course.root / "graders/stats/test_etendue.py").write_text(HEADER + "".join(checks))


@pytest.fixture(scope="module")
def recorded():
    """Recording runs pytest and swaps the imported course, so it has a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield lambda course, seed="a": pool.submit(record, course.root, "stats", "etendue", seed).result()


@pytest.fixture(scope="module")
def drawn(recorded, released_course, tmp_path_factory):
    """For each check of DRAWS, its values under two course seeds."""
    course = released_course.copy(tmp_path_factory.mktemp("drawn") / "course")
    checks = [
        f"@check(1)\n{draw}\ndef test_{name}(answer, x{', regime' * ('regime' in draw)}):\n"
        "    'Un cas.'\n    answer([1])\n"
        for name, draw in DRAWS.items()
    ]
    write_grader(course, *checks)
    values = {name: [] for name in DRAWS}
    for seed in "ab":
        grader = recorded(course, seed)
        assert not grader.fault
        for name, check in zip(DRAWS, grader.checks, strict=True):
            values[name].append([pickle.loads(case.arguments)["x"] for case in check.cases])
    return values


@pytest.mark.parametrize(("name", "count"), [("seed", 4), ("mapped", 1), ("paired", 2)])
def test_every_drawn_seed_follows_the_courses(drawn, name, count):
    first, second = drawn[name]
    assert len(first) == len(second) == count
    assert not set(first) & set(second)


@pytest.mark.parametrize(("name", "edge"), [("example", 0), ("list", []), ("count", 0), ("many", 0)])
def test_an_edge_case_is_kept_under_every_seed(drawn, name, edge):
    assert all(edge in values for values in drawn[name])


def test_what_a_check_draws_by_itself_is_the_same_for_every_student(course, recorded):
    write_grader(course, UNSEEDED)
    first, again, other = (set(recorded(course, seed).replies) for seed in "aab")
    assert first == again and len(first) == 3 and not first & other
    for name in ("ada", "bob"):
        course.submit(name, course.notebook(etendue=f"def etendue(x):\n    return max(x)  # {name}"))
    course.run("grade")
    ada, bob = (standing.lines[2].mark.checks[0] for standing in course.standings().values())
    assert ada.call and ada == bob


def test_expect_unchanged_works_as_the_first_check(course):
    write_grader(course, UNCHANGED, VALUE)
    for name, notebook in (("right", course.notebook()), ("sorts", course.notebook(etendue=SORTS))):
        (course.root / f"{name}.ipynb").write_text(json.dumps(notebook))
        course.submit(name, notebook)
    course.run("grade")
    assert {name: scores(standing)["etendue"] for name, standing in course.standings().items()} == {
        "right": 6,
        "sorts": 4,
    }
    words = "graders/stats/test_etendue.py", "--notebook=sorts.ipynb", "--import-mode=importlib"
    report = course.run(*words, program="pytest", status=1).stdout
    assert "1 failed, 1 passed" in report
    assert "FAILED graders/stats/test_etendue.py::test_arguments" in report
    assert "1 skipped, 1 deselected" in course.run(*words, "-k", "test_arguments", program="pytest").stdout


def test_a_first_expect_unchanged_holds_the_reference_too(course, recorded):
    write_grader(course, UNCHANGED, VALUE)
    with open(course.root / "reference/stats.py", "a") as reference:
        reference.write(f"\n{SORTS}\n")
    assert "test_arguments fails on the reference" in recorded(course).fault


def test_a_grader_that_never_calls_its_answer_is_at_fault(course, recorded):
    write_grader(course, UNCHANGED.replace("2, supporting=True", "6"))
    assert "test_etendue.py never calls `answer`" in recorded(course).fault
