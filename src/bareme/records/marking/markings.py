"""What each answer to a question has been given: items of the rubric or a typed mark, and a comment.

Items are stored beside nbgrader's manual mark, which is their sum. Their words are its automatic comment,
which Formgrader and the feedback show. When anything else changes that mark, a trigger takes the items away,
so a change to the rubric cannot reach it.
"""

import json
from dataclasses import dataclass

from ...errors import Problem
from ..gradebook import Gradebook
from ..history import MAX_SCORE
from ..rows import GradeRow, Student
from .by_hand import ByHand
from .question import Question, Rubric

SCHEMA = (
    """CREATE TABLE IF NOT EXISTS bareme_given (
        grade_id VARCHAR(32) PRIMARY KEY, comment_id VARCHAR(32), items TEXT NOT NULL, author TEXT)""",
    """CREATE TRIGGER IF NOT EXISTS bareme_mark_replaced AFTER UPDATE OF manual_score ON grade
    WHEN OLD.manual_score IS NOT NEW.manual_score
    BEGIN
        UPDATE comment SET auto_comment = NULL
        WHERE id = (SELECT comment_id FROM bareme_given WHERE grade_id = NEW.id);
        DELETE FROM bareme_given WHERE grade_id = NEW.id;
    END""",
)
ANSWERS = f"""SELECT grade.id, comment.id, student.id, first_name, last_name,
        auto_score, manual_score, extra_credit, needs_manual_grade, latest.out_of,
        items, manual_comment, coalesce(given.author, latest.author), {MAX_SCORE.format("grade")}
    FROM assignment CROSS JOIN notebook ON notebook.assignment_id = assignment.id
    CROSS JOIN base_cell cell ON cell.notebook_id = notebook.id
    CROSS JOIN grade ON grade.cell_id = cell.id
    CROSS JOIN submitted_notebook copy ON copy.id = grade.notebook_id
    CROSS JOIN submitted_assignment submission ON submission.id = copy.assignment_id
    CROSS JOIN student ON student.id = submission.student_id
    LEFT JOIN comment ON comment.notebook_id = copy.id
        AND comment.cell_id IN (SELECT id FROM base_cell WHERE notebook_id = notebook.id AND name = cell.name)
    LEFT JOIN bareme_given given ON given.grade_id = grade.id
    LEFT JOIN bareme_history latest
        ON latest.id = (SELECT max(id) FROM bareme_history WHERE grade_id = grade.id)
    WHERE assignment.name = ? AND notebook.name = ? AND cell.name = ? ORDER BY grade.id"""


@dataclass(frozen=True)
class Marking:
    """`items` may name some that have since left the rubric. A `typed` mark has none."""

    items: tuple[int, ...] = ()
    typed: float | None = None
    comment: str = ""


@dataclass(frozen=True)
class Answer:
    """`id` is that of its grade in the gradebook, and says nothing of the student."""

    id: str
    comment_id: str | None
    student: Student
    grade: GradeRow
    marking: Marking
    author: str | None

    @property
    def score(self) -> float | None:
        return self.grade.auto if self.grade.manual is None else self.grade.manual

    @property
    def is_held(self) -> bool:
        """The answer, or the question's points, changed after it was marked."""
        return self.grade.manual is not None and self.grade.needs_manual_grade

    @property
    def waits(self) -> bool:
        return self.score is None or self.is_held


def answers_to(question: Question, gradebook: Gradebook) -> list[Answer]:
    found, name = [], question.assignment.name
    for row in gradebook.db.execute(ANSWERS, [name, *question.key]).fetchall():
        grade = GradeRow(row[5], row[6], row[7], bool(row[8]), row[9])
        items, comment, author, top = row[10:]
        if top != question.top:
            raise Problem(f"The points of {question.name} changed since {name} was graded: run `make grade`.")
        typed = None if items else grade.manual
        marking = Marking(tuple(json.loads(items or "[]")), typed, (comment or "").strip())
        found.append(Answer(row[0], row[1], Student(*row[2:5]), grade, marking, author))
    return found


def store(
    gradebook: Gradebook, answer: Answer, rubric: Rubric, items: tuple[int, ...], by: str | None
) -> None:
    """It follows the writing of the mark, which would take the items away."""
    gradebook.db.execute("DELETE FROM bareme_given WHERE grade_id = ?", [answer.id])
    if items:
        row = [answer.id, answer.comment_id, json.dumps(items), by]
        gradebook.db.execute("INSERT INTO bareme_given VALUES (?, ?, ?, ?)", row)
    told = rubric.told(items) or None
    gradebook.db.execute("UPDATE comment SET auto_comment = ? WHERE id = ?", [told, answer.comment_id])


def give(
    question: Question, gradebook: Gradebook, rubric: Rubric, answer: Answer, marking: Marking, author: str
) -> None:
    """Within a `transaction`. It confirms a held mark, unless only the comment changes."""
    by_hand, before = ByHand(gradebook, question.assignment.name, answer.student.id, author), answer.marking
    by_hand.comment(question.key, marking.comment)
    is_same_mark = (rubric.among(marking.items), marking.typed) == (rubric.among(before.items), before.typed)
    if is_same_mark and not (answer.is_held and marking.comment == before.comment):
        return
    if marking.items:
        applied = ", ".join(f"“{item}”" for item in rubric.among(marking.items))
        by_hand.mark(question.key, rubric.score(marking.items), f"with {applied}")
    else:
        by_hand.mark(question.key, marking.typed)
    store(gradebook, answer, rubric, marking.items, author)


def follow(question: Question, gradebook: Gradebook, rubric: Rubric, why: str, author: str) -> list[str]:
    """Brings marks in line with a changed rubric, within a `transaction`, and says whose have moved.

    A held mark stays held. One that was given out of other points is left whole for the teacher's decision.
    """
    moved = []
    for answer in answers_to(question, gradebook):
        items = answer.marking.items
        if not items or answer.grade.was_marked_out_of_other_points(question.top):
            continue
        if (score := rubric.score(items)) != answer.grade.manual:
            by_hand = ByHand(gradebook, question.assignment.name, answer.student.id, author)
            by_hand.mark(question.key, score, f"as {why}", is_seen=not answer.is_held)
            moved.append(answer.student.id)
        store(gradebook, answer, rubric, items, answer.author)
    return moved
