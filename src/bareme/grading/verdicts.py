"""What a student reads under a failed check: the reason, the call, what came back, a right result."""

import traceback
from collections.abc import Mapping
from typing import Any

import pytest

from ..checks.answer import Transcript
from ..checks.compare import close
from ..checks.failure import UNSAID, Failure
from ..checks.literals import show
from ..checks.scripts import outline, paste_line, paste_script
from ..checks.transport import read
from ..language import _
from ..sandbox.faults import Lost
from ..sandbox.messages import Call, Error, Outcome
from .losses import LOSSES
from .result import Verdict


def quote(error: Error) -> str:
    if not error.line:
        return ""
    place = _("line {number} of the cell", number=error.line_number)
    if error.function:
        place = _("{place}, in {function}", function=error.function[:60], place=place)
    return f"{error.line[:300]}    # {place}"


def _reason(failure: BaseException) -> str:
    if isinstance(failure, Failure):
        return failure.reason
    if isinstance(failure, Lost):
        return LOSSES[failure.reason].student
    if isinstance(failure, pytest.fail.Exception):
        missing = str(failure).startswith("DID NOT RAISE")
        return _("This call should raise an exception.") if missing else str(failure)
    frame = list(traceback.walk_tb(failure.__traceback__))[-1][0]
    is_the_authors = frame.f_globals["__name__"].startswith("graders.")
    return (is_the_authors and str(failure)[:600]) or _("This property does not hold.")


def _show_calls(verdict: Verdict, name: str, calls: list[Call]) -> None:
    lines = [paste_line(name, call) for call in calls]
    if lines[-1] is None:
        verdict.outline = outline(name, calls[-1])
    else:
        verdict.call = "\n".join(dict.fromkeys(filter(None, lines)))


def _has_a_value(outcome: Outcome) -> bool:
    return not (
        outcome.error or outcome.refused or outcome.too_large or outcome.undefined or outcome.too_slow
    )


def effect(call: Call, outcome: Outcome) -> Any:
    """What there is to see of a call: what it printed or changed, if the check looks at that."""
    if call.listens and outcome.value is None:
        return outcome.printed
    if call.in_place and isinstance(outcome.value, list) and len(outcome.value) == 3:
        return outcome.value[1][0] if len(outcome.value[1]) == 1 else tuple(outcome.value[1])
    return outcome.value


def _call_at_fault(
    failure: BaseException, case: Transcript, right_replies: Mapping[Call, bytes]
) -> tuple[Call, bytes]:
    """A check may make several calls before it compares any, and the last may well be right."""
    if not case.calls[:-1] or isinstance(failure, Lost) or getattr(failure, "error", None):
        return case.calls[-1]
    compared = getattr(failure, "compared", None)

    def suspicion(made: tuple[Call, bytes]) -> tuple[bool, bool]:
        value, right = case.values.get(made[0]), right_replies.get(made[0])
        is_right = right == made[1] or (right is not None and close(value, read(right).value))
        parts = [value, *value] if isinstance(value, list) else [value]
        return not is_right, compared is not None and any(part is compared[0] for part in parts)

    return max(reversed(case.calls), key=suspicion)


def _explain_chain(verdict: Verdict, failure: BaseException, name: str, case: Transcript) -> None:
    verdict.call = getattr(failure, "paste", "") or paste_script(name, case.calls) or ""
    verdict.outline = "" if verdict.call else outline(name, case.chain[0])
    if (compared := getattr(failure, "compared", None)) and not verdict.line:
        verdict.found, verdict.expected = map(show, compared)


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
    culprit: Call | None = getattr(failure, "call", None)
    if culprit and not culprit.operation:
        _show_calls(verdict, name, [culprit])
    if culprit or not case.calls:
        return
    if case.chain[1:]:
        _explain_chain(verdict, failure, name, case)
        return
    call, reply = _call_at_fault(failure, case, right_replies)
    if reply and _has_a_value(outcome := read(reply)) and not call.draws:
        verdict.found = show(effect(call, outcome))
    if call.arguments is None:
        return
    verdict.call = getattr(failure, "paste", "")
    if not verdict.call:
        # A property that compares two calls needs both to be seen.
        is_pair = len(case.calls) == planned_calls == 2
        _show_calls(verdict, name, [made for made, _reply in case.calls if is_pair and made != call] + [call])
    if (expected := getattr(failure, "expected", UNSAID)) is not UNSAID:
        verdict.expected = show(expected)
    elif (first := call._replace(repetition=0)) not in case.watched and first in right_replies:
        right = read(right_replies[first])
        shown = show(effect(call, right)) if _has_a_value(right) and not right.has_objects else ""
        verdict.expected = "" if shown == verdict.found else shown
    elif case.lent and (compared := getattr(failure, "compared", None)):
        verdict.found, verdict.expected = map(show, compared)
