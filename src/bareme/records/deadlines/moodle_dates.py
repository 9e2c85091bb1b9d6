"""Moodle's dates. They name no time zone, so they are kept as a clock showed them, and placed when read."""

import html
import re
import unicodedata
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from pathlib import Path

import msgspec
from dateutil import parser

from ...course.assignment import Assignment
from ...course.folders import Course
from ...errors import Problem
from ..collected import read_record

FRENCH_DAYS = "lundi mardi mercredi jeudi vendredi samedi dimanche"
FRENCH_MONTHS = (
    "janvier,janv février,fevrier,févr mars avril,avr mai juin juillet,juil août,aout "
    "septembre octobre novembre décembre,decembre,déc"
)
# Moodle parts the lines of a status with dashes, and its early versions with line breaks.
EXTENSION = re.compile(
    r"(?:extension granted until|prolongation accord\w+ jusqu.au)[\s:]*(.*?)(?:\s-\s|\s-$|\n|$)",
    re.IGNORECASE,
)


class _TwoLanguages(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "à", *FRENCH_DAYS.split()]  # noqa: RUF012
    MONTHS = [  # noqa: RUF012
        (*english, *french.split(","))  # type: ignore[misc]
        for english, french in zip(parser.parserinfo.MONTHS, FRENCH_MONTHS.split(), strict=True)
    ]


DATES = parser.parser(_TwoLanguages())


def date_in(text: str) -> datetime | None:
    """It has a zone only if the text gives one. A date that could be misread raises `ValueError`."""
    if not any(map(str.isalnum, text)):
        return None
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    # The two readings differ if a part is missing, or if day and month could be swapped.
    try:
        one = DATES.parse(text, datetime(2001, 1, 1, 1), dayfirst=not text[:4].isdigit())
        other = DATES.parse(text, datetime(2002, 3, 2, 2), dayfirst=False)
    except (ValueError, OverflowError):
        raise ValueError(f"{text!r} is not a date; write it as 2027-01-31 23:59") from None
    if one != other or not 1970 < one.year < 9999:
        raise ValueError(f"the date {text!r} is ambiguous or incomplete; write it as 2027-01-31 23:59")
    return one


def extension_in(status: str) -> datetime | None:
    found = EXTENSION.search(unicodedata.normalize("NFKC", html.unescape(status)))
    return date_in(found[1]) if found else None


def in_utc(moment: datetime, zone: tzinfo) -> datetime:
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


class _Row(msgspec.Struct):
    fields: dict[str, str]
    handed_in: datetime | None = None


class _Participant(msgspec.Struct):
    row: _Row | None = None


class _Rows(msgspec.Struct):
    participants: list[_Participant] = []


class _Extensions(msgspec.Struct):
    extensions: dict[str, datetime] = {}


def moodle_record(course: Course, assignment_name: str) -> Path:
    """`intake.moodle` writes it; only its dates are read here."""
    return course.root / "collected" / assignment_name / "moodle.json"


def granted_extensions(assignment: Assignment) -> dict[str, datetime]:
    """The deadline that Moodle gives to each student who has an extension, up to the end of its minute."""
    granted = read_record(moodle_record(assignment.course, assignment.name), _Extensions).extensions
    return {
        student: in_utc(until, assignment.settings.zone).replace(second=59, microsecond=999_999)
        for student, until in granted.items()
    }


@lru_cache(maxsize=8)
def _texts(path: Path, changed: int) -> dict[datetime | None, str]:
    rows = (participant.row for participant in read_record(path, _Rows).participants)
    return {row.handed_in: row.fields["submitted"] for row in rows if row}


def as_shown(course: Course, assignment_name: str, handed_in: datetime) -> datetime | None:
    """The date in the worksheet that was read as this moment, in whichever zone the course then had."""
    path = moodle_record(course, assignment_name)
    return date_in(_texts(path, path.stat().st_mtime_ns).get(handed_in, "")) if path.exists() else None


def refuse_a_lost_record(assignment: Assignment) -> None:
    """Without it, Moodle's extensions would lapse and its grades go nowhere."""
    course, name = assignment.course, assignment.name
    if not (record := moodle_record(course, name)).exists() and (course.root / "export" / name).is_dir():
        raise Problem(
            f"{record} is missing, though {name} came from Moodle. Restore collected/ from your backup, or "
            "collect Moodle's zip and worksheet again."
        )
