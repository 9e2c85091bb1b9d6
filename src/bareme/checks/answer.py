"""The `answer` that a check calls: a student's function in its sandbox, or the reference."""

import contextlib
import inspect
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from unittest import mock

import numpy as np

from ..sandbox.calls import pack, perform
from ..sandbox.codec import Garbled, decode
from ..sandbox.limits import Limits
from ..sandbox.messages import EARLIER_RESULT, Call, Outcome, freeze
from ..sandbox.session import Functions
from .failure import Failure, Modified, Undefined, raised

Transport = Callable[[Call, Functions], bytes]
Modification = tuple[Call, int | str]

REFUSED = {
    "generator": "un générateur, dont les valeurs ne sont pas encore calculées (pensez à list)",
    "map": "un objet map, dont les valeurs ne sont pas encore calculées (pensez à list)",
    "zip": "un objet zip, dont les valeurs ne sont pas encore calculées (pensez à list)",
    "function": "une fonction (manque-t-il des parenthèses ?)",
    "builtin_function_or_method": "une méthode (manque-t-il des parenthèses ?)",
}


def read(reply: bytes) -> Outcome:
    try:
        return decode(reply, Outcome)
    except Garbled:
        return Outcome(refused="illisible")


def in_process(target: Any) -> Transport:
    """Trusted code, called here but through the sandbox's codec, so that checks see the same types."""
    replies: dict[Call, bytes] = {}

    def transport(call: Call, using: Functions) -> bytes:
        if not using and call in replies:
            return replies[call]
        with contextlib.ExitStack() as stack:
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            if using:
                stack.enter_context(mock.patch.dict(inspect.unwrap(target).__globals__, using))
            if call.files:
                stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
            reply = pack(perform(target, call, None), Limits().reply_bytes * 64)
        return reply if using else replies.setdefault(call, reply)

    return transport


@dataclass
class Transcript:
    """The calls of the running case. It is `pure` while its verdict follows from their replies alone."""

    calls: list[tuple[Call, bytes]] = field(default_factory=list)
    watched: set[Call] = field(default_factory=set)
    repetitions: Counter[Call] = field(default_factory=Counter)
    pure: bool = True
    modification: Modification | None = None


@dataclass
class History:
    """What the checks of one function have seen so far."""

    case: Transcript = field(default_factory=Transcript)
    modification: Modification | None = None


@dataclass(frozen=True)
class Answer:
    name: str
    transport: Transport = field(repr=False)
    parameters: tuple[str, ...] = field(default=(), repr=False)
    history: History = field(default_factory=History, repr=False)
    replaced: Functions = field(default_factory=dict, repr=False)
    files: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    is_greedy: bool = field(default=False, repr=False)

    @classmethod
    def of(cls, name: str, solution: Any) -> "Answer":
        return cls(name, in_process(solution), parameters_of(solution))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        firsts: dict[int, int] = {}
        arrays = [(i, firsts.setdefault(id(a), i)) for i, a in enumerate(args) if isinstance(a, np.ndarray)]
        return self._ask(freeze(args, kwargs), tuple(pair for pair in arrays if pair[0] != pair[1]))

    def value(self) -> Any:
        """The value of a graded variable."""
        return self._ask(None)

    def using(self, **functions: Callable[..., Any]) -> "Answer":
        """The same answer, with these functions of the notebook replaced by the grader's."""
        return replace(self, replaced={**self.replaced, **functions})

    def beside(self, files: Mapping[str, str]) -> "Answer":
        """The same answer, with these text files in its working folder."""
        return replace(self, files=tuple(files.items()))

    def greedy(self) -> "Answer":
        """The same answer, which raises `MemoryError` if it runs out, so that a check can forgive it."""
        return replace(self, is_greedy=True)

    def start_case(self) -> Transcript:
        self.history.case = Transcript()
        return self.history.case

    def _ask(self, arguments: bytes | None, twins: tuple[tuple[int, int], ...] = ()) -> Any:
        case = self.history.case
        first = Call(arguments, 0, self.files, twins, self.is_greedy)
        call = first._replace(repetition=case.repetitions[first])
        case.repetitions[first] += 1
        if self.replaced:
            case.pure = False
            case.watched.add(call)
        case.calls.append((call, b""))
        reply = self.transport(call, self.replaced)
        case.calls[-1] = (call, reply)
        outcome = read(reply)
        if outcome.modified:
            case.modification = case.modification or (call, outcome.modified[0])
            self.history.modification = self.history.modification or case.modification
        return self._value_of(outcome)

    def _value_of(self, outcome: Outcome) -> Any:
        if outcome.error:
            raise raised(outcome.error)
        if outcome.undefined:
            raise Undefined(f"Le nom {self.name} n'est pas défini dans votre notebook.")
        if outcome.forbidden:
            raise Failure(f"Votre code appelle {outcome.forbidden:.40}.")
        if outcome.too_large:
            raise Failure("Votre code renvoie un résultat démesuré.")
        if outcome.refused:
            nature = REFUSED.get(outcome.refused, f"un objet de type {outcome.refused:.40}")
            raise Failure(f"On attend des nombres, du texte ou des listes ; votre code renvoie {nature}.")
        return outcome.value


def parameters_of(target: Any) -> tuple[str, ...]:
    return tuple(inspect.signature(target).parameters) if callable(target) else ()


def expect_unchanged(answer: Answer) -> None:
    """Fail if any call so far, in any check, has changed its arguments or an earlier call's result."""
    answer.history.case.pure = False
    if answer.history.modification:
        call, argument = answer.history.modification
        name = dict(enumerate(answer.parameters)).get(argument, argument)  # type: ignore[arg-type]
        failure: Failure = Modified(
            f"Après cet appel, l'argument {name!s:.40} n'a plus la valeur qu'il avait avant."
        )
        if argument == EARLIER_RESULT:
            failure = Failure(
                "Cet appel modifie le résultat de l'appel précédent : votre fonction réutilise un objet. "
                "Est-il créé dans son corps, ou bien avant, par exemple comme valeur par défaut ?"
            )
        failure.call = call
        raise failure
