"""How a check fails, in the student's language."""

import builtins
from collections.abc import Callable
from typing import Any, NoReturn

from ..sandbox.messages import Call, Error

UNSAID: Any = object()


class Failure(AssertionError):
    """`reason` is a French sentence. `call` is the call at fault, when that is not the last one made."""

    def __init__(self, reason: str, expected: Any = UNSAID, *, error: Error | None = None) -> None:
        Exception.__init__(self, reason)
        self.reason, self.expected, self.error = reason, expected, error
        self.call: Call | None = None
        self.paste = ""


class Undefined(Failure):
    """The notebook has no such name."""


class Modified(Failure):
    """A call changed its arguments."""


def fail(reason: str, expected: Any = UNSAID, *, paste: str = "") -> NoReturn:
    """`paste` is code that shows the failure, where the call alone would not."""
    failure = Failure(reason, expected)
    failure.paste = paste
    raise failure


def passes(judge: Callable[..., Any], *args: Any) -> bool:
    """Whether `judge(*args)` lets the answer through, so that a check can offer it another case."""
    try:
        judge(*args)
    except AssertionError:
        return False
    return True


def summary(error: Error) -> str:
    return f"{error.name} : {error.message}" if error.message else error.name


def raised(error: Error) -> Failure:
    """The student's exception, as a failure that `pytest.raises` also knows by its built-in type."""
    kind: Any = getattr(builtins, error.builtin, None)
    if not (isinstance(kind, type) and issubclass(kind, Exception)):
        kind = Exception
    reason = f"Votre code lève une exception, {summary(error)}"
    try:
        failure: Failure = type(Failure.__name__, (Failure, kind), {})(reason, error=error)
    except TypeError:
        failure = Failure(reason, error=error)
    return failure
