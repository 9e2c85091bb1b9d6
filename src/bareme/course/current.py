"""The course as its files now have it, for a command that runs for weeks while the teacher edits them."""

import contextlib
import threading
import time
from pathlib import Path

from .. import files
from ..errors import Problem
from .assignment import Assignment
from .configuration import LOADERS
from .folders import Course

LOOK_EVERY = 1.0
# What the course draws from elsewhere, such as Jupyter's own settings, is not watched.
READ_AGAIN_EVERY = 120.0


class CurrentCourse:
    """Threads may share it. While the settings are wrong, the last sound ones stay, and `problem` says so."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder.resolve(), threading.RLock()
        self._settings = self._settings_text()
        self._course = self._read()
        self._sources = self._source_stamps()
        self._assignments: dict[str, Assignment] = {}
        self._read_at = self._looked_at = time.monotonic()
        self.problem: Problem | None = None

    def _read(self) -> Course:
        course = Course(self._folder)
        course.site_url  # noqa: B018
        for name in course.assignments():
            course.settings(name)
        return course

    def _settings_text(self) -> list[bytes]:
        texts = []
        for name in LOADERS:
            with contextlib.suppress(FileNotFoundError):
                texts.append((self._folder / name).read_bytes())
        return texts

    def _source_stamps(self) -> files.Stamps:
        folders = (self._course.source, self._course.root / "graders", self._course.root / "reference")
        return files.stamps([path for folder in folders for _, path in files.walk(folder, follow_links=True)])

    def _has_changed(self) -> bool:
        before, now = (self._settings, self._sources), time.monotonic()
        self._settings = self._settings_text()
        if now - self._looked_at > LOOK_EVERY:
            self._sources, self._looked_at = self._source_stamps(), now
        return before != (self._settings, self._sources) or now - self._read_at > READ_AGAIN_EVERY

    def course(self) -> Course:
        with self._lock:
            if self._has_changed():
                self._read_at = time.monotonic()
                try:
                    self._course, self._assignments, self.problem = self._read(), {}, None
                except Problem as problem:
                    self.problem = problem
            return self._course

    def assignment(self, name: str) -> Assignment:
        """The same object until something changes, so that what it has worked out is kept."""
        with self._lock:
            course = self.course()
            if name not in self._assignments:
                self._assignments[name] = assignment = Assignment(course, name)
                # nbgrader may be called for this, and bears only one thread at a time.
                with contextlib.suppress(Problem):
                    assignment.key  # noqa: B018
            return self._assignments[name]
