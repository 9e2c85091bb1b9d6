"""Makes the calls of a check, and holds the objects that they give. The reference is called the same way."""

import io
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from msgspec.msgpack import Ext

from . import steps
from .calls import describe, modified
from .codec import Packer, Place, encode, handle
from .console import Screen, typing_from
from .messages import EARLIER_RESULT, Arguments, Call, Outcome, thaw
from .operations import OPERATIONS

# Enough to tell a `print` that stands for a `return`.
GLIMPSE = 1000
MOST_PRINTED = 2**20
MOST_OBJECTS = 100_000


@contextmanager
def _gathering_figures(figures: list[Any]) -> Iterator[None]:
    """`plt.show` closes a figure, so they are noted as they are made."""
    from matplotlib.figure import Figure

    make = Figure.__init__

    def make_and_note(figure: Any, *args: Any, **kwargs: Any) -> None:
        figures.append(figure)
        make(figure, *args, **kwargs)

    Figure.__init__ = make_and_note  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        Figure.__init__ = make  # type: ignore[method-assign]


class Performer:
    """`names` are those of the notebook, or of the reference. `seconds` is the CPU time spent in them."""

    def __init__(self, names: Mapping[str, Any], is_students: bool, nothing_typed: str = "") -> None:
        self._names, self._is_students, self._nothing_typed = names, is_students, nothing_typed
        self._objects: dict[Place, Any] = {}
        self._places: dict[int, Place] = {}
        self._position = 0
        self._keyboard: io.StringIO | None = None
        self.lent: Mapping[str, Callable[..., Any]] = {}
        self.seconds = 0.0

    def perform(self, target: Any, call: Call, earlier: list[tuple[Any, bytes]] | None = None) -> Outcome:
        """Call `target`, or read it if it is a variable. A `MemoryError` goes through.

        `earlier` gathers results, each with its copy, to see whether a later call overwrites one.
        """
        self._prepare(call)
        out, err = Screen(MOST_PRINTED if call.listens else GLIMPSE), Screen(MOST_PRINTED * call.listens)
        streams, (sys.stdout, sys.stderr) = (sys.stdout, sys.stderr), (out, err)
        try:
            outcome = self._outcome(target, call, earlier)
        finally:
            sys.stdout, sys.stderr = streams
        if call.listens or (outcome.value is None and not outcome.error):
            outcome.printed, outcome.complained = out.text(), err.text()
        return outcome

    def _prepare(self, call: Call) -> None:
        if call.after:
            self._position += 1
        else:
            self._objects, self._places, self._position, self._keyboard = {}, {}, 0, None
        # Jupyter closes its figures after each cell.
        if (call.draws or not call.after) and (plt := sys.modules.get("matplotlib.pyplot")):
            plt.close("all")
        if call.typed is not None:
            self._keyboard = io.StringIO(call.typed)
        for name, text in call.files:
            Path(name).write_bytes(text.encode())

    def _linked(self, kind: str, key: Any, *how_it_is_written: str) -> Any:
        if kind != "name":
            return (self._objects if kind == "object" else self.lent)[key]
        if key[1] not in self._names:
            raise NameError(f"name {key[1]!r} is not defined")
        return self._names[key[1]]

    def _thaw(self, frozen: bytes) -> Arguments:
        return thaw(frozen, self._linked)

    def _outcome(self, target: Any, call: Call, earlier: list[tuple[Any, bytes]] | None) -> Outcome:
        outcome, result = Outcome(), target
        try:
            if call.arguments is not None:
                args, kwargs = self._thaw(call.arguments)
                if call.twins:
                    args = tuple(args[dict(call.twins).get(place, place)] for place in range(len(args)))
                if call.most_steps:
                    args = steps.with_counted_items(args)
                function = OPERATIONS[call.operation].perform if call.operation else target
                result = self._run(function, call, args, kwargs)
                if call.in_place:
                    result = [result, list(args), kwargs]
                else:
                    outcome.modified = modified(call.arguments, self._thaw, (args, kwargs))
        except steps.TooManySteps:
            return Outcome(too_slow=True)
        except BaseException as error:
            if isinstance(error, MemoryError) and not call.greedy:
                raise
            if not (self._is_students or isinstance(error, Exception)):
                raise
            return Outcome(error=describe(error, quotes=self._is_students))
        try:
            self._copy(result, target, outcome)
            if earlier is not None and not (outcome.has_objects or call.after):
                if any(encode(Packer().plain(value)) != copy for value, copy in earlier):
                    outcome.modified = [*outcome.modified, EARLIER_RESULT]
                earlier.append((result, encode(outcome.value)))
        except MemoryError:
            outcome.too_large = True
        except Exception:
            outcome.refused = type(result).__name__
        return outcome

    def _run(self, function: Any, call: Call, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        figures: list[Any] = []
        with ExitStack() as during:
            if self._keyboard:
                during.enter_context(typing_from(self._keyboard, self._nothing_typed))
            if call.draws:
                during.enter_context(_gathering_figures(figures))
            started = time.process_time()
            try:
                if call.most_steps:
                    result = steps.within(call.most_steps, lambda: function(*args, **kwargs))
                else:
                    result = function(*args, **kwargs)
            finally:
                self.seconds += time.process_time() - started
        return [figure for figure in figures if figure.axes] if call.draws else result

    def _copy(self, result: Any, target: Any, outcome: Outcome) -> None:
        before = len(self._objects)

        def keep(value: Any) -> Ext:
            if len(self._objects) > MOST_OBJECTS:
                raise MemoryError
            place = self._places.setdefault(id(value), (self._position, len(self._objects) - before))
            self._objects[place], outcome.has_objects = value, True
            return handle(place, value)

        packer = Packer(keep, target if isinstance(target, type) else ())
        outcome.value = packer.plain(result)
        outcome.has_tables = packer.has_tables
