"""When students may hand in, and when they may see the outcome."""

from datetime import UTC, datetime
from typing import Literal

from ...course.assignment import Assignment
from ...course.questions import questions
from ...course.settings import Timing
from ...grading.result import Note
from ...language import _, moment, ngettext
from ..work.shelf import LONG_AGO
from .returning import returned_at

Sight = Literal["nothing", "all but questions", "all"]


def has_rules(assignment: Assignment) -> bool:
    """Whether some attempt other than the latest may count."""
    settings = assignment.settings
    is_limited = settings.opens or settings.max_attempts or settings.feedback != "at_once"
    return bool(is_limited) or settings.counted_attempt == "best"


def is_open(assignment: Assignment, when: datetime | None = None) -> bool:
    opening = assignment.settings.opening
    return opening is None or opening <= (when or datetime.now(UTC))


def shown_from(assignment: Assignment, timing: Timing, deadline: datetime | None) -> datetime | None:
    """None while it waits for the teacher's return, as it does when there is no deadline to wait for."""
    if timing == "at_once":
        return LONG_AGO
    moments = (
        returned_at(assignment.course, assignment.name),
        deadline if timing == "after_deadline" else None,
    )
    return min(filter(None, moments), default=None)


def is_shown(assignment: Assignment, timing: Timing, deadline: datetime | None, when: datetime) -> bool:
    start = shown_from(assignment, timing, deadline)
    return start is not None and start < when


def sight(assignment: Assignment, deadline: datetime | None, is_by_hand: bool = False) -> Sight:
    """What a student with this deadline may see now.

    With no deadline, a teacher who returns pages by hand means the questions' verdicts to be in them.
    """
    settings, now = assignment.settings, datetime.now(UTC)
    if not is_shown(assignment, settings.feedback, deadline, now):
        return "nothing"
    timing = settings.question_feedback
    if is_shown(assignment, timing, deadline, now) or (
        is_by_hand and timing == "after_deadline" and not deadline
    ):
        return "all"
    return "all but questions" if questions(assignment) else "all"


def refusal(assignment: Assignment, used: int, deadline: datetime | None, when: datetime) -> Note | None:
    """Why a student who has made `used` attempts may not make one at this moment."""
    settings = assignment.settings
    if settings.opening and when < settings.opening:
        opens = settings.opening.astimezone(settings.zone)
        return Note(
            _("This assignment opens on {when}.", when=moment(opens)),
            f"it came before the opening, {opens:%Y-%m-%d %H:%M}",
        )
    if settings.max_attempts and used >= settings.max_attempts:
        return Note(
            ngettext(
                "You have used your only attempt.",
                "You have used your {count} attempts.",
                settings.max_attempts,
            ),
            f"it is past the cap of {settings.max_attempts} attempt(s)",
        )
    if used and settings.feedback != "at_once" and is_shown(assignment, settings.feedback, deadline, when):
        return Note(
            _("The feedback on this assignment is out, so your work can no longer be replaced."),
            "it came after the feedback was shown",
        )
    return None
