"""The screen and the keyboard of a call."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Screen(io.TextIOBase):
    """Keeps the first `room` characters that are written."""

    encoding = "utf-8"

    def __init__(self, room: int = 0) -> None:
        self._room = room
        self._kept: list[str] = []

    def write(self, text: str) -> int:
        if self._room > 0:
            self._kept.append(str.__str__(text)[: self._room])
            self._room -= len(text)
        return len(text)

    def text(self) -> str:
        return "".join(self._kept).encode(errors="replace").decode()


@contextmanager
def typing_from(lines: io.StringIO, when_none_is_left: str) -> Iterator[None]:
    """As in Jupyter, neither the prompt nor the line is part of what the code prints."""

    def read_line(prompt: Any = "") -> str:
        if not (line := lines.readline()):
            raise EOFError(when_none_is_left)
        return line.removesuffix("\n")

    before = builtins.input, sys.stdin
    builtins.input, sys.stdin = read_line, lines
    try:
        yield
    finally:
        builtins.input, sys.stdin = before
