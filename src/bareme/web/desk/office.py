"""Extensions, returning an assignment, and the exports."""

from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from ...records.access.returning import return_assignment, take_back
from ...records.deadlines.granting import grant
from ...reports.exporting.exports import export
from .. import context
from ..access import allow, person
from .settling import back_to_the_list

pages = Blueprint("office", __name__)

SECONDS_TO_WAIT_FOR_A_COMMAND = 15


@pages.post("/extensions")
@allow("teacher")
def extend() -> ResponseReturnValue:
    assignment, student = context.assignment(request.form["name"]), request.form["student"].strip()
    until = None if "withdraw" in request.form else request.form["until"]
    grant(assignment, context.gradebook(), student, until, person().id)
    # With less of a penalty, another attempt may be the best.
    if assignment.settings.counted_attempt == "best" and assignment.course.has_work(assignment.name, student):
        context.site().ask_for_grading(assignment.name, student)
    return back_to_the_list()


@pages.post("/return/<name>")
@allow("teacher")
def return_(name: str) -> ResponseReturnValue:
    act = take_back if "undo" in request.form else return_assignment
    act(context.course(), context.assignment(name).name)
    return back_to_the_list()


def _exported() -> dict[str, Path]:
    course = context.course()
    for_moodle = (
        f"{n}/{each}" for n in course.assignments() for each in ("moodle.csv", "moodle-feedback.zip")
    )
    paths = {name: course.root / "export" / name for name in ("notes.xlsx", "notes.csv", *for_moodle)}
    return {name: path for name, path in paths.items() if path.is_file()}


@pages.post("/exports")
@allow("teacher")
def exports() -> str:
    course = context.course()
    with course.lock(SECONDS_TO_WAIT_FOR_A_COMMAND):
        lines = export(course, course.assignments(), "provisional" in request.form)
    return render_template("desk/exports.html", lines=lines, exported=list(_exported()))


@pages.get("/exports/<path:filename>")
@allow("teacher")
def exported(filename: str) -> Response:
    path = _exported().get(filename) or abort(404)
    return send_file(path, as_attachment=True, download_name=filename.replace("/", "-"), max_age=0)
