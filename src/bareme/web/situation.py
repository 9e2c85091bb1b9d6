"""Where the signed-in student stands on one assignment, cut down to what they may see."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from flask import current_app

from ..course.assignment import Assignment
from ..course.settings import Timing
from ..errors import Problem
from ..grading.result import Note
from ..records.access import policy
from ..records.access.withholding import as_seen
from ..records.deadlines.lateness import Deadlines
from ..records.gradebook import Gradebook
from ..records.marking.requests import Request, open_to_request, requests_on
from ..records.standing import Line, Standing, standings
from ..records.term import is_excused
from ..records.work.counting import standing_of
from ..records.work.outcomes import outcome_of
from ..records.work.shelf import Attempt, attempts_of
from ..records.work.submission import Submission, work_of
from ..reports import pages
from ..reports.feedback import headings
from .context import site


@dataclass(frozen=True)
class Feedback:
    """`graded` holds the notebooks, unless `autograded/` does."""

    standing: Standing
    graded: Path | None = None


class Situation:
    """Made for one request, with the attempts held still. What it finds ungraded, it asks to have graded."""

    def __init__(self, assignment: Assignment, student: str, gradebook: Gradebook) -> None:
        self.assignment, self.name, self.settings = assignment, assignment.name, assignment.settings
        self.submission, self._gradebook = Submission(assignment, student), gradebook
        deadlines = Deadlines(assignment, gradebook)
        self.deadline, self.common_deadline = deadlines.of(student), deadlines.common
        self.is_open, self.now = policy.is_open(assignment), datetime.now(UTC)

    def local(self, when: datetime) -> datetime:
        return when.astimezone(self.settings.zone)

    @property
    def title(self) -> str:
        try:
            return pages.title(self.assignment, self.assignment.templates[0]) if self.is_open else self.name
        except Problem:
            return self.name

    @cached_property
    def attempts(self) -> list[Attempt]:
        return attempts_of(self.submission)

    @property
    def attempts_left(self) -> int | None:
        return self.settings.max_attempts and max(0, self.settings.max_attempts - len(self.attempts))

    @property
    def refusal(self) -> Note | None:
        return policy.refusal(self.assignment, len(self.attempts), self.deadline, self.now)

    @property
    def is_excused(self) -> bool:
        return is_excused(self.assignment, self._gradebook.student(self.submission.student))

    def is_late(self, when: datetime | None) -> bool:
        return bool(when and self.deadline and when > self.deadline)

    @cached_property
    def sight(self) -> policy.Sight:
        return policy.sight(self.assignment, self.deadline)

    def shown_from(self, timing: Timing) -> datetime | None:
        when = policy.shown_from(self.assignment, timing, self.deadline)
        return when and self.local(when)

    def ask_for_grading(self) -> None:
        site().ask_for_grading(self.name, self.submission.student)

    @cached_property
    def _whole(self) -> Standing | None:
        """A slip in the course's files hides the mark, but must not keep anyone from handing in."""
        try:
            (standing,) = standings(self.assignment, self._gradebook, [self.submission.student])
        except Problem as problem:
            current_app.logger.warning("%s", problem)
            return None
        if standing.state == "ungraded":
            self.ask_for_grading()
        return None if standing.state in ("absent", "ungraded") else standing

    @cached_property
    def standing(self) -> Standing | None:
        """The mark that counts."""
        return self._whole and as_seen(self.assignment, self._whole)

    def heading(self, line: Line) -> str:
        name = headings(self.assignment).get(line.cell, line.mark.name)
        return f"{line.mark.notebook} · {name}" if self.assignment.templates[1:] else name

    @cached_property
    def open_to_request(self) -> list[Line]:
        return open_to_request(self._gradebook, self.name, self.standing) if self.standing else []

    @cached_property
    def requests(self) -> list[tuple[Request, Line]]:
        """A reply tells of a mark, and so is hidden whenever that is."""
        lines = (
            {each.cell: each for each in self.standing.lines if not each.is_withheld} if self.standing else {}
        )
        made = requests_on(self._gradebook, self.name, self.submission.student)
        return [(request, lines[request.cell]) for request in made if request.cell in lines]

    def has_moved(self, request: Request, line: Line) -> bool:
        """What a later attempt earns is not the outcome of a request."""
        row = self._gradebook.submission(self.name, self.submission.student)
        work = work_of(row.fingerprint if row else None)
        return line.score not in (None, request.score) and request.work == work

    @property
    def counted(self) -> Attempt | None:
        """Which attempt is the best says something of their marks."""
        is_told = self.standing or (self._whole and self.settings.counted_attempt == "last")
        return next((attempt for attempt in self.attempts if attempt.stands and is_told), None)

    def feedback(self, attempt: Attempt) -> Feedback | None:
        """None while it is not graded, or may not be seen."""
        if self.sight == "nothing":
            return None
        if attempt.stands and self._whole:
            return Feedback(self.standing) if self.standing else None
        try:
            outcome = outcome_of(attempt.work)
            may_count = attempt.stands or attempt.is_waiting or self.settings.counted_attempt == "best"
            if outcome and (outcome.is_current or not may_count):
                seen = as_seen(self.assignment, standing_of(attempt, outcome.result, self._gradebook))
                return Feedback(seen, outcome.folder) if seen else None
        except Problem:
            return None
        self.ask_for_grading()
        return None
