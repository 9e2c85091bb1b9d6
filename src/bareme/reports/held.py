"""What the teacher is told of the marks that are held for review."""

import shlex
from collections.abc import Iterable

from ..records.accepting import Hold, one_line

ADVICE = (
    "A held mark is provisional. Mend its cause and run `make grade` again, or let it stand with "
    "`bareme accept --cause TEXT` or `bareme accept --student ID`."
)


def accept_command(assignment: str, cause: str) -> str:
    return shlex.join(["bareme", "accept", assignment, "--cause", one_line(cause)])


def by_cause(holds: Iterable[Hold]) -> list[str]:
    """A line for each cause in each assignment, with its students."""
    students: dict[tuple[str, str], list[str]] = {}
    for hold in holds:
        students.setdefault((hold.assignment, hold.cause), []).append(hold.student)
    return [f"  {name}: {one_line(cause)} ({', '.join(who)})" for (name, cause), who in students.items()]
