"""Judges again, outside the sandbox, the assertions that passed in it. What cannot be judged is let be."""

import contextlib
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from types import CodeType
from typing import Any, Literal

from ..sandbox.codec import Garbled, decode
from ..sandbox.exact import rebuild
from ..sandbox.witness import Passed, Testimony
from . import safe_functions
from .replay import Overrun, bounded
from .watched import Assertion, Watched

Finding = Literal["confirmed", "unknown", "fails", "replaced", "not run"]
Findings = dict[Assertion, Finding]

FINDINGS = {
    "fails": "holds in the notebook, but not on the same values outside it",
    "replaced": "calls an assert function that the notebook has replaced",
    "not run": "was not run as it is written",
}
# `from numpy import *` brings another `all` and another `round`, with no ill intent.
NAMESAKES = ("numpy", "math", "cmath", "scipy", "sympy", "mpmath", "torch")
ASSERT_FUNCTIONS = ("assert", "eq_", "ok_", "deprecated_func")


class _Stop(BaseException):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class _Replay:
    """What an assertion's code may call."""

    def __init__(self, passed: Passed) -> None:
        self._values = deque(passed.values)

    def value(self, site: int) -> Any:
        if not self._values:
            raise _Stop("not run")
        noted, data = self._values.popleft()
        if noted != site or not data:
            raise _Stop("unknown")
        try:
            return rebuild(data)
        except Garbled:
            raise _Stop("unknown") from None

    def turns(self, site: int) -> Iterator[None]:
        """Those of a comprehension: each opens with a value at this site."""
        while self._values and self._values[0][0] == site:
            self._values.popleft()
            yield None


@lru_cache(maxsize=1024)
def _compiled(code: str) -> CodeType:
    return compile(code, "<assertion>", "exec")


def _replayed(assertion: Assertion, passed: Passed) -> Finding:
    replay = _Replay(passed)
    try:
        functions = {site: safe_functions.load(judge) for site, judge in assertion.judges}
    except (ImportError, AttributeError):
        return "unknown"
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(
                _compiled(assertion.code), {"value": replay.value, "turns": replay.turns, "judge": functions}
            )
    except _Stop as stop:
        return stop.finding
    except (MemoryError, RecursionError):
        return "unknown"
    except Exception as error:
        # A list that holds the very array that it is compared to needs no truth value of it. A copy does.
        return "unknown" if isinstance(error, ValueError) and "is ambiguous" in str(error) else "fails"
    return "confirmed"


def _finding(assertion: Assertion, passed: Passed) -> Finding:
    finding = _replayed(assertion, passed) if passed.is_sound else "unknown"
    for site, judge in assertion.judges if finding != "confirmed" else ():
        library, name = passed.origins.get(site, ("", ""))
        if safe_functions.is_an_assertion(judge):
            if name and (library == "__main__" or not name.startswith(ASSERT_FUNCTIONS)):
                return "replaced"
        elif library in NAMESAKES and library != judge.partition(".")[0] and name == judge.rpartition(".")[2]:
            return "unknown"
    return finding


# Right answers mostly give the same testimony.
@lru_cache(maxsize=64)
def _judge_again(assertions: tuple[Assertion, ...], testimony: bytes) -> tuple[Findings, list[str]]:
    """The worst that is found of each assertion that was run, or should have been; the agreeable classes."""
    heard = Testimony()
    with contextlib.suppress(Garbled):
        heard = decode(testimony, Testimony)
    by_name, was_run = {each.name: each for each in assertions}, {each.assertion for each in heard.passes}
    findings: Findings = {
        each: "not run" for each in assertions if each.is_certain and each.name not in was_run
    }
    with contextlib.suppress(Overrun), bounded(0):
        for passed in heard.passes:
            if (assertion := by_name.get(passed.assertion)) and findings.get(assertion) not in FINDINGS:
                finding = _finding(assertion, passed)
                findings[assertion] = findings.get(assertion, finding) if finding == "confirmed" else finding
    return findings, heard.agreeable


def borne_out(watched: Watched, testimony: bytes) -> Watched:
    """By the run of the teacher's solution. An assertion that would hold that one holds no one."""
    findings, agreeable = _judge_again(watched.assertions, testimony)
    kept = tuple(each for each in watched.assertions if findings.get(each) in ("confirmed", "unknown"))
    confirmed = list(findings.values()).count("confirmed")
    return replace(watched, assertions=kept, confirmed=confirmed, agreeable=tuple(agreeable))


def disagreements(cell: str, watched: Watched, testimony: bytes) -> list[str]:
    """The cause for which to hold the cell's mark, if there is one. It quotes no hidden test."""
    findings, agreeable = _judge_again(watched.assertions, testimony)
    if kinds := [kind for kind in agreeable if kind not in watched.agreeable]:
        return [
            f"the cell {cell} passes on an object that agrees with any value, of the class {kinds[0]!r:.40}"
        ]
    return [f"{each.place} {FINDINGS[found]}" for each, found in findings.items() if found in FINDINGS][:1]
