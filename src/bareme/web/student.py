"""A student's pages. No address names a student: all that is shown is the session's own."""

from datetime import UTC, datetime
from pathlib import Path

from flask import Blueprint, Response, abort, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from .. import files
from ..errors import Problem
from ..grading.result import Note
from ..language import _
from ..records.marking import requests
from ..records.term import own_term
from ..records.totals import TermRow
from ..records.work.shelf import Attempt, held_still
from ..records.work.submission import Submission
from ..records.work.uploads import receive
from ..reports.feedback import FeedbackWriter
from . import context, rates
from .access import allow, person
from .situation import Situation
from .transfers import ARRIVED, INERT, as_zip, own_files, uploaded_work

pages = Blueprint("student", __name__, url_prefix="/assignments")

# From all who wait for feedback together, since these requests take time from the grading.
POLLS_EACH_SECOND = 20


def _is_released(name: str) -> bool:
    return (context.course().release / name).is_dir()


def _situation(name: str) -> Situation:
    """The student's attempts stay still until the request ends."""
    assignment = context.assignment(name)
    if not _is_released(name):
        abort(404)
    context.until_the_end(held_still(Submission(assignment, person().id)))
    return Situation(assignment, person().id, context.gradebook())


def _attempt(situation: Situation, number: int) -> Attempt:
    return situation.attempts[number - 1] if 1 <= number <= len(situation.attempts) else abort(404)


def _released_files(situation: Situation) -> dict[str, Path]:
    course = context.course()
    return dict(files.walk(course.release / situation.name, course.ignored)) if situation.is_open else {}


@pages.before_request
def _require_enrolment() -> None:
    """A link outlives a student's removal, or a change of their id."""
    if not context.gradebook().is_enrolled(person().id):
        g.explanation = _("You are not on this course's list. Ask your teacher for a new link.")
        abort(403)


def _term() -> TermRow | None:
    """A slip in the course's files hides the total, but must not keep anyone from their assignments."""
    gradebook, names = context.gradebook(), filter(_is_released, context.course().assignments())
    try:
        assignments = [context.assignment(name) for name in names]
        return own_term(assignments, gradebook, gradebook.student(person().id)) if assignments else None
    except Problem:
        return None


@pages.get("/")
@allow("student")
def home() -> str:
    cards = []
    for name in filter(_is_released, context.course().assignments()):
        assignment = context.site().current.assignment(name)
        with held_still(Submission(assignment, person().id)):
            situation = Situation(assignment, person().id, context.gradebook())
            cards.append(render_template("assignment_card.html", situation=situation))
    return render_template(
        "student_home.html", student=context.gradebook().student(person().id), cards=cards, term=_term()
    )


def _assignment_page(situation: Situation, refused: str = "", not_asked: str = "") -> str:
    return render_template(
        "assignment.html",
        situation=situation,
        released=list(_released_files(situation)),
        refused=refused,
        not_asked=not_asked,
        LONGEST_REQUEST=requests.LONGEST_REQUEST,
    )


@pages.get("/<name>/")
@allow("student")
def assignment(name: str) -> str:
    return _assignment_page(_situation(name))


@pages.get("/<name>/files/<path:filename>")
@allow("student")
def released_file(name: str, filename: str) -> Response:
    path = _released_files(_situation(name)).get(filename) or abort(404)
    return send_file(path, "application/octet-stream", as_attachment=True, max_age=0)


@pages.get("/<name>/files.zip")
@allow("student")
def released_zip(name: str) -> Response:
    return as_zip(name, _released_files(_situation(name)) or abort(404))


@pages.post("/<name>/")
@allow("student")
def hand_in(name: str) -> ResponseReturnValue:
    arrived = request.environ.get(ARRIVED) or datetime.now(UTC)
    rates.count("uploads", person())
    situation = _situation(name)
    work = uploaded_work(situation.assignment)
    if not (work.files or work.refused):
        return _assignment_page(situation, _("Choose a file first.")), 422
    received = receive(situation.submission, work.files, arrived, situation.deadline)
    if isinstance(received, Note):
        return _assignment_page(situation, received.student), 422
    attempt, is_new = received
    situation.ask_for_grading()
    told = {"receipt": "new" if is_new else "same", "left_out": len(work.refused) or None}
    return redirect(url_for(".attempt", name=name, number=attempt.number, **told), 303)  # type: ignore[arg-type]


@pages.post("/<name>/requests")
@allow("student")
def ask_for_a_regrade(name: str) -> ResponseReturnValue:
    situation, question, text = (
        _situation(name),
        request.form.get("question", ""),
        request.form.get("text", ""),
    )
    if why := requests.ask(context.gradebook(), name, situation.standing, question, text):
        return _assignment_page(situation, not_asked=why), 422
    return redirect(url_for(".assignment", name=name, _anchor="requests"), 303)


@pages.get("/<name>/attempts/<int:number>/")
@allow("student")
def attempt(name: str, number: int) -> str:
    found = _attempt(situation := _situation(name), number)
    return render_template(
        "attempt.html",
        situation=situation,
        attempt=found,
        handed=list(own_files(found.work)),
        feedback=situation.feedback(found),
    )


@pages.get("/<name>/attempts/<int:number>/outcome")
@allow("student")
def outcome(name: str, number: int) -> ResponseReturnValue:
    """The attempt's page asks for this until it is there, and is told how many seconds to pause."""
    found = _attempt(situation := _situation(name), number)
    if not (feedback := situation.feedback(found)) and situation.sight != "nothing":
        return "", 204, {"X-Pause": f"{context.site().backlog() / POLLS_EACH_SECOND:.2f}"}
    return render_template("outcome.html", situation=situation, attempt=found, feedback=feedback)


@pages.get("/<name>/attempts/<int:number>/feedback/<notebook>")
@allow("student")
def feedback(name: str, number: int, notebook: str) -> Response:
    situation = _situation(name)
    found = situation.feedback(_attempt(situation, number)) or abort(404)
    template = next((each for each in situation.assignment.templates if each.name == notebook), None)
    page = FeedbackWriter(situation.assignment).page(found.standing, template or abort(404), found.graded)
    return Response(page, headers={"Content-Security-Policy": INERT})


@pages.get("/<name>/attempts/<int:number>/work.zip")
@allow("student")
def own_work(name: str, number: int) -> Response:
    return as_zip(f"{name}-{number}", own_files(_attempt(_situation(name), number).work))
