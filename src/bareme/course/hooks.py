"""The teacher's `pre_convert_hook` and `post_convert_hook`, around the grading of one submission."""

import pkgutil
from pathlib import Path

from ..errors import Problem
from .configuration import CONFIG, inside
from .folders import Course
from .nbgrader_settings import lookup


class Hook:
    def __init__(self, course: Course, name: str) -> None:
        self._root = course.root
        self._setting, hook = lookup(course.config, f"Autograde.{name}")
        try:
            with inside(self._root):
                self._call = pkgutil.resolve_name(hook) if isinstance(hook, str) else hook
        except Exception as error:
            raise Problem(f"{self._setting} cannot be imported ({error}): mend it in {CONFIG}.") from None

    def __bool__(self) -> bool:
        return self._call is not None

    def run(self, assignment: str, student: str, folder: Path) -> list[str]:
        """What to tell the teacher. As in nbgrader, a hook that fails stops nothing."""
        if not self:
            return []
        notebooks = sorted(map(str, folder.glob("*.ipynb")))
        try:
            with inside(self._root):
                self._call(assignment=assignment, student=student, notebooks=notebooks)
        except Exception as error:
            return [f"{self._setting} failed ({type(error).__name__}: {error})"]
        return []
