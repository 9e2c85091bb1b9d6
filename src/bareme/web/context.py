"""What a view works with: the course, its gradebook, and the assignment that the address names."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import abort, current_app, g

from ..course.assignment import Assignment
from ..course.current import CurrentCourse
from ..course.folders import Course
from ..records.access.links import Links
from ..records.gradebook import Gradebook

Entered = TypeVar("Entered")
Opened = TypeVar("Opened", Gradebook, Links)


@dataclass(frozen=True)
class Site:
    """`ask_for_grading` is given an assignment's name and a student's id, and does not wait.

    `backlog` is how many students are waiting for it.
    """

    current: CurrentCourse
    ask_for_grading: Callable[[str, str], None]
    backlog: Callable[[], int]


def site() -> Site:
    found: Site = current_app.extensions["bareme"]
    return found


def course() -> Course:
    if "course" not in g:
        g.course = site().current.course()
    found: Course = g.course
    return found


def assignment(name: str) -> Assignment:
    """Any of the course's, whether or not students may see it yet."""
    if name not in course().assignments():
        abort(404)
    return site().current.assignment(name)


def until_the_end(manager: contextlib.AbstractContextManager[Entered]) -> Entered:
    """Enters it now, and leaves it when the request ends."""
    stack: contextlib.ExitStack = g.setdefault("opened", contextlib.ExitStack())
    return stack.enter_context(manager)


def _opened(kind: type[Opened]) -> Opened:
    if kind.__name__ not in g:
        setattr(g, kind.__name__, until_the_end(kind(course())))
    found: Opened = g.get(kind.__name__)
    return found


def gradebook() -> Gradebook:
    """This request's own, closed when it ends."""
    return _opened(Gradebook)


def links() -> Links:
    return _opened(Links)


def close(error: BaseException | None) -> None:
    if stack := g.pop("opened", None):
        stack.close()
