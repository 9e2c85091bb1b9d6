"""What the grader and the sandbox say to each other.

Requests come from the trusted side, and are pickled. Replies do not, and go through `codec`.
"""

import io
import pickle
import struct
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from .limits import Limits

# The length of the body, its kind, and the serial number of the request that it belongs to.
HEADER = struct.Struct("<IBI")

# Stands in `Outcome.modified`. Being a keyword, it names no argument.
EARLIER_RESULT = "return"


class Frame(IntEnum):
    REQUEST = 0
    REPLY = 1
    CALLBACK = 2
    OUT_OF_MEMORY = 3
    DONE = 4


class Walls(NamedTuple):
    """What a zygote's sandboxes share. A `private` folder stays closed even inside a `readable` one."""

    confined: bool
    private: tuple[Path, ...]
    readable: tuple[Path, ...] = ()
    preload: tuple[str, ...] = ()


class Order(NamedTuple):
    """One sandbox. It runs whole cells only with a `shell`, and renders figures only if it `draws`."""

    assignment: str
    limits: Limits
    forbidden: tuple[str, ...]
    shell: bool
    plots: bool
    draws: bool


class WholeCell(NamedTuple):
    """A cell to run as Jupyter does. `released` is what the history keeps of it, without hidden tests."""

    source: str
    released: str


class Extract(NamedTuple):
    """Some statements of a cell, compiled and marshalled. If it `stops`, a mistake skips the rest."""

    filename: str
    source: str
    statements: tuple[bytes, ...]
    stops: bool = False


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


class Done(msgspec.Struct):
    """Ends each answer: the CPU time in the student's code, and the modules that it sought in vain."""

    seconds: float
    missing: list[str]


class Output(msgspec.Struct):
    """A stream has `text`. A result or a display has `data`, by MIME type, with pictures in base64."""

    kind: Literal["stdout", "stderr", "warning", "result", "display"]
    text: str = ""
    data: dict[str, str] = {}


class CellRun(msgspec.Struct):
    """`stderr` is the start of what it wrote there, warnings aside, even if its outputs were cut.

    `number` is the value that it ended on. nbgrader sees only one that `is_plain`, unlike NumPy's.
    The grader's side fills in why the cell was `lost`, and the `obstacles` that it met.
    """

    outputs: list[Output] = []
    error: Error | None = None
    stderr: str = ""
    number: float | None = None
    is_plain: bool = False
    lost: str = ""
    obstacles: list[str] = []
