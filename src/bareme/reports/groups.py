"""A class's wrong answers, grouped by what they do."""

import shlex
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..grading.losses import LOSSES
from ..grading.result import Mark, Verdict
from ..records.marking.adjustments import group_id
from ..records.rows import Student
from ..records.standing import Standing
from .advice import smallest_case


@dataclass(frozen=True)
class Group:
    """Answers to one function that give the same results. The first is the one that is shown."""

    answers: list[tuple[Student, Mark]]

    @property
    def students(self) -> list[Student]:
        return sorted((student for student, _mark in self.answers), key=lambda student: student.id)

    @property
    def author(self) -> Student:
        return self.answers[0][0]

    @property
    def sample(self) -> Mark:
        """It has the function's `name`, the `code`, the `diagnosis` and the `slip`."""
        return self.answers[0][1]

    @property
    def id(self) -> str:
        return group_id(self.sample)

    @property
    def case(self) -> Verdict | None:
        return smallest_case(self.sample)

    @property
    def is_named(self) -> bool:
        return bool(self.sample.diagnosis and not self.sample.diagnosis.is_automatic)

    @property
    def can_be_named(self) -> bool:
        """Code that cannot be read, or that went past a limit, has no results to be recognised by."""
        losses = {loss.teacher for loss in LOSSES.values()}
        was_lost = any(note.teacher in losses for note in self.sample.notes)
        return bool(self.case) and not was_lost and not self.is_named

    def command(self, assignment: str) -> str:
        return shlex.join(["bareme", "mistake", assignment, self.id])


def _clearest_first(answer: tuple[Student, Mark]) -> tuple[bool, int, str]:
    student, mark = answer
    return not mark.slip, len(mark.code), student.id


def wrong_answer_groups(standings: Iterable[Standing], apart_if_named: bool = True) -> list[Group]:
    """Those of one assignment, the largest first, whether or not a named mistake covers them."""
    found = defaultdict[tuple[str, str, bool], list[tuple[Student, Mark]]](list)
    for standing in standings:
        for mark in (line.mark for line in standing.lines if line.mark.behaviour):
            answer = standing.student, mark
            found[mark.key, mark.behaviour, apart_if_named and Group([answer]).is_named].append(answer)
    groups = [Group(sorted(found[key], key=_clearest_first)) for key in sorted(found)]
    return sorted(groups, key=lambda group: -len(group.answers))
