"""The outputs of the running cell, cut as they come."""

import base64
import io
import os
import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

from .limits import Limits
from .messages import CellRun, Output, Words

RICH_TYPES = re.compile(r"text/(html|markdown|latex)|image/(png|jpeg|gif|svg\+xml)")
OVERHEAD = 50
STDERR_KEPT = 10_000


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode()


class Recorder:
    def __init__(self) -> None:
        self.limits, self.words, self.draws, self.pid = Limits(), Words(), True, os.getpid()
        self.start()

    def start(self) -> None:
        self.run = CellRun()
        self._has_result = False
        self._displays: dict[str, Output] = {}
        self.clear()

    def clear(self, wait: bool = False) -> None:
        """With `wait`, only once there is something new to show."""
        self._clears_next = wait
        if not wait:
            self.run.outputs, self.run.stderr = [], ""
            self._text_room = int(self.limits.output_kb * 1000)
            self.rich_room = self.limits.reply_bytes * 2 // 3

    def text(self, kind: Any, text: str) -> None:
        if self._clears_next:
            self.clear()
        if kind == "stderr":
            self.run.stderr += _clean(text[: STDERR_KEPT - len(self.run.stderr)])
        if kept := self._fitted(text):
            if self.run.outputs and self.run.outputs[-1].kind == kind:
                self.run.outputs[-1].text += kept
            else:
                self._text_room -= OVERHEAD
                self.run.outputs.append(Output(kind, kept))

    def _fitted(self, text: str) -> str:
        if self._text_room <= 0:
            return ""
        kept = _clean(text[: self._text_room])
        self._text_room -= len(kept)
        return kept + f"\n{self.words.cut}\n" * (self._text_room <= 0)

    def show(self, kind: Any, bundle: Mapping[str, Any], display_id: str = "", update: bool = False) -> None:
        if self._clears_next:
            self.clear()
        data = {"text/plain": self._fitted(str(bundle.get("text/plain", "")))}
        for mime in filter(RICH_TYPES.fullmatch, bundle):
            content = bundle[mime]
            content = (
                base64.b64encode(content).decode() if isinstance(content, bytes) else _clean(str(content))
            )
            if (size := len(content.encode()) + OVERHEAD) <= self.rich_room:
                self.rich_room -= size
                data[mime] = content
        if update and display_id in self._displays:
            self._displays[display_id].data = data
        elif not update and any(data.values()):
            self._text_room -= OVERHEAD
            self.run.outputs.append(Output(kind, data=data))
            self._displays[display_id] = self.run.outputs[-1]

    def result(self, value: object, bundle: Mapping[str, Any]) -> None:
        """As in nbgrader, only the first can give partial credit."""
        if not self._has_result and isinstance(value, Real) and not isinstance(value, bool):
            self.run.number = float(max(min(value, 1e300), -1e300))  # type: ignore[arg-type]
            self.run.is_plain = "(" not in bundle.get("text/plain", "")
        self._has_result = True
        self.show("result", bundle)


recorder = Recorder()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, descriptor: int) -> None:
        self.name, self._descriptor = name, descriptor

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if os.getpid() == recorder.pid:
            recorder.text(self.name, text)
        else:
            os.write(self._descriptor, text.encode(errors="replace"))
        return len(text)
