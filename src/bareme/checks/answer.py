"""The `answer` that a check calls: a student's function in its sandbox, or the reference."""

import hashlib
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

import numpy as np

from ..language import _
from ..sandbox.codec import Handle, Place
from ..sandbox.messages import Arguments, Call, Outcome, freeze
from ..sandbox.session import Functions
from ..sandbox.tables import is_table
from .capture import is_listening
from .failure import Failure, Undefined, raised
from .links import link_to
from .natures import nature
from .recorded import Grader
from .stand_in import StandIn, handle_of, replaced
from .transport import InProcess, Transport, read

Modification = tuple[Call, int | str]

LONGEST_CHAIN = 50_000
NO_OPTIONS = Call(None)


@dataclass
class Transcript:
    """The calls of the running case. It is `pure` while its verdict follows from their replies alone.

    The `chain` starts at the first call that leaves an object in the sandbox. `values` are what the check
    was given.
    """

    calls: list[tuple[Call, bytes]] = field(default_factory=list)
    values: dict[Call, Any] = field(default_factory=dict)
    watched: set[Call] = field(default_factory=set)
    repetitions: Counter[Call] = field(default_factory=Counter)
    pure: bool = True
    modification: Modification | None = None
    chain: list[Call] = field(default_factory=list)
    objects: dict[Place, StandIn] = field(default_factory=dict)
    lent: dict[str, Callable[..., Any]] = field(default_factory=dict)


@dataclass
class History:
    """What the checks of one function have seen so far."""

    case: Transcript = field(default_factory=Transcript)
    modification: Modification | None = None


