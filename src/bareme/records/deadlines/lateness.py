"""How late a piece of work is, and what that costs."""

import math
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from ...course.assignment import Assignment
from ..gradebook import Gradebook
from ..named_students import not_yet_known
from ..rows import Student, SubmissionRow
from .extensions import extension_of
from .moodle_dates import granted_extensions, refuse_a_lost_record

DAY = timedelta(days=1)


def _plugin(assignment: Assignment) -> Any:
    """nbgrader's late plugin, unless it is the stock one and set to do nothing."""
    config = assignment.course.config
    if not (config.LateSubmissionPlugin or config.AssignLatePenalties):
        return None
    from ..registering import late_plugin

    plugin = late_plugin(assignment.course)
    return None if _is_stock(plugin) and plugin.penalty_method == "none" else plugin


def _is_stock(plugin: Any) -> bool:
    return type(plugin).__module__.startswith("nbgrader.")


def due_date(assignment: Assignment, gradebook: Gradebook) -> datetime | None:
    """The class's, before any extension."""
    settings = assignment.settings
    return settings.moment(settings.deadline) if settings.deadline else gradebook.due_date(assignment.name)


class Deadlines:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self._assignment, self._gradebook = assignment, gradebook
        self._settings = settings = assignment.settings
        self._due = due_date(assignment, gradebook)
        self._extensions = {name.strip().casefold(): value for name, value in settings.extensions.items()}
        self._granted = granted_extensions(assignment)

    def _in_the_settings(self, student: Student) -> float | str | None:
        names = (name.casefold() for name in (student.id, student.email or ""))
        return next((self._extensions[name] for name in names if name in self._extensions), None)

    def is_in_the_settings(self, student: Student) -> bool:
        return self._in_the_settings(student) is not None

    def deadline(self, student: Student, row: SubmissionRow | None) -> datetime | None:
        """An extension in the settings replaces Formgrader's and the site's. Otherwise the latest counts."""
        granted = [self._granted.get(student.id)]
        if (extension := self._in_the_settings(student)) is None:
            extension = row.extension_days if row else 0
            granted.append(extension_of(self._gradebook, self._assignment.name, student.id))
        if isinstance(extension, str):
            own: datetime | None = self._settings.moment(extension)
        else:
            own = self._due and self._due.astimezone(self._settings.zone) + extension * DAY
        return own and max([own, *filter(None, granted)]).astimezone(self._settings.zone)

    def of(self, student: str) -> datetime | None:
        row = self._gradebook.submission(self._assignment.name, student)
        return self.deadline(self._gradebook.student(student), row)

    @property
    def common(self) -> datetime | None:
        """That of a student who has no extension."""
        return self._due and self._due.astimezone(self._settings.zone)


class Lateness(Deadlines):
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        super().__init__(assignment, gradebook)
        refuse_a_lost_record(assignment)
        self._plugin = _plugin(assignment)
        self.unused_extensions = not_yet_known(
            assignment.course, gradebook, self._extensions, "gives an extension to"
        )

    def delay(
        self, student: Student, row: SubmissionRow | None, handed_in: datetime | None
    ) -> timedelta | None:
        """None if there is a deadline, but no time of submission.

        Days are counted on the course's clock, whatever summer time does to their length.
        """
        if (deadline := self.deadline(student, row)) is None:
            return timedelta()
        if handed_in is None:
            return None
        if (elapsed := handed_in.timestamp() - deadline.timestamp()) <= 0:
            return timedelta()
        on_the_clock = handed_in.astimezone(self._settings.zone) - deadline.astimezone(self._settings.zone)
        return on_the_clock if on_the_clock > timedelta() else timedelta(seconds=elapsed)

    def owed(self, delay: timedelta, max_score: float) -> float | None:
        """The penalty if enough points were earned. None where only the teacher's own plugin can tell."""
        if self._plugin and delay:
            return math.inf if _is_stock(self._plugin) else None
        return math.ceil(delay / DAY) * self._settings.late_penalty_per_day * max_score / self._settings.scale

    def penalties(
        self, student: Student, delay: timedelta, earned: Mapping[str, float], max_score: float
    ) -> dict[str, float]:
        """By notebook. A mark never falls below 0."""
        owed, found = self.owed(delay, max_score), dict[str, float]()
        for notebook, points in sorted(earned.items()):
            if owed is None:
                due = self._plugin.late_submission_penalty(student.id, points, delay.total_seconds()) or 0
            else:
                due = owed - sum(found.values())
            found[notebook] = max(0.0, min(due, points))
        return found
