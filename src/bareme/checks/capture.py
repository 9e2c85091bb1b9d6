"""`capsys`, for a check whose answer prints in another process."""

import contextlib
import io
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

FIXTURES = {"capsys", "capfd"}


class Printed(NamedTuple):
    out: str
    err: str


class _Stream(io.StringIO):
    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


class Capture:
    def __init__(self) -> None:
        self.out, self.err = _Stream(), _Stream()

    def readouterr(self) -> Printed:
        return Printed(self.out.take(), self.err.take())


def is_listening() -> bool:
    return isinstance(sys.stdout, _Stream)


def listening(body: Callable[..., None]) -> Callable[..., None]:
    """A check's body, which gets a fresh capture for each case if it asks for one."""

    def run(**arguments: Any) -> None:
        __tracebackhide__ = True
        if not (names := FIXTURES & arguments.keys()):
            return body(**arguments)
        capture = Capture()
        with contextlib.redirect_stdout(capture.out), contextlib.redirect_stderr(capture.err):
            return body(**arguments | dict.fromkeys(names, capture))

    return run
