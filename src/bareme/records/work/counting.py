"""What each attempt is worth, and which one counts."""

from datetime import datetime

from msgspec.structs import replace

from ...course.questions import questions
from ...grading.result import Mark, Note, Result
from ...language import _
from ..access.policy import is_shown
from ..gradebook import Gradebook
from ..rows import GradeRow
from ..standing import Line, Standing, apply_lateness, lateness_of, state_of
from .attempts import stand
from .choice import note_choice
from .outcomes import Outcome, has_outcomes, outcome_of
from .receipts import CHOICE
from .shelf import Attempt, attempts_of
from .submission import Submission


def _held_to(mark: Mark, judged: Outcome, number: int) -> Mark:
    first = next((each for each in judged.result.marks if each.key == mark.key), mark)
    # The same answer may well earn more from a grader that has been mended since.
    is_regraded = mark.answer_digest == first.answer_digest and not judged.is_current
    if is_regraded or first.score is None or (mark.score or 0) <= first.score:
        return mark
    note = Note(
        _(
            "This answer changed after its verdict was shown, so it keeps the points of attempt {number}.",
            number=number,
        ),
        f"changed after its verdict was shown, so it keeps {first.score:g} instead of {mark.score:g}",
    )
    return replace(mark, score=first.score, checks=[], diagnosis=None, notes=[note])


def without_hindsight(work: Submission, result: Result, deadline: datetime | None) -> Result:
    """Once a question's verdict has been shown, a new answer to it earns nothing more."""
    assignment, settings = work.assignment, work.assignment.settings
    if (
        settings.question_feedback == "at_once"
        or not has_outcomes(work)
        or not (asked := questions(assignment))
    ):
        return result

    def is_blind(attempt: Attempt) -> bool:
        timings, when = (settings.feedback, settings.question_feedback), attempt.handed_in
        return not (when and all(is_shown(assignment, timing, deadline, when) for timing in timings))

    attempts = attempts_of(Submission(assignment, work.student))
    judged = list(filter(is_blind, attempts))[-1:] or attempts[:1]
    is_later = any(attempt.work == work and attempt.number > judged[0].number for attempt in attempts)
    if not (is_later and (outcome := outcome_of(judged[0].work))):
        return result
    marks = [
        _held_to(mark, outcome, judged[0].number) if mark.cell_key in asked else mark for mark in result.marks
    ]
    return replace(result, marks=marks)


def standing_of(attempt: Attempt, result: Result, gradebook: Gradebook) -> Standing:
    """As if this attempt counted, before the teacher has marked anything."""
    assignment, student = attempt.work.assignment, gradebook.student(attempt.work.student)
    lateness, row = lateness_of(assignment, gradebook), gradebook.submission(assignment.name, student.id)
    result = without_hindsight(attempt.work, result, lateness.deadline(student, row))
    lines = [Line(mark, GradeRow(mark.score, None, None, False)) for mark in result.marks]
    standing = Standing(
        student,
        state_of(lines, result),
        lines,
        attempt.work.assignment.settings.scale,
        result,
        handed_in=attempt.handed_in,
    )
    apply_lateness(standing, row, lateness)
    return standing


def _merit(submission: Submission, standing: Standing) -> float:
    """Questions are left out while their verdicts wait, or one attempt per option would win them."""
    assignment = submission.assignment
    left_out = questions(assignment) if assignment.settings.question_feedback != "at_once" else ()
    lines = (line for line in standing.lines if line.cell not in left_out)
    return round(sum(line.score or 0 for line in lines) - standing.penalty, 6)


def _could_gain(rival: Standing, best: Standing) -> float:
    """What the teacher might add to the rival, and not to the best."""
    chosen = {line.mark.key: line for line in best.lines}
    return sum(
        line.mark.max_score - (line.score or 0)
        for line in rival.lines
        if line.mark.needs_teacher
        and line.mark.key in chosen
        and (line.mark.fault or line.mark.answer_digest != chosen[line.mark.key].mark.answer_digest)
    )


def choose(submission: Submission, gradebook: Gradebook) -> None:
    """Puts in `submitted/` the attempt that counts. Hold the course's lock, and the attempts still.

    The best is the latest of those with the most automatic points, less the penalty.
    """
    assignment, attempts = submission.assignment, attempts_of(submission)
    if assignment.settings.counted_attempt == "last":
        if attempts:
            stand(submission, attempts[-1].work)
        (submission.folder / CHOICE).unlink(missing_ok=True)
        return
    outcomes = [outcome_of(attempt.work) for attempt in attempts]
    found = {
        attempt.number: standing_of(attempt, outcome.result, gradebook)
        for attempt, outcome in zip(attempts, outcomes, strict=True)
        if outcome and outcome.is_current
    }
    if not found or len(found) < len(attempts):
        return
    merits = {number: _merit(submission, standing) for number, standing in found.items()}
    best = max(merits, key=lambda number: (merits[number], number))
    doubts = [
        f"attempt {best} counts as the best, but attempt {number} has other answers that only you can mark"
        for number, rival in found.items()
        if number > best or rival.state in ("review", "open")
        if number != best and merits[number] + _could_gain(rival, found[best]) > merits[best]
    ]
    stand(submission, attempts[best - 1].work)
    note_choice(submission, found[best].deadline, doubts[-1:])
