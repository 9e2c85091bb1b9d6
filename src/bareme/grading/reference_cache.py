"""Checks ask the reference the same questions for every student, so a worker keeps its slow answers."""

import pickle
import sys
import time
from collections.abc import Callable
from functools import wraps
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from ..checks.capture import is_listening
from ..sandbox.messages import freeze

SLOW_SECONDS = 200e-6
MOST_BYTES = 32 * 2**20


def _frozen(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    """Nothing, for what cannot be pickled, such as a generator."""
    try:
        return freeze(args, kwargs)
    except (pickle.PicklingError, TypeError, AttributeError, ValueError):
        return b""


def _remembering(function: Callable[..., Any]) -> Callable[..., Any]:
    answers: dict[bytes, bytes] = {}
    room, has_been_slow = MOST_BYTES, False

    @wraps(function)
    def remembered(*args: Any, **kwargs: Any) -> Any:
        nonlocal room, has_been_slow
        question = _frozen(args, kwargs) if has_been_slow and not is_listening() else b""
        if question in answers:
            return pickle.loads(answers[question])
        started = time.process_time()
        answer = function(*args, **kwargs)
        if time.process_time() - started > SLOW_SECONDS:
            has_been_slow = True
            # A function that changes its arguments has more to it than its answer.
            if question and room > 0 and _frozen(args, kwargs) == question and _frozen((answer,), {}):
                answers[question] = pickle.dumps(answer)
                room -= len(question) + len(answers[question])
        return answer

    return remembered


def remember_answers(reference: ModuleType) -> None:
    """Give the loaded graders a copy of `reference` whose public functions remember."""
    members = {
        name: _remembering(value) if isinstance(value, FunctionType) and not name.startswith("_") else value
        for name, value in vars(reference).items()
    }
    for name, module in sys.modules.items():
        if name.startswith("graders.") and vars(module).get("reference") is reference:
            vars(module)["reference"] = SimpleNamespace(**members)
