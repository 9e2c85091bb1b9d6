"""Puts feedback pages on the exchange, under the secret names by which students fetch them."""

import hashlib
import itertools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from ... import files
from ...course.assignment import Assignment
from ...course.folders import Course
from ...course.nbgrader_settings import is_foreign
from ...records.work.receipts import set_aside
from ...records.work.replacing import mark_as_replaced
from ...records.work.submission import SECRET, Submission
from .place import elsewhere, open_exchange, permit, place_of, warn


def _stems(folder: Path, suffix: str) -> list[str]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return [name.removesuffix(suffix) for name in names if name.endswith(suffix) and name[0] != "."]


def _page_name(secret: bytes, notebook: str) -> str:
    return f"{hashlib.md5(secret + os.fsencode(notebook)).hexdigest()}.html"


def withdraw_pages(submission: Submission) -> None:
    """Those returned for earlier attempts can still be fetched, so they say that they were replaced."""
    if submission.assignment.settings.counted_attempt == "best":
        return
    course, notebooks = submission.assignment.course, _stems(submission.assignment.folder, ".ipynb")
    for attempt in submission.shelved_folders():
        if (attempt / SECRET).is_file():
            secret = (attempt / SECRET).read_bytes()
            names = (_page_name(secret, notebook) for notebook in {*notebooks, *_stems(attempt, ".ipynb")})
            for page in mark_as_replaced(place_of(course) / "feedback" / name for name in names):
                permit(course, page, 0o644)


def _pages_by_notebook(pages: list[str], notebooks: list[str]) -> dict[str, str]:
    """Assignment List offers feedback only when every notebook handed in has a page, renamed or extra."""
    unclaimed = [page for page in pages if page not in notebooks] or pages
    strays = (notebook for notebook in notebooks if notebook not in pages)
    return {page: page for page in pages} | dict(zip(strays, itertools.cycle(unclaimed)))


def return_pages(course: Course, secret: bytes, attempt: Path, pages: Mapping[str, bytes]) -> None:
    """Answers the delivery that bore this secret. `pages` are by the name of their notebook."""
    for notebook, page in _pages_by_notebook(list(pages), _stems(attempt, ".ipynb")).items():
        target = place_of(course) / "feedback" / _page_name(secret, notebook)
        files.write(target, pages[page])
        permit(course, target, 0o644)


def return_feedback(course: Course, assignment_name: str, students: Iterable[str]) -> int:
    """How many of these students can now fetch their pages. Work that came another way is passed over."""
    if is_foreign(course.config, "release_feedback"):
        warn(elsewhere("release_feedback", assignment_name))
        return 0
    if not (place_of(course) / "inbound").is_dir():
        return 0
    open_exchange(course)
    assignment, count = Assignment(course, assignment_name), 0
    for student in students:
        folder = course.feedback / student / assignment_name
        pages = _stems(folder, ".html")
        if not (pages and (folder / SECRET).is_file() and (secret := (folder / SECRET).read_bytes())):
            continue
        submission = Submission(assignment, student)
        withdraw_pages(submission)
        answered = {secret: submission.folder}
        if (aside := set_aside(submission)) and (aside.folder / SECRET).is_file():
            answered[(aside.folder / SECRET).read_bytes()] = aside.folder
        written = {page: (folder / f"{page}.html").read_bytes() for page in pages}
        for secret, attempt in answered.items():
            return_pages(course, secret, attempt, written)
        count += 1
    return count
