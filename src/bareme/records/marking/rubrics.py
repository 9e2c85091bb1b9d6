"""A question's rubric in the gradebook. Each change reaches, at once, every mark that was given with it."""

import contextlib
import itertools
from collections.abc import Iterator

from ...course.assignment import Assignment
from ...errors import Problem
from ..gradebook import Gradebook
from . import markings
from .by_hand import refresh_penalties
from .kept_rubrics import read_kept
from .question import MOST_ITEMS, Item, Question, Rubric, marked_by_hand

SCHEMA = (
    # `out_of` is what the question was worth when its rubric last changed.
    """CREATE TABLE IF NOT EXISTS bareme_rubric (
        question TEXT PRIMARY KEY, starts_full INTEGER NOT NULL, out_of REAL NOT NULL)""",
    # With AUTOINCREMENT, the id of a removed item never comes to mean another.
    """CREATE TABLE IF NOT EXISTS bareme_item (id INTEGER PRIMARY KEY AUTOINCREMENT,
        question TEXT NOT NULL, place INTEGER NOT NULL, points REAL NOT NULL, comment TEXT NOT NULL)""",
    *markings.SCHEMA,
)


def _make_tables(gradebook: Gradebook) -> None:
    for statement in SCHEMA:
        gradebook.db.execute(statement)


class StoredRubric:
    """A question that has never had a rubric starts from the one kept with its assignment."""

    def __init__(self, question: Question, gradebook: Gradebook) -> None:
        self._question, self._gradebook = question, gradebook
        self._db, self._name = gradebook.db, question.full_name
        _make_tables(gradebook)
        if self._start() is None and (kept := read_kept(question)).items:
            with gradebook.transaction():
                if self._start() is None:
                    self._set_start(kept.starts_full)
                    for item in kept.items:
                        self.add(item)

    def _start(self) -> bool | None:
        query = "SELECT starts_full FROM bareme_rubric WHERE question = ?"
        row = self._db.execute(query, [self._name]).fetchone()
        return row and bool(row[0])

    def _set_start(self, starts_full: bool) -> None:
        row = [self._name, starts_full, self._question.top]
        self._db.execute("INSERT OR REPLACE INTO bareme_rubric VALUES (?, ?, ?)", row)

    def read(self) -> Rubric:
        query = "SELECT points, comment, id, place FROM bareme_item WHERE question = ? ORDER BY place"
        items = tuple(Item(*row) for row in self._db.execute(query, [self._name]))
        return Rubric(self._question.top, bool(self._start()), items)

    def answers(self) -> list[markings.Answer]:
        return markings.answers_to(self._question, self._gradebook)

    def add(self, item: Item) -> None:
        """Adding the same item twice, as two markers or a second try may, adds it once."""
        with self._gradebook.transaction():
            rubric = self.read()
            if str(item) in map(str, rubric.items):
                return
            if len(rubric.items) >= MOST_ITEMS:
                raise Problem(f"A rubric has {MOST_ITEMS} items at most.")
            taken = {each.place for each in rubric.items}
            place = next(place for place in itertools.count(1) if place not in taken)
            self._set_start(rubric.starts_full)
            row = [self._name, place, item.points, item.comment]
            self._db.execute("INSERT INTO bareme_item VALUES (NULL, ?, ?, ?, ?)", row)

    @contextlib.contextmanager
    def _changing(self, why: str, author: str) -> Iterator[None]:
        with self._gradebook.transaction():
            yield
            self._set_start(bool(self._start()))
            moved = markings.follow(self._question, self._gradebook, self.read(), why, author)
        refresh_penalties(self._question.assignment, self._gradebook, moved)

    def change(self, item: int, seen: str, new: Item | None, author: str) -> None:
        """None removes it. `seen` is the item as its author last read it."""
        with self._changing(f"“{seen}” " + (f"became “{new}”" if new else "was removed"), author):
            found = self.read().among([item])
            if new and not found:
                raise Problem("Someone has just removed this item.")
            if found and str(found[0]) not in (seen, str(new)):
                raise Problem(f"Someone has just changed this item to “{found[0]}”: open it again.")
            if new:
                query = "UPDATE bareme_item SET points = ?, comment = ? WHERE id = ?"
                self._db.execute(query, [new.points, new.comment, item])
            elif found:
                self._db.execute("DELETE FROM bareme_item WHERE id = ?", [item])

    def start_from(self, starts_full: bool, author: str) -> None:
        with self._changing(f"the rubric now starts from {self._question.top * starts_full:g}", author):
            self._set_start(starts_full)

    @contextlib.contextmanager
    def scaled_from(self, out_of: float) -> Iterator[None]:
        marked = [answer for answer in self.answers() if answer.marking.items]
        yield
        if marked and all(answer.grade.out_of == out_of for answer in marked):
            with self._changing("its items were rescaled", ""):
                query = "UPDATE bareme_item SET points = round(points * ?, 4) WHERE question = ?"
                self._db.execute(query, [self._question.top / out_of, self._name])
                rubric = self.read()
                for answer in marked:
                    markings.store(self._gradebook, answer, rubric, answer.marking.items, answer.author)


@contextlib.contextmanager
def scaling_rubrics(assignment: Assignment, gradebook: Gradebook) -> Iterator[None]:
    """Around the rescaling of marks, so that they keep their items.

    A rubric that was changed or used since its question's points changed is left as it is.
    """
    _make_tables(gradebook)
    worth = dict(gradebook.db.execute("SELECT question, out_of FROM bareme_rubric"))
    with contextlib.ExitStack() as stack:
        for question in marked_by_hand(assignment):
            if (out_of := worth.get(question.full_name)) and out_of != question.top:
                stack.enter_context(StoredRubric(question, gradebook).scaled_from(out_of))
        yield
