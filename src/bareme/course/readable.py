"""The paths that `c.Bareme.readable` opens to students' code."""

import os
from collections.abc import Iterable
from pathlib import Path

from .. import files
from ..errors import Problem
from .folders import Course

PRIVATE = ("graders", "reference", "solved", "attempts", "collected", "export", "report", ".bareme", ".git")
SAMPLE_BYTES = 2**16


def readable_paths(course: Course, names: Iterable[str]) -> dict[str, Path]:
    """By the name that a notebook reaches each under: from the course's folder where it lies there."""
    private = [course.root / name for name in PRIVATE] + [
        course.source / name for name in course.assignments()
    ]
    private += [course.submitted, course.autograded, course.feedback, course.gradebook]
    found = {}
    for name in names:
        written = Path(os.path.normpath(course.root / os.path.expanduser(name)))
        path = written.resolve()
        if not path.exists():
            raise Problem(f"c.Bareme.readable names {name}, but there is no {written}.")
        for secret in (secret.resolve() for secret in private):
            if secret.is_relative_to(path) or path.is_relative_to(secret):
                raise Problem(f"c.Bareme.readable cannot name {name}: students' code would read {secret}.")
        if Path.home().resolve().is_relative_to(path):
            raise Problem(f"c.Bareme.readable cannot name {name}: students' code would read all your files.")
        is_inside = written.is_relative_to(course.root) and not name.startswith("~")
        found[str(written.relative_to(course.root)) if is_inside else name] = path
    return found


def outline_of(path: Path) -> str:
    """A fingerprint of sizes and beginnings, since shared data can be too large to read at each command."""
    outline = {}
    for name, file in [("", path)] if path.is_file() else files.walk(path):
        with file.open("rb") as content:
            outline[name] = files.digest(file.stat().st_size, files={"": content.read(SAMPLE_BYTES)})
    return files.digest(outline)
