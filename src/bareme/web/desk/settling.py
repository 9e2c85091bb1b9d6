"""The list of what needs the teacher, one student's work, and the decisions that are taken on either."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ... import files
from ...course.assignment import Assignment
from ...errors import Problem
from ...records.access.returning import is_returned
from ...records.deadlines.granting import extensions_in_force
from ...records.marking import requests
from ...records.marking.accepting import accept_cause
from ...records.marking.adjustments import follow_groups
from ...records.marking.by_hand import ByHand, points, refresh_penalties
from ...records.standing import Line, standings
from ...records.work.shelf import held_still
from ...records.work.submission import Submission
from ...reports.desk.answers import parts_of
from ...reports.desk.to_do import Case, ToDo, case_of
from ...reports.feedback import WITHOUT_A_PAGE, FeedbackWriter
from .. import context
from ..access import STAFF, allow, person
from ..transfers import INERT, as_zip, own_files

pages = Blueprint("settling", __name__)

WORK = "/work/<name>/<student>/"


def _case(assignment: Assignment, student: str) -> Case:
    """The student's attempts stay still until the request ends."""
    gradebook = context.gradebook()
    if not (gradebook.is_enrolled(student) or student in context.course().students_of(assignment.name)):
        abort(404)
    context.until_the_end(held_still(Submission(assignment, student)))
    (standing,) = standings(assignment, gradebook, [student])
    return case_of(gradebook, assignment.name, standing)


def _require_as_shown(case: Case, work: str | None) -> None:
    if case.standing.state in WITHOUT_A_PAGE or case.work != work:
        raise Problem(f"The work of {case.standing.student.name} has changed: reload the page, and read it.")


def _line(case: Case, key: str | None) -> Line:
    return next((line for line in case.lines if line.mark.key == key), None) or abort(404)


def _give(assignment: Assignment, case: Case, lines: list[Line], how: str = "") -> None:
    """The mark in the form. Marks that someone else gave since the page was made are not written over."""
    gradebook, student = context.gradebook(), case.standing.student.id
    _require_as_shown(case, request.form.get("work"))
    with gradebook.transaction():
        grades = gradebook.grades(case.standing.submission_id)
        for line in lines:
            if line.cell in grades and grades[line.cell].manual != points(request.form.get("was")):
                raise Problem(f"The mark of {line.mark.name} has changed since: reload the page.")
            by_hand = ByHand(gradebook, assignment.name, student, person().id)
            by_hand.mark(line.cell, points(request.form.get("score")), how)
        follow_groups(gradebook, assignment.name, student)
    refresh_penalties(assignment, gradebook, [student])


def back_to_the_list() -> ResponseReturnValue:
    return redirect(url_for("desk.settling.home"), 303)


@pages.get("/to-do")
@allow(*STAFF)
def home() -> str:
    course, gradebook = context.course(), context.gradebook()
    lists, extensions, problems = [], [], {}
    for name in course.assignments():
        try:
            lists.append(ToDo(context.assignment(name), gradebook))
            if person().role == "teacher":
                extensions += extensions_in_force(context.assignment(name), gradebook)
        except Problem as problem:
            problems[name] = problem
    return render_template(
        "desk/to_do.html",
        lists=lists,
        problems=problems,
        extensions=extensions,
        students=gradebook.students().values(),
        returned={name: is_returned(course, name) for name in course.assignments()},
    )


@pages.get(WORK)
@allow(*STAFF)
def work(name: str, student: str) -> str:
    case = _case(assignment := context.assignment(name), student)
    events = context.gradebook().history.of(case.standing.submission_id)
    return render_template("desk/work.html", assignment=assignment, case=case, events=events)


@pages.get(WORK + "answer")
@allow(*STAFF)
def answer(name: str, student: str) -> str:
    case = _case(assignment := context.assignment(name), student)
    mark = _line(case, request.args.get("question")).mark
    part = parts_of(assignment, mark.notebook, student).get(mark.cell) if case.standing.result else None
    return render_template("desk/answer.html", mark=mark, part=part)


@pages.get(WORK + "feedback/<notebook>")
@allow(*STAFF)
def feedback(name: str, student: str, notebook: str) -> ResponseReturnValue:
    """All of it, whatever the student may see yet."""
    standing = _case(assignment := context.assignment(name), student).standing
    template = next((each for each in assignment.templates if each.name == notebook), None) or abort(404)
    if standing.state in WITHOUT_A_PAGE:
        return redirect(url_for(".work", name=name, student=student))
    page = FeedbackWriter(assignment).page(standing, template)
    return Response(page, headers={"Content-Security-Policy": INERT})


@pages.get(WORK + "work.zip")
@allow(*STAFF)
def download(name: str, student: str) -> Response:
    _case(assignment := context.assignment(name), student)
    return as_zip(f"{name}-{student}", own_files(Submission(assignment, student)) or abort(404))


@pages.post(WORK + "mark")
@allow(*STAFF)
def mark(name: str, student: str) -> ResponseReturnValue:
    """With no question, every one that has no mark."""
    case, key = _case(assignment := context.assignment(name), student), request.form.get("question")
    _give(assignment, case, [_line(case, key)] if key else [x for x in case.lines if x.score is None])
    return back_to_the_list()


@pages.post(WORK + "requests/<int:number>")
@allow(*STAFF)
def reply(name: str, student: str, number: int) -> ResponseReturnValue:
    case, gradebook = _case(assignment := context.assignment(name), student), context.gradebook()
    with gradebook.transaction():
        made = requests.requests_on(gradebook, name, student)
        asked = next((each for each in made if each.id == number), None) or abort(404)
        requests.reply(gradebook, name, asked, request.form.get("reply", ""), person().id)
        if request.form.get("score", "").strip():
            _give(assignment, case, [_line(case, "/".join(asked.cell))], "after a regrade request")
    return back_to_the_list()


@pages.post("/accept/<name>")
@allow(*STAFF)
def accept(name: str) -> ResponseReturnValue:
    """For those whom the page showed, and not for any who have been held since."""
    assignment, gradebook = context.assignment(name), context.gradebook()
    shown = dict(zip(request.form.getlist("student"), request.form.getlist("work"), strict=False))
    with gradebook.transaction(), gradebook.history.signed_by(person().id):
        for standing in standings(assignment, gradebook, filter(gradebook.is_enrolled, shown)):
            _require_as_shown(case_of(gradebook, name, standing), shown[standing.student.id])
            for cause in standing.held_by:
                if cause_id(cause) == request.form.get("cause"):
                    accept_cause(gradebook, name, standing, cause)
    refresh_penalties(assignment, gradebook, list(filter(gradebook.is_enrolled, shown)))
    return back_to_the_list()


@pages.app_template_filter()
def cause_id(cause: str) -> str:
    """A cause may hold characters that a form would change."""
    return files.digest(cause)[:12]
