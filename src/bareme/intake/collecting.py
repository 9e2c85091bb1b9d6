"""Collects one assignment from a zip or a folder, with Moodle's worksheet if there is one."""

import shutil
from collections import Counter, defaultdict
from pathlib import Path

from .. import files
from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.work.attempts import date, is_readable, place
from ..records.work.receipts import restamp, set_aside
from ..records.work.submission import Submission
from .layouts import Layout, Sender
from .matching import Matching
from .moodle import ANONYMOUS, MoodleClass
from .names import folded
from .roster import Roster
from .unpacking import MOST_REFUSALS_TOLD, Entry, Work, entries_of
from .worksheet import Row, read_worksheet

REFUSED = "fichiers-refuses.txt"
OUTCOMES = {
    "new": "new",
    "replaced": "updated",
    "unchanged": "unchanged",
    "older": "older",
    "set aside": "set aside",
}


class _Collection:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self._assignment, self._course, self._gradebook = assignment, assignment.course, gradebook
        self._enrolled = gradebook.students()
        self._roster = Roster(self._course, self._enrolled)
        self._moodle = MoodleClass.load(self._course, assignment.name)
        self._rows: dict[str, Row] = {}
        self._renamed: dict[str, str] = {}
        self._outcomes = Counter[str]()
        self._said = defaultdict[str, list[str]](list)

    def read_sheet(self, path: Path) -> None:
        sheet = read_worksheet(path, self._assignment.settings.zone)
        before = self._moodle.extensions
        self._moodle, self._renamed = self._moodle.with_worksheet(sheet, self._roster)
        self._rows = {p.student: p.row for p in self._moodle.participants[-len(sheet.rows) :] if p.row}
        before, now = {self._renamed.get(s, s): until for s, until in before.items()}, self._moodle.extensions
        self._said["Extensions granted in Moodle"] += [
            f"{s} until {now[s]:%Y-%m-%d %H:%M}" for s in self._rows if s in now
        ]
        self._said["Extensions that this worksheet no longer gives"] += sorted(before.keys() - now.keys())

    def _rename(self, old: str, new: str) -> None:
        course, name = self._course, self._assignment.name
        if all((course.submitted / student / name).exists() for student in (old, new)) or all(
            self._gradebook.submission(name, student) for student in (old, new)
        ):
            self._said["Not merged, since both have work"].append(f"{old} is {new}")
            return
        for step in (course.submitted, course.autograded, course.feedback, course.root / "attempts"):
            if (step / old / name).exists() and not (step / new / name).exists():
                (step / new).mkdir(exist_ok=True)
                shutil.move(step / old / name, step / new / name)
                if not any((step / old).iterdir()):
                    (step / old).rmdir()
        self._gradebook.reassign(name, old, new)
        if old in self._roster.listed:
            self._gradebook.enrol(self._enrolled[old])
        self._said["Identified, with their work and marks"].append(f"{old} is now {new}")

    def record(self, senders: set[str]) -> None:
        """Ids are written down before any work is stored under them, so a second run finds the same ones."""
        for present in self._course.students_of(self._assignment.name):
            restamp(Submission(self._assignment, present))
        for participant in self._moodle.participants:
            name = participant.sender.name
            if participant.student in senders or name != ANONYMOUS:
                self._roster.meet(participant.student, "" if name == ANONYMOUS else name)
        if self._roster.listed:
            self._said["Enrolled, though not on the roster"] += [
                p.student
                for p in self._moodle.participants
                if p.sender.name != ANONYMOUS and p.student not in self._enrolled
            ]
        self._roster.save()
        with self._gradebook.transaction():
            for student in self._roster.met.values():
                self._gradebook.enrol(student)
            for old, new in self._renamed.items():
                self._rename(old, new)
            self._moodle.save(self._course, self._assignment.name)

    def _read(self, label: str, entries: list[Entry]) -> Work:
        work = Work(self._assignment.settings.limits.file_bytes)
        work.take(entries)
        told, more = work.refused[:MOST_REFUSALS_TOLD], len(work.refused) - MOST_REFUSALS_TOLD
        self._said["Refused"] += [label + text for text in told + [f"…and {more} more"] * (more > 0)]
        return work

    def _keep_aside(self, label: str, entries: list[Entry]) -> list[str]:
        folder = self._course.root / "collected" / self._assignment.name / "unmatched"
        work = self._read(label, entries)
        # Named after its content, so that it replaces nothing but itself.
        kept = (
            folder / f"{'-'.join(folded(label).split())[:50] or 'files'}-{files.digest(files=work.files)[:8]}"
        )
        for name, content in work.files.items():
            files.write(kept / name, content)
        return list(work.files)

    def _store(self, sender: Sender, students: list[str], entries: list[Entry]) -> None:
        work, name = self._read(f"{sender}/", entries), self._assignment.name
        saved = max(entry.saved or 0 for entry in entries) or None
        has_notebook = any(file.lower().endswith((".ipynb", ".py")) for file in work.files)
        # The times of a team's rows are those of the team's submission.
        rows = [self._rows[student] for student in students if student in self._rows]
        latest = max((row for row in rows if row.handed_in), key=lambda row: row.handed_in or 0, default=None)
        for student in students:
            contents, submission = work.files, Submission(self._assignment, student)
            if work.refused and not has_notebook:
                if submission.folder.exists() and not contents and not is_readable(submission):
                    self._outcomes["unchanged"] += 1
                    continue
                # Work that is refused whole is unreadable, not absent.
                contents = {**contents, REFUSED: "\n".join([*work.refused, ""]).encode()}
            outcome = place(self._course, name, student, contents, latest.shown if latest else None, saved)
            self._outcomes[outcome] += 1
            if outcome == "older":
                self._said["Older than the work in submitted/, kept in attempts/"].append(student)
            elif sender.number is not None:
                self._moodle.folders[student] = sender
            if outcome == "set aside" and (aside := set_aside(submission)):
                self._said["Nothing to grade in a later attempt"].append(f"{student}: {aside.warning}")
            if student in self._rows and {"draft", "brouillon"} & {
                *folded(self._rows[student]["status"]).split()
            }:
                self._said["Collected, though still a draft in Moodle"].append(student)

    def _layout(self, source: Path) -> Layout:
        name = self._assignment.name
        notebooks = sorted(path.stem for path in self._assignment.folder.glob("[!.]*.ipynb"))
        others = set(self._course.assignments()) - {name}
        return Layout(name, others, notebooks, source.stem, lambda name: bool(self._roster.candidates(name)))

    def _miss(self, found: set[str], where: str) -> None:
        expected = (
            s for s, row in self._rows.items() if folded(row["status"]).startswith(("submitted", "remis"))
        )
        self._said[f"Handed in, says the worksheet, but not in {where}"] += [
            s for s in expected if s not in found
        ]

    def take(self, source: Path) -> None:
        with entries_of(source) as entries:
            sent, strays = self._layout(source).sort(entries)
            matches = Matching(self._course, self._roster, self._moodle, self._rows, self._enrolled).of(
                list(sent), source
            )
            senders = {student for found in matches.values() if isinstance(found, list) for student in found}
            if self._rows and sent and not senders and all(sender.number is not None for sender in sent):
                raise Problem(
                    f"The worksheet matches no one in {source.name}: are both of the same assignment?"
                )
            self.record(senders)
            aside = self._said[f"Not matched, kept in collected/{self._assignment.name}/unmatched/"]
            for sender, found in matches.items():
                if isinstance(found, list):
                    self._store(sender, found, sent[sender])
                else:
                    self._keep_aside(f"{sender}/", sent[sender])
                    aside.append(f"{sender}: {found}")
            aside += [f"{name}: it is named after no student" for name in self._keep_aside("", strays)]
        self._moodle.save(self._course, self._assignment.name)
        self._miss(senders, source.name)
        if not self._rows and self._moodle.participants:
            self._said["No worksheet"].append(
                "without --sheet (SHEET= for make), times are unknown, and so is a newcomer's email"
            )

    def take_times(self) -> None:
        self.record(set())
        for student, row in self._rows.items():
            if row.shown:
                date(Submission(self._assignment, student), row.shown)
        self._miss(set(self._course.students_of(self._assignment.name)), "submitted/")

    def summary(self) -> list[str]:
        counts = [f"{self._outcomes[key]} {text}" for key, text in OUTCOMES.items() if self._outcomes[key]]
        counts += [f"{len(self._rows)} in the worksheet"] if self._rows else []
        lines = [f"{self._assignment.name}: {', '.join(counts) or 'no work collected'}"]
        for title, items in self._said.items():
            lines += [f"  {title}:", *(f"    {item}" for item in items)] if items else []
        return lines


def collect(course: Course, assignment_name: str, source: Path | None, sheet: Path | None) -> list[str]:
    """Returns the lines to print. The caller holds the course's lock."""
    if source and course.submitted.resolve().is_relative_to(source.resolve()):
        raise Problem(f"{source} holds the course's own submitted/; name the folder or zip of the new work.")
    with Gradebook(course) as gradebook:
        collection = _Collection(Assignment(course, assignment_name), gradebook)
        if sheet:
            collection.read_sheet(sheet)
        if source:
            collection.take(source)
        else:
            collection.take_times()
    return collection.summary()
