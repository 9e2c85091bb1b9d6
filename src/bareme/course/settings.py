"""The `c.Bareme` section of `nbgrader_config.py`."""

import dataclasses
import difflib
import re
from datetime import UTC, datetime, time
from typing import Annotated, Any, Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec

from ..errors import Problem
from ..sandbox.limits import Limits

NotNegative = Annotated[float, msgspec.Meta(ge=0)]
Counted = Literal["last", "best"]
Timing = Literal["at_once", "after_deadline", "on_return"]
LIMIT_NAMES = {field.name for field in dataclasses.fields(Limits)}
COURSE_WIDE = {"assignments", "folder", "language", "site_url"}
SLIP_KEEPS = 0.5

NEVER_OVERRIDDEN = {"language", "scale", "drop_lowest"}


class Settings(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """One assignment's settings. An extension is a number of days, or a new deadline."""

    limits: Limits
    forbidden: tuple[str, ...] = ()
    preload: tuple[str, ...] = ()
    readable: tuple[str, ...] = ()
    ignored_stderr: str = ""
    slip_keeps: Annotated[float, msgspec.Meta(ge=0, lt=1)] = SLIP_KEEPS
    total: float | None = None
    timezone: str = "UTC"
    deadline: str | None = None
    extensions: dict[str, NotNegative | str] = {}
    late_penalty_per_day: NotNegative = 0
    opens: str | None = None
    max_attempts: Annotated[int, msgspec.Meta(ge=1)] | None = None
    counted_attempt: Counted = "last"
    feedback: Timing = "at_once"
    question_feedback: Timing = "after_deadline"
    scale: Annotated[float, msgspec.Meta(ge=1, le=10_000)] = 20
    weight: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 1
    excused: tuple[str, ...] = ()
    drop_lowest: Annotated[int, msgspec.Meta(ge=0)] = 0
    droppable: bool = True
    demo_students: Annotated[int, msgspec.Meta(ge=0)] = 30

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise Problem(
                f"{self.timezone!r} is not a time zone; write one such as 'Europe/Paris'."
            ) from None

    @property
    def opening(self) -> datetime | None:
        return self.moment(self.opens, is_a_start=True) if self.opens else None

    def moment(self, text: str, is_a_start: bool = False) -> datetime:
        """A date of the course's zone, in UTC: the end of its day or of its minute, or else the start."""
        try:
            moment = datetime.fromisoformat(text.strip())
        except ValueError:
            raise Problem(f"nbgrader_config.py: write the date {text!r} as '2027-01-31 23:59'.") from None
        if ":" not in text and not is_a_start:
            moment = datetime.combine(moment.date(), time.max)
        elif text.count(":") == 1 and not is_a_start:
            moment = moment.replace(second=59, microsecond=999_999)
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).astimezone(UTC)


KNOWN = LIMIT_NAMES | set(Settings.__struct_fields__) - {"limits"}
CHOICES = {
    "counted_attempt": get_args(Counted),
    "feedback": get_args(Timing),
    "question_feedback": get_args(Timing),
}


def settings_of(section: dict[str, Any], assignment: str) -> Settings:
    """The course's values, then the assignment's own."""
    try:
        overrides = msgspec.convert(section.get("assignments", {}), dict[str, dict[str, Any]])
        values = {name: section[name] for name in section.keys() - COURSE_WIDE} | overrides.get(
            assignment, {}
        )
        for name in sorted(NEVER_OVERRIDDEN & overrides.get(assignment, {}).keys()):
            raise Problem(f"nbgrader_config.py: c.Bareme.{name} is for the whole course, not {assignment}.")
        for name in sorted(values.keys() - KNOWN):
            near = difflib.get_close_matches(name.lower(), KNOWN | COURSE_WIDE, 1, 0)
            raise Problem(
                f"nbgrader_config.py has an unknown c.Bareme setting, {name}; did you mean {near[0]}?"
            )
        limits = {name: values.pop(name) for name in LIMIT_NAMES & values.keys()}
        for name in sorted(values.keys() & CHOICES.keys()):
            if values[name] not in CHOICES[name]:
                choices = ", ".join(map(repr, CHOICES[name]))
                raise Problem(f"nbgrader_config.py: {name} is {values[name]!r}; write one of {choices}.")
        settings = msgspec.convert({**values, "limits": limits}, Settings)
        re.compile(settings.ignored_stderr)
    except (msgspec.ValidationError, re.error) as error:
        raise Problem(f"nbgrader_config.py has a wrong c.Bareme setting: {error}.") from None
    if too_low := [name for name, value in limits.items() if value <= 0]:
        raise Problem(f"nbgrader_config.py: the limit {too_low[0]} must be above zero.")
    for text in filter(
        None, (settings.deadline, settings.opens, *settings.extensions.values(), "2000-01-01")
    ):
        if isinstance(text, str):
            settings.moment(text)
    return settings
