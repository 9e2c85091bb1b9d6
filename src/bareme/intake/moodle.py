"""Moodle's participants in one assignment, and the student that each one is. Kept for the export."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import Self

import msgspec

from .. import files
from ..course.folders import Course
from ..records.collected import read_record
from ..records.deadlines.moodle_dates import moodle_record
from .layouts import Sender
from .names import folded, plain, words
from .roster import Roster
from .worksheet import Row, Worksheet

ANONYMOUS = "Participant"
DEFAULT_GROUP = ("defaultgroup", "groupepardefaut")
# What Moodle takes out of a team's name in a zip, or leaves there of its HTML entities.
DROPPED = re.compile(r"""(?:amp|lt|gt|quot|#0?39);|['"&<>|:\\/`_\s]""")


class Participant(msgspec.Struct):
    """One who was only seen in a zip has no `row`, and may be a team."""

    sender: Sender
    student: str
    row: Row | None = None

    @property
    def team(self) -> str:
        return self.row["group"] if self.row and words(self.row["group"]) else ""

    def is_in(self, team: Sender) -> bool:
        return bool(self.team) and _team_key(self.team) == _team_key(team.name)


def _may_be(participant: Participant, name: str) -> bool:
    known = participant.sender.name
    is_in_a_team = participant.row and participant.row["group"]
    if ANONYMOUS in name or (known == ANONYMOUS and not is_in_a_team):
        return True
    return bool({*words(name)} & {*words(known)}) or _squeezed(name) == _squeezed(known)


def _squeezed(name: str) -> str:
    """Moodle drops some signs from the names in its zips."""
    return "".join(words(name))


def _team_key(name: str) -> str:
    """Other signs are kept, since they alone tell Groupe 1.11 from Groupe 11.1."""
    return DEFAULT_GROUP[0] if _squeezed(name) in DEFAULT_GROUP else DROPPED.sub("", plain(name))


class _Index:
    def __init__(self, participants: list[Participant]) -> None:
        self._by_number = defaultdict[int | None, list[Participant]](list)
        self._teams = defaultdict[str, list[Participant]](list)
        for participant in participants:
            self._by_number[participant.sender.number].append(participant)
            if participant.team:
                self._teams[_team_key(participant.team)].append(participant)

    def team(self, sender: Sender) -> list[Participant]:
        """No one, if the name could be that of two teams."""
        members = self._teams[_team_key(sender.name)]
        return members if len({member.team for member in members}) == 1 else []

    def find(self, sender: Sender) -> list[Participant]:
        """A team's number may also be a participant's, so a number alone proves nothing."""
        same = [p for p in self._by_number[sender.number] if _may_be(p, sender.name)]
        return self.team(sender) or same


class MoodleClass(msgspec.Struct, dict=True):
    """`header` is the worksheet's, and is empty until one is given.

    By student, `folders` says which folder of the zip their work came from, since only the zip has a team's
    number; and `extensions` holds the dates that the worksheet gave last, on Moodle's clock.
    """

    header: list[str] = []
    participants: list[Participant] = []
    folders: dict[str, Sender] = {}
    extensions: dict[str, datetime] = {}

    @classmethod
    def load(cls, course: Course, assignment_name: str) -> Self:
        return read_record(moodle_record(course, assignment_name), cls)

    def save(self, course: Course, assignment_name: str) -> None:
        if self.participants:
            files.write(moodle_record(course, assignment_name), msgspec.json.encode(self))

    @cached_property
    def index(self) -> _Index:
        return _Index(self.participants)

    def provisional(self, sender: Sender, roster: Roster) -> Participant:
        """With no email to go by, a participant is a student in this assignment only."""
        known = [p for p in self.index.find(sender) if p.row or p.sender == sender]
        student = known[0].student if known else roster.new_id(folded(f"{sender.name} {sender.number}"))
        return Participant(sender, student)

    def with_worksheet(self, sheet: Worksheet, roster: Roster) -> tuple["MoodleClass", dict[str, str]]:
        """Also gives the new id of each student whom it identifies at last. Rows of other groups are kept."""
        listed = []
        for row, student in zip(sheet.rows, roster.identify(sheet.rows), strict=True):
            sender = Sender(row["name"] or ANONYMOUS, row.number)
            listed.append(Participant(sender, student or self.provisional(sender, roster).student, row))
        updated, students, renamed = MoodleClass(sheet.header, listed), {p.student for p in listed}, {}
        others, folders = [], dict(self.folders)
        for earlier in self.participants:
            now = [participant.student for participant in updated.index.find(earlier.sender)]
            # One who was known by name alone may turn out to be a namesake.
            if earlier.student in students and (earlier.row or not now or earlier.student in now):
                continue
            if now:
                renamed[earlier.student] = now[0]
                if folder := folders.pop(earlier.student, None if earlier.row else earlier.sender):
                    folders.setdefault(now[0], folder)
            else:
                others.append(
                    earlier if self.header == sheet.header else Participant(earlier.sender, earlier.student)
                )
        extensions = {p.student: self.extensions[p.student] for p in others if p.student in self.extensions}
        for p in listed:
            # A worksheet whose Status column was removed withdraws nothing.
            if p.row and (until := p.row.extension if p.row["status"] else self.extensions.get(p.student)):
                extensions[p.student] = until
        return MoodleClass(sheet.header, others + listed, folders, extensions), renamed
