"""The teacher's home page, and the class's links."""

from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..course.assignment import Assignment
from ..records.access.links import Person
from ..records.access.policy import is_open
from ..records.access.returning import is_returned
from ..records.deadlines.lateness import Deadlines
from ..records.work.uploads import with_waiting_uploads
from ..reports.links import links_csv, new_links
from . import context
from .access import STAFF, allow

pages = Blueprint("teacher", __name__, url_prefix="/teacher")


@dataclass(frozen=True)
class Row:
    assignment: Assignment
    is_released: bool
    is_open: bool
    is_returned: bool
    deadline: datetime | None
    handed_in: int
    waiting: int


def _row(name: str) -> Row:
    course, assignment = context.course(), context.assignment(name)
    waiting = with_waiting_uploads(course, name)
    return Row(
        assignment,
        (course.release / name).is_dir(),
        is_open(assignment),
        is_returned(course, name),
        Deadlines(assignment, context.gradebook()).common,
        len({*course.students_of(name), *waiting}),
        len(waiting),
    )


@pages.get("/")
@allow(*STAFF)
def home() -> str:
    rows = [_row(name) for name in context.course().assignments()]
    return render_template("teacher_home.html", rows=rows, problem=context.site().current.problem)


def _address() -> str:
    return context.course().site_url or request.url_root.rstrip("/")


def _links_page(issued: tuple[Person, str] | None = None) -> str:
    students, holders = context.gradebook().students().values(), context.links().holders()
    return render_template(
        "links.html",
        students=students,
        linked={holder.id for holder in holders if holder.role == "student"},
        assistants=[holder.id for holder in holders if holder.role == "assistant"],
        issued=issued,
    )


def _named_in_the_form() -> Person:
    if assistant := " ".join(request.form.get("assistant", "").split()):
        return Person("assistant", assistant)
    if (student := request.form.get("student", "")) not in context.gradebook().students():
        abort(400)
    return Person("student", student)


@pages.get("/links")
@allow("teacher")
def links() -> str:
    return _links_page()


@pages.post("/links.csv")
@allow("teacher")
def export_links() -> Response:
    table = links_csv(context.course(), _address(), list(context.gradebook().students().values()))
    return Response(
        table, mimetype="text/csv", headers={"Content-Disposition": "attachment; filename=links.csv"}
    )


@pages.post("/links")
@allow("teacher")
def new_link() -> str:
    who = _named_in_the_form()
    return _links_page((who, new_links(context.course(), _address(), [who])[who]))


@pages.post("/links/revoke")
@allow("teacher")
def revoke() -> ResponseReturnValue:
    context.links().revoke([_named_in_the_form()])
    return redirect(url_for(".links"), 303)
