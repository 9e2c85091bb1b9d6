"""The teacher's page on platforms: courses to accept, accounts to confirm, marks that did not arrive."""

from dataclasses import replace

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from ...records.access.links import Person
from ...records.access.lti import Account, Activity, Classroom, LtiRecords, Row, is_in_use
from .. import context
from ..access import allow
from .entering import records
from .identity import Identifier, as_staff, one_at_a_time, student_of, tied, untied
from .overview import Overview
from .registering import disconnect

pages = Blueprint("platforms", __name__, url_prefix="/teacher/platforms")


def _named_in_the_form(kept: LtiRecords, kind: type[Row]) -> Row:
    return kept.get(kind, request.form.get("id", "")) or abort(404)


def _back() -> Response:
    return redirect(url_for(".page"), 303)


def _sign_out(account: Account) -> None:
    """Sessions do not say how they were opened, so this person's links end too."""
    student = student_of(account, context.gradebook().students())
    people = [Person("student", student.id)] if student else []
    context.links().revoke(people + [as_staff(account)] * account.is_staff)


@pages.get("/")
@allow("teacher")
def page() -> str:
    course = context.course()
    overview = Overview(course, records(), context.gradebook()) if is_in_use(course) else None
    return render_template("lti_platforms.html", overview=overview)


@pages.post("/course")
@allow("teacher")
def classroom() -> Response:
    found = _named_in_the_form(kept := records(), Classroom)
    if request.form.get("do") == "accept":
        kept.save(replace(found, is_accepted=True))
    else:
        disconnect(context.course(), kept, found)
    return _back()


@pages.post("/activity")
@allow("teacher")
def forget_activity() -> Response:
    kept = records()
    kept.remove(_named_in_the_form(kept, Activity))
    return _back()


@pages.post("/retry")
@allow("teacher")
def retry() -> Response:
    records().retry_now()
    return _back()


def _tied_by_the_teacher(kept: LtiRecords, account: Account) -> Account:
    enrolled, name = context.gradebook().students(), request.form.get("student", "").strip()
    if name not in enrolled:
        g.explanation = f"No student has the id {name!r}, so nothing was changed."
        abort(422)
    for other in kept.all(Account, issuer=account.issuer, student=name):
        if other.id != account.id and student_of(other, enrolled):
            g.explanation = f"{name} already has the account of {other.label}: untie that one first."
            abort(422)
    return tied(account, enrolled[name], "confirmed by the teacher")


def _changed(kept: LtiRecords, account: Account, action: str) -> Account:
    is_known = student_of(account, context.gradebook().students())
    match action:
        case "tie":
            return _tied_by_the_teacher(kept, account)
        case "enrol" if is_known:
            return account
        case "enrol":
            identifier = Identifier(context.course(), context.gradebook(), kept, account)
            return identifier.enrol("enrolled by the teacher")
        case "bar":
            return replace(untied(account, "shut out by the teacher"), is_barred=True)
        case "teacher" | "assistant":
            return replace(account, is_teacher=action == "teacher", is_barred=False)
        case _:
            return abort(400)


@pages.post("/account")
@allow("teacher")
def account() -> Response:
    with one_at_a_time(context.course()):
        before = _named_in_the_form(kept := records(), Account)
        if kept.save(_changed(kept, before, request.form.get("do", ""))) != before:
            _sign_out(before)
    return _back()
