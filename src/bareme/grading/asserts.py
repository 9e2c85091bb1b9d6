"""Marks a cell that has no grader, as nbgrader does: by what came of running it."""

import math
import re

from msgspec.structs import replace

from ..checks.failure import summary
from ..language import _
from ..sandbox.messages import CellRun
from .losses import LOSSES
from .result import Mark, Note


def complaint(run: CellRun, ignored_stderr: str) -> str:
    """What the cell wrote on standard error, unless the course ignores that."""
    return "" if ignored_stderr and re.search(ignored_stderr, run.stderr) else run.stderr


def mark_asserts(
    blank: Mark, run: CellRun, is_hidden: bool, gives_a_score: bool, ignored_stderr: str
) -> Mark:
    """A cell that ends on a number earns that many points.

    Where nbgrader would not read it as a score, it is one only if the teacher's solution `gives_a_score`.
    """
    if run.lost:
        return replace(blank, score=0.0, notes=[LOSSES.get(run.lost, LOSSES["died"])])
    if run.error:
        # The message of a hidden test may give that test away.
        said = run.error.name[:60] if is_hidden else summary(run.error)
        return replace(
            blank, score=0.0, notes=[Note(_("A test in this cell fails ({error}).", error=said), "")]
        )
    if complaint(run, ignored_stderr):
        return replace(blank, score=0.0, notes=[Note(_("A test in this cell reports a failure."), "")])
    if run.number is None or not (gives_a_score or (run.is_plain and run.number >= 0)):
        return replace(blank, score=blank.max_score)
    return replace(blank, score=0.0 if math.isnan(run.number) else min(max(run.number, 0.0), blank.max_score))
