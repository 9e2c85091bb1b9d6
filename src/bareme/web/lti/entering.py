"""The addresses that a platform knows. They need no session: the token is the proof."""

import secrets
import time
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, make_response, redirect, render_template, request, url_for
from pylti1p3.registration import Registration
from werkzeug.wrappers import Response

from ... import files
from ...language import _
from ...records.access.links import Person
from ...records.access.lti import (
    Account,
    Activity,
    Classroom,
    Delivery,
    LtiRecords,
    Member,
    Refusal,
    is_in_use,
)
from .. import access, context, rates
from . import protocol
from .claims import Click, read_click
from .identity import Identifier, as_staff, one_at_a_time, student_of
from .keys import key_pair
from .protocol import Refused

pages = Blueprint("lti", __name__, url_prefix="/lti")

TICKET_LASTS = 60
# These notices hold nothing private and no form, so a platform may show them in its frame.
FRAMEABLE = "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"


def records() -> LtiRecords:
    return context.until_the_end(LtiRecords(context.course()))


@pages.before_request
def _require_setting_up() -> None:
    if not is_in_use(context.course()):
        abort(404)


def _notice(status: int, text: str, onward: str | None = None) -> Response:
    response = make_response(render_template("lti_notice.html", text=text, onward=onward), status)
    response.headers["Content-Security-Policy"] = FRAMEABLE
    return response


@pages.errorhandler(Refused)
def _refuse(refused: Refused) -> Response:
    rates.count("refusals", request.remote_addr)
    records().save(Refusal(refused.kind, refused.reason, time.time()))
    current_app.logger.warning("An LTI click was refused (%s): `bareme lti status` says why.", refused.kind)
    if refused.kind == "role":
        return _notice(403, _("This page is not open to you."))
    text = _(
        "You could not be signed in. Go back to your course and open the activity again, with cookies "
        "allowed. If that fails too, tell your teacher."
    )
    return _notice(401, text)


@pages.get("/keys")
@access.public
def keys() -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(key_pair(context.course()).public)]}


@pages.route("/login", methods=["GET", "POST"])
@access.public
def login() -> Response:
    # Browsers keep cookies from a site in another's frame, so the click starts again in a tab of its own.
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        onward = f"{url_for('.login')}?{urlencode(request.values.to_dict())}"
        return _notice(200, _("This activity opens in a tab of its own."), onward)
    site = context.course().site_url or request.url_root.rstrip("/")
    return protocol.begin(records(), request.values, f"{site}/lti/launch")


def _account(kept: LtiRecords, click: Click) -> Account:
    """As we knew it, with what the platform now says of it."""
    course, said = context.course(), click.account
    with one_at_a_time(course):
        account = kept.get(Account, said.id) or said
        account = replace(account, first_name=said.first_name, last_name=said.last_name)
        account = replace(account, email=said.email, username=said.username)
        if not click.is_student:
            account = replace(account, is_staff=True)
        elif not (account.is_barred or student_of(account, context.gradebook().students())):
            account = Identifier(course, context.gradebook(), kept, account).identify()
        return kept.save(account)


def _note_activity(kept: LtiRecords, activity: Activity) -> None:
    """A column that the platform has made anew is empty."""
    if not kept.all(Activity, id=activity.id, column_url=activity.column_url):
        for delivery in kept.all(Delivery, activity=activity.id):
            if delivery.score is not None:
                kept.save(replace(delivery, is_sent=False, tries=0, next_try=0))
    kept.save(activity)


def _hand_over(who: Person, assignment: str) -> Response:
    """The platform's POST comes without our session's cookie, so `enter` takes over, with a ticket."""
    click = secrets.token_urlsafe(16)
    response = redirect(url_for(".enter", click=click, assignment=assignment), 303)
    response.set_cookie(
        value=context.links().open_session(who), max_age=TICKET_LASTS, **protocol.cookie(click)
    )
    return response


def _admit(kept: LtiRecords, click: Click) -> Response:
    classroom = kept.get(Classroom, click.classroom.id) or kept.save(click.classroom)
    if not classroom.is_accepted:
        text = _("This course is not connected yet. Its teacher must accept it on the site's Platforms page.")
        return _notice(403, text)
    _note_activity(kept, click.activity)
    account = _account(kept, click)
    kept.save(Member(files.digest(classroom.id, account.id), classroom.id, account.id, click.is_student))
    if account.is_barred:
        return _notice(403, _("This page is not open to you."))
    if click.is_student and not account.student:
        text = _(
            "We could not tell who you are on this course's list. Ask your teacher to confirm your "
            "account, then open the activity again."
        )
        return _notice(403, text)
    who = Person("student", account.student) if click.is_student else as_staff(account)
    return _hand_over(who, click.activity.assignment)


@pages.post("/launch")
@access.public
def launch() -> Response:
    kept = records()
    response = _admit(kept, read_click(*protocol.finish(kept)))
    response.delete_cookie(**protocol.cookie(request.form["state"]))
    return response


def _destination(who: Person, name: str) -> str:
    course = context.course()
    if who.role == "student" and name in course.assignments() and (course.release / name).is_dir():
        return url_for("student.assignment", name=name)
    return url_for("signing_in.home")


@pages.get("/enter")
@access.public
def enter() -> Response:
    """Someone who is already signed in keeps their session, or the forms in their other tabs would lapse."""
    cookie = protocol.cookie(request.args.get("click", ""))
    ticket = request.cookies.get(cookie["key"], "")
    if not (who := context.links().in_session(ticket)):
        raise Refused("state", protocol.NO_COOKIE)
    context.links().close_session(ticket)
    destination = _destination(who, request.args.get("assignment", ""))
    response = redirect(destination, 303) if access.visitor() == who else access.sign_in(who, destination)
    response.delete_cookie(**cookie)
    return response
