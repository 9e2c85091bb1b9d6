"""A grader run inside the student's kernel, as a peer's hidden test. Hypothesis draws, but never shrinks."""

import contextlib
import io
import os
from collections.abc import Callable
from typing import Any

import pytest

from bareme.checks import plugin
from bareme.checks.transport import InProcess
from bareme.sandbox.messages import Call
from bareme.sandbox.session import Functions


class Tally:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = InProcess(function)
        self.marks: dict[str, float] = {}

    def _transport(self, chain: list[Call], using: Functions) -> bytes:
        """Every call is made, as in any hidden test: sharing equal calls is Barème's doing."""
        return self._function.make(chain[-1], using)

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[plugin.STUDENT] = lambda *_: contextlib.nullcontext(self._transport)

    def pytest_runtest_setup(self, item: pytest.Function) -> None:
        if self.marks.setdefault(item.originalname, next(item.iter_markers("check")).kwargs["marks"]) == 0:
            pytest.skip("this check has already failed")

    def pytest_exception_interact(self, node: pytest.Function) -> None:
        self.marks[node.originalname] = 0


def score(root: str, assignment: str, name: str, function: Callable[..., Any]) -> float:
    tally = Tally(function)
    options = ["-c", os.devnull, f"--rootdir={root}", "--import-mode=importlib", "--disable-plugin-autoload"]
    options += [
        "--assert=plain",
        "--capture=no",
        "--tb=no",
        "-p",
        "no:cacheprovider",
        "-p",
        "no:faulthandler",
    ]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        pytest.main([f"{root}/graders/{assignment}/test_{name}.py", *options], plugins=[plugin, tally])
    if not tally.marks:
        raise RuntimeError(f"no check of {name} ran")
    return round(sum(tally.marks.values()), 6)
