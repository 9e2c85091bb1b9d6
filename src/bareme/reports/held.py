"""What the teacher is told of the marks that are held for review."""

import shlex
from collections.abc import Iterator

from ..records.marking.accepting import Hold, one_line

ADVICE = (
    "A held mark is provisional. Mend its cause and run `make grade` again, mark the cell in Formgrader, "
    "or let it stand with the command shown (`bareme accept --student ID` for one student)."
)


def accept_command(assignment: str, cause: str) -> str:
    return shlex.join(["bareme", "accept", assignment, "--cause", one_line(cause)])


def by_cause(holds: list[Hold], with_commands: bool = False) -> Iterator[str]:
    """A line for each cause in each assignment, with its students."""
    students: dict[tuple[str, str], list[str]] = {}
    for hold in holds:
        students.setdefault((hold.assignment, hold.cause), []).append(hold.student)
    for (name, cause), who in students.items():
        yield f"  {name}: {one_line(cause)} ({', '.join(who)})"
        if with_commands:
            yield f"    {accept_command(name, cause)}"


def listing(holds: list[Hold]) -> list[str]:
    if not holds:
        return ["Nothing is held for review."]
    return ["Held for review:", *by_cause(holds, with_commands=True), ADVICE]


def no_match(student: str | None, cause: str | None) -> str:
    whose = "" if student is None else f" of {student!r}"
    why = "" if cause is None else f" by a cause that contains {cause!r}"
    return (
        f"No mark{whose} is held{why}, so nothing was accepted. "
        "Work that has changed since it was graded needs `make grade` first."
    )
