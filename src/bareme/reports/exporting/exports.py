"""Writes `export/`."""

from collections.abc import Iterator

from ... import files
from ...course.folders import Course
from ...errors import Problem
from ...records.gradebook import Gradebook
from ...records.standing import require_current
from ...records.term import Term, term_of
from ..terminal import NO_WORK, printable
from .for_moodle import export_to_moodle
from .notes import ClassSheet, notes_csv, notes_workbook, total_of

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
        by_state.setdefault(marks.label(student), []).append(student)
    counts = ", ".join(f"{len(students)} {state}" for state, students in sorted(by_state.items()))
    yield f"{marks.assignment.name}: {counts}"
    yield from (
        f"  {said}: {', '.join(by_state[state])}" for state, said in REMARKS.items() if state in by_state
    )


def _term_summary(term: Term, course: list[ClassSheet]) -> Iterator[str]:
    given = sum(total_of(row, course) is not None for row in term.rows)
    yield f"Total: given for {given} of {len(term.rows)} student(s); {term.rule}"
    if given < len(term.rows):
        yield "  the others lack a mark, which the last column names"
    yield from (f"  {caveat}" for caveat in term.caveats)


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
        term = term_of(course, gradebook)
    all_marks = [
        ClassSheet(column.assignment, column.standings, provisional and column.name in names, column.excused)
        for column in term.columns
        if column.standings
    ]
    for marks in all_marks:
        require_current(marks.assignment.name, marks.standings.values(), "Nothing was exported.")
    folder = course.root / "export"
    files.write(folder / "notes.csv", notes_csv(term, all_marks))
    files.write(folder / "notes.xlsx", notes_workbook(term, all_marks))
    lines = []
    for marks in all_marks:
        if marks.assignment.name in names:
            lines += [*_summary(marks), *export_to_moodle(marks)]
    lines = [*lines, *_term_summary(term, all_marks)] if lines else [NO_WORK]
    return [*map(printable, lines), "Marks are in export/notes.csv and export/notes.xlsx"]
