"""What a worker is asked to grade, and what it gives back."""

from dataclasses import dataclass, field

from ..grading.result import Result

GRADE = "bareme.pipeline.task:grade"


@dataclass(frozen=True)
class Job:
    """Without `outputs`, no cell is run for show. The fields after it serve the testing of graders."""

    files: dict[str, bytes]
    too_large: tuple[str, ...] = ()
    outputs: bool = False
    only: tuple[str, ...] = ()
    hurried: bool = False
    finds_slips: bool = True


@dataclass(frozen=True)
class Graded:
    result: Result
    notebooks: dict[str, bytes] = field(default_factory=dict)
    modules: dict[str, bytes] = field(default_factory=dict)
