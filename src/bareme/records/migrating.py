"""Takes over the results of version 0.1, whose fingerprints changed with Barème itself."""

import contextlib
import json
from typing import TYPE_CHECKING

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..notebook.reading import Unreadable, read_cells
from ..notebook.repair import squeezed
from .submission import Submission

if TYPE_CHECKING:
    from .gradebook import Gradebook, SubmissionRow


def _holds_the_graded_answers(submission: Submission) -> bool:
    handed, course = "", submission.assignment.course
    for name, content in submission.read()[0].files.items():
        with contextlib.suppress(Unreadable):
            handed += "".join(squeezed(cell.source) for cell in read_cells(name, content))
    graded = (course.autograded / submission.student / submission.assignment.name).glob("*.ipynb")
    return all(
        squeezed("".join(cell["source"])) in handed
        for path in graded
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code" and cell["metadata"].get("nbgrader", {}).get("solution")
    )


def _is_current(submission: Submission, row: "SubmissionRow") -> bool:
    """Such a fingerprint cannot be worked out again, so this goes by the date, the points and the answers."""
    if not (row.result and row.fingerprint):
        return False
    points = [
        [(m.key, m.max_score) for m in marks]
        for marks in (row.result.marks, submission.assignment.open_marks)
    ]
    with contextlib.suppress(ValueError):
        if submission.timestamp() != row.handed_in:
            return False
    return points[0] == points[1] and bool(row.result.repairs or _holds_the_graded_answers(submission))


def adopt_results(course: Course, gradebook: "Gradebook") -> None:
    """What cannot be vouched for keeps its marks, and is out of date until it is graded again."""
    for name in filter(lambda name: any(gradebook.fingerprints(name).values()), course.assignments()):
        assignment = Assignment(course, name)
        for student in course.students_of(name):
            submission, row = Submission(assignment, student), gradebook.submission(name, student)
            with contextlib.suppress(Problem):
                if row and _is_current(submission, row):
                    gradebook.set_fingerprint(row.id, submission.read()[1])
