"""Solutions, mistakes and idle answers are cut out of the teacher's files, be they classes or functions."""

from types import SimpleNamespace

import pytest

from bareme.course.extracting import extract, with_definition
from bareme.course.solutions import mistakes
from bareme.notebook.cells import Repaired
from bareme.notebook.shadowing import with_teachers_functions
from bareme.notebook.template import Slot
from bareme.proof.idle import idle_answers
from bareme.proof.vetting import _gives_away

REFERENCE = """from __future__ import annotations

from dataclasses import dataclass, field


class Empty(Exception):
    pass


@dataclass
class Stack:
    items: list = field(default_factory=list)

    def push(self, item) -> Stack:
        return Stack([*self.items, item])

    def top(self):
        if not self.items:
            raise Empty("there is nothing in this stack")
        return self.items[-1]


def evens(start):
    print("counting")
    if start < 0:
        raise Empty
    return (2 * n for n in range(start, 10**9))
"""
GRADER = """from dataclasses import dataclass

from bareme.checks import mistake
from reference import hw as reference


@dataclass
@mistake(
    "A queue.", "Which end?", keeps=0.5
)
class queue(reference.Stack):
    def top(self):
        if not self.items:
            raise reference.Empty
        return queue(self.items).items[0]
"""


def run(*cells):
    names = {"__name__": "__main__"}
    for cell in cells:
        exec(cell, names)
    return SimpleNamespace(**names)


def test_a_class_comes_with_its_decorator_its_imports_and_its_exception():
    solved = run(extract(REFERENCE, ["Stack"]))
    assert solved.Stack().push(1).top() == 1 and not hasattr(solved, "evens")
    with pytest.raises(solved.Empty):
        solved.Stack().top()


def test_a_mistake_may_be_a_subclass_of_the_reference():
    assignment = SimpleNamespace(
        sources={"grader": GRADER.encode()},
        grader_path=lambda name: "grader",
        reference=REFERENCE,
        functions={"Stack": 1, "evens": 1},
        modules=[],
    )
    wrong = run(mistakes(assignment, "Stack")["queue"])
    assert wrong.Stack([1, 2]).top() == 1
    assert repr(wrong.Stack([1]).push(2)) == "Stack(items=[1, 2])"
    assert wrong.Stack([1]).push(2).top() == 2


def test_an_idle_class_has_the_methods_and_does_nothing():
    idle = run(idle_answers("Stack", REFERENCE)["methods that give 0"]).Stack([1])
    assert (idle.push(2), idle.top(), idle.items) == (0, 0, 0)


def test_zeros_keep_only_the_shape_of_the_solutions_work(capsys):
    evens = run(idle_answers("evens", REFERENCE)["zeros of the right shape"]).evens
    assert (next(evens(3)), evens(-1), capsys.readouterr().out) == (0, None, "")


def test_a_definition_is_replaced_without_repeating_what_the_module_has():
    module = "class Empty(Exception):\n    pass\n\n\n@print\nclass Stack:\n    pass\n\n\nsize = 1\n"
    filled = with_definition(module, "Stack", extract(REFERENCE, ["Stack"]))
    assert filled.count("class Empty") == 1 and run(filled).Stack().push(run(filled).size).top() == 1


def test_a_method_left_in_a_stub_is_a_leak_unless_it_is_given_whole():
    given = REFERENCE.replace("return Stack([*self.items, item])", "raise NotImplementedError()")
    assert not _gives_away(given, "Stack", REFERENCE)
    assert _gives_away(
        given.replace("return self.items[-1]", "raise NotImplementedError()"), "Stack", REFERENCE
    )


@pytest.mark.parametrize(
    ("given", "graded", "teachers"),
    [
        ("def f(x):\n    return 1 if x < 1 else f(x - 1)", [], 1),
        ("def f(x):\n    return 1", ["f"], 1),
        ("f = lambda x: 1", [], 1),
        ("from math import factorial as f", [], 1),
        ("def f(x):\n    raise NotImplementedError", ["f"], 2),
    ],
)
def test_the_teachers_function_stands_where_the_teachers_code_calls_it(given, graded, teachers):
    given += "\ndef use():\n    return int(f'é{f(1)}'[1:])\ndef other(f):\n    return f"
    cells = [
        Repaired("code", given, None, Slot("", "code", given, given, {"nbgrader": {"locked": True}})),
        Repaired("code", "def f(x):\n    return 2", 1),
    ]
    names = run(*(cell.source for cell in with_teachers_functions(cells, graded)))
    assert (names.use(), names.f(1), names.other(f=3)) == (teachers, 2, 3)
