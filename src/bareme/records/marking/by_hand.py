"""A mark or a comment that a person gives, written where Formgrader writes its own, and signed."""

import contextlib
import re

from ...course.assignment import Assignment
from ...errors import Problem
from ...grading.result import CellKey
from ..gradebook import ROWS_OF_A_SUBMISSION, Gradebook
from ..history import MAX_SCORE
from ..rows import SubmissionRow
from ..standing import standings

NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")
LONGEST_COMMENT = 10_000
OF_A_CELL = "WHERE notebook.name = ? AND cell.name = ?"


def number(typed: object) -> float | None:
    """With a decimal point or a comma. A blank is None."""
    text = "" if typed is None else f"{typed:.12f}" if type(typed) is float else str(typed).strip()
    if not text:
        return None
    if not NUMBER.fullmatch(text := text.replace("−", "-")):
        raise Problem(f"“{text}” is not a number.")
    return float(text.replace(",", "."))


def points(typed: object, top: float | None = None) -> float | None:
    """A blank withdraws the mark. Nothing is rounded or brought into range: a slip must not become a mark."""
    if (value := number(typed)) is None:
        return None
    if value < 0:
        raise Problem(f"{value:g} is below 0.")
    if top is not None and value > top:
        raise Problem(f"{value:g} is above the maximum, {top:g}.")
    return value


def checked_comment(text: str) -> str:
    if len(text := text.replace("\r\n", "\n").strip()) > LONGEST_COMMENT:
        raise Problem(f"A comment has {LONGEST_COMMENT} characters at most.")
    return text


def is_held(row: SubmissionRow | None, cell: CellKey) -> bool:
    marks = row.result.marks if row and row.result else []
    return any(mark.unaccepted for mark in marks if mark.cell_key == cell)


def refresh_penalties(assignment: Assignment, gradebook: Gradebook, students: list[str]) -> None:
    """Only Python can ask a late plugin for the new penalty. The marks are saved, whatever comes of that."""
    with contextlib.suppress(Problem):
        list(standings(assignment, gradebook, students))


class ByHand:
    """What one author gives on one student's graded work. Open a `transaction` to make several steps one."""

    def __init__(self, gradebook: Gradebook, assignment: str, student: str, author: str) -> None:
        if not (row := gradebook.submission(assignment, student)):
            raise Problem(f"{student} has no graded work for {assignment}.")
        self._gradebook, self._row, self._author = gradebook, row, author

    def _name(self, cell: CellKey) -> str:
        marks = self._row.result.marks if self._row.result else []
        if any(mark.notebook != cell[0] for mark in marks):
            return "/".join(cell)
        return next((mark.name for mark in marks if mark.cell == cell[1]), cell[1])

    def _find(self, table: str, columns: str, cell: CellKey) -> tuple[str, ...]:
        query = f"SELECT {table}.id, {columns} {ROWS_OF_A_SUBMISSION.format(table)} {OF_A_CELL}"
        if not (found := self._gradebook.db.execute(query, [self._row.id, *cell]).fetchone()):
            raise Problem(f"{self._name(cell)} takes no {table}.")
        return tuple(found)

    def mark(self, cell: CellKey, score: float | None, how: str = "", is_seen: bool = True) -> None:
        """None gives the automatic mark back. A mark on an answer that `is_seen` is no longer held."""
        gradebook = self._gradebook
        with gradebook.transaction():
            _, auto, top = self._find("grade", f"auto_score, {MAX_SCORE.format('grade')}", cell)
            score = points(score, float(top))
            waits = (auto is None or is_held(self._row, cell)) if score is None else not is_seen
            said = "has no manual mark" if score is None else f"marked {score:g}"
            said += f" {how}" if how else " by hand" * (score is not None)
            gradebook.mark_by_hand(
                self._row.id, cell, score, f"{self._name(cell)} {said}", waits, self._author
            )

    def comment(self, cell: CellKey, text: str) -> None:
        """`cell` is an answer or a task: nbgrader keeps no comment on a test. A blank takes it away."""
        text, gradebook = checked_comment(text), self._gradebook
        with gradebook.transaction():
            comment, before = self._find("comment", "manual_comment", cell)
            if text != (before or "").strip():
                query = "UPDATE comment SET manual_comment = ? WHERE id = ?"
                gradebook.db.execute(query, [text or None, comment])
                self.tell(cell, f"commented: {text}" if text else "has no comment")

    def tell(self, cell: CellKey, said: str) -> None:
        """A line of history that changes no mark."""
        line = f"{self._name(cell)} {' '.join(said.split())}"
        self._gradebook.history.record(self._row.id, line, author=self._author)
