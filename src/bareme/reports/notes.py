"""The marks of the whole class: `notes.csv` for programs, `notes.xlsx` for people."""

from dataclasses import dataclass

from ..course.assignment import Assignment
from ..records.gradebook import Student
from ..records.standing import PROVISIONAL, SCALE, Standing
from .sheets import Table, Value, as_csv, as_workbook

WHO: list[Value] = ["student", "name", "email"]
LATENESS = ["days_late", "penalty"]


@dataclass(frozen=True)
class ClassSheet:
    """One assignment's standings, by student."""

    assignment: Assignment
    standings: dict[str, Standing]
    provisional: bool

    def state(self, student: str) -> str:
        state = self.standings[student].state if student in self.standings else "absent"
        return "provisional" if state in PROVISIONAL and self.provisional else state

    def mark(self, student: str, top: float = SCALE) -> float | None:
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
        """The mark, the state, the points of each marked cell, the days late, and the penalty out of 20."""
        standing = self.standings[student]
        scores = {(line.mark.notebook, line.mark.cell): line.score for line in standing.lines}
        points = [scores.get((mark.notebook, mark.cell)) for mark in self.assignment.open_marks]
        penalty = round(standing.penalty * SCALE / (standing.max_score or 1), 2)
        lateness = [None, None] if standing.score is None else [standing.days_late, penalty]
        return [self.mark(student), self.state(student), *points, *lateness]


def _who(student: Student) -> list[Value]:
    return [student.id, student.name, student.email]


def notes_csv(students: list[Student], course: list[ClassSheet]) -> bytes:
    header = list(WHO)
    for marks in course:
        name = marks.assignment.name
        header += [name, *(f"{name}:{column}" for column in ("state", *marks.cell_names(), *LATENESS))]
    rows = ([*_who(s), *(cell for marks in course for cell in marks.row(s.id))] for s in students)
    return as_csv([header, *rows])


def _overview(students: list[Student], course: list[ClassSheet]) -> Table:
    table: Table = [
        [*WHO, *(f"{m.assignment.name} / {SCALE}{' (provisional)' * m.provisional}" for m in course)]
    ]
    for student in students:
        cells = (m.state(student.id) if (mark := m.mark(student.id)) is None else mark for m in course)
        table.append([*_who(student), *cells])
    return table


def _details(students: list[Student], marks: ClassSheet) -> Table:
    named = zip(marks.cell_names(), marks.assignment.open_marks, strict=True)
    points = [f"{name} / {mark.max_score:g}" for name, mark in named]
    header = [*WHO, f"mark / {SCALE}", "state", *points, *LATENESS]
    rows = ([*_who(student), *marks.row(student.id), marks.comments(student.id)] for student in students)
    return [[*header, "comments"], *rows]


def notes_workbook(students: list[Student], course: list[ClassSheet]) -> bytes:
    details = [(marks.assignment.name, _details(students, marks)) for marks in course]
    return as_workbook([("Notes", _overview(students, course)), *details], labels=len(WHO))
