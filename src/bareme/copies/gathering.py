"""Reads the works of a class, and the teacher's, from the course."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..course.assignment import Assignment
from ..course.solutions import teachers_answers
from ..intake.layouts import NO_TEAM, Sender
from ..intake.moodle import MoodleClass
from ..notebook.reading import Unreadable, read_cells
from ..records.gradebook import Gradebook
from ..records.work.submission import Submission, work_of
from .mistakes import mistakes_of
from .works import REFERENCE, Given, Text, Work


@dataclass
class Gathered:
    """A team's work goes by its first member, whom `teammates` gives for the others."""

    reference: Work
    works: list[Work] = field(default_factory=list)
    teammates: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)


def _is_read(name: str) -> bool:
    return name.lower().endswith(".py") or ".ipynb" in name.lower()


def _texts(name: str, content: bytes) -> Iterator[Text]:
    cells = read_cells(name, content)
    for cell in cells:
        place = f"{name}, cell {cell.rank}" if cells[1:] else name
        yield Text(cell.grade_id or place, cell.source, cell.type == "code")


def _given(assignment: Assignment) -> Iterator[Text]:
    for template in assignment.templates:
        for slot in template.slots:
            yield from (Text("", source, slot.type == "code") for source in slot.versions)
        current = {source for slot in template.slots for source in slot.versions}
        for source in sorted(set(template.former) - current):
            yield from (Text("", source, is_code) for is_code in (True, False))
    for name, content in assignment.data.items():
        with contextlib.suppress(Unreadable):
            yield from _texts(name, content) if _is_read(name) else ()


def _teachers(assignment: Assignment) -> Iterator[Text]:
    is_prose = {s.grade_id for t in assignment.templates for s in t.slots if s.type != "code"}
    for name, source in teachers_answers(assignment).items():
        yield Text(name, source, name.rpartition("/")[2] not in is_prose)


def _teammates(assignment: Assignment, students: list[str]) -> dict[str, str]:
    """Moodle gives one folder to a whole team."""
    folders, first = MoodleClass.load(assignment.course, assignment.name).folders, dict[Sender, str]()
    in_a_folder = [name for name in students if name in folders and folders[name].number != NO_TEAM]
    leads = {name: first.setdefault(folders[name], name) for name in in_a_folder}
    return {name: lead for name, lead in leads.items() if lead != name}


def gather(assignment: Assignment) -> Gathered:
    """Every notebook and script counts, whatever its name. A result only does if it is this work's."""
    course, given = assignment.course, Given(_given(assignment))
    students = course.students_of(assignment.name)
    found = Gathered(given.work(REFERENCE, _teachers(assignment)), [], _teammates(assignment, students))
    with Gradebook(course) if course.gradebook.exists() else contextlib.nullcontext() as gradebook:
        for student in (name for name in students if name not in found.teammates):
            handed_in, fingerprint = Submission(assignment, student).read()
            found.unread += [f"{student}: {n} is too large" for n in handed_in.too_large if _is_read(n)]
            texts, names = list[Text](), list(filter(_is_read, handed_in.files))
            if not names:
                found.unread.append(f"{student}: no notebook or script was handed in")
            for name in names:
                try:
                    texts += _texts(name, handed_in.files[name])
                except Unreadable as problem:
                    found.unread.append(f"{student}: {problem.note.teacher}")
            found.works.append(work := given.work(student, texts))
            row = gradebook.submission(assignment.name, student) if gradebook else None
            if row and row.result and work_of(row.fingerprint) == work_of(fingerprint):
                work.mistakes = mistakes_of(work, row.result)
    return found
