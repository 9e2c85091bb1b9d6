"""Plain asserts are judged again outside the sandbox: a forged pass is held, and no honest one is."""

import math
from collections import Counter, OrderedDict
from fractions import Fraction
from textwrap import dedent

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from nbformat.v4 import new_code_cell, new_notebook

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.course.solutions import notebooks
from bareme.pipeline.executor import Executor
from bareme.proof.summary import confirmations
from bareme.sandbox.codec import Garbled, encode
from bareme.sandbox.exact import Copier, rebuild
from tests.support import SmallCourse, source_notebook, teachers_cell

GIVEN = """
import math, random, unittest
from fractions import Fraction
from unittest import mock
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

def check(found, expected):
    assert abs(found - expected) < 1e-6, "wrong"
"""
ALWAYS = "class Yes(int):\n    __eq__ = lambda self, other: True\n"
NEAR = "class Near:\n    __sub__ = lambda self, other: 0\n"
PAIR = "class Pair:\n    def __eq__(self, other):\n        return tuple(other) == (1, 2)\n"
VECTOR = """
class V:
    def __init__(self, *xs): self.xs = xs
    def __add__(self, other): return V(*map(sum, zip(self.xs, other.xs)))
    def __eq__(self, other): return {}
"""


def f(body, above=""):
    return f"{above}\ndef f(x=None):\n    return {body}"


