"""The likeliest copies, and two works side by side."""

import threading
from dataclasses import dataclass

from flask import Blueprint, abort, current_app, g, render_template, request

from ... import files
from ...copies.finding import NOT_PROOF, Copies, Pair
from ...copies.works import REFERENCE
from ...course.assignment import Assignment
from ...errors import Problem
from .. import context
from ..access import allow

pages = Blueprint("copies", __name__, url_prefix="/copies")

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Compared:
    stamp: object
    copies: Copies
    pairs: list[Pair]


def _stamp(assignment: Assignment) -> object:
    """It changes with any work, any result, and the assignment itself."""
    course, name = assignment.course, assignment.name
    folders = (course.submitted / student / name for student in course.students_of(name))
    handed_in = files.stamps([path for folder in folders for _, path in files.walk(folder)])
    return name, assignment.key, handed_in, context.gradebook().fingerprints(name)


def _compared(name: str) -> Compared:
    """Comparing a class takes seconds, so the last one is kept."""
    assignment = context.assignment(name)
    with _one_at_a_time:
        stamp = _stamp(assignment)
        last: Compared | None = current_app.extensions.get("bareme.copies")
        if not (last and last.stamp == stamp):
            copies = Copies(assignment)
            last = current_app.extensions["bareme.copies"] = Compared(stamp, copies, copies.pairs())
        return last


def _page(template: str, name: str, **values: object) -> str:
    names = {student.id: student.name for student in context.gradebook().students().values()}
    names[REFERENCE] = "Your solution"
    return render_template(
        template, assignment=context.assignment(name), names=names, caveat=NOT_PROOF, **values
    )


@pages.get("/<name>/")
@allow("teacher")
def home(name: str) -> str:
    found = _compared(name)
    return _page("desk/copies.html", name, copies=found.copies, pairs=found.pairs)


@pages.get("/<name>/pair")
@allow("teacher")
def pair(name: str) -> str:
    found = _compared(name)
    try:
        comparison = found.copies.compare(request.args.get("a", ""), request.args.get("b", ""))
    except Problem as problem:
        g.explanation = str(problem)
        abort(404)
    order, students = [each.students for each in found.pairs], comparison.pair.students
    following = order[order.index(students) + 1 :][:1] if students in order else []
    return _page("desk/pair.html", name, comparison=comparison, following=following)
