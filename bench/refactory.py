"""Reads a question of Refactory's data, and makes a course of it with one short check per function.

The programs are by 361 students of the National University of Singapore, and were published with: Yang Hu,
Umair Z. Ahmed, Sergey Mechtaev, Ben Leong and Abhik Roychoudhury, "Re-factoring based Program Repair applied
to Programming Assignments", ASE 2019 (github.com/githubhuyang/refactory). None of them is copied here.
"""

import ast
import contextlib
import copy
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from bareme import files

CONFIG = """import bareme

c = get_config()
bareme.plug_in(c)
c.CourseDirectory.course_id = "refactory"
c.Bareme.language = "en"
c.Bareme.function_seconds = {seconds}
c.Bareme.memory_mb = 200
"""
GRADER = '''import copy

from bareme.checks import cases, check, expect
from reference import {question} as reference


@check(1)
@cases(*{cases!r})
def test_values(answer, arguments):
    """The result is right."""
    expect(answer(*arguments), reference.{function}(*copy.deepcopy(arguments)))
'''
Arguments = tuple[Any, ...]


def _cell(source: str, grade_id: str, **roles: Any) -> Any:
    flags = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    return new_code_cell(
        source, metadata={"nbgrader": {"grade_id": grade_id, "schema_version": 3, **flags, **roles}}
    )


def _varied(known: list[Arguments], chance: random.Random) -> Arguments:
    """Arguments of different cases, with some items left out, which keeps a sorted list sorted."""
    shape = chance.choice(known)
    mixed = [chance.choice([case for case in known if len(case) == len(shape)])[i] for i in range(len(shape))]
    share = chance.uniform(0.3, 1)
    return tuple(
        type(value)(item for item in value if chance.random() < share)
        if isinstance(value, (list, tuple))
        else value
        for value in mixed
    )


@dataclass
class Question:
    folder: Path

    def __post_init__(self) -> None:
        self.name, given = self.folder.name, self.folder / "code/global.py"
        self.given = given.read_text() if given.exists() else ""
        self.reference = self.given + "\n" + (self.folder / "code/reference/reference.py").read_text()
        self._names: dict[str, Any] = {}
        exec(self.reference, self._names)
        self.cases: dict[str, list[Arguments]] = defaultdict(list)
        for path in sorted((self.folder / "ans").glob("input_*")):
            match ast.parse(path.read_text().strip()).body:
                case [ast.Expr(ast.Call(ast.Name(function), arguments))]:
                    self.cases[function].append(tuple(eval(ast.unparse(a), self._names) for a in arguments))
        self.functions = sorted(self.cases, key=lambda function: self.reference.find(f"def {function}"))

    def programs(self) -> list[Path]:
        return sorted((self.folder / "code/wrong").glob("*.py"))

    def _more_cases(self, function: str, count: int) -> list[Arguments]:
        """The published cases, then variations that the reference accepts."""
        known, chance = self.cases[function], random.Random(0)
        found = {repr(case): case for case in known}
        for case in (_varied(known, chance) for _ in range(20 * count)):
            with contextlib.suppress(Exception):
                self._names[function](*copy.deepcopy(case))
                found |= {repr(case): case} if len(found) < count else {}
        return list(found.values())

    def write_course(self, root: Path, count: int, seconds: float) -> None:
        stub = "### BEGIN SOLUTION\n### END SOLUTION"
        cells = [_cell(self.given or "pass", "given", locked=True)]
        for function in self.functions:
            cells += [
                _cell(stub, function, solution=True),
                _cell("", f"test_{function}", grade=True, locked=True, points=1),
            ]
            grader = GRADER.format(
                question=self.name, function=function, cases=self._more_cases(function, count)
            )
            files.write(root / f"graders/{self.name}/test_{function}.py", grader)
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        files.write(root / f"source/{self.name}/{self.name}.ipynb", nbformat.writes(notebook))
        files.write(root / f"reference/{self.name}.py", self.reference)
        files.write(root / "nbgrader_config.py", CONFIG.format(seconds=seconds))
