"""Writes `export/`."""

from collections.abc import Iterator

from .. import files
from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook, Student
from ..records.standing import require_current, standings
from ..records.uploads import with_waiting_uploads
from .for_moodle import export_to_moodle
from .notes import ClassSheet, notes_csv, notes_workbook
from .terminal import NO_WORK, printable

REMARKS = {
    "provisional": "provisional, with 0 for each missing manual mark and held marks as they stand",
    "review": "left out, held for review (`bareme accept` says why; mend the cause and run `make grade`, "
    "or accept them; --provisional exports them)",
    "waiting": "left out, waiting for a manual mark (--provisional exports them)",
    "ungraded": "left out, not yet graded (run `make grade`)",
    "unreadable": "left out, unreadable",
    "open": "left out after a fault that is not theirs (run `make grade`)",
}


def _summary(marks: ClassSheet) -> Iterator[str]:
    by_state: dict[str, list[str]] = {}
    for student in marks.standings:
        by_state.setdefault(marks.state(student), []).append(student)
    counts = ", ".join(f"{len(students)} {state}" for state, students in sorted(by_state.items()))
    yield f"{marks.assignment.name}: {counts}"
    yield from (
        f"  {said}: {', '.join(by_state[state])}" for state, said in REMARKS.items() if state in by_state
    )


def _refuse_to_drop_columns(course: Course, gradebook: Gradebook) -> None:
    notes = course.root / "export" / "notes.csv"
    header = (
        notes.read_text(encoding="utf-8-sig", errors="replace").partition("\n")[0] if notes.exists() else ""
    )
    for name in sorted(gradebook.assignments_with_work() - set(course.assignments())):
        if f",{name}:state" in header:
            raise Problem(
                f"{name} has marks, but is no longer in source/, so nothing was exported. Put it back under "
                "that name; or, to export without it, move export/notes.csv away."
            )


def export(course: Course, names: list[str], provisional: bool = False) -> list[str]:
    """Returns the lines to print. `notes.*` always hold the whole course. The caller holds the lock."""
    with Gradebook(course) as gradebook:
        _refuse_to_drop_columns(course, gradebook)
        enrolled = gradebook.students()
        present = {name: course.students_of(name) for name in course.assignments()}
        everyone = sorted(set(enrolled).union(*present.values()))
        started = [
            Assignment(course, name)
            for name in present
            if present[name] or gradebook.fingerprints(name) or with_waiting_uploads(course, name)
        ]
        all_marks = [
            ClassSheet(
                a,
                {s.student.id: s for s in standings(a, gradebook, everyone)},
                provisional and a.name in names,
            )
            for a in started
        ]
    for marks in all_marks:
        require_current(marks.assignment.name, marks.standings.values(), "Nothing was exported.")
    students, folder = [enrolled.get(name, Student(name)) for name in everyone], course.root / "export"
    files.write(folder / "notes.csv", notes_csv(students, all_marks))
    files.write(folder / "notes.xlsx", notes_workbook(students, all_marks))
    lines = []
    for marks in all_marks:
        if marks.assignment.name in names:
            lines += [*_summary(marks), *export_to_moodle(marks)]
    lines = lines or [NO_WORK]
    return [*map(printable, lines), "Marks are in export/notes.csv and export/notes.xlsx"]
