"""What the grader and the sandbox say to each other.

Requests come from the trusted side, and are pickled. Replies do not, and go through `codec`.
"""

import io
import pickle
import struct
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal, NamedTuple

import msgspec

# The length of the body, its kind, and the serial number of the request that it belongs to.
HEADER = struct.Struct("<IBI")

# Stands in `Outcome.modified`. Being a keyword, it names no argument.
EARLIER_RESULT = "return"

Mode = Literal["definitions", "whole", "display"]


class Frame(IntEnum):
    REQUEST = 0
    REPLY = 1
    CALLBACK = 2
    OUT_OF_MEMORY = 3
    DONE = 4


class Cell(NamedTuple):
    """A code cell. `rank` is its place in the file that was handed in; the teacher's cells have none."""

    source: str
    rank: int | None


@dataclass(frozen=True)
class Program:
    cells: list[Cell]
    graded: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict)


class Call(NamedTuple):
    """One call of a graded function. Without `arguments`, it reads a graded variable.

    `twins` pairs the positions at which one and the same array is passed. In a `greedy` call, a
    `MemoryError` is an exception like any other.
    """

    arguments: bytes | None
    repetition: int = 0
    files: tuple[tuple[str, str], ...] = ()
    twins: tuple[tuple[int, int], ...] = ()
    greedy: bool = False


def freeze(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bytes:
    """Equal arguments give equal bytes, whatever objects they share."""
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, protocol=4)
    pickler.fast = True
    pickler.dump((args, kwargs))
    return stream.getvalue()


class Error(msgspec.Struct, frozen=True):
    """An exception, and the student's own line that led to it."""

    name: str
    message: str
    builtin: str = "Exception"
    line: str = ""
    line_number: int = 0


class Outcome(msgspec.Struct, omit_defaults=True):
    """What came of a call. `refused` names the type of a result that is not plain data."""

    value: Any = None
    error: Error | None = None
    modified: list[int | str] = []
    refused: str = ""
    too_large: bool = False
    forbidden: str = ""
    undefined: bool = False


class Callback(msgspec.Struct):
    name: str
    args: list[Any]
    kwargs: dict[str, Any]


class Opening(msgspec.Struct):
    """The cells to run, whether they hold all that can matter, and the graded names that each one uses."""

    cells: list[int]
    complete: bool
    uses: dict[str, list[str]] = {}


class Output(msgspec.Struct):
    """A stream has `text`. A result or a display has `data`, by MIME type, with pictures in base64."""

    kind: Literal["stdout", "stderr", "warning", "result", "display"]
    text: str = ""
    data: dict[str, str] = {}


class CellRun(msgspec.Struct):
    """`number` is the value of the cell's last expression, where that is a number."""

    outputs: list[Output] = []
    error: Error | None = None
    number: float | None = None
    lost: str = ""
