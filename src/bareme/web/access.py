"""Who is asking, and whether they may. A view that names no role with `allow` is closed to all."""

import hmac
from collections.abc import Callable
from typing import NoReturn, TypeVar

from flask import abort, current_app, g, redirect, request, url_for
from werkzeug.wrappers import Response

from .. import files
from ..language import _
from ..records.access.links import SESSION_LASTS, Person, Role
from . import rates
from .context import course, links

View = TypeVar("View", bound=Callable[..., object])

STAFF: tuple[Role, ...] = ("teacher", "assistant")
EVERYONE: tuple[Role, ...] = ("student", *STAFF)
HARMLESS = ("GET", "HEAD", "OPTIONS")


def allow(*roles: Role) -> Callable[[View], View]:
    """Goes below the route's decorator. A POST must then bear `csrf_token()`: `csrf`, or `X-CSRF-Token`."""

    def mark(view: View) -> View:
        view.__dict__["roles"] = roles
        return view

    return mark


def public(view: View) -> View:
    """Needs no session, and so no token against forgery: the view must see to that itself."""
    view.__dict__["is_public"] = True
    return view


def _cookie() -> str:
    """Browsers do not tell ports apart, and one machine may serve several courses."""
    return f"bareme-{files.digest(str(course().root))[:8]}"


def _session() -> str:
    return request.cookies.get(_cookie(), "")


def visitor() -> Person | None:
    if "visitor" not in g:
        g.visitor = links().in_session(_session()) if _session() else None
    found: Person | None = g.visitor
    return found


def person() -> Person:
    """Whoever is signed in, in a view that has `allow`."""
    return visitor() or abort(401)


def csrf_token() -> str:
    return hmac.new(_session().encode(errors="replace"), b"form", "sha256").hexdigest()


def sign_in(who: Person, destination: str | None = None) -> Response:
    """Opens a session for someone whose identity is proven, and sends them home or to `destination`."""
    if _session():
        links().close_session(_session())
    response = redirect(destination or url_for("signing_in.home"), 303)
    response.set_cookie(
        _cookie(),
        links().open_session(who),
        max_age=SESSION_LASTS,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


def sign_out() -> Response:
    links().close_session(_session())
    response = redirect(url_for("signing_in.form"), 303)
    response.delete_cookie(_cookie(), path=request.script_root or "/")
    return response


def refuse_a_stranger(why: str | None = None) -> NoReturn:
    """Only refusals are counted by address, so a valid link works however its neighbours behave."""
    rates.count("refusals", request.remote_addr)
    g.explanation = why
    abort(401)


def guard() -> None:
    """Runs before every view."""
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or request.endpoint == "static" or getattr(view, "is_public", False):
        return
    if not (who := visitor()):
        refuse_a_stranger()
    rates.count("requests", who)
    if who.role not in getattr(view, "roles", ()):
        abort(403)
    if request.method not in HARMLESS:
        given = request.headers.get("X-CSRF-Token") or request.form.get("csrf", "")
        if not hmac.compare_digest(given.encode(errors="replace"), csrf_token().encode()):
            g.explanation = _(
                "This form is out of date, and nothing was saved. Reload its page and try again."
            )
            abort(403)
