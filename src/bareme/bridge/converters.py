"""Makes `nbgrader autograde`, `nbgrader generate_feedback` and their buttons run Barème's commands."""

import fnmatch
import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def hand_over(converter_class: Any, command: str) -> None:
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

        directory = converter.coursedir
        known = os.listdir(Path(directory.root, directory.source_directory))
        assignments = fnmatch.filter(known, directory.assignment_id) if "*" in directory.assignment_id else []
        words = [sys.executable, "-P", "-m", "bareme", command]
        words += ["--force"] if converter.force and command == "grade" else []
        words += ["--no-return"] if command == "feedback" else []
        words += [f"--student={directory.student_id}"] if directory.student_id != "*" else []
        words += ["--", *(assignments or [directory.assignment_id])]
        run = subprocess.run(words, cwd=converter.config.Bareme.folder, capture_output=True, text=True)
        converter.log.info("%s", run.stdout.rstrip())
        if run.returncode:
            converter.log.error("%s", run.stderr.rstrip())
            raise NbGraderException(run.stderr)

    converter_class.start = start
