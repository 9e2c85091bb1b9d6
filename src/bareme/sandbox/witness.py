"""Notes the values on which a cell's assertions pass, so that they can be judged again outside the sandbox.

Nothing is evaluated twice, so chance, state and files are those of the one run that gives the mark.
"""

import builtins
import contextlib
import operator
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from threading import get_ident
from typing import Any

from msgspec import Struct
from numpy import bool_

from .codec import encode
from .console import Screen
from .exact import Copier
from .forbidden import are_students

# A test may replace a built-in function, to see whether the student calls it.
globals()["__builtins__"] = dict(vars(builtins))

NAME = "__witness__"
MOST_REPEATS = 50
MOST_PROBED = 20
# One assertion takes at most this part of the room that is left.
SHARE = 2
UNCHANGING = (type(None), bool, int, float, str, bytes)
COMPARISONS = ("__eq__", "__lt__", "__le__", "__gt__", "__ge__", "__sub__")
LOW, HIGH = -7919.137, 104729.731
# No honest value makes both claims of a pair.
CONTRADICTIONS: list[list[Callable[[Any], Any]]] = [
    [lambda value: value == LOW, lambda value: value == HIGH],
    [lambda value: value < LOW, lambda value: value > HIGH],
    [lambda value: value <= LOW, lambda value: value >= HIGH],
    [lambda value: abs(value - LOW) < 1e-9, lambda value: abs(value - HIGH) < 1e-9],
]


class Passed(Struct):
    """One pass of an assertion: each value by its site, in the order of evaluation.

    A value with no exact copy is empty, and none is of use unless the pass `is_sound`. `origins` gives the
    module and the name of each function that it used to judge.
    """

    assertion: str
    values: list[tuple[int, bytes]] = []
    origins: dict[int, tuple[str, str]] = {}
    is_sound: bool = True


class Testimony(Struct):
    """`agreeable` are the classes whose objects are equal, or close, to anything."""

    passes: list[Passed] = []
    agreeable: list[str] = []


def _may_be_agreeable(kind: Any) -> bool:
    is_mock = kind.__module__.startswith(("unittest.mock", "_pytest"))
    is_students = are_students(
        getattr(sys.modules.get(kind.__module__), "__dict__", {"__name__": "__main__"})
    )
    has_own = any(getattr(kind, name, None) is not getattr(object, name, None) for name in COMPARISONS)
    return (is_mock or is_students) and has_own


def _claims(claim: Callable[[Any], Any], value: Any) -> bool:
    """A symbolic expression answers with another one, which claims nothing."""
    try:
        said = claim(value)
    except Exception:
        return False
    return type(said) in (bool, int, bool_) and operator.truth(said)


def _is_agreeable(value: Any) -> bool:
    return any(all(_claims(claim, value) for claim in pair) for pair in CONTRADICTIONS)


class _Watch:
    """Stands around one assertion. A value that changes before it is compared makes the copy worthless."""

    def __init__(self, witness: "Witness", assertion: str) -> None:
        self._witness, self.passed, self.is_wanted = witness, Passed(assertion), witness.wants(assertion)
        self._room = witness.room // SHARE
        self._changeable: list[tuple[Any, bytes]] = []
        self.left: list[Any] = []

    def __enter__(self) -> None:
        self._witness.open[get_ident()].append(self)

    def _copy(self, value: Any, room: int) -> bytes:
        copier = Copier(room)
        try:
            data = encode(copier.copy(value))
        except Exception:
            data = b""
        self.left += copier.left[:MOST_PROBED]
        return b"" if copier.left else data

    def note(self, site: int, value: Any) -> None:
        data = self._copy(value, self._room) if self.passed.is_sound else b""
        self._room -= len(data) + 10
        if self._room < 0:
            self.passed.is_sound = False
            return
        self.passed.values.append((site, data))
        if data and type(value) not in UNCHANGING:
            self._changeable.append((value, data))

    def __exit__(self, error: object, *details: object) -> None:
        self._witness.open[get_ident()].pop()
        if error is None and self.is_wanted:
            # No code of the student's has run since the last value was noted.
            last = self.passed.values[-1][1] if self.passed.values else b""
            earlier = (pair for pair in self._changeable if pair[1] is not last)
            if any(self._copy(value, self._witness.room) != data for value, data in earlier):
                self.passed.is_sound = False
            self._witness.keep(self.passed, self.left, self._witness.room // SHARE - self._room)


class Witness:
    """What a watched cell calls, under the built-in `NAME`."""

    def __init__(self) -> None:
        self.open: dict[int, list[_Watch]] = defaultdict(list)
        self.start(0)

    def start(self, room: int) -> None:
        self.room, self._is_on = room, room > 0
        self._passes: list[Passed] = []
        self._repeats: Counter[str] = Counter()
        self._suspects: dict[Any, list[Any]] = {}

    def __call__(self, assertion: str) -> _Watch:
        return _Watch(self, assertion)

    def wants(self, assertion: str) -> bool:
        return self._is_on and self._repeats[assertion] < MOST_REPEATS

    def _watch(self, assertion: str) -> _Watch | None:
        watches = self.open[get_ident()]
        is_open = watches and watches[-1].is_wanted and watches[-1].passed.assertion == assertion
        return watches[-1] if is_open else None

    def value(self, assertion: str, site: int, value: Any) -> Any:
        if watch := self._watch(assertion):
            watch.note(site, value)
        return value

    def function(self, assertion: str, site: int, function: Any) -> Any:
        if watch := self._watch(assertion):
            with contextlib.suppress(Exception):
                names = [str(getattr(function, name, ""))[:60] for name in ("__module__", "__name__")]
                watch.passed.origins[site] = (names[0].partition(".")[0], names[1])
        return function

    def keep(self, passed: Passed, left: list[Any], size: int) -> None:
        self._repeats[passed.assertion] += 1
        self.room -= size + 100
        # Once the room is spent, each assertion still shows that it was run.
        if self.room > 0 or self._repeats[passed.assertion] == 1:
            self._passes.append(passed)
        for value in left:
            with contextlib.suppress(Exception):
                if _may_be_agreeable(kind := type(value)) and len(self._suspects.get(kind, ())) < MOST_PROBED:
                    self._suspects.setdefault(kind, []).append(value)

    def testify(self) -> bytes:
        """Objects are only probed now, when the cell can no longer notice."""
        self._is_on = False
        with contextlib.redirect_stdout(Screen()), contextlib.redirect_stderr(Screen()):
            kinds = [kind for kind, values in self._suspects.items() if all(map(_is_agreeable, values))]
        testimony = encode(Testimony(self._passes, [kind.__name__[:40] for kind in kinds[:MOST_PROBED]]))
        self.start(0)
        return testimony


witness = Witness()
