"""The library functions with which an assertion may be judged again, in the grader's own process.

They are given a student's data, so none of them may read a file, or run or import what a string names.
"""

import pkgutil
import re
import unittest
from functools import cache
from typing import Any

UNITTEST = """Equal NotEqual AlmostEqual NotAlmostEqual True False IsNone IsNotNone In NotIn Less LessEqual
    Greater GreaterEqual CountEqual ListEqual TupleEqual SetEqual DictEqual SequenceEqual MultiLineEqual"""
LIBRARIES = {
    "builtins": "abs all any max min round",
    "math": "isclose fabs isnan isinf isfinite",
    "cmath": "isclose",
    "numpy": """allclose isclose array_equal array_equiv all any abs absolute max min round around isnan
        isfinite array asarray linalg.norm""",
    "numpy.testing": """assert_ assert_allclose assert_equal assert_almost_equal assert_approx_equal
        assert_array_equal assert_array_almost_equal assert_array_less""",
    "pandas.testing": "assert_frame_equal assert_series_equal assert_index_equal",
    "pytest": "approx",
}
METHODS = ("all", "any", "max", "min", "equals")

_methods = {f"assert{name}" for name in UNITTEST.split()}
# As in `nose.tools.assert_almost_equal`, or `assert_almost_equals`.
_nose = {re.sub(r"[A-Z]", lambda capital: "_" + capital[0].lower(), name): name for name in _methods}
_nose |= {f"{name}s": method for name, method in _nose.items() if name.endswith("equal")}
_nose |= {"eq_": "assertEqual", "ok_": "assertTrue"}
_functions = {f"{library}.{name}" for library, names in LIBRARIES.items() for name in names.split()}


def judge_named(dotted: str) -> str:
    """The judge that a function of this full name is, if any. A method of `unittest` is known by its own."""
    module, _, name = dotted.rpartition(".")
    if module == "nose.tools":
        name = _nose.get(name, "")
    return f"unittest.{name}" if name in _methods else dotted if dotted in _functions else ""


def is_an_assertion(judge: str) -> bool:
    return judge.rpartition(".")[2].startswith("assert")


@cache
def load(judge: str) -> Any:
    module, _, name = judge.rpartition(".")
    return getattr(unittest.TestCase(), name) if module == "unittest" else pkgutil.resolve_name(judge)
