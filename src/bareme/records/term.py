"""The term: a grid of students by assignments, with each student's total."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from ..course.assignment import Assignment
from ..course.folders import Course
from .access.returning import is_returned
from .access.withholding import as_seen
from .deadlines.lateness import due_date
from .gradebook import Gradebook
from .named_students import not_yet_known
from .rows import Student
from .standing import Standing, lateness_of
from .steady import steady_standings
from .totals import Entry, TermRow
from .work.uploads import with_waiting_uploads


@dataclass(frozen=True)
class Column:
    """It has no `standings` until someone hands it in. `strangers` are excused, but not yet known."""

    assignment: Assignment
    weight: float
    standings: dict[str, Standing]
    entries: dict[str, Entry]
    strangers: list[str]

    @property
    def name(self) -> str:
        return self.assignment.name

    @property
    def excused(self) -> frozenset[str]:
        return frozenset(student for student, entry in self.entries.items() if entry.state == "excused")


@dataclass(frozen=True)
class Term:
    scale: float
    drop_lowest: int
    columns: list[Column]
    rows: list[TermRow]

    @property
    def rule(self) -> str:
        """How the total is made, in words."""
        weights = ", ".join(f"{column.name} {column.weight:g}" for column in self.columns)
        is_even = len({column.weight for column in self.columns}) < 2
        dropped = f", less the {self.drop_lowest} lowest mark(s)" * bool(self.drop_lowest)
        return f"the mean out of {self.scale:g}{dropped}, with " + (
            "equal weights" if is_even else f"the weights {weights}"
        )

    @property
    def caveats(self) -> Iterator[str]:
        """What the teacher should know before trusting the totals."""
        for state, said in (
            ("absent", "absent work counts 0 in {}"),
            ("not due", "left out where not yet due: {}"),
            ("not collected", "due, but nothing was collected: {} (collect it, or give it a weight of 0)"),
        ):
            counted = (column for column in self.columns if column.weight)
            if names := [c.name for c in counted if any(e.state == state for e in c.entries.values())]:
                yield said.format(", ".join(names))
        for column in self.columns:
            if column.strangers:
                yield f"excused from {column.name}, but not known: {', '.join(column.strangers)}"


def _entry(blank: Entry, standing: Standing, deadline: datetime | None, now: datetime) -> Entry:
    """With no deadline, work is due as soon as someone has handed it in."""
    if standing.state == "absent":
        is_due = deadline is None or deadline < now
        return replace(blank, state="absent", mark=0.0, at_best=0.0) if is_due else blank
    at_best = None if standing.score is None else standing.on_scale(standing.score + standing.to_come)
    return replace(blank, state=standing.state, mark=standing.scaled(), at_best=at_best)


def _excuses(assignment: Assignment) -> set[str]:
    return {each.strip().casefold() for each in assignment.settings.excused}


def is_excused(assignment: Assignment, student: Student) -> bool:
    return bool(_excuses(assignment) & {each.casefold() for each in (student.id, student.email) if each})


def _column(assignment: Assignment, gradebook: Gradebook, students: list[Student], now: datetime) -> Column:
    course, name, settings = assignment.course, assignment.name, assignment.settings
    blank = Entry("not due", settings.weight, droppable=settings.droppable)
    if course.students_of(name) or gradebook.fingerprints(name) or with_waiting_uploads(course, name):
        if not any(mark.max_score for mark in assignment.open_marks):
            blank = replace(blank, weight=0)
        found = {s.student.id: s for s in steady_standings(assignment, gradebook, [s.id for s in students])}
        lateness = lateness_of(assignment, gradebook)
        entries = {s.id: _entry(blank, found[s.id], lateness.of(s.id), now) for s in students}
    else:
        # A whole class does not miss a deadline: its work is on the exchange, or still in Moodle.
        is_past = (due := due_date(assignment, gradebook)) is not None and due < now
        entry = replace(blank, state="not collected") if is_past else blank
        found, entries = {}, {student.id: entry for student in students}
    for student in students:
        if is_excused(assignment, student):
            mark = found[student.id].scaled() if found else None
            entries[student.id] = replace(blank, state="excused", mark=mark)
    strangers = not_yet_known(course, gradebook, _excuses(assignment), "excuses")
    return Column(assignment, blank.weight, found, entries, strangers)


def term_of(
    course: Course,
    gradebook: Gradebook,
    now: datetime | None = None,
    named: Callable[[str], Assignment] | None = None,
) -> Term:
    """A row for each student who is enrolled or has handed something in, and a column for each assignment."""
    enrolled, names, settings = gradebook.students(), course.assignments(), course.settings("")
    everyone = sorted(set(enrolled).union(*map(course.students_of, names)))
    students = [enrolled.get(name, Student(name)) for name in everyone]
    named = named or partial(Assignment, course)
    columns = [_column(named(n), gradebook, students, now or datetime.now(UTC)) for n in names]
    rows = [
        TermRow(s, {c.name: c.entries[s.id] for c in columns}, settings.scale, settings.drop_lowest)
        for s in students
    ]
    return Term(settings.scale, settings.drop_lowest, columns, rows)


def _entry_as_seen(assignment: Assignment, gradebook: Gradebook, student: Student) -> Entry:
    column = _column(assignment, gradebook, [student], datetime.now(UTC))
    entry, standing = column.entries[student.id], column.standings.get(student.id)
    left_out = Entry("not due", entry.weight)
    if entry.state == "excused":
        return replace(left_out, state="excused")
    if entry.mark is None or not standing or as_seen(assignment, standing) is not standing:
        return left_out
    may_still_come = not (due_date(assignment, gradebook) or is_returned(assignment.course, assignment.name))
    return left_out if entry.state == "absent" and may_still_come else entry


def own_term(assignments: list[Assignment], gradebook: Gradebook, student: Student) -> TermRow:
    """As the student may see it: a mark that is withheld, even in part, has no bearing on anything here."""
    entries = {each.name: _entry_as_seen(each, gradebook, student) for each in assignments}
    settings = assignments[0].course.settings("")
    return TermRow(student, entries, settings.scale, settings.drop_lowest)
