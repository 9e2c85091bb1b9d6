"""The pages that say what went wrong. A cause that is the teacher's to mend is shown to staff alone."""

import sqlite3

from flask import Flask, current_app, g, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ..errors import Problem
from ..language import _
from ..sandbox.limits import MEGABYTE
from .access import STAFF


def _explanation(status: int) -> str:
    megabytes = current_app.config["MAX_CONTENT_LENGTH"] // MEGABYTE
    known = {
        403: _("This page is not open to you."),
        404: _("There is no such page."),
        413: _("This is too large, and nothing was saved. The limit is {size} MB.", size=megabytes),
        429: _("Too many requests, and this one was not saved. Wait a minute, then try again."),
    }
    if status >= 500:
        return _("The site cannot do this right now. Try again in a moment, or tell your teacher.")
    return known.get(status) or _("This request was not understood, and nothing was saved.")


def _refusal(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 401:
        return render_template("sign_in.html", refusal=g.get("explanation")), status
    page = render_template("error.html", explanation=g.get("explanation") or _explanation(status))
    return page, status, error.get_headers()


def _problem(error: Exception) -> ResponseReturnValue:
    current_app.logger.warning("%s", error)
    is_staff = (who := g.get("visitor")) and who.role in STAFF
    return render_template("error.html", explanation=str(error) if is_staff else _explanation(503)), 503


def handle_errors(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refusal)
    for kind in (Problem, sqlite3.OperationalError, OSError):
        app.register_error_handler(kind, _problem)
