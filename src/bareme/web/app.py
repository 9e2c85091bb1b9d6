"""Puts the site together."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from babel.dates import format_datetime
from flask import Flask, Response, g, request, url_for
from jinja2 import PackageLoader

from .. import language
from ..course.current import CurrentCourse
from ..reports.pages import new_environment
from ..sandbox.limits import MEGABYTE
from . import access, context, desk, marking, signing_in, student, teacher
from .errors import handle_errors
from .lti import entering, platforms
from .rates import Rates
from .transfers import LARGEST_REQUEST

BLUEPRINTS = (
    signing_in.pages,
    student.pages,
    teacher.pages,
    marking.pages,
    desk.pages,
    entering.pages,
    platforms.pages,
)
# A view may set any of these itself.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _for_every_page() -> dict[str, Any]:
    """Only reads what the guard has found: a page about a fault must not meet that fault again."""
    who = g.get("visitor")
    return {
        "visitor": who,
        "is_staff": bool(who and who.role in access.STAFF),
        "course_name": context.course().course_id or "Barème",
    }


def create_app(
    folder: Path,
    ask_for_grading: Callable[[str, str], None] = lambda name, student: None,
    backlog: Callable[[], int] = lambda: 0,
) -> Flask:
    app = Flask(__package__)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, SEND_FILE_MAX_AGE_DEFAULT=300)
    app.extensions["bareme"] = context.Site(CurrentCourse(folder), ask_for_grading, backlog)
    app.extensions["bareme.rates"] = Rates()
    app.jinja_env = new_environment(PackageLoader(__package__))  # type: ignore[assignment]
    app.jinja_env.globals |= {
        "url_for": url_for,
        "csrf_token": access.csrf_token,
        "request": request,
        "LARGEST_REQUEST": LARGEST_REQUEST,
        "LARGEST_MEGABYTES": LARGEST_REQUEST // MEGABYTE,
    }
    app.jinja_env.filters["to_the_second"] = lambda when: format_datetime(when, locale=language.current())
    app.context_processor(_for_every_page)
    app.before_request(access.guard)
    app.after_request(_with_headers)
    app.teardown_request(context.close)
    handle_errors(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
