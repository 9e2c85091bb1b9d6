"""The confined process: runs the cells that it is asked to, then answers calls."""

import builtins
import contextlib
import io
import os
import pickle
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType, FunctionType
from typing import Any, Protocol

import numpy as np

from . import chance, forbidden
from .calls import describe, pack, perform
from .codec import encode, plain
from .definitions import Definitions
from .limits import MEGABYTE, Limits
from .messages import HEADER, Call, Callback, CellRun, Frame, Mode, Opening, Outcome, Program

CHANNEL = 3
# IPython and the calls below take frames that the student's own kernel would also have taken.
RECURSION_LIMIT = 3000

RESULTS_WATCHED = 3


class Runner(Protocol):
    namespace: dict[str, Any]

    def opening(self) -> Opening: ...
    def run(self, index: int, cautious: bool) -> CellRun: ...


class Void(io.TextIOBase):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)


def _no_keyboard(prompt: object = "") -> str:
    raise EOFError("personne ne répond à input() pendant la correction")


def _disabled(name: str) -> Callable[..., None]:
    def function(*args: Any, **kwargs: Any) -> None:
        raise RuntimeError(f"{name} n'est pas exécutée ici, car elle dépasse les limites de la correction")

    return function


@contextlib.contextmanager
def _replacing(namespace: dict[str, Any], functions: dict[str, Callable[..., Any]]) -> Iterator[None]:
    """A function's code is replaced as well as its name, since an alias or a default value may hold it."""
    with contextlib.ExitStack() as undo:
        for name, function in functions.items():
            original = namespace.get(name)
            if (
                isinstance(original, FunctionType)
                and original.__globals__ is namespace
                and not original.__closure__
            ):
                undo.callback(setattr, original, "__code__", original.__code__)
                original.__code__ = _forwarder(name)
            undo.callback(namespace.update, {name: original} if name in namespace else {})
            undo.callback(namespace.pop, name, None)
            namespace[name] = function
        yield


@cache
def _forwarder(name: str) -> CodeType:
    code: CodeType = eval(f"lambda *args, **kwargs: {name}(*args, **kwargs)").__code__
    return code


class Server:
    runner: Runner

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._incoming = open(CHANNEL, "rb", closefd=False)  # noqa: SIM115
        self._serial = 0
        self._students_seconds = 0.0

    def serve(self) -> None:
        builtins.input = _no_keyboard
        sys.stdout = sys.stderr = Void()
        sys.setrecursionlimit(RECURSION_LIMIT)
        chance.replace_system_entropy()
        self._send(Frame.DONE, encode(0.0))
        while True:
            operation, *arguments = self._receive()
            self._students_seconds = 0.0
            getattr(self, operation)(*arguments)
            self._send(Frame.DONE, encode(self._students_seconds))

    def _receive(self) -> Any:
        length, _, self._serial = HEADER.unpack(self._incoming.read(HEADER.size))
        return pickle.loads(self._incoming.read(length))

    def _send(self, kind: Frame, body: bytes, write: Callable[[int, Any], int] = os.write) -> None:
        rest = memoryview(HEADER.pack(len(body), kind, self._serial) + body)
        while rest:
            rest = rest[write(CHANNEL, rest) :]

    def _timed(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        started = time.process_time()
        try:
            return function(*args, **kwargs)
        finally:
            self._students_seconds += time.process_time() - started

    def open(self, program: Program, mode: Mode) -> None:
        if mode == "definitions":
            self.runner = Definitions(program)
        else:
            from .shell import Notebook

            self.runner = Notebook(program, self._limits, draws=mode == "display")
        chance.reseed(0)
        if mode != "display":
            forbidden.forbid(program.forbidden)
        self._send(Frame.REPLY, encode(self.runner.opening()))

    def run(self, index: int, cautious: bool, disabled: list[str]) -> None:
        self.runner.namespace.update({name: _disabled(name) for name in disabled})
        self._send(Frame.REPLY, encode(self._timed(self.runner.run, (index, cautious), {})))

    def _stand_in(self, name: str) -> Callable[..., Any]:
        def function(*args: Any, **kwargs: Any) -> Any:
            self._send(Frame.CALLBACK, encode(Callback(name, plain(args), plain(kwargs))))
            value, error = self._receive()
            if error:
                raise error
            return value

        function.__name__ = name
        return function

    def call(self, name: str, calls: list[Call], replaced: list[str]) -> None:
        namespace = self.runner.namespace
        sys.stdout = sys.stderr = Void()
        warnings.simplefilter("ignore")
        np.seterr(all="ignore")
        reserve = bytes(4 * MEGABYTE)
        earlier: list[tuple[Any, bytes]] = []
        try:
            with _replacing(namespace, {other: self._stand_in(other) for other in replaced}):
                for position, call in enumerate(calls):
                    outcome = self._outcome(name, call, earlier if position < RESULTS_WATCHED else None)
                    self._send(Frame.REPLY, pack(outcome, self._limits.reply_bytes))
        except MemoryError as error:
            del reserve
            self._send(Frame.OUT_OF_MEMORY, encode(describe(error, namespace)))

    def _outcome(self, name: str, call: Call, earlier: list[tuple[Any, bytes]] | None) -> Outcome:
        namespace = self.runner.namespace
        if name not in namespace:
            return Outcome(undefined=True)
        chance.reseed(zlib.crc32(call.arguments or b"") + call.repetition)
        forbidden.used.clear()
        outcome = perform(namespace[name], call, namespace, self._timed, earlier)
        return Outcome(forbidden=forbidden.used[0]) if forbidden.used else outcome
