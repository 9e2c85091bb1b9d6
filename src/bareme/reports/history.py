"""One student's marks through the term, as the terminal shows them."""

import difflib
from collections.abc import Iterator

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.history import Event
from ..records.rows import Student
from ..records.standing import Standing, standings
from ..records.work.receipts import refused_attempts


def find_student(gradebook: Gradebook, words: str) -> Student:
    students = gradebook.students()
    names = {name.casefold(): s for s in students.values() for name in (s.name, s.email, s.id) if name}
    if (
        words not in students
        and (bearers := [s.id for s in students.values() if s.name.casefold() == words.casefold()])[1:]
    ):
        raise Problem(f"Several students are named {words}: give one of their ids, {', '.join(bearers)}.")
    if student := students.get(words) or names.get(words.casefold()):
        return student
    near = difflib.get_close_matches(words.casefold(), names, 1)
    hint = f"; did you mean {names[near[0]].id}?" if near else "."
    raise Problem(f"The gradebook has no student named {words!r}{hint}")


def _line(assignment: Assignment, event: Event) -> str:
    total = "-" if event.total is None else f"{event.total:g}" + "*" * bool(event.unmarked)
    author = f" ({event.author})" if event.author else ""
    return (
        f"  {event.at.astimezone(assignment.settings.zone):%Y-%m-%d %H:%M}  {total:>6}  {event.text}{author}"
    )


def _title(name: str, standing: Standing) -> str:
    if standing.score is None:
        return f"{name}: {standing.state}"
    scaled = (
        "" if standing.max_score == standing.scale else f", or {standing.scaled():g} / {standing.scale:g}"
    )
    return f"{name}: {standing.score:g} / {standing.max_score:g}{scaled}, {standing.state}"


def history_of(course: Course, student_name: str, names: list[str]) -> Iterator[str]:
    with Gradebook(course) as gradebook:
        student = find_student(gradebook, student_name)
        rows = {name: row for name in names if (row := gradebook.submission(name, student.id))}
        yield student.id if student.name == student.id else f"{student.name} ({student.id})"
        for name, row in rows.items():
            assignment = Assignment(course, name)
            (standing,) = standings(assignment, gradebook, [student.id])
            yield _title(name, standing)
            yield from (_line(assignment, event) for event in gradebook.history.of(row.id))
            for receipt in refused_attempts(assignment, student.id):
                when = receipt.handed_in and receipt.handed_in.astimezone(assignment.settings.zone)
                which = f"the attempt of {when:%Y-%m-%d %H:%M}" if when else "an attempt with no date"
                yield f"  Set aside: {which}, as {receipt.refusal and receipt.refusal.teacher}"
    yield (
        "Each line gives the points after it, less any penalty. *: some cell had no mark."
        if rows
        else "No mark yet."
    )
