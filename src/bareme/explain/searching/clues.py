"""Reads in a candidate's failing runs what points to an edit."""

import re
from collections.abc import Mapping, Sized

from ...checks.literals import arguments_of
from ...checks.recorded import Case
from ...checks.transport import read
from ...sandbox.candidates import Run
from ..edits.source import Clues

UNKNOWN_NAME = re.compile(r"(?:name|variable) '(\w+)'")


def _arguments(case: Case) -> list[object]:
    return [value for call in case.calls for value in arguments_of(call)[0]]


def _has_empty_argument(case: Case) -> bool:
    sized = (value for value in _arguments(case) if isinstance(value, Sized))
    return any(getattr(value, "shape", None) != () and not len(value) for value in sized)


def clues_from(
    failed: Mapping[Case, Run],
    rank: int,
    text: str,
    sorts: dict[str, str],
    global_names: frozenset[str],
    modifies: bool,
) -> Clues:
    """For the definition of that `rank` and `text`."""
    outcomes = {case: [read(reply) for reply in run.replies] for case, run in failed.items()}
    errors = [(case, o.error) for case, each in outcomes.items() for o in each if o.error]
    own = [(case, e.line_number) for case, e in errors if f"def {e.function.rpartition('.')[2]}(" in text]
    unknown = (e.message for _, e in errors if e.builtin in ("NameError", "UnboundLocalError"))
    values = [o.value for each in outcomes.values() for o in each if not (o.error or o.too_slow)]
    return Clues(
        lines_run=frozenset(line for run in failed.values() for owner, line in run.lines if owner == rank),
        sorts={name: sort.partition(" ")[0] for name, sort in sorts.items()},
        exact_sorts=sorts,
        errors=frozenset(error.builtin for _, error in errors),
        error_lines=frozenset(line for _, line in own),
        unknown_names=frozenset(UNKNOWN_NAME.findall(" ".join(unknown))),
        global_names=global_names,
        gives_none=any(value is None for value in values) or any("NoneType" in e.message for _, e in errors),
        has_empty_argument=any(map(_has_empty_argument, failed)),
        line_that_empty_stops=next((line for case, line in own if _has_empty_argument(case)), 0),
        has_zero_argument=any(type(v) is int and v == 0 for case in failed for v in _arguments(case)),
        modifies=modifies,
    )
