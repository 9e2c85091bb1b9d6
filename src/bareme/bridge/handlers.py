"""Puts Barème's lists, dates and marks into Formgrader's handlers, which nbgrader gives no hook into."""

import contextlib
import getpass
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.api import MissingEntry
from nbgrader.server_extensions.formgrader import apihandlers, base
from tornado import web

from ..course.folders import Course
from ..errors import Problem
from .due_dates import Clock, save_due_date
from .lists import Lists
from .manual_marks import save_mark

TEMPLATES = Path(__file__).with_name("templates")


def _folder(handler: Any) -> Path | None:
    folder = handler.settings["nbgrader_formgrader"].config.Bareme.get("folder")
    return Path(folder) if folder else None


def _replace(owner: Any, name: str, ours: Callable[..., Any]) -> None:
    """`ours` is given nbgrader's method. A course that does not plug Barème in keeps that one."""
    found = getattr(owner, name)
    stock: Any = found.fget if isinstance(found, property) else found

    def method(handler: Any, /, *words: Any, **named: Any) -> Any:
        if folder := _folder(handler):
            return ours(handler, stock, folder, *words, **named)
        return stock(handler, *words, **named)

    setattr(owner, name, property(method) if isinstance(found, property) else method)


def _form(save: Callable[[Any, Course, str], object]) -> Callable[..., Any]:
    """A PUT behind nbgrader's own guards. A refusal is answered with its cause, which the page shows."""

    def put(handler: Any, stock: Any, folder: Path, key: str) -> None:
        try:
            handler.write(json.dumps(save(handler, Course(folder), key)))
        except MissingEntry:
            raise web.HTTPError(404) from None
        except Problem as problem:
            handler.set_status(400)
            handler.write({"message": str(problem)})

    return web.authenticated(base.check_xsrf(base.check_notebook_dir(put)))


def _author(handler: Any) -> str:
    """A hub knows its user. To a server with a token everyone is anonymous, so its account is named."""
    user = handler.current_user
    return getpass.getuser() if user.name.startswith("Anonymous ") else str(user.username)


def _put_grade(handler: Any, course: Course, grade_id: str) -> object:
    grade = handler.gradebook.find_grade_by_id(grade_id)
    save_mark(course, handler.gradebook, grade, handler.get_json_body(), _author(handler))
    return grade.to_dict()


def _put_assignment(handler: Any, course: Course, name: str) -> object:
    api = handler.api
    save_due_date(course, name.strip(), handler.get_json_body(), api)
    return api.get_assignment(name.strip())


def _api(handler: Any, stock: Any, folder: Path) -> Lists:
    return Lists(stock(handler), folder)


def _render(handler: Any, stock: Any, folder: Path, name: str, **values: Any) -> str:
    if name == "formgrade_404.tpl":
        # nbgrader's own page for a missing copy imports a template that it no longer ships.
        copy = values["resources"]
        causes = handler.api.why_no_mark(copy["assignment_id"], copy["student"])
        page = handler.settings["nbgrader_jinja2_env"].from_string(
            (TEMPLATES / "no_copy.html.j2").read_text()
        )
        return str(page.render(copy, causes=causes))
    if "default_timezone" in values:
        with contextlib.suppress(Problem):
            values["default_timezone"] = Clock(Course(folder), "", handler.api).name
    return f"{stock(handler, name, **values)}<script>{(TEMPLATES / 'lists.js').read_text()}</script>"


def _on_finish(handler: Any, stock: Any, folder: Path) -> None:
    """Formgrader keeps the rows that it has read, and would show them, or skip a write, after a regrade."""
    if gradebook := handler.settings["nbgrader_gradebook"]:
        gradebook.db.remove()
    stock(handler)


def take_over() -> None:
    if base.BaseHandler.render.__module__ == __name__:
        return
    _replace(base.BaseHandler, "api", _api)
    _replace(base.BaseHandler, "render", _render)
    _replace(base.BaseHandler, "on_finish", _on_finish)
    _replace(apihandlers.GradeHandler, "put", _form(_put_grade))
    _replace(apihandlers.AssignmentHandler, "put", _form(_put_assignment))
