"""Sorts the files of a zip or a folder by whom they come from."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from os.path import splitext
from pathlib import Path

from ..errors import Problem
from ..records.work.submission import LARGEST_NOTEBOOKS
from .names import folded
from .unpacking import DAMAGE, Entry, entries_in

MOODLE = re.compile(r"(?:[^/]*/)*?([^/]*?)(?:_(\d{1,18}))?_assignsubmission_[a-z]+(?:_?/|_)(.+)", re.DOTALL)
# Those who are in no team share one submission, whose folder has no number.
NO_TEAM = 0
FEEDBACK = re.compile(r"_assignsubmission_file_/retour[^/]*\.html$")


@dataclass(frozen=True)
class Sender:
    """In Moodle's zips, `number` is that of a participant or of a team."""

    name: str
    number: int | None = None

    def __str__(self) -> str:
        return f"{self.name}_{self.number}" if self.number else self.name


Sorted = tuple[dict[Sender, list[Entry]], list[Entry]]


def _moodle(entries: list[Entry]) -> Sorted:
    sent: dict[Sender, list[Entry]] = {}
    strays = []
    for entry in entries:
        if found := MOODLE.fullmatch(entry.name):
            sender = Sender(found[1], int(found[2] or NO_TEAM))
            sent.setdefault(sender, []).append(replace(entry, name=found[3]))
        else:
            strays.append(entry)
    return sent, strays


def _moodle_in_a_zip(entries: list[Entry]) -> Sorted:
    """Moodle's zip, zipped again or alone in a folder, is not one student's work."""
    work = [entry for entry in entries if entry.is_work]
    if len(work) == 1 and work[0].suffix == ".zip" and not work[0].fault and work[0].size < LARGEST_NOTEBOOKS:
        with contextlib.suppress(*DAMAGE):
            sent, strays = _moodle(entries_in(work[0].read()))
            return sent, strays + [entry for entry in entries if not entry.is_work]
    return {}, entries


@dataclass
class Layout:
    """`notebooks` are the assignment's, without their suffix; `source` is the name of the zip or folder."""

    assignment: str
    other_assignments: set[str]
    notebooks: list[str]
    source: str
    is_student: Callable[[str], bool]

    def _is_ours(self, name: str) -> bool:
        return folded(name) in map(folded, (self.assignment, *self.notebooks))

    def _unwrapped(self, entries: list[Entry]) -> list[Entry]:
        """Zipping a class's folder puts that folder around everything, and it is not a student."""
        paths = [entry.name.split("/") for entry in entries if entry.is_work and not entry.fault]
        paths = [path for path in paths if not path[-1].endswith(".py")] or paths
        tops = {path[0] for path in paths}
        if len(tops) != 1 or len(paths[0]) == 1 or self.is_student(top := tops.pop()):
            return entries
        inside = {splitext(path[1])[0] if len(path) == 2 else path[1] for path in paths if path[1:]}
        is_named_so = self._is_ours(top) or folded(top) == folded(self.source)
        if any(map(self._is_ours, inside)) and not self._is_ours(top):
            return entries
        if len(inside) > 1 or is_named_so or any(map(self.is_student, inside)):
            return self._unwrapped([replace(e, name=e.name.removeprefix(f"{top}/")) for e in entries])
        return entries

    def _plain(self, entries: list[Entry]) -> Sorted:
        """A refused entry, or a file that is not work, makes up no student."""
        owners = [
            (Sender(e.name.partition("/")[0] if "/" in e.name else splitext(e.name)[0]), e) for e in entries
        ]
        pieces = Counter(sender for sender, entry in owners if entry.is_work)
        present = {
            sender
            for sender, entry in owners
            if not entry.fault and ("/" in entry.name or (entry.is_work and not self._is_ours(sender.name)))
        }
        sent: dict[Sender, list[Entry]] = {}
        strays = []
        for sender, entry in owners:
            inside = entry.name.partition("/")[2].removeprefix(f"{self.assignment}/")
            if inside.partition("/")[0] in self.other_assignments or not (
                sender in present or self.is_student(sender.name)
            ):
                strays.append(entry)
                continue
            if not inside and entry.suffix == ".ipynb" and pieces[sender] == len(self.notebooks) == 1:
                inside = f"{self.notebooks[0]}.ipynb"
            sent.setdefault(sender, []).append(replace(entry, name=inside or entry.name))
        return sent, strays

    def _check_assignment(self, sent: dict[Sender, list[Entry]]) -> None:
        """The zip of a later assignment would replace everyone's work."""
        named = Counter(
            stem for entries in sent.values() for stem in {Path(e.name).stem for e in entries if e.is_work}
        )
        for other in self.other_assignments:
            if named[other] > max(1, len(sent) / 2) and not any(named[name] for name in self.notebooks):
                raise Problem(
                    f"{self.source} holds the notebooks of {other}, not those of {self.assignment}."
                )

    def sort(self, entries: list[Entry]) -> Sorted:
        """The files of each sender, named from the sender's own folder; and the files that are nobody's."""
        if all(FEEDBACK.search(entry.name) for entry in entries):
            raise Problem(f"{self.source} holds the feedback for Moodle, not the students' work.")
        sent, strays = _moodle(entries)
        if not sent:
            sent, strays = _moodle_in_a_zip(entries)
        if not sent:
            sent, strays = self._plain(self._unwrapped(entries))
        self._check_assignment(sent)
        return sent, strays
