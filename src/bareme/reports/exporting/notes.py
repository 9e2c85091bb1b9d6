"""The marks of the whole class: `notes.csv` for programs, `notes.xlsx` for people."""

from dataclasses import dataclass

from ...course.assignment import Assignment
from ...records.rows import Student
from ...records.standing import PROVISIONAL, Standing
from ...records.term import Term
from ...records.totals import TermRow
from .sheets import Table, Value, as_csv, as_workbook

WHO: list[Value] = ["student", "name", "email"]
LATENESS = ["days_late", "penalty"]


@dataclass(frozen=True)
class ClassSheet:
    """One assignment's standings, by student."""

    assignment: Assignment
    standings: dict[str, Standing]
    provisional: bool
    excused: frozenset[str] = frozenset()

    def state(self, student: str) -> str:
        state = self.standings[student].state if student in self.standings else "absent"
        return "provisional" if state in PROVISIONAL and self.provisional else state

    def label(self, student: str) -> str:
        state = self.state(student)
        return "excused" if state == "absent" and student in self.excused else state

    def mark(self, student: str, top: float | None = None) -> float | None:
        return (
            self.standings[student].scaled(top) if self.state(student) in ("final", "provisional") else None
        )

    def cell_names(self) -> list[str]:
        several = len(self.assignment.templates) > 1
        return [f"{m.notebook}/{m.name}" if several else m.name for m in self.assignment.open_marks]

    def comments(self, student: str) -> str | None:
        said = (f"{cell}: {text.strip()}" for (_, cell), text in self.standings[student].comments.items())
        return "\n".join(said) or None

    def row(self, student: str) -> list[Value]:
        """The mark, the state, the points of each marked cell, the days late, and the scaled penalty."""
        standing = self.standings[student]
        scores = {line.cell: line.score for line in standing.lines}
        points = [scores.get(mark.cell_key) for mark in self.assignment.open_marks]
        penalty = standing.on_scale(standing.penalty)
        lateness = [None, None] if standing.score is None else [standing.days_late, penalty]
        return [self.mark(student), self.label(student), *points, *lateness]


def _who(student: Student) -> list[Value]:
    return [student.id, student.name, student.email]


def total_of(row: TermRow, course: list[ClassSheet]) -> float | None:
    """A provisional total is given only if every mark in it is."""
    unsettled = [m for m in course if row.entries[m.assignment.name].is_provisional]
    return row.total if all(marks.provisional for marks in unsettled) else None


def _total(row: TermRow, course: list[ClassSheet]) -> list[Value]:
    total = total_of(row, course)
    return [total, "incomplete" if total != row.total else row.state, "; ".join(row.remarks) or None]


def notes_csv(term: Term, course: list[ClassSheet]) -> bytes:
    header = list(WHO)
    for marks in course:
        name = marks.assignment.name
        header += [name, *(f"{name}:{column}" for column in ("state", *marks.cell_names(), *LATENESS))]
    total = "term:total" if "total" in header else "total"
    header += [total, f"{total}:state", f"{total}:remarks"]
    rows = (
        [*_who(row.student), *(cell for m in course for cell in m.row(row.student.id)), *_total(row, course)]
        for row in term.rows
    )
    return as_csv([header, *rows])


def _overview(term: Term, course: list[ClassSheet]) -> Table:
    names = (f"{m.assignment.name} / {term.scale:g}{' (provisional)' * m.provisional}" for m in course)
    table: Table = [[*WHO, *names, f"total / {term.scale:g}", "state", "remarks"]]
    for row in term.rows:
        student = row.student.id
        cells = (m.label(student) if (mark := m.mark(student)) is None else mark for m in course)
        table.append([*_who(row.student), *cells, *_total(row, course)])
    return table


def _details(students: list[Student], marks: ClassSheet) -> Table:
    named = zip(marks.cell_names(), marks.assignment.open_marks, strict=True)
    points = [f"{name} / {mark.max_score:g}" for name, mark in named]
    header = [*WHO, f"mark / {marks.assignment.settings.scale:g}", "state", *points, *LATENESS]
    rows = ([*_who(student), *marks.row(student.id), marks.comments(student.id)] for student in students)
    return [[*header, "comments"], *rows]


def notes_workbook(term: Term, course: list[ClassSheet]) -> bytes:
    students = [row.student for row in term.rows]
    details = [(marks.assignment.name, _details(students, marks)) for marks in course]
    return as_workbook([("Notes", _overview(term, course)), *details], labels=len(WHO))
