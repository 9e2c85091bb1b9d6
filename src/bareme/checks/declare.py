"""The decorators of a grader."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from types import ModuleType
from typing import Any, TypeVar

import hypothesis
import pytest
from hypothesis.strategies import SearchStrategy

from .capture import FIXTURES

Function = TypeVar("Function", bound=Callable[..., Any])


def check(marks: float, *, supporting: bool = False) -> pytest.MarkDecorator:
    """Give a test its marks. A supporting check counts only once one of the others has passed."""
    return pytest.mark.check(marks=float(marks), supporting=supporting)


def cases(
    *examples: Any, draw: SearchStrategy[Any] | None = None, count: int = 20
) -> Callable[[Callable[..., None]], Any]:
    """Run a check on each example, then on `count` cases from a strategy.

    A case fills the parameters after `answer`: it is a tuple if there are several.
    """

    def decorate(test: Callable[..., None]) -> Any:
        parameters = inspect.signature(test).parameters
        names = [name for name in parameters if name not in ("answer", *FIXTURES)]

        @wraps(test, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
        def spread(case: Any, **fixtures: Any) -> None:
            __tracebackhide__ = True
            test(**fixtures, **dict(zip(names, case if names[1:] else [case], strict=True)))

        kept = [inspect.Parameter("case", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
        kept += [parameter for name, parameter in parameters.items() if name not in names]
        vars(spread)["__signature__"] = inspect.Signature(kept)
        del spread.__wrapped__
        if draw is None:
            numbered = [pytest.param(example, id=str(number)) for number, example in enumerate(examples)]
            return pytest.mark.parametrize("case", numbered)(spread)
        drawn: Any = spread
        for example in examples:
            drawn = hypothesis.example(case=example)(drawn)
        return hypothesis.settings(max_examples=count)(hypothesis.given(case=draw)(drawn))

    return decorate


@dataclass(frozen=True, eq=False)
class Mistake:
    function: Callable[..., Any]
    name: str
    hint: str
    view: Callable[..., Any] | None
    shows: Callable[..., Any] | None
    keeps: float | None

    @property
    def key(self) -> str:
        return self.function.__name__


def mistake(
    name: str,
    hint: str,
    *,
    view: Callable[..., Any] | None = None,
    shows: Callable[..., Any] | None = None,
    keeps: float | None = None,
) -> Callable[[Function], Function]:
    """Declare a known wrong answer, which is named to a student whose answer behaves like it.

    `view(result, *args, **kwargs)` reduces a result to what must agree, or to None to pass over that call.
    `shows(answer)` replaces the comparison altogether. `keeps` is the share of the marks that it leaves.
    """
    if keeps is not None and not 0 <= keeps < 1:
        raise ValueError(f"keeps={keeps} is a share of the marks: give one from 0 to just under 1")

    def declare(function: Function) -> Function:
        function.mistake = Mistake(function, name, hint, view, shows, keeps)  # type: ignore[attr-defined]
        return function

    return declare


def mistakes_of(grader: ModuleType) -> list[Mistake]:
    declared = (getattr(value, "mistake", None) for value in vars(grader).values())
    return list(dict.fromkeys(found for found in declared if isinstance(found, Mistake)))
