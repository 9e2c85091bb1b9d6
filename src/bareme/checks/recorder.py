"""Draws a grader's cases once, by running it against the reference under pytest."""

import contextlib
import inspect
import io
import os
import pickle
import tempfile
import zlib
from pathlib import Path
from typing import Any

import cloudpickle
import pytest
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.control import current_build_context, currently_in_test_context
from hypothesis.strategies import DataObject

from ..sandbox import chance
from . import plugin
from .capture import FIXTURES
from .failure import Failure
from .literals import bulk
from .modules import use_course
from .recorded import Case, Check, Grader
from .stand_in import StandIn


class Recorder:
    def __init__(self, path: str) -> None:
        self.grader = Grader()
        self._path = path
        self._checks: dict[str, Check] = {}
        self._sizes: dict[Case, int] = {}
        self._has_called = False

    def _fault(self, place: str, problem: str) -> None:
        self.grader.fault = self.grader.fault or f"{place} {problem}"

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[plugin.OBSERVER] = self._observe

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        for item in items:
            place, mark = f"{self._path}::{item.originalname}", item.get_closest_marker("check")
            label = " ".join((inspect.getdoc(item.function) or "").split())
            if mark is None:
                self._fault(place, "has no marks: put @check(marks) above it")
            elif not label:
                self._fault(place, "has no docstring: write the sentence that the student reads")
            elif item.cls or "answer" not in item.fixturenames:
                self._fault(place, "must be a plain function with a parameter named `answer`")
            elif item.originalname not in self._checks:
                self._checks[item.originalname] = Check(item.originalname, label, **mark.kwargs)
        if self.grader.fault:
            items.clear()

    def pytest_exception_interact(
        self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]
    ) -> None:
        error = call.excinfo.value if call.excinfo else None
        if isinstance(node, pytest.Item):
            place, problem = f"{self._path}::{node.name}", "fails on the reference"
        else:
            place, problem, error = (
                self._path,
                "cannot be imported",
                getattr(error, "__cause__", None) or error,
            )
        said = error.reason if isinstance(error, Failure) else str(error)
        self._fault(place, f"{problem} ({type(error).__name__}: {' '.join(said.split()):.300})")

    def _observe(self, item: pytest.Function, arguments: dict[str, Any], run: plugin.Run) -> None:
        if any(isinstance(value, DataObject) for value in arguments.values()):
            raise TypeError("st.data() cannot be replayed; draw the case with @st.composite")
        if any(type(value) is StandIn for value in arguments.values()):
            raise TypeError("an object of the answer's cannot come from a fixture; make it in the check")
        answer, check = arguments["answer"], self._checks[item.originalname]
        given = {
            name: None if name in FIXTURES else arguments[name] for name in arguments if name != "answer"
        }
        frozen = cloudpickle.dumps(given)
        choices = current_build_context().data.choices if currently_in_test_context() else ()
        seed = zlib.crc32(item.config.getoption("case_seed").encode() + frozen)
        chance.reseed(seed)
        # As in a replay, so that the calls are the same, byte for byte.
        run({"answer": answer, **pickle.loads(frozen)})
        transcript = answer.history.case
        self._has_called |= bool(transcript.calls)
        self.grader.has_objects |= bool(transcript.objects)
        self.grader.has_tables |= any(b"has_tables" in reply for _, reply in transcript.calls)
        if any(case.arguments == frozen for case in check.cases):
            return
        plain = {call: reply for call, reply in transcript.calls if call not in transcript.watched}
        self.grader.replies.update(plain)
        check.cases.append(case := Case(frozen, list(plain), transcript.pure, seed, choices))
        self._sizes[case] = sum(map(bulk, transcript.chain or [call for call, _ in transcript.calls[-1:]]))

    def pytest_sessionfinish(self) -> None:
        self.grader.checks = list(self._checks.values())
        for check in self.grader.checks:
            check.cases.sort(key=self._sizes.__getitem__)
            if not check.cases:
                self._fault(f"{self._path}::{check.name}", "ran no case: a check cannot be skipped")
        if all(check.supporting for check in self.grader.checks):
            self._fault(self._path, "has no check that is not `supporting`: add one")
        if not self._has_called:
            self._fault(self._path, "never calls `answer`, so any answer would pass: call it in a check")


def record(root: Path, assignment: str, function: str, seed: str) -> Grader:
    path = f"graders/{assignment}/test_{function}.py"
    recorder = Recorder(path)
    use_course(root)
    options = ["-c", os.devnull, f"--rootdir={root}", f"--confcutdir={root}", f"--case-seed={seed}"]
    options += ["--import-mode=importlib", "--assert=plain", "--disable-plugin-autoload", "--capture=no"]
    options += ["-x", "--tb=no", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    with (
        tempfile.TemporaryDirectory() as home,
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()) as complaints,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        set_hypothesis_home_dir(home)
        status = pytest.main([str(root / path), *options], plugins=[plugin, recorder])
    if status != pytest.ExitCode.OK and not recorder.grader.fault:
        return Grader(fault=f"{path} stops pytest ({' '.join(complaints.getvalue().split()):.300})")
    return recorder.grader
