"""The confined process: runs the cells that it is asked to, then answers calls."""

import builtins
import contextlib
import linecache
import marshal
import os
import pickle
import signal
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import banned, chance, forbidden, processes
from .calls import describe, pack
from .candidates import Probe, Trier
from .codec import encode, plain
from .console import Screen
from .limits import MEGABYTE
from .messages import HEADER, Call, Callback, CellRun, Done, Extract, Frame, Order, Outcome, WholeCell
from .performer import Performer

CHANNEL = 3
# As in a Jupyter kernel.
RECURSION_LIMIT = 3000
RESULTS_WATCHED = 3
# What this machine lacks, or an earlier answer that is not written, says nothing of the lines that follow.
PASSED_OVER = (ImportError, OSError, NotImplementedError)


class StdinNotImplementedError(NotImplementedError, EOFError):
    """Caught by code that expects either Jupyter's error or a terminal's."""


class MissingModules(list[str]):
    """The finder of last resort. It notes what the student's code imports in vain, even in a `try`."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        frame = sys._getframe(1)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        if path is None and forbidden.is_students(frame):
            self.append(name)


def _raising(kind: type[Exception], sentence: str) -> Callable[..., Any]:
    def function(*args: Any, **kwargs: Any) -> None:
        raise kind(sentence)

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
    def __init__(self, order: Order) -> None:
        self._order, self._pid = order, os.getpid()
        self._incoming = open(CHANNEL, "rb", closefd=False)  # noqa: SIM115
        self._serial = 0
        self._missing = MissingModules()
        if order.shell or order.plots:
            from .shell import Shell

            self._shell = Shell.instance().start(order)
        else:
            sys.modules["__main__"] = ModuleType("__main__")
            vars(builtins)["display"] = print
        self._namespace = vars(sys.modules["__main__"])
        self._performer = Performer(self._namespace, True, order.words.nothing_typed)

    def serve(self) -> None:
        builtins.input = _raising(StdinNotImplementedError, self._order.words.no_keyboard)
        sys.stdout = sys.stderr = Screen()
        sys.setrecursionlimit(RECURSION_LIMIT)
        sys.meta_path.append(self._missing)
        processes.fit_to_the_sandbox()
        chance.replace_system_entropy()
        chance.reseed(0)
        forbidden.forbid(self._order.forbidden)
        banned.watch_functions(self._order.banned, self._namespace)
        while True:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            operation, *arguments = self._receive()
            self._performer.seconds = 0.0
            getattr(self, operation)(*arguments)
            self._send(Frame.DONE, encode(Done(self._performer.seconds, self._missing[:])))
            self._missing.clear()

    def _receive(self) -> Any:
        length, _, self._serial = HEADER.unpack(self._incoming.read(HEADER.size))
        return pickle.loads(self._incoming.read(length))

    def _send(self, kind: Frame, body: bytes, write: Callable[[int, Any], int] = os.write) -> None:
        if os.getpid() != self._pid:
            os._exit(0)
        rest = memoryview(HEADER.pack(len(body), kind, self._serial) + body)
        while rest:
            rest = rest[write(CHANNEL, rest) :]

    def run(self, cell: WholeCell | Extract, disabled: list[str], is_given: bool) -> None:
        for name in disabled:
            self._namespace[name] = _raising(RuntimeError, self._order.words.disabled.replace("{}", name))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        execute = self._execute if isinstance(cell, Extract) else self._shell.execute
        with banned.allowing() if is_given else contextlib.nullcontext():
            started, run = time.process_time(), execute(cell)  # type: ignore[arg-type]
        self._performer.seconds += time.process_time() - started
        self._send(Frame.REPLY, encode(run))
        if sys.modules.keys() & self._order.forbidden:
            forbidden.disarm(self._namespace, self._order.forbidden)

    def _execute(self, cell: Extract) -> CellRun:
        lines = cell.source.splitlines(keepends=True)
        linecache.cache[cell.filename] = (len(cell.source), None, lines, cell.filename)
        run = CellRun()
        for statement in cell.statements:
            forbidden.used.clear()
            try:
                exec(marshal.loads(statement), self._namespace)
            except BaseException as error:
                run.error = describe(error)
                is_mistake = not forbidden.used and not isinstance(error, PASSED_OVER)
                if (cell.stops and is_mistake) or isinstance(error, KeyboardInterrupt):
                    break
        return run

    def _stand_in(self, name: str) -> Callable[..., Any]:
        def function(*args: Any, **kwargs: Any) -> Any:
            self._send(Frame.CALLBACK, encode(Callback(name, plain(list(args)), plain(kwargs))))
            value, error = self._receive()
            if error:
                raise error
            return value

        function.__name__ = name
        return function

    @contextlib.contextmanager
    def _calling(self, replaced: list[str]) -> Iterator[None]:
        sys.stdout = sys.stderr = Screen()
        self._performer.lent = lent = {other: self._stand_in(other) for other in replaced}
        in_the_notebook = {other: function for other, function in lent.items() if other.isidentifier()}
        with _replacing(self._namespace, in_the_notebook), banned.watching_methods(self._order.banned):
            yield

    def try_candidates(
        self,
        name: str,
        candidates: list[tuple[str, ...]],
        probes: list[Probe],
        takes_notes: bool,
        replaced: list[str],
    ) -> None:
        def reply_to(call: Call) -> bytes:
            return pack(self._outcome(name, call, None), self._order.limits.reply_bytes // (2 * len(probes)))

        trier = Trier(self._namespace, reply_to, takes_notes)
        with self._calling(replaced):
            for definitions in candidates:
                self._send(Frame.REPLY, encode(trier.trial(definitions, probes)))

    def call(self, name: str, calls: list[Call], replaced: list[str]) -> None:
        reserve = bytes(4 * MEGABYTE)
        earlier: list[tuple[Any, bytes]] = []
        try:
            with self._calling(replaced):
                for position, call in enumerate(calls):
                    outcome = self._outcome(name, call, earlier if position < RESULTS_WATCHED else None)
                    self._send(Frame.REPLY, pack(outcome, self._order.limits.reply_bytes))
        except MemoryError as error:
            del reserve
            self._send(Frame.OUT_OF_MEMORY, encode(describe(error)))

    def _outcome(self, name: str, call: Call, earlier: list[tuple[Any, bytes]] | None) -> Outcome:
        namespace = self._namespace
        if name not in namespace:
            return Outcome(undefined=True)
        if not call.after:
            chance.reseed(zlib.crc32(call.arguments or b"") + call.repetition)
        forbidden.used.clear()
        outcome = self._performer.perform(namespace[name], call, earlier)
        return Outcome(forbidden=forbidden.used[0]) if forbidden.used else outcome
