"""The ways in which a sandbox ends early. None is an `Exception`, so that no check can swallow it."""

from typing import Literal

from .messages import Error

Reason = Literal["time", "sleep", "memory", "disk", "threads", "reply", "died", "garbled"]


class PlatformFault(BaseException):
    """No doing of the student's."""


class Unavailable(PlatformFault):
    """This machine cannot confine code."""


class Lost(BaseException):
    """The student's code ended its sandbox or went past a limit. `replies` are those that came before."""

    def __init__(self, reason: Reason, error: Error | None = None) -> None:
        super().__init__(reason)
        self.reason, self.error = reason, error
        self.replies: list[bytes] = []
