"""Decides which obstacles a loss of points may be due to. An ordinary wrong answer has none."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from ...checks.failure import Undefined
from ...grading.obstacles import LIMITS, causes_in, causes_of, is_about_a_module
from ...grading.replay import Attempt
from ...notebook.needs import Needs
from ...sandbox.gate import NO_NETWORK
from ...sandbox.messages import CellRun, Error
from ...sandbox.session import Session

# These may come of an earlier cell that binds no name, through a file that it should have made.
NO_FILE = ("FileNotFoundError", "ModuleNotFoundError", "OSError", "CalledProcessError", "UsageError")
UNKNOWN_NAME = re.compile(r"name '(\w+)' is not defined")
QUOTED = re.compile(r"'([^']+)'|(\S+) not found")


def _lacks_a_file(error: Error) -> bool:
    return error.builtin in NO_FILE or error.name in NO_FILE


def _unknown_names(errors: Collection[Error]) -> set[str]:
    return {name for error in errors for name in UNKNOWN_NAME.findall(error.message)}


def lacks_something(errors: Collection[Error]) -> bool:
    return any(_lacks_a_file(e) or e.builtin == "NameError" or "NoneType" in e.message for e in errors)


def errors_of(attempt: Attempt) -> list[Error]:
    undefined = Error("NameError", f"name '{attempt.examiner.name}' is not defined", "NameError")
    errors = (undefined if isinstance(f, Undefined) else getattr(f, "error", None) for f in attempt.failures)
    return list(filter(None, errors))


class Holder:
    """`too_large` are the files handed in that the sandbox was not given."""

    def __init__(self, needs: Needs, too_large: Collection[str]) -> None:
        self._needs, self._too_large = needs, too_large

    def _through_names(
        self, runs: Mapping[int, CellRun], names: set[str], errors: list[Error]
    ) -> Iterator[str]:
        """The obstacles of cells that should have bound one of `names`, or a name that proved unknown."""
        unknown = _unknown_names(errors)
        behind_unknown = self._needs.names_behind(unknown) | {"*"} if unknown else set()
        is_none = any("NoneType" in error.message for error in errors)
        for index, run in runs.items():
            causes, is_students = causes_of(run), self._needs.cells[index].rank is not None
            spoilt = self._needs.spoilt_by(index, run.error) if causes else set()
            for cause in causes:
                # A cell that went on without a module has most often done without it.
                had_effect = run.error is not None or is_none or not is_about_a_module(cause)
                if spoilt & (behind_unknown if run.error else unknown) or (
                    is_students and had_effect and spoilt & names and not unknown
                ):
                    yield cause

    def _through_files(self, runs: Mapping[int, CellRun], errors: list[Error]) -> Iterator[str]:
        """The obstacles of downloads, of shell lines, and of cells that name a file that proved missing."""
        messages = [error.message for error in errors if _lacks_a_file(error)]
        sought = {PurePosixPath("".join(found)).stem for text in messages for found in QUOTED.findall(text)}
        for index, run in runs.items() if messages else ():
            names_it = any(stem in self._needs.cells[index].source for stem in sought if stem)
            for cause in causes_of(run):
                is_a_shell_line = self._needs.parsed[index].unread and not is_about_a_module(cause)
                if cause == NO_NETWORK or is_a_shell_line or (run.error and names_it):
                    yield cause
        ignored = (name for name in self._too_large if PurePosixPath(name).stem in sought)
        yield from (f"{name} is larger than file_mb, and was left out" for name in ignored)

    def _inherited(self, runs: Mapping[int, CellRun], names: set[str], errors: list[Error]) -> list[str]:
        """A name may be unknown because its cell lacked a file, which an earlier cell failed to make."""
        behind = self._needs.names_behind(_unknown_names(errors))
        stopped = {index: run.error for index, run in runs.items() if run.error and not causes_of(run)}
        upstream = [error for index, error in stopped.items() if behind & self._needs.spoilt_by(index, error)]
        return [*self._through_names(runs, names, errors), *self._through_files(runs, errors + upstream)]

    def of_asserts(self, index: int, runs: Mapping[int, CellRun]) -> list[str]:
        needs, answers = self._needs, self._needs.answers_above(index)
        if index not in runs or (answers and all(needs.cells[answer].is_blank for answer in answers)):
            return []
        run, reads = runs[index], needs.parsed[index].reads
        earlier = {place: run for place, run in runs.items() if place < index}
        found = self._inherited(earlier, needs.names_behind(reads), list(filter(None, [run.error])))
        # An answer that gives the test no name is judged by what it did.
        for answer in answers & runs.keys():
            found += causes_of(runs[answer]) if not needs.parsed[answer].binds & reads else []
        if run.error and run.error.message.startswith("Unable to allocate"):
            found.append("an array needed more than memory_mb")
        return list(dict.fromkeys(found + causes_of(run, given=needs.cells[index].source)))

    def of_function(self, attempt: Attempt, session: Session) -> list[str]:
        errors = errors_of(attempt)
        is_lacking = lacks_something(errors)
        limits = [LIMITS[attempt.lost.reason]] if attempt.lost and attempt.lost.reason in LIMITS else []
        met = [c for c in causes_in([], session.obstacles) if is_lacking or not is_about_a_module(c)]
        # A wrong value owes nothing to the lines that only a whole run has.
        runs = session.runs if is_lacking or not session.is_whole else {}
        inherited = self._inherited(runs, self._needs.uses(attempt.examiner.name), errors)
        return causes_in(errors, [*limits, *met]) + inherited
