"""Decides which obstacles a loss of points may be due to. An ordinary wrong answer has none."""

from collections.abc import Collection, Mapping

from ..checks.failure import Undefined
from ..grading.obstacles import LIMITS, causes_in, causes_of, is_about_a_module
from ..grading.replay import Attempt
from ..notebook.needs import Needs
from ..sandbox.messages import CellRun, Error

NO_NAME = ("NameError", "UnboundLocalError")
# These may come of any earlier cell, through a file that it should have made.
NO_FILE = ("FileNotFoundError", "ModuleNotFoundError", "OSError", "CalledProcessError", "UsageError")


def _lacks_a_file(error: Error) -> bool:
    return error.builtin in NO_FILE or error.name in NO_FILE


def lacks_something(errors: Collection[Error]) -> bool:
    return any(_lacks_a_file(e) or e.builtin in NO_NAME or "NoneType" in e.message for e in errors)


def errors_of(attempt: Attempt) -> list[Error]:
    undefined = Error("NameError", "", "NameError")
    errors = (undefined if isinstance(f, Undefined) else getattr(f, "error", None) for f in attempt.failures)
    return list(filter(None, errors))


class Holder:
    """`too_large` are the files handed in that the sandbox was not given."""

    def __init__(self, needs: Needs, too_large: Collection[str]) -> None:
        self._needs, self._too_large = needs, too_large

    def _inherited(
        self, runs: Mapping[int, CellRun], behind: set[int], errors: list[Error], are_whole: bool
    ) -> list[str]:
        """A cell that went on without a module, or one of the teacher's, counts only if something lacks."""
        upstream = filter(None, (runs[index].error for index in behind & runs.keys()))
        errors = [*errors, *filter(_lacks_a_file, upstream)]
        is_lacking, lacks_a_file, found = lacks_something(errors), any(map(_lacks_a_file, errors)), []
        for index, run in runs.items():
            is_behind, is_students = index in behind, self._needs.cells[index].rank is not None
            for cause in causes_of(run) if is_behind or lacks_a_file else ():
                had_effect = not is_about_a_module(cause) or (are_whole and run.error is not None)
                if (is_behind and is_lacking) or (had_effect and (is_students or lacks_a_file)):
                    found.append(cause)
        ignored = (name for name in self._too_large if any(name.split("/")[-1] in e.message for e in errors))
        return found + [f"{name} is larger than file_mb, and was left out" for name in ignored]

    def of_asserts(self, index: int, runs: Mapping[int, CellRun]) -> list[str]:
        run, answers = runs.get(index, CellRun()), self._needs.answers_above(index)
        if answers and all(self._needs.cells[answer].is_blank for answer in answers):
            return []
        behind = self._needs.behind(set(), {index, *answers} & self._needs.parsed.keys(), index)
        earlier = {place: run for place, run in runs.items() if place < index}
        inherited = self._inherited(earlier, behind, list(filter(None, [run.error])), are_whole=True)
        return list(dict.fromkeys(inherited + causes_of(run)))

    def of_function(self, attempt: Attempt, runs: Mapping[int, CellRun], obstacles: list[str]) -> list[str]:
        """`obstacles` are those met during its calls."""
        errors = errors_of(attempt)
        limits = [LIMITS[attempt.lost.reason]] if attempt.lost and attempt.lost.reason in LIMITS else []
        met = [c for c in causes_in([], obstacles) if lacks_something(errors) or not is_about_a_module(c)]
        names = self._needs.uses(attempt.examiner.name)
        behind = {index for index, parsed in self._needs.parsed.items() if {"*", *names} & parsed.touches}
        return causes_in(errors, [*limits, *met]) + self._inherited(runs, behind, errors, are_whole=False)
