"""What a student reads under a failed check: the reason, the call, what came back, a right result."""

import traceback
from collections.abc import Mapping

import pytest

from ..checks.answer import Transcript, read
from ..checks.failure import UNSAID, Failure
from ..checks.literals import outline, paste_line, show
from ..sandbox.faults import Lost
from ..sandbox.messages import Call, Error
from .losses import LOSSES
from .result import Verdict


def quote(error: Error) -> str:
    return f"{error.line[:300]}    # ligne {error.line_number} de la cellule" if error.line else ""


def _reason(failure: BaseException) -> str:
    if isinstance(failure, Failure):
        return failure.reason
    if isinstance(failure, Lost):
        return LOSSES[failure.reason].student
    if isinstance(failure, pytest.fail.Exception):
        missing = str(failure).startswith("DID NOT RAISE")
        return "Cet appel devrait lever une exception." if missing else str(failure)
    *_, (frame, _) = traceback.walk_tb(failure.__traceback__)
    is_the_authors = frame.f_globals["__name__"].startswith("graders.")
    return (is_the_authors and str(failure)[:600]) or "Cette propriété n'est pas vérifiée."


def _show_calls(verdict: Verdict, name: str, calls: list[Call]) -> None:
    lines = [paste_line(name, call) for call in calls]
    if lines[-1] is None:
        verdict.outline = outline(name, calls[-1])
    else:
        verdict.call = "\n".join(dict.fromkeys(filter(None, lines)))


def explain(
    verdict: Verdict,
    failure: BaseException,
    name: str,
    case: Transcript,
    right_replies: Mapping[Call, bytes],
    planned_calls: int,
) -> None:
    """Fill `verdict` in. `planned_calls` is the number of calls that the reference met in this case."""
    verdict.status, verdict.reason = "failed", _reason(failure)
    error: Error | None = getattr(failure, "error", None)
    verdict.line = quote(error) if error else ""
    if culprit := getattr(failure, "call", None):
        _show_calls(verdict, name, [culprit])
    if culprit or not case.calls:
        return
    call, reply = case.calls[-1]
    outcome = read(reply)
    if reply and not (outcome.error or outcome.refused or outcome.too_large or outcome.undefined):
        verdict.found = show(outcome.value)
    if call.arguments is None:
        return
    verdict.call = getattr(failure, "paste", "")
    if not verdict.call:
        # A property that compares two calls needs both to be seen.
        is_pair = len(case.calls) == planned_calls == 2
        _show_calls(verdict, name, [made for made, _ in case.calls] if is_pair else [call])
    if (expected := getattr(failure, "expected", UNSAID)) is not UNSAID:
        verdict.expected = show(expected)
    elif (first := call._replace(repetition=0)) not in case.watched and first in right_replies:
        right = read(right_replies[first])
        verdict.expected = "" if right.error or show(right.value) == verdict.found else show(right.value)
