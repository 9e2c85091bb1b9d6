"""A standing as its student may see it."""

import dataclasses

from msgspec.structs import replace

from ...course.assignment import Assignment
from ...course.questions import questions
from ...grading.result import Mark, Note
from ...language import _, moment
from ..standing import NO_GRADE, Line, Standing, state_of
from .policy import shown_from, sight


def _blank(assignment: Assignment, standing: Standing, mark: Mark) -> Mark:
    if when := shown_from(assignment, assignment.settings.question_feedback, standing.deadline):
        said = _("The verdict on this question will be shown after {when}.", when=moment(when))
    else:
        said = _("The verdict on this question will be shown when your teacher returns the assignment.")
    return Mark(mark.name, mark.cell, mark.notebook, mark.kind, mark.max_score, notes=[Note(said, "")])


def as_seen(assignment: Assignment, standing: Standing, is_by_hand: bool = False) -> Standing | None:
    """None if they may see nothing of it yet. That their work is unreadable is never kept from them."""
    seen = sight(assignment, standing.deadline, is_by_hand)
    if seen == "all" or standing.state in ("absent", "ungraded", "unreadable"):
        return standing
    if seen == "nothing":
        return None
    asked = questions(assignment)
    lines = [
        Line(_blank(assignment, standing, line.mark), NO_GRADE, is_withheld=True)
        if line.cell in asked
        else line
        for line in standing.lines
    ]
    result = standing.result and replace(standing.result, marks=[line.mark for line in lines])
    # A penalty stops at the points earned, and so could tell of them.
    penalty = min(standing.penalty, sum(line.score or 0 for line in lines))
    return dataclasses.replace(
        standing,
        state=state_of(lines, result),
        lines=lines,
        result=result,
        comments={cell: text for cell, text in standing.comments.items() if cell not in asked},
        penalties={"": penalty},
    )
