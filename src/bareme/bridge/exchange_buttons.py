"""Barème's exchange, as plug-ins for `nbgrader collect`, `nbgrader release_feedback` and their buttons.

nbgrader's own follow a student's links, believe a student's dates, and stop at work that came from Moodle.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback

from ..course.folders import Course
from ..errors import Problem
from ..intake import exchange
from ..pipeline.batch import chosen_students
from .overrides import refuse_other_folders


@contextlib.contextmanager
def _course_of(plugin: Any) -> Iterator[Course]:
    """nbgrader's command line and its other configuration files have their say."""
    try:
        course = Course(Path(plugin.config.Bareme.folder))
        refuse_other_folders(plugin, course)
        course.config.Exchange.root = plugin.root
        course.config.CourseDirectory.course_id = plugin.coursedir.course_id
        course.config.ExchangeCollect.merge(plugin.config.ExchangeCollect)
        with course.lock():
            yield course
    except Problem as problem:
        plugin.fail(str(problem))


class Collect(ExchangeCollect):  # type: ignore[misc]
    def start(self) -> None:
        with _course_of(self) as course:
            for name in course.assignments([self.coursedir.assignment_id]):
                new = exchange.collect(course, name, self.log.warning, self.coursedir.student_id or "*")
                self.log.info("%s: new work from %s", name, ", ".join(new) or "no one")


class ReleaseFeedback(ExchangeReleaseFeedback):  # type: ignore[misc]
    def start(self) -> None:
        with _course_of(self) as course:
            for name in course.assignments([self.coursedir.assignment_id]):
                students = chosen_students(course, name, self.coursedir.student_id or None)
                count = exchange.return_feedback(course, name, students)
                self.log.info("%s: feedback returned to %d student(s)", name, count)
                if students and not any(any((course.feedback / s / name).glob("*.html")) for s in students):
                    raise Problem(
                        f"{name} has no page to return: grade the work, then generate its feedback."
                    )
