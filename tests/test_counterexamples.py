"""A failed check shows a small case, and the search for it changes no mark."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bareme.checks import shrinks
from bareme.checks.patterns import formula

GRADER = '''
from contextlib import suppress

import numpy as np

from bareme.checks import check, expect, fail, shrinks
from reference import stats as reference

MANY = np.random.default_rng(0).normal(0, 100, 900)


@shrinks(lambda x: len(x) >= 3, x="n")
def expect_range(answer, x):
    expect(answer(x), reference.etendue(x))


@check(3)
def test_many(answer):
    """Beaucoup de valeurs."""
    expect_range(answer, MANY)


@check(2)
def test_far(answer):
    """Des valeurs lointaines."""
    with suppress(MemoryError):
        expect_range(answer.greedy(), np.array([0.0, 1.0, 1e10]))


@check(1)
def test_last(answer):
    """La dernière."""
    if answer(np.arange(9.0)) != 8:
        fail("Non.", paste="print(etendue(range(9)))")
'''
ANSWERS = {
    "absolute": "return np.ptp(np.abs(x))",
    "truncates": "return np.ptp(x[:100])",
    "hangs_on_few": "while 3 < len(x) < 900 and len(x) != 9: pass\n    return np.ptp(np.abs(x))",
    "a_cell_per_unit": "return np.ptp(x) + np.zeros(int(np.ptp(x)))[0]",
    "halved": "return np.ptp(x) / 2",
}
BUFFER = """
def centrer(x, out=[]):
    out[:] = np.asarray(x) - moyenne(x)
    return out
"""


@pytest.fixture(scope="module")
def marks(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("examples") / "course")
    (course.root / "graders/stats/test_etendue.py").write_text(GRADER)
    course.configure("c.Bareme.function_seconds = 1")
    answers = {name: {"etendue": f"def etendue(x):\n    {body}"} for name, body in ANSWERS.items()}
    answers["buffer"] = {"centrer": BUFFER}
    for name, changed in answers.items():
        (course.root / f"{name}.ipynb").write_text(json.dumps(course.notebook(**changed)))
    lines = course.run("check", "stats", "--json", *(f"{name}.ipynb" for name in answers)).stdout.splitlines()
    return {
        name: json.loads(line)["functions"][next(iter(answers[name]))]
        for name, line in zip(answers, lines, strict=True)
    }


def first_case(mark):
    line = re.search(r"À coller dans le notebook : (.*)", "\n".join(mark["messages"]))[1]
    return line, eval(line, {"np": np, "etendue": lambda x: x})


def test_a_large_case_is_cut_down_to_the_smallest_valid_one(marks):
    line, x = first_case(marks["absolute"])
    assert len(x) == 3 and len(line) < 50
    assert np.ptp(np.abs(x)) != np.ptp(x)
    assert f"Un résultat juste : {np.ptp(x)}" in "\n".join(marks["absolute"]["messages"])


def test_a_fault_that_needs_many_rows_gets_a_short_line(marks):
    line, x = first_case(marks["truncates"])
    assert len(line) < 120
    assert np.ptp(x[:100]) != np.ptp(x)


def test_hanging_on_a_smaller_case_costs_nothing_more(marks):
    assert marks["hangs_on_few"]["score"] == marks["absolute"]["score"] == 3


def test_a_check_can_forgive_a_lack_of_memory(marks):
    assert marks["a_cell_per_unit"]["score"] == 6


def test_a_check_can_give_its_own_code_to_paste(marks):
    assert "notebook : print(etendue(range(9)))" in marks["halved"]["messages"][-1]


def test_a_result_that_the_next_call_overwrites_costs_one_check(marks):
    assert marks["buffer"]["score"] == 5
    assert ["résultat de l'appel précédent" in said for said in marks["buffer"]["messages"]] == [True]


def test_a_misspelt_parameter_is_refused_where_it_is_declared():
    with pytest.raises(TypeError, match="no parameter named rows"):
        shrinks(rows="n")(lambda answer, x: answer(x))


@st.composite
def patterned(draw):
    numbers = draw(st.sampled_from([st.integers(-999, 999), st.floats(-1e6, 1e6), st.booleans()]))
    array = np.array(draw(st.lists(numbers, min_size=1, max_size=5)))
    for step in draw(st.lists(st.sampled_from("rctsa"), min_size=1, max_size=3)):
        count = draw(st.integers(1, 30))
        if step == "r":
            array = np.repeat(array, np.arange(len(array)) % 2 + count // 3 + 1, axis=0)
        elif step == "c":
            array = np.resize(array, (len(array) * 2 + count, *array.shape[1:]))
        elif step == "t":
            array = array.T
        elif step == "s":
            array = np.column_stack([array, array[::-1]])
        else:
            array = array.flat[0] + array.flat[-1] * np.arange(count)
    return array


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(array=patterned())
def test_a_formula_gives_exactly_its_array(array):
    if text := formula(array):
        np.testing.assert_array_equal(eval(text, {"np": np}), array, strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "np.arange(600.0)",
        "np.repeat([0, 1], [321, 1])",
        "np.resize([0, 0, 1], 653)",
        "np.column_stack([np.repeat(np.arange(20.0), 4)])",
    ],
)
def test_a_pattern_is_found(text):
    assert formula(eval(text, {"np": np})) == text
