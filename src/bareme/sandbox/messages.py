"""What the grader and the sandbox say to each other.

Requests come from the trusted side, and are pickled. Replies do not, and go through `codec`.
"""

import io
import pickle
import struct
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

import msgspec

from .limits import Limits

# The length of the body, its kind, and the serial number of the request that it belongs to.
HEADER = struct.Struct("<IBI")

# Stands in `Outcome.modified`. Being a keyword, it names no argument.
EARLIER_RESULT = "return"

Arguments = tuple[tuple[Any, ...], dict[str, Any]]


class Frame(IntEnum):
    REQUEST = 0
    REPLY = 1
    CALLBACK = 2
    OUT_OF_MEMORY = 3
    DONE = 4


class Words(NamedTuple):
    """All that a sandbox itself tells a student. `{}` is a function's name."""

    no_keyboard: str = ""
    nothing_typed: str = ""
    disabled: str = ""
    wrong_arguments: str = ""
    cut: str = ""
    not_installing: str = ""


class Walls(NamedTuple):
    """What a zygote's sandboxes share. A `private` folder stays closed even inside a `readable` one."""

    confined: bool
    private: tuple[Path, ...]
    readable: tuple[Path, ...] = ()
    preload: tuple[str, ...] = ()
    likely_imports: tuple[str, ...] = ()
    words: Words = Words()


class Order(NamedTuple):
    """One sandbox. It runs whole cells only with a `shell`, and renders figures only if it `draws`.

    Libraries are `forbidden`, and functions `banned`.
    """

    assignment: str
    limits: Limits
    forbidden: tuple[str, ...]
    shell: bool
    plots: bool
    draws: bool
    banned: tuple[str, ...]
    words: Words


class WholeCell(NamedTuple):
    """A cell to run as Jupyter does. `released` is what the history keeps of it, without hidden tests.

    A `watched` one comes with its pickled syntax tree, rewritten to report to the witness.
    """

    source: str
    released: str
    watched: bytes = b""


class Extract(NamedTuple):
    """Some statements of a cell, compiled and marshalled. If it `stops`, a mistake skips the rest."""

    filename: str
    source: str
    statements: tuple[bytes, ...]
    stops: bool = False


class Call(NamedTuple):
    """One call of a graded function. Without `arguments`, it reads a graded variable.

    With an `operation`, it works on an object that an earlier call left in the sandbox. Such calls form a
    chain, in which each holds the digest of the one that it comes `after`.

    `twins` pairs the positions at which one and the same array is passed. The other fields are the options
    of `Answer`.
    """

    arguments: bytes | None
    repetition: int = 0
    files: tuple[tuple[str, str], ...] = ()
    twins: tuple[tuple[int, int], ...] = ()
    greedy: bool = False
    typed: str | None = None
    in_place: bool = False
    listens: bool = False
    draws: bool = False
    most_steps: int = 0
    operation: str = ""
    after: bytes = b""


def still_to_make(chain: list[Call], last_made: Call | None) -> list[Call]:
    """The end of a chain needs its objects, so the whole is made again unless they are still there."""
    return chain[-1:] if chain[-2:-1] == [last_made] else chain


class Link(NamedTuple):
    """An argument that is not sent: an `object` of the sandbox, the `name` of a class that the reference
    and the notebook both define, or a `function` that stays with the check.

    A student can write it as `text`, after the lines of its `setup`.
    """

    kind: Literal["object", "name", "function"]
    key: Any
    text: str = ""
    setup: str = ""


class _Freezer(pickle.Pickler):
    link: Callable[[Any], Link | None]

    def reducer_override(self, value: Any) -> Any:
        link = self.link(value)
        return (Link, tuple(link)) if link else NotImplemented


class _Thawer(pickle.Unpickler):
    follow: Callable[..., Any]

    def find_class(self, module: str, name: str) -> Any:
        return self.follow if (module, name) == (__name__, "Link") else super().find_class(module, name)


def freeze(
    args: tuple[Any, ...], kwargs: dict[str, Any], link: Callable[[Any], Link | None] | None = None
) -> bytes:
    """Equal arguments give equal bytes, whatever objects they share."""
    stream = io.BytesIO()
    pickler: Any = (_Freezer if link else pickle.Pickler)(stream, protocol=4)
    pickler.fast = True
    if link:
        pickler.link = link
    pickler.dump((args, kwargs))
    return stream.getvalue()


def has_links(frozen: bytes) -> bool:
    return b"Link" in frozen


def thaw(frozen: bytes, follow: Callable[..., Any] | None = None) -> Arguments:
    """`follow` is given the fields of each link, and returns what it stands for."""
    if not (follow and has_links(frozen)):
        return cast(Arguments, pickle.loads(frozen))
    thawer = _Thawer(io.BytesIO(frozen))
    thawer.follow = follow
    return cast(Arguments, thawer.load())


class Error(msgspec.Struct, frozen=True):
    """An exception, and the student's own line that led to it. `kinds` are its classes, if not built in."""

    name: str
    message: str
    builtin: str = "Exception"
    line: str = ""
    line_number: int = 0
    function: str = ""
    kinds: tuple[str, ...] = ()


class Outcome(msgspec.Struct, omit_defaults=True):
    """What came of a call. `refused` names the type of a result that could not be copied.

    The value of a call `in_place` is its result, then its arguments and its keywords as it left them.
    """

    value: Any = None
    error: Error | None = None
    modified: list[int | str] = []
    refused: str = ""
    too_large: bool = False
    forbidden: str = ""
    undefined: bool = False
    too_slow: bool = False
    printed: str = ""
    complained: str = ""
    has_objects: bool = False
    has_tables: bool = False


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
    testimony: bytes = b""
    lost: str = ""
    obstacles: list[str] = []
