"""How a check fails, in the student's language."""

import builtins
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from ..language import _
from ..sandbox.messages import Call, Error

UNSAID: Any = object()


class Failure(AssertionError):
    """`reason` is a sentence for the student. `call` is the call at fault, where the check knows it.

    `compared` is what `expect` was given.
    """

    def __init__(self, reason: str, expected: Any = UNSAID, *, error: Error | None = None) -> None:
        Exception.__init__(self, error.message if error else reason)
        self.reason, self.expected, self.error = reason, expected, error
        self.call: Call | None = None
        self.compared: tuple[Any, Any] | None = None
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


def mismatch(what: str, wanted: str, found: str) -> Failure:
    sentence = _(
        "For {what}, we expect {wanted}; your code gives {found}.",
        what=what or _("the result"),
        wanted=wanted,
        found=found,
    )
    return Failure(sentence)


def summary(error: Error) -> str:
    return _("{name}: {message}", name=error.name, message=error.message) if error.message else error.name


def _kinds(error: Error, reference: ModuleType | None) -> tuple[type, ...]:
    """The reference's classes of the same names, then the built-in one."""
    named = [
        *(getattr(reference, name, None) for name in error.kinds),
        getattr(builtins, error.builtin, None),
    ]
    kinds = [kind for kind in named if isinstance(kind, type) and issubclass(kind, Exception)]
    return tuple(dict.fromkeys(kinds))


def raised(error: Error, reference: ModuleType | None = None) -> Failure:
    """The student's exception, as a failure that `pytest.raises` also knows by its type."""
    reason = _("Your code raises an exception, {error}", error=summary(error))
    try:
        kind = type(Failure.__name__, (Failure, *_kinds(error, reference)), {"__str__": Exception.__str__})
        failure: Failure = kind(reason, error=error)
    except TypeError:
        failure = Failure(reason, error=error)
    return failure
