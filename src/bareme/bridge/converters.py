"""Makes `nbgrader autograde`, `nbgrader generate_feedback` and their buttons run Barème's commands."""

import fnmatch
import subprocess
import sys
from pathlib import Path
from typing import Any

from ..course.folders import Course
from ..course.markers import Markers
from ..course.nbgrader_settings import Step
from ..errors import Problem
from .overrides import refuse_overrides


def _run(converter: Any, command: Step) -> None:
    course, directory = Course(Path(converter.config.Bareme.folder)), converter.coursedir
    refuse_overrides(converter, course, command)
    matches = fnmatch.filter(course.assignments(), directory.assignment_id)
    assignments = list(filter(course.students_of, matches)) or matches or [directory.assignment_id]
    words = [sys.executable, "-P", "-m", "bareme", command]
    words += ["--force"] if converter.force and command == "grade" else []
    words += ["--no-return"] if command == "feedback" else []
    words += [f"--student={directory.student_id}"] if directory.student_id != "*" else []
    run = subprocess.run([*words, "--", *assignments], cwd=course.folder, capture_output=True, text=True)
    converter.log.info("%s", run.stdout.rstrip())
    if run.returncode:
        raise Problem(run.stderr.rstrip())


def hand_over(converter_class: Any, command: Step) -> None:
    """nbgrader drops renamed files before any of its hooks runs, so the converter's `start` is replaced.

    The work is done by a process of its own, since Formgrader calls `start` inside the Jupyter server.
    """
    stock_start = converter_class.start
    if stock_start.__module__ == __name__:
        return

    def start(converter: Any) -> None:
        if "folder" not in converter.config.Bareme:
            stock_start(converter)
            return
        from nbgrader.converters import NbGraderException

        try:
            _run(converter, command)
        except Problem as problem:
            converter.log.error("%s", problem)
            raise NbGraderException(str(problem)) from None

    converter_class.start = start


def strip_modules(converter_class: Any) -> None:
    """`nbgrader generate_assignment` would give students a `.py` file with its solutions."""
    copy_files = converter_class.init_assignment
    if copy_files.__module__ == __name__:
        return

    def init_assignment(converter: Any, assignment: str, student: str) -> None:
        copy_files(converter, assignment, student)
        if "folder" in converter.config.Bareme:
            Markers(converter.config).strip_solutions(Path(converter._format_dest(assignment, student)))

    converter_class.init_assignment = init_assignment