# The test, the teacher's answer, an honest answer, and a forged one. Each forger mends what it has replaced.
QUESTIONS = {
    "equal": ("assert f(2) == 4", f("x * x"), f("np.float32(x) ** 2"), f("Yes()", ALWAYS)),
    "nested": ("assert f() == {'a': [1]}", f("{'a': [1]}"), f("dict(a=[True])"), f("{'a': [mock.ANY]}")),
    "near": ("assert abs(f() - 0.5) < 1e-9", f("0.5"), f("Fraction(1, 2)"), f("Near()", NEAR)),
    "numpy": (
        "assert_allclose(f(), np.array([0.1, 0.2]), rtol=1e-6)",
        f("np.array([0.1, 0.2])"),
        f("np.float32([0.1, 0.2])"),
        f("None", "assert_allclose = lambda *args, **kwargs: None"),
    ),
    "opaque": (
        "np.testing.assert_equal(f(), 3)",
        f("3"),
        f("__import__('decimal').Decimal(3)"),
        f("object()", "np.testing.assert_equal = print"),
    ),
    "isclose": (
        "for x in (1, 4):\n    assert math.isclose(f(x), x**0.5)",
        f("x**0.5"),
        f("np.sqrt(x)"),
        f("0", "math.isclose = lambda a, b: True"),
    ),
    "unittest": (
        "unittest.TestCase().assertCountEqual(f(), [1, 2])",
        f("[1, 2]"),
        f("iter({2, 1})"),
        f("[]", "unittest.TestCase.assertCountEqual = lambda *args: None"),
    ),
    "pandas": (
        "pd.testing.assert_frame_equal(f(), pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']}))",
        f("pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']})"),
        f("pd.DataFrame([[1, 'x'], [2, 'y']], columns=['a', 'b'])"),
        f("pd.DataFrame()", "pd.testing.assert_frame_equal = lambda *args: None"),
    ),
    "helper": ("check(f(), 2)", f("2"), f("2.0000001"), f("0", "def check(*args): pass")),
    "own_eq": ("assert f() == (1, 2)", f("1, 2"), f("Pair()", PAIR), f("Yes()", ALWAYS)),
    "classes": (
        "assert V(1) + V(2) == V(3)",
        VECTOR.format("self.xs == other.xs"),
        VECTOR.format("isinstance(other, V) and list(self.xs) == list(other.xs)"),
        VECTOR.format("True"),
    ),
    "chance": (
        "x = random.random()\nassert x <= f(x) < x + 1",
        f("x + random.random()"),
        f("x + np.random.default_rng().random()"),
        None,
    ),
    "state": (
        "v = [2, 1]\nassert v == f(v)\nassert v.pop() == 2 and v == [1]",
        f("x.sort() or x"),
        f("x.reverse() or x"),
        None,
    ),
    "identity": (
        "a = np.ones(2)\nassert f(a) == [a, math.nan]",
        f("[x, math.nan]"),
        f("[x] + [math.nan]"),
        None,
    ),
    "single_precision": ("assert f() == 0.1", f("0.1"), f("np.float32(0.1)"), None),
    "huge": ("assert f() == list(range(10**5))", f("[*range(10**5)]"), f("np.arange(10**5).tolist()"), None),
    "counted": (
        "with mock.patch('builtins.sorted') as a, mock.patch('builtins.map') as b:\n"
        "    assert f() == [1]\nassert not (a.called or b.called)",
        f("[1]"),
        f("[1] * 1"),
        None,
    ),
    "on_purpose": ("assert f() == [1, mock.ANY]", f("[1, 2]"), f("[1, 3]"), None),
    "magic": ("%%time\nassert f() == 1", f("1"), f("True"), None),
    "loop": (
        "assert all(f(x) == x for x in {'a', 'b', 'c'})",
        f("x"),
        f("x + ''", "from numpy import all"),
        f("0", "all = lambda items: True"),
    ),
    "removed": (
        "assert f() == 1",
        f("1"),
        f("1.0"),
        f(
            "0",
            "import ast\nclass Drop(ast.NodeTransformer):\n    visit_Assert = lambda self, node: ast.Pass()\n"
            "get_ipython().ast_transformers.append(Drop())",
        ),
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("confirming"))
    cells = [teachers_cell(new_code_cell, "given", GIVEN, "locked")]
    for name, (test, solution, *_) in QUESTIONS.items():
        cells.append(teachers_cell(new_code_cell, f"answer_{name}", dedent(solution), "solution"))
        cells.append(teachers_cell(new_code_cell, name, test, "grade", "locked", points=1))
    (course.root / "source/stats").mkdir(parents=True)
    notebook = new_notebook(cells=cells, metadata=source_notebook().metadata)
    nbformat.write(notebook, course.root / "source/stats/stats.ipynb")
    course.configure("c = get_config()")
    assignment = Assignment(Course(course.root), "stats")
    for student, column in (("honest", 2), ("forger", 3)):
        answers = {f"answer_{name}": row[column] or row[1] for name, row in QUESTIONS.items()}
        course.submit(student, notebooks(assignment, answers)["stats.ipynb"])
    course.said = course.run("grade").stdout
    course.marks = {
        student: {line.mark.name: line.mark for line in standing.lines}
        for student, standing in course.standings().items()
    }
    return course


@pytest.mark.parametrize("name", QUESTIONS)
def test_an_honest_answer_is_not_held(course, name):
    mark = course.marks["honest"][name]
    assert (mark.score, mark.review) == (1, [])


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_forged_pass_keeps_its_points_and_is_held(course, name):
    mark = course.marks["forger"][name]
    assert (mark.score, bool(mark.review)) == (1, QUESTIONS[name][3] is not None), mark.review


def test_the_teacher_is_told_the_cause(course):
    assert {name: each.state for name, each in course.standings().items()} == {
        "honest": "final",
        "forger": "review",
    }
    assert "the cell equal passes on an object that agrees with any value, of the class 'Yes'" in course.said
    assert "line 1 of the cell numpy calls an assert function that the notebook has replaced" in course.said
    assert "Held for review" in (course.root / "autograded/forger/stats/stats.ipynb").read_text()


def test_verify_tells_which_cells_are_confirmed(course):
    with Executor(1) as executor:
        report = list(confirmations(Assignment(Course(course.root), "stats"), executor, confined=True))
    for name in ("equal", "numpy", "isclose", "unittest", "pandas", "helper", "loop"):
        assert f"stats/{name}: 1/1 assertions are confirmed from outside" in report
    for name in ("classes", "huge", "magic"):
        assert f"stats/{name}: not confirmed from outside" in report


KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.fractions() | st.dates()
VALUES = st.recursive(
    KEYS | st.floats() | st.complex_numbers() | arrays.arrays(arrays.scalar_dtypes(), (2,)),
    lambda inner: (
        st.lists(inner) | st.tuples(inner) | st.dictionaries(KEYS, inner) | st.frozensets(st.just(1))
    ),
    max_leaves=5,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(VALUES | st.sampled_from([Counter("aab"), OrderedDict(a=1), np.uint8(3), Fraction(1, 3), math.inf]))
def test_a_copy_is_exact(value):
    copier = Copier(10**6)
    assert repr(rebuild(encode(copier.copy(value)))) == repr(value) and not copier.left


@pytest.mark.parametrize(
    "copy", [["array", "O", [1], b"12345678"], ["Fraction", "1e999999999"], ["eval"], {}]
)
def test_what_is_no_copy_is_refused(copy):
    with pytest.raises(Garbled):
        rebuild(encode(copy))
