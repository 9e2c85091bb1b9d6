"""The teacher's notebook, as nbgrader makes it ready for release."""

import re
from functools import cached_property
from typing import Any

from msgspec import Struct

DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)


class Slot(Struct, dict=True, eq=False):
    """A cell of the teacher's. `source` has the hidden tests, and `released` is what students get.

    Some got an `earlier` text.
    """

    id: str
    type: str
    source: str
    released: str
    metadata: dict[str, Any]
    attachments: dict[str, Any] = {}
    earlier: list[str] = []

    @property
    def _nbgrader(self) -> dict[str, Any]:
        found: dict[str, Any] = self.metadata.get("nbgrader", {})
        return found

    @property
    def grade_id(self) -> str:
        return str(self._nbgrader.get("grade_id", ""))

    @property
    def is_answer(self) -> bool:
        return bool(self._nbgrader.get("solution"))

    @property
    def is_marked(self) -> bool:
        return bool(self._nbgrader.get("grade") or self._nbgrader.get("task"))

    @property
    def is_manual(self) -> bool:
        return self.is_marked and (self.is_answer or self.type != "code" or bool(self._nbgrader.get("task")))

    @property
    def is_locked(self) -> bool:
        return not self.is_answer and (self.is_marked or bool(self._nbgrader.get("locked")))

    @property
    def is_skipped(self) -> bool:
        return "skip-execution" in self.metadata.get("tags", ())

    @property
    def versions(self) -> list[str]:
        return [self.released, *self.earlier]

    @property
    def points(self) -> float:
        return float(self._nbgrader.get("points", 0))

    @cached_property
    def definition(self) -> re.Pattern[str] | None:
        """Finds, in any cell, a definition of what this answer cell asks for."""
        if not (self.is_answer and self.type == "code"):
            return None
        if names := DEFINITION.findall(self.released):
            either = self.grade_id if self.grade_id in names else "|".join(names)
            return re.compile(rf"^(?:(?:def|class) +(?:{either})\b|(?:{either}) *= *lambda\b)", re.MULTILINE)
        return re.compile(rf"^{re.escape(self.grade_id)} *(?::[^=\n]+)?=(?!=)", re.MULTILINE)

    def is_defined_by(self, source: str) -> bool:
        return bool(self.definition and self.definition.search(source))


class Template(Struct):
    """`former` holds the texts of earlier versions, those of cells that are now gone included."""

    name: str
    metadata: dict[str, Any]
    slots: list[Slot]
    former: list[str] = []
