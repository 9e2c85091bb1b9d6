"""A course: its configuration, and where its things are."""

import contextlib
import difflib
import os
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from .. import files, language
from ..errors import Problem
from .backups import refuse_a_new_seed
from .configuration import inherited_config, read_config
from .nbgrader_settings import as_settings, value_of
from .settings import Settings, settings_of
from .typos import refuse_misspelt_section, refuse_unknown_assignments

STOCK_STRUCTURE = "{nbgrader_step}/{student_id}/{assignment_id}"


def gradebook_at(root: Path, db_url: str) -> Path:
    """Options such as `?timeout=30` are SQLAlchemy's, and no part of the file's name."""
    scheme, _, path = (db_url or "sqlite:///gradebook.db").partition("?")[0].partition(":///")
    if scheme not in ("sqlite", "sqlite+pysqlite") or not path or path.startswith((":memory:", "file:")):
        raise Problem("Barème needs an SQLite file: write CourseDirectory.db_url as sqlite:///gradebook.db.")
    return root / path


class Course:
    """The course whose `nbgrader_config.py`, or whose `source/`, is in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.config = inherited_config()
        self.config.merge(read_config(self.folder))
        refuse_misspelt_section(name for name, section in self.config.items() if section)
        self.language = str(self.config.Bareme.get("language", language.DEFAULT))
        if self.language not in (known := language.available()):
            raise Problem(f"c.Bareme.language is {self.language!r}: write one of {', '.join(known)}.")
        language.use(self.language)
        # It may have been given by `update`, which leaves no dictionary to read.
        self.config.Autograde.exclude_overwriting = value_of(self.config, "Autograde.exclude_overwriting")
        self._directory = self.config.CourseDirectory
        self.root = (self.folder / str(self._directory.get("root", "."))).resolve()
        self._directory.root = str(self.root)
        self.source, self.release = self._step("source"), self._step("release")
        self.submitted, self.autograded = self._step("submitted"), self._step("autograded")
        self.feedback = self._step("feedback")
        if not self.source.is_dir():
            raise Problem(f"There is no course here ({self.source} is missing); `bareme init DIR` makes one.")
        if self._directory.get("directory_structure", STOCK_STRUCTURE) != STOCK_STRUCTURE:
            raise Problem(f"Barème needs nbgrader's usual directory_structure, {STOCK_STRUCTURE}.")

    def _step(self, name: str) -> Path:
        return self.root / str(self._directory.get(f"{name}_directory", name))

    @property
    def gradebook(self) -> Path:
        return gradebook_at(self.root, str(self._directory.get("db_url", "")))

    @property
    def course_id(self) -> str:
        return str(self._directory.get("course_id", "")).strip()

    @property
    def site_url(self) -> str:
        """The address at which students reach the site, if a proxy gives it one."""
        address = str(self.config.Bareme.get("site_url", "")).strip().rstrip("/")
        if address and not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", address):
            raise Problem(f"c.Bareme.site_url is {address!r}: write it as 'https://cours.example.org'.")
        return address

    @property
    def ignored(self) -> tuple[str, ...]:
        """Names of files and folders that are no part of an assignment or of a submission."""
        return (*files.CLUTTER, *value_of(self.config, "CourseDirectory.ignore"))

    @cached_property
    def state(self) -> Path:
        """The seed, the recorded cases and the templates: for the teacher's eyes only."""
        (self.root / ".bareme").mkdir(mode=0o700, exist_ok=True)
        return self.root / ".bareme"

    @cached_property
    def seed(self) -> str:
        path = self.state / "seed"
        with FileLock(self.state / "seed.lock"):
            if not (path.exists() and path.read_text().strip()):
                refuse_a_new_seed(path, self.gradebook, self.autograded)
                files.write(path, secrets.token_hex(16) + "\n")
        return path.read_text().strip()

    @contextlib.contextmanager
    def lock(self, patience: float = -1) -> Iterator[None]:
        """Commands that write take turns. They wait as long as it takes, or for `patience` seconds."""
        lock = FileLock(self.state / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print("Waiting for another Barème command to finish in this course…", file=sys.stderr)
            try:
                lock.acquire(timeout=patience)
            except Timeout:
                raise Problem(
                    "Another Barème command is at work in this course: try again after it."
                ) from None
        try:
            yield
        finally:
            lock.release()

    def settings(self, assignment: str) -> Settings:
        section = as_settings(self.config) | dict(self.config.Bareme)
        settings = settings_of(section, assignment)
        refuse_unknown_assignments(section.get("assignments", {}), self.assignments())
        return settings

    def assignments(self, chosen: Iterable[str] = ()) -> list[str]:
        """The chosen assignments, or else all of them."""
        known = sorted({path.parent.name for path in self.source.glob("[!.]*/*.ipynb")})
        names = list(dict.fromkeys(name.rstrip("/") for name in chosen))
        for name in names:
            if name not in known:
                near = [a for a in known if a.startswith(name)] or difflib.get_close_matches(name, known, 1)
                hint = f"did you mean {near[0]}?" if near else f"the course has {', '.join(known) or 'none'}."
                raise Problem(f"There is no assignment named {name!r}; {hint}")
        return names or known

    def has_work(self, assignment: str, student: str) -> bool:
        excluded = str(self._directory.get("student_id_exclude", "")).split(",")
        is_student = student not in excluded and not student.startswith(".")
        return is_student and (self.submitted / student / assignment).is_dir()

    def students_of(self, assignment: str) -> list[str]:
        """Those who have a folder for it in `submitted/`."""
        names = os.listdir(self.submitted) if self.submitted.is_dir() else []
        students = sorted(name for name in names if self.has_work(assignment, name))
        if garbled := [name for name in students if name.encode(errors="replace").decode() != name]:
            raise Problem(f"The folder {garbled[0]!a} in {self.submitted} has no UTF-8 name: rename it.")
        return students
