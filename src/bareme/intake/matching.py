"""Finds the students behind each file or folder of an upload."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..course.folders import Course
from ..records.rows import Student
from .layouts import Sender
from .moodle import ANONYMOUS, MoodleClass, Participant
from .names import folded
from .roster import SAFE_ID, Roster
from .worksheet import Row

# The students, or else why they are not known.
Match = list[str] | str
UNKNOWN = "no enrolled student has this id, email or name; rename it, or enrol them with `bareme roster`"


@dataclass
class Matching:
    """`rows` are those of the worksheet that came with the upload, by student."""

    course: Course
    roster: Roster
    moodle: MoodleClass
    rows: dict[str, Row]
    enrolled: dict[str, Student]

    def _from_moodle(self, sender: Sender, names: Counter[str]) -> Match:
        is_shared = names[folded(sender.name)] > 1
        if self.moodle.index.team(sender) and is_shared:
            return "several teams have this name"
        found = self.moodle.index.find(sender)
        if self.rows:
            return [p.student for p in found if p.row] or "the worksheet has no such participant or group"
        if found:
            return [participant.student for participant in found]
        if self.roster.listed and sender.name != ANONYMOUS:
            bearers = self.roster.bearers(sender.name)
            if len(bearers) != 1 or is_shared or bearers & {p.student for p in self.moodle.participants}:
                return "this name is not that of one student of the roster; give the worksheet with --sheet"
            newcomer = Participant(sender, bearers.pop())
        else:
            newcomer = self.moodle.provisional(sender, self.roster)
        self.moodle.participants.append(newcomer)
        return [newcomer.student]

    def _from_file(self, name: str, candidates: set[str], admits_strangers: bool) -> Match:
        if len(candidates) > 1:
            return f"it may be from {' or '.join(sorted(candidates))}; name it with the right id"
        if self.rows and not candidates & self.rows.keys():
            return "no one in the worksheet has this id, email or name"
        if candidates:
            return [*candidates]
        return [self.roster.of_stranger(name)] if admits_strangers else UNKNOWN

    def _admits_strangers(self, candidates: list[set[str]], source: Path) -> bool:
        """A class that nbgrader or a worksheet enrolled may lack a few students, but not most of them."""
        if self.roster.listed:
            return False
        awaited = [
            s for s in self.enrolled.values() if s.email or not (self.course.submitted / s.id).exists()
        ]
        is_handpicked = len(candidates) == 1 and source.is_dir()
        return len(awaited) < 2 or is_handpicked or 2 * sum(map(bool, candidates)) >= len(candidates)

    def of(self, senders: list[Sender], source: Path) -> dict[Sender, Match]:
        names = Counter(folded(sender.name) for sender in senders)
        candidates = {s: self.roster.candidates(s.name) for s in senders if s.number is None}
        admits = self._admits_strangers([*candidates.values()], source)
        matches = {
            s: self._from_file(s.name, candidates[s], admits)
            if s in candidates
            else self._from_moodle(s, names)
            # A name that will do as an id gets it first.
            for s in sorted(senders, key=lambda s: (not SAFE_ID.fullmatch(s.name), str(s)))
        }
        claims = Counter(
            student for found in matches.values() if isinstance(found, list) for student in found
        )
        for sender, found in matches.items():
            if isinstance(found, list) and (twice := [student for student in found if claims[student] > 1]):
                matches[sender] = f"another file or folder is also from {twice[0]}"
        return matches
