"""Saves one result, with its notebooks and its line of history, all or nothing."""

import contextlib
import re
from pathlib import Path

from .. import files
from ..grading.result import CellKey, Result
from ..notebook.reading import Unreadable, read_cells
from ..records.gradebook import Gradebook
from ..records.marking.adjustments import follow_groups
from ..records.rows import GradeRow, SubmissionRow
from ..records.standing import NO_GRADE, Standing, lateness_of, standings
from ..records.storing import store_result
from ..records.work.counting import without_hindsight
from ..records.work.submission import TIMESTAMP, Submission, work_of
from .job import Graded


def _why(before: SubmissionRow | None, fingerprint: str, standing: Standing, submission: Submission) -> str:
    if before is None or work_of(before.fingerprint) not in ("", work_of(fingerprint)):
        zone = submission.assignment.settings.zone
        when = f" of {standing.handed_in.astimezone(zone):%Y-%m-%d %H:%M}" if standing.handed_in else ""
        return f"{'new ' * bool(before)}attempt{when} graded"
    has_changed = before.result and before.result.status != "error" and before.fingerprint != fingerprint
    return "the assignment changed, so graded again" if has_changed else "graded again"


def _what(result: Result, standing: Standing) -> str:
    several = len({mark.notebook for mark in result.marks}) > 1
    marks = (mark for mark in result.marks if mark.score is not None)
    scores = [f"{mark.key if several else mark.name} {mark.score:g}/{mark.max_score:g}" for mark in marks]
    cause = [f"{standing.state}: {result.cause.teacher}"] if result.cause else []
    late = [standing.lateness] if standing.days_late else []
    return ", ".join([*scores, *cause, *late, *(f"held: {cause}" for cause in standing.held_by)])


def _is_news(before: SubmissionRow | None, fingerprint: str, result: Result) -> bool:
    """Held and open work is tried at each run, mostly to the same end."""
    if not (before and before.result) or work_of(before.fingerprint) != work_of(fingerprint):
        return True
    old, new = (
        [(m.key, m.score, m.max_score, m.review) for m in each.marks] for each in (before.result, result)
    )
    return old != new or (result.status != "error" and before.fingerprint != fingerprint)


def _answers(notebook: bytes) -> dict[str, str]:
    """Ours are inert, which adds signs to them but no letter."""
    return {cell.grade_id: re.sub(r"\W", "", cell.source) for cell in read_cells("graded.ipynb", notebook)}


def _flag_changes_since_nbgrader(folder: Path, graded: Graded, grades: dict[CellKey, GradeRow]) -> None:
    """A manual mark from before Barème was given to the answer that nbgrader left in `autograded/`."""
    for name, notebook in graded.notebooks.items():
        with contextlib.suppress(OSError, Unreadable):
            old, new = _answers((folder / name).read_bytes()), _answers(notebook)
            for mark in (mark for mark in graded.result.marks if f"{mark.notebook}.ipynb" == name):
                if mark.kind == "manual" and grades.get(mark.cell_key, NO_GRADE).manual is not None:
                    mark.changed_under_manual_mark = old.get(mark.cell) != new.get(mark.cell)


def save(submission: Submission, fingerprint: str, graded: Graded, gradebook: Gradebook) -> None:
    assignment, student, result = submission.assignment, submission.student, graded.result
    result.language = assignment.course.language
    result = without_hindsight(submission, result, lateness_of(assignment, gradebook).of(student))
    folder = assignment.course.autograded / student / assignment.name
    wanted = {**assignment.data, **graded.modules, **graded.notebooks} if graded.notebooks else {}
    if wanted and (submission.folder / TIMESTAMP).is_file():
        wanted[TIMESTAMP] = (submission.folder / TIMESTAMP).read_bytes()
    with gradebook.transaction():
        before = gradebook.submission(assignment.name, student)
        totals = [event.total for event in gradebook.history.of(before.id)[-1:]] if before else []
        if before and not before.result:
            _flag_changes_since_nbgrader(folder, graded, gradebook.grades(before.id))
        with gradebook.history.paused():
            # Work left open by a fault has half a fingerprint, so the next run tries it again.
            kept = f"{work_of(fingerprint)}:" if result.status == "error" else fingerprint
            store_result(gradebook, assignment.name, student, kept, result)
        follow_groups(gradebook, assignment.name, student)
        with gradebook.history.paused():
            (standing,) = standings(assignment, gradebook, [student], just_graded=True)
        if _is_news(before, fingerprint, result) or (
            standing.score is not None and totals != [standing.score]
        ):
            work = work_of(fingerprint) if result.status == "graded" else None
            said = f"{_why(before, fingerprint, standing, submission)} by Barème {result.version}"
            gradebook.history.record(standing.submission_id, f"{said}: {_what(result, standing)}", work)
        for name, content in wanted.items():
            files.write(folder / name, content)
        for name, path in files.walk(folder, ignore=()):
            if name not in wanted:
                path.unlink()
