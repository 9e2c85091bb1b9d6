"""Signing in by a personal link, and signing out."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from ..language import _
from . import access, rates
from .context import links

pages = Blueprint("signing_in", __name__)


@pages.get("/")
@access.public
def home() -> Response:
    if not (who := access.visitor()):
        return redirect(url_for(".form"))
    return redirect(url_for("student.home" if who.role == "student" else "teacher.home"))


@pages.get("/sign-in")
@access.public
def form() -> str:
    """A link leads here, and the page's script posts its secret. Without scripts, it can be pasted."""
    return render_template("sign_in.html")


@pages.post("/sign-in")
@access.public
def sign_in() -> Response:
    # Another site could otherwise sign a student in as someone else, and receive their work.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        abort(403)
    secret = request.form.get("link", "").strip().rpartition("#")[2]
    if not (who := links().owner(secret)):
        access.refuse_a_stranger(
            _("This link is incomplete or no longer valid. Ask your teacher for a new one.")
        )
    rates.count("requests", who)
    return access.sign_in(who)


@pages.post("/sign-out")
@access.allow(*access.EVERYONE)
def sign_out() -> Response:
    return access.sign_out()