@dataclass(frozen=True, repr=False)
class Answer:
    """With the `recorded` grader, objects and tables reach a check only where the reference gives some."""

    name: str
    transport: Transport
    parameters: tuple[str, ...] = ()
    reference: ModuleType | None = None
    recorded: Grader | None = None
    history: History = field(default_factory=History)
    replaced: Functions = field(default_factory=dict)
    options: Call = NO_OPTIONS

    @classmethod
    def of(cls, name: str, solution: Any, reference: ModuleType | None = None) -> "Answer":
        reference = reference or inspect.getmodule(solution)
        return cls(name, InProcess(solution, reference), parameters_of(solution), reference)

    def __repr__(self) -> str:
        return f"<answer {self.name}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis would write out every field, for each example."""
        printer.text(repr(self))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        firsts: dict[int, int] = {}
        arrays = [(i, firsts.setdefault(id(a), i)) for i, a in enumerate(args) if isinstance(a, np.ndarray)]
        twins = tuple(pair for pair in arrays if pair[0] != pair[1])
        result = self._ask(self.options._replace(arguments=self._frozen(args, kwargs), twins=twins))
        return _written_back(result, (args, kwargs)) if self.options.in_place else result

    def __getattr__(self, name: str) -> Any:
        """A class method, a static method or a class attribute."""
        solution = None if name.startswith("_") else getattr(self.reference, self.name, None)
        if not (isinstance(solution, type) and hasattr(solution, name)):
            raise AttributeError(f"answer has no attribute {name!r}")
        return getattr(self.value(), name)

    def __instancecheck__(self, value: object) -> bool:
        return type(value) is StandIn and self.name in (handle_of(value).kind, *handle_of(value).bases)

    def value(self) -> Any:
        """The value of a graded variable."""
        return self._ask(self.options)

    def figures(self) -> list[Any]:
        """The Matplotlib figures that the last call draws, which is made again to gather them."""
        calls = (call for call, _reply in reversed(self.history.case.calls))
        if (last := next((call for call in calls if call.operation in ("", "__call__")), None)) is None:
            raise TypeError("answer.figures() comes after a call of the answer")
        return list(self._ask(last._replace(draws=True, in_place=False, repetition=0, after=b"")))

    def using(self, **functions: Callable[..., Any]) -> "Answer":
        """The same answer, with these functions of the notebook replaced by the grader's."""
        return replace(self, replaced={**self.replaced, **functions})

    def beside(self, files: Mapping[str, str]) -> "Answer":
        """The same answer, with these text files in its working folder."""
        return self._with(files=tuple(files.items()))

    def greedy(self) -> "Answer":
        """The same answer, which raises `MemoryError` if it runs out, so that a check can forgive it."""
        return self._with(greedy=True)

    def typing(self, *lines: object) -> "Answer":
        """The same answer, with these lines waiting at the keyboard."""
        return self._with(typed="".join(f"{line}\n" for line in lines))

    def in_place(self) -> "Answer":
        """The same answer, whose changes to its arguments are made to the check's own."""
        return self._with(in_place=True)

    def within(self, steps: float) -> "Answer":
        """The same answer, which fails as too slow past that many lines of Python in one call."""
        return self._with(most_steps=max(1, int(steps)))

    def start_case(self) -> Transcript:
        self.history.case = Transcript()
        return self.history.case

    def _with(self, **options: Any) -> "Answer":
        return replace(self, options=self.options._replace(**options))

    def _frozen(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
        return freeze(args, kwargs, lambda value: link_to(value, self.history.case.lent))

    def _numbered(self, call: Call) -> Call:
        case = self.history.case
        if len(case.chain) > LONGEST_CHAIN:
            raise Failure(_("Your code gives values without end."))
        if is_listening():
            call = call._replace(listens=True)
        if case.chain:
            return call._replace(after=hashlib.sha256(repr(case.chain[-1]).encode()).digest())
        case.repetitions[call] += 1
        return call._replace(repetition=case.repetitions[call] - 1)

    def _ask(self, call: Call) -> Any:
        case, call = self.history.case, self._numbered(call)
        using = {**self.replaced, **case.lent}
        if using or (case.chain and case.chain[-1] in case.watched):
            case.pure = False
            case.watched.add(call)
        if case.chain:
            case.chain.append(call)
        case.calls.append((call, b""))
        reply = self.transport(case.chain or [call], using)
        case.calls[-1] = (call, reply)
        outcome = read(reply)
        if outcome.modified:
            case.modification = case.modification or (call, outcome.modified[0])
            self.history.modification = self.history.modification or case.modification
        if call.listens:
            sys.stdout.write(outcome.printed)
            sys.stderr.write(outcome.complained)
        self._raise_any_failure(call, outcome)
        value = case.values[call] = self._value_of(call, outcome)
        return value

    def _raise_any_failure(self, call: Call, outcome: Outcome) -> None:
        if outcome.error:
            raise raised(outcome.error, self.reference)
        if outcome.undefined:
            raise Undefined(_("The name {name} is not defined in your notebook.", name=self.name))
        if outcome.forbidden:
            raise Failure(_("Your code calls {name}.", name=outcome.forbidden[:40]))
        if outcome.too_slow:
            said = _("Your code is too slow: it takes more than {steps} steps here.", steps=call.most_steps)
            raise Failure(said)
        if outcome.too_large:
            raise Failure(_("Your code returns a result that is far too large."))
        if outcome.refused:
            raise _not_data(Handle((0, 0), outcome.refused))

    def _value_of(self, call: Call, outcome: Outcome) -> Any:
        value, recorded = outcome.value, self.recorded
        if outcome.has_tables and recorded and not recorded.has_tables:
            value = replaced(value, _without_labels)
        if not outcome.has_objects:
            return value
        right = read(recorded.replies[call]) if recorded and call in recorded.replies else None
        if right.has_objects if right else not recorded or recorded.has_objects:
            self.history.case.chain = self.history.case.chain or [call]
            return replaced(value, self._stand_in)
        # Where the reference returns nothing, no check reads the result.
        if isinstance(value, Handle) and not (right and right.value is None):
            if call.operation == "getattr" and value.kind == "method":
                raise Failure(_("This is a method, where a value is expected (is @property missing?)."))
            raise _not_data(value)
        return value

    def _stand_in(self, value: Any) -> Any:
        case = self.history.case

        def forward(operation: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            if self.history.case is not case:
                raise TypeError("an object of the answer's lasts for one case: make it inside the check")
            frozen, options = self._frozen(args, kwargs), self.options
            call = Call(frozen, greedy=options.greedy, most_steps=options.most_steps, operation=operation)
            return self._ask(call)

        if not isinstance(value, Handle):
            return value
        return case.objects.setdefault(value.place, StandIn(value, forward, self.reference))


def _not_data(found: Handle) -> Failure:
    return Failure(_("Numbers, text or lists are expected; your code returns {found}.", found=nature(found)))


def _without_labels(value: Any) -> Any:
    if not is_table(value):
        return value
    array = np.asarray(value)
    return array if array.dtype.kind in "biuf" else array.tolist()


def _written_back(reply: Any, given: Arguments) -> Any:
    result, args, kwargs = reply
    for ours, theirs in [*zip(given[0], args, strict=True), *((given[1][k], kwargs[k]) for k in given[1])]:
        if isinstance(ours, (list, np.ndarray)):
            ours[:] = theirs
        elif isinstance(ours, (dict, set)):
            ours.clear()
            ours.update(theirs)
        elif is_table(ours):
            ours.__init__(theirs)
    return result


def parameters_of(target: Any) -> tuple[str, ...]:
    try:
        return tuple(inspect.signature(target).parameters)
    except (TypeError, ValueError):
        return ()
