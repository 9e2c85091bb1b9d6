"""Takes over the results of version 0.1, whose fingerprints changed with Barème itself.

They cannot be worked out again, so this goes by what each result left: its date, its points, its notebooks.
"""

import contextlib
import re
from typing import TYPE_CHECKING

from ..course import meaning
from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..notebook.reading import Unreadable, read_cells
from .work.submission import Submission

if TYPE_CHECKING:
    from .gradebook import Gradebook
    from .rows import SubmissionRow

# Copying a course gives all its files about the same time.
SECONDS_OF_A_COPY = 60


def _letters(text: str) -> str:
    """Making an answer inert only added signs to it."""
    return re.sub(r"\W", "", text)


def _agrees_with_its_notebooks(submission: Submission, was_repaired: bool) -> bool:
    assignment, handed = submission.assignment, ""
    for name, content in submission.read()[0].files.items():
        with contextlib.suppress(Unreadable):
            handed += "".join("".join(cell.source.split()) for cell in read_cells(name, content))
    folder, letters = assignment.course.autograded / submission.student / assignment.name, _letters(handed)
    for template in assignment.templates:
        if not (path := folder / f"{template.name}.ipynb").exists():
            continue
        graded = {cell.grade_id: cell.source for cell in read_cells(path.name, path.read_bytes())}
        for slot in template.slots:
            text, is_code = graded.get(slot.grade_id, ""), slot.type == "code"
            if slot.is_locked and is_code and meaning.of_code(text) != meaning.of_code(slot.source):
                return False
            is_there = "".join(text.split()) in handed if is_code else _letters(text) in letters
            if slot.is_answer and not (is_there or was_repaired):
                return False
    return True


def _is_current(submission: Submission, row: "SubmissionRow") -> bool:
    if not (row.result and row.fingerprint):
        return False
    with contextlib.suppress(ValueError):
        if submission.timestamp() != row.handed_in:
            return False
    old, new = (
        [(m.key, m.max_score) for m in marks]
        for marks in (row.result.marks, submission.assignment.open_marks)
    )
    return old == new and _agrees_with_its_notebooks(submission, bool(row.result.repairs))


def _was_edited_since_grading(assignment: Assignment) -> bool:
    inputs = [assignment.course.root / name for name in assignment.sources]
    inputs += [assignment.folder / name for name in assignment.data]
    edited = max((path.stat().st_mtime for path in inputs), default=0)
    return edited > assignment.course.gradebook.stat().st_mtime + SECONDS_OF_A_COPY


def adopt_results(course: Course, gradebook: "Gradebook") -> None:
    """What cannot be vouched for keeps its marks, and is out of date until it is graded again."""
    for name in filter(lambda name: any(gradebook.fingerprints(name).values()), course.assignments()):
        assignment = Assignment(course, name)
        for student in [] if _was_edited_since_grading(assignment) else course.students_of(name):
            submission, row = Submission(assignment, student), gradebook.submission(name, student)
            with contextlib.suppress(Problem, Unreadable):
                if row and _is_current(submission, row):
                    gradebook.set_fingerprint(row.id, submission.read()[1])
