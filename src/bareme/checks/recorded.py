"""A grader as it is kept: its checks, their cases, and what the reference answered."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from ..sandbox.messages import Call


@dataclass(eq=False)
class Case:
    """`arguments` are the test's, pickled. `calls` can be made ahead of the test, in one batch.

    `choices` are those from which Hypothesis drew the arguments, if it did. `seed` is for what the check
    draws by itself.
    """

    arguments: bytes
    calls: list[Call]
    pure: bool
    seed: int
    choices: tuple[Any, ...] = ()

    @property
    def is_chained(self) -> bool:
        return bool(self.calls and self.calls[-1].after)


@dataclass
class Check:
    name: str
    label: str
    marks: float
    supporting: bool
    cases: list[Case] = field(default_factory=list)

    def calls(self, made: Container[Call] = ()) -> list[Call]:
        """Those that are still to be made. A chain is made whole, since its end needs its objects."""
        calls: list[Call] = []
        listed: set[Call] = set()
        for case in self.cases:
            new = [call for call in case.calls if call not in made and call not in listed]
            listed.update(new)
            calls += case.calls if new and case.is_chained else new
        return calls


@dataclass(eq=False)
class Grader:
    """A grader with a `fault`, which is a sentence for the teacher, gives no mark.

    Its flags say whether any reply of the reference's held an object, or a pandas table.
    """

    checks: list[Check] = field(default_factory=list)
    replies: dict[Call, bytes] = field(default_factory=dict)
    fault: str = ""
    has_objects: bool = False
    has_tables: bool = False
