"""A student's program, loaded in a sandbox that is replaced whenever it is lost."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from .banned import is_a_function
from .candidates import Probe, Trial
from .codec import Garbled, decode
from .faults import Lost
from .host import Sandbox, Setup
from .limits import Allowance
from .messages import Call, Callback, CellRun, Extract, Frame, Order, Output, WholeCell

Functions = Mapping[str, Callable[..., Any]]

# What the sandbox spends to hand a call over to a stand-in, which is not the student's time.
HANDOVER_SECONDS = 60e-6
REPLIES_KEPT = 16


@dataclass(frozen=True)
class Program:
    """`cells` are by their place in the notebook. `salvage` gives the definitions of one that cannot run.

    From the cell `disabled_from` on, the `disabled` functions raise at once instead of running.
    The cells that are `given` are the teacher's.
    """

    cells: Mapping[int, WholeCell | Extract]
    salvage: Callable[[int], Extract]
    forbidden: tuple[str, ...] = ()
    plots: bool = False
    draws: bool = False
    disabled: list[str] = field(default_factory=list)
    disabled_from: int = 0
    given: frozenset[int] = frozenset()


class Session:
    """`runs` holds what each cell did. Only the cells before `stop` are run."""

    def __init__(self, setup: Setup, program: Program) -> None:
        self._setup, self._program, self.limits = setup, program, setup.limits
        self.is_whole = shell = any(isinstance(cell, WholeCell) for cell in program.cells.values())
        libraries = tuple(itertools.filterfalse(is_a_function, program.forbidden))
        functions = tuple(filter(is_a_function, program.forbidden))
        self._order = Order(
            setup.assignment,
            self.limits,
            libraries,
            shell,
            program.plots,
            program.draws,
            functions,
            setup.zygote.words,
        )
        self._sandbox: Sandbox | None = None
        self.last_call: Call | None = None
        self._losses: Counter[int] = Counter()
        self._notebook_seconds = self.limits.notebook_seconds
        self._waiting: list[int] = []
        self.stop = max(program.cells, default=0) + 1
        self.runs: dict[int, CellRun] = {}
        self.students_seconds, self.callbacks = 0.0, 0
        self.start_function({})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.discard()

    def discard(self) -> None:
        """End the sandbox. The next call gets a fresh one."""
        self.last_call = None
        if self._sandbox:
            sandbox, self._sandbox = self._sandbox, None
            self.students_seconds += sandbox.students_seconds
            sandbox.close()

    def load(self) -> Sandbox:
        """Run the cells. One that loses the sandbox is next cut down to its definitions, then left out."""
        while not self._sandbox or (self._waiting and self._waiting[-1] < self.stop):
            if not self._sandbox:
                self._sandbox = Sandbox(self._setup, self._order)
                self._waiting = sorted(self._program.cells, reverse=True)
            else:
                self._run(self._sandbox, self._waiting.pop())
        return self._sandbox

    def _run(self, sandbox: Sandbox, index: int) -> None:
        out_of_time = self._notebook_seconds <= 0
        if out_of_time:
            self.runs.setdefault(index, CellRun(lost="notebook"))
        if self._losses[index] > 1 or (out_of_time and self._program.draws):
            return
        cell = (
            self._program.salvage(index) if out_of_time or self._losses[index] else self._program.cells[index]
        )
        disabled = self._program.disabled if index >= self._program.disabled_from else []
        left = max(self._notebook_seconds, 1)
        seconds, sleep = min(self.limits.cell_seconds, left), min(self.limits.sleep_seconds, left)
        allowance = Allowance(seconds, sleep)
        is_alive = True
        try:
            run = _only_reply(sandbox, allowance, "run", cell, disabled, index in self._program.given)
            run.lost = sandbox.warden.interrupted or ""
        except Lost as lost:
            run, is_alive = CellRun(lost=lost.reason), False
        stdout, stderr = sandbox.warden.printed()
        run.outputs += [
            output for output in (Output("stdout", stdout), Output("stderr", stderr)) if output.text
        ]
        run.stderr, run.obstacles = run.stderr + stderr, sandbox.obstacles()
        self.runs.setdefault(index, run)
        self._losses[index] += bool(run.lost)
        self._notebook_seconds -= seconds - allowance.cpu + sleep - allowance.sleep
        if not is_alive:
            self.discard()

    def start_function(self, stand_ins: Functions) -> None:
        """Open one function's allowance, which all of its calls share."""
        self._allowance = Allowance(self.limits.function_seconds, self.limits.sleep_seconds)
        self._stand_ins = stand_ins
        self._room = REPLIES_KEPT * self.limits.reply_bytes
        self.last_call = None
        self.stood_in: set[str] = set()
        self.obstacles: list[str] = []
        self.spy_errors: list[tuple[Callback, Exception]] = []

    def call(self, name: str, calls: list[Call], using: Functions) -> list[bytes]:
        """The encoded outcome of each call. `using` replaces functions of the notebook meanwhile."""
        replies = self._ask(("call", name, calls), len(calls), using)
        self.last_call = calls[-1] if calls else self.last_call
        return replies

    def try_candidates(
        self, name: str, candidates: list[tuple[str, ...]], probes: list[Probe], takes_notes: bool
    ) -> list[Trial]:
        """Each candidate is definitions that replace the notebook's for good, so the session is spoilt."""
        self._room = REPLIES_KEPT * self.limits.reply_bytes
        replies = self._ask(("try_candidates", name, candidates, probes, takes_notes), len(candidates), {})
        try:
            return [decode(reply, Trial) for reply in replies]
        except Garbled:
            raise Lost("garbled") from None

    def _ask(self, request: tuple[Any, ...], count: int, using: Functions) -> list[bytes]:
        sandbox = self.load()
        replaced = {**self._stand_ins, **using}
        replies: list[bytes] = []
        watched_room = REPLIES_KEPT * self.limits.reply_bytes
        try:
            for kind, body in sandbox.ask(self._allowance, *request, list(replaced)):
                if kind == Frame.REPLY and len(replies) < count:
                    replies.append(body)
                    self._room -= len(body)
                elif kind == Frame.CALLBACK and (callback := decode(body, Callback)).name in replaced:
                    self.callbacks += 1
                    if callback.name in using:
                        watched_room -= len(body)
                    else:
                        self.stood_in.add(callback.name)
                        self._allowance.cpu += HANDOVER_SECONDS
                    sandbox.send(self._answer(replaced[callback.name], callback, callback.name in using))
                else:
                    raise Garbled
                if min(self._room, watched_room) < 0:
                    raise Lost("reply")
            if len(replies) < count:
                raise Garbled
        except BaseException as error:
            self.discard()
            if not isinstance(error, (Lost, Garbled)):
                raise
            lost = error if isinstance(error, Lost) else Lost("garbled")
            lost.replies = replies[: count - 1]
            raise lost from None
        finally:
            self.obstacles += sandbox.obstacles()
        return replies

    def _answer(
        self, function: Callable[..., Any], callback: Callback, is_spy: bool
    ) -> tuple[Any, Exception | None]:
        try:
            return function(*callback.args, **callback.kwargs), None
        except Exception as error:
            if not callback.name.isidentifier():
                return None, _as_builtin(error)
            if is_spy:
                self.spy_errors[:] = [(callback, error)]
            kind = TypeError if isinstance(error, TypeError) else ValueError
            return None, kind(f"{self._order.words.wrong_arguments.replace('{}', callback.name)} {error}")


def _as_builtin(error: Exception) -> Exception:
    """What a function passed as an argument raised. The sandbox cannot import the grader's classes."""
    kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return error if kind is type(error) else kind(str(error))


def _only_reply(sandbox: Sandbox, allowance: Allowance, *request: Any) -> CellRun:
    frames = list(itertools.islice(sandbox.ask(allowance, *request), 2))
    with contextlib.suppress(Garbled):
        if [kind for kind, _ in frames] == [Frame.REPLY]:
            return decode(frames[0][1], CellRun)
    raise Lost("garbled")
