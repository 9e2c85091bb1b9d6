"""What a marker reads: the statement, the model answer, and each student's answer."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from ... import files
from ...course.assignment import Assignment
from ...notebook.cells import is_blank
from ...notebook.template import Slot, Template
from ...records.marking.question import Question, marked_by_hand
from .. import shown
from ..markup import prose
from ..markup.displays import Display
from ..shown import Part, Shown

DELIMITER = re.compile(r"^[ \t#=]*(BEGIN|END) (SOLUTION|MARK SCHEME)[ \t#=]*\n?", re.MULTILINE)
LONGEST_GIST = 400


@dataclass(frozen=True)
class Statement:
    """`asked` is the question itself, and `context` the teacher's cells that lead to it."""

    context: list[Shown]
    asked: list[Shown]
    model: list[Shown]


@dataclass(frozen=True)
class Work:
    """An answer may rest on the `figures` that the teacher's cells drew from the student's code.

    A task has no cell of its own, and a blank cell may be answered `elsewhere`: there are the other cells.
    """

    cells: list[Shown]
    figures: list[Display]
    elsewhere: list[Shown]


@dataclass(frozen=True)
class Gist:
    """Answers with the same `digest` show a marker the same thing, but for spaces in their prose."""

    digest: str
    text: str


def _place(question: Question) -> tuple[Template, Slot]:
    return next((t, s) for t, s in question.assignment.marked if (t.name, s.grade_id) == question.key)


def _parts(assignment: Assignment, notebook: str, folder: Path) -> dict[str, Part]:
    template = next(each for each in assignment.templates if each.name == notebook)
    return shown.parts(folder / f"{notebook}.ipynb", template, prose.pictures_among(assignment.data))


def _graded(question: Question, student: str) -> Path:
    assignment = question.assignment
    return assignment.course.autograded / student / assignment.name / f"{question.notebook}.ipynb"


def parts_of(assignment: Assignment, notebook: str, student: str) -> dict[str, Part]:
    """A student's graded notebook, by marked cell."""
    return _parts(assignment, notebook, assignment.course.autograded / student / assignment.name)


def is_readable(question: Question, student: str) -> bool:
    return _graded(question, student).is_file()


def _undelimited(cell: Shown) -> Shown:
    return replace(cell, source=DELIMITER.sub("", cell.source))


def statement_of(question: Question) -> Statement:
    part = _parts(question.assignment, question.notebook, question.assignment.folder).get(
        question.cell, Part()
    )
    model = [_undelimited(cell) for cell in part.work]
    if part.test:
        # A task's own cell, with the mark scheme that students do not get.
        task = _undelimited(replace(part.test, source=_place(question)[1].source))
        return Statement(part.statement, [task], model)
    last = max((index for index, cell in enumerate(part.statement) if cell.type == "markdown"), default=0)
    return Statement(part.statement[:last], part.statement[last:], model)


def _work(question: Question, parts: dict[str, Part], is_marked_blank: bool = False) -> Work:
    slot, part = _place(question)[1], parts.get(question.cell, Part())
    has_no_text = not slot.is_answer or any(
        cell.type == slot.type and is_blank(slot, cell.source) for cell in part.work
    )
    others = [cell for other in parts.values() if other is not part for cell in other.work]
    figures = [figure for cell in part.statement for figure in cell.figures]
    return Work(part.work, figures, others if has_no_text and not is_marked_blank else [])


def work_on(question: Question, student: str, is_marked_blank: bool) -> Work:
    return _work(question, parts_of(question.assignment, question.notebook, student), is_marked_blank)


def whole_notebook(question: Question, student: str) -> list[Part]:
    return list(parts_of(question.assignment, question.notebook, student).values())


def _gist(work: Work) -> Gist:
    cells = [*work.cells, *work.elsewhere]
    seen = [
        (
            cell.source.split()
            if cell.type == "markdown" and "```" not in cell.source
            else cell.source.strip(),
            [url for name, url in cell.pictures.items() if name.startswith("attachment:")],
            cell.outputs,
        )
        for cell in cells
    ]
    text = " ".join(prose.PASTED_PICTURE.sub("", " ".join(cell.source for cell in cells)).split())
    return Gist(files.digest(seen, work.figures), text[:LONGEST_GIST])


# Each request needs the gist of every answer, so a notebook is read again only once it has changed.
_gists: dict[Path, tuple[tuple[int, ...], dict[str, Gist]]] = {}


def gist_of(question: Question, student: str) -> Gist | None:
    """None if no notebook of theirs could be read."""
    path = _graded(question, student)
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
    if path not in _gists or _gists[path][0] != stamp:
        parts = parts_of(question.assignment, question.notebook, student)
        siblings = [q for q in marked_by_hand(question.assignment) if q.notebook == question.notebook]
        _gists[path] = stamp, {q.cell: _gist(_work(q, parts)) for q in siblings if q.cell in parts}
    return _gists[path][1].get(question.cell)
