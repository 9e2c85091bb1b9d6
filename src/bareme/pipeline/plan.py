"""What a worker needs in order to grade an assignment."""

from dataclasses import dataclass, field
from pathlib import Path

from ..sandbox.limits import Limits


@dataclass(frozen=True)
class Plan:
    """`sources` are the files of `graders/` and `reference/`; `graders` the recorded ones, pickled.

    No sandbox can read `private`, even if it lies among Python's libraries.
    """

    root: Path
    private: Path
    assignment: str
    sources: dict[str, bytes]
    seed: str
    limits: Limits
    forbidden: tuple[str, ...]
    preload: tuple[str, ...]
    confined: bool
    language: str
    likely_imports: tuple[str, ...] = ()
    readable: tuple[Path, ...] = ()
    graders: dict[str, bytes] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
