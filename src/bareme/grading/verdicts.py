"""What a student reads under a failed check: the reason, the call, what came back, a right result."""

import traceback
from collections.abc import Mapping
from typing import Any

import pytest

from ..checks.answer import Transcript
from ..checks.compare import close
from ..checks.failure import UNSAID, Failure, summary
from ..checks.literals import show
from ..checks.scripts import outline, paste_line, paste_script
from ..checks.stand_in import StandIn, handle_of
from ..checks.transport import read
from ..language import _, ngettext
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


def _shown(call: Call, outcome: Outcome, other: Outcome | None) -> str:
    """Beside the `other` outcome, what is printed is shown where the difference lies there."""
    if call.draws and isinstance(outcome.value, list):
        return ngettext("{count} figure", "{count} figures", len(outcome.value))
    if call.listens and other and not other.error and outcome.printed != other.printed:
        is_silent = any(each.value is None and each.printed for each in (outcome, other))
        if is_silent or close(outcome.value, other.value):
            return show(outcome.printed)
    return show(effect(call, outcome))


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


def _show_outcomes(verdict: Verdict, call: Call, found: Outcome | None, right: Outcome | None) -> None:
    """An exception is shown here only if the check has caught it."""
    if found and _has_a_value(found):
        verdict.found = _shown(call, found, right)
    elif found and found.error and summary(found.error) not in verdict.reason:
        verdict.found = summary(found.error)
    if right and right.error:
        verdict.expected = summary(right.error) if found and found.error else f"raise {right.error.name}"
    elif right and _has_a_value(right):
        # Two objects differ by what is in them, which cannot be shown.
        is_telling = (
            call.draws or not right.has_objects or (verdict.found and found and not found.has_objects)
        )
        shown = _shown(call, right, found) if is_telling else ""
        verdict.expected = "" if shown == verdict.found else shown


def _show_last_step(verdict: Verdict, case: Transcript, right_replies: Mapping[Call, bytes]) -> None:
    """A bare assertion does not say what it compared, but it most often follows the step that it judges."""
    call, reply = case.calls[-1]
    if reply and call in right_replies:
        _show_outcomes(verdict, call, read(reply), read(right_replies[call]))
        verdict.found = verdict.found if verdict.expected else ""


def _reads_a_variable(case: Transcript) -> bool:
    """What is in it is the answer itself, unless it is a class."""
    root = case.values.get(case.chain[0])
    is_a_class = type(root) is StandIn and "type" in (handle_of(root).kind, *handle_of(root).bases)
    return case.chain[0].arguments is None and not is_a_class


def _explain_chain(
    verdict: Verdict, failure: BaseException, name: str, case: Transcript, right_replies: Mapping[Call, bytes]
) -> None:
    verdict.call = getattr(failure, "paste", "") or paste_script(name, case.calls) or ""
    if not verdict.call:
        verdict.outline = paste_script(name, case.calls, in_outline=True) or outline(name, case.chain[0])
    if (compared := getattr(failure, "compared", None)) and not verdict.line:
        verdict.found, verdict.expected = map(show, compared)
    elif not (verdict.line or isinstance(failure, Lost) or _reads_a_variable(case)):
        _show_last_step(verdict, case, right_replies)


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
        _explain_chain(verdict, failure, name, case, right_replies)
        return
    call, reply = _call_at_fault(failure, case, right_replies)
    first = call._replace(repetition=0)
    outcome = read(reply) if reply else None
    right = read(right_replies[first]) if first in right_replies and first not in case.watched else None
    # The right value of a variable is the answer itself.
    _show_outcomes(verdict, call, outcome, right if call.arguments else None)
    if call.arguments is None:
        return
    verdict.call = getattr(failure, "paste", "")
    if not verdict.call:
        # A property that compares two calls needs both to be seen.
        is_pair = len(case.calls) == planned_calls == 2
        _show_calls(verdict, name, [made for made, _reply in case.calls if is_pair and made != call] + [call])
    if (expected := getattr(failure, "expected", UNSAID)) is not UNSAID:
        verdict.expected = show(expected)
    elif not right and case.lent and (compared := getattr(failure, "compared", None)):
        verdict.found, verdict.expected = map(show, compared)
