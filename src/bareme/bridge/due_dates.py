"""Formgrader's dates, typed and shown in the course's time zone. The gradebook keeps them in UTC."""

import contextlib
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ..course.assignment import Assignment
from ..course.configuration import CONFIG
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.standing import standings


def _zone(name: str) -> tzinfo:
    """nbgrader's form takes an offset, which is wrong for half of the year, so names are taken too."""
    with contextlib.suppress(ValueError):
        return datetime.strptime(name, "%z").tzinfo or UTC
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Problem(f"{name!r} is not a time zone; write one such as Europe/Paris, or +0100.") from None


class Clock:
    """One assignment's. `api` is nbgrader's, whose own zone serves a course that gives Barème none."""

    def __init__(self, course: Course, assignment: str, api: Any) -> None:
        settings, self._format = course.settings(assignment), api.timestamp_format
        self.name: str = api.timezone or "UTC" if settings.timezone == "UTC" else settings.timezone
        self._zone = _zone(self.name)
        self.deadline = settings.moment(settings.deadline) if settings.deadline else None

    def _local(self, stored: str) -> datetime:
        return datetime.fromisoformat(stored).replace(tzinfo=UTC).astimezone(self._zone)

    def show_due_date(self, row: dict[str, Any]) -> None:
        row["duedate_timezone"] = self.name
        if self.deadline:
            row["duedate"] = self.deadline.replace(tzinfo=None, microsecond=0).isoformat()
        if row["duedate"]:
            moment = self._local(row["duedate"])
            row["duedate_notimezone"] = moment.replace(tzinfo=None).isoformat()
            row["display_duedate"] = moment.strftime(self._format)

    def show_timestamp(self, row: dict[str, Any]) -> None:
        if row.get("timestamp"):
            row["display_timestamp"] = self._local(row["timestamp"]).strftime(self._format)

    def read(self, typed: str | None, zone: str | None) -> datetime | None:
        if not typed:
            return None
        try:
            moment = datetime.fromisoformat(typed)
        except ValueError:
            raise Problem(f"{typed!r} is not a date such as 2027-01-31 18:30.") from None
        meant = _zone((zone or "").strip() or self.name)
        return (moment if moment.tzinfo else moment.replace(tzinfo=meant)).astimezone(UTC)


def save_due_date(course: Course, name: str, form: dict[str, Any], api: Any) -> None:
    clock = Clock(course, name, api)
    due = clock.read(form.get("duedate_notimezone"), form.get("duedate_timezone"))
    is_undated_and_new = due is None and not (course.source / name).exists()
    if clock.deadline and due != clock.deadline.replace(microsecond=0) and not is_undated_and_new:
        raise Problem(f"The deadline of {name} is set in {CONFIG}: change it there.")
    with api.gradebook as theirs:
        dates = {} if clock.deadline else {"duedate": due and due.replace(tzinfo=None)}
        theirs.update_or_create_assignment(name, **dates)
    (course.source / name).mkdir(exist_ok=True)
    with Gradebook(course) as gradebook:
        if graded := list(gradebook.fingerprints(name)):
            # Working out a standing brings its penalty in the gradebook up to date.
            with gradebook.transaction():
                list(standings(Assignment(course, name), gradebook, graded))
