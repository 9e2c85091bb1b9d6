"""A question's answers in piles: identical ones are marked as one, and like ones follow each other."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from rapidfuzz import fuzz, process, utils

from ... import files
from ...errors import Problem
from ...records.gradebook import Gradebook
from ...records.marking import markings
from ...records.marking.by_hand import points, refresh_penalties
from ...records.marking.markings import Answer, Marking
from ...records.marking.question import Question, Rubric
from ...records.marking.rubrics import StoredRubric
from .answers import Gist, gist_of

BLANK = Gist("blank", "")


@dataclass(frozen=True)
class Pile:
    """Identical answers that have also been given the same thing."""

    gist: Gist
    answers: list[Answer]

    @property
    def first(self) -> Answer:
        return self.answers[0]

    @property
    def is_blank(self) -> bool:
        return self.gist == BLANK

    @cached_property
    def state(self) -> str:
        """A marker sends it back with a mark, to show what they were looking at."""
        return f"{self.gist.digest}:{files.digest(self.first.marking, self.first.is_held)}"


@lru_cache(maxsize=32)
def like_with_like(texts: tuple[str, ...]) -> list[int]:
    """The texts' indices, from the most typical, each followed by the one most like the last few."""
    if not texts:
        return []
    words = [" ".join(sorted(set(utils.default_process(text).split()))) for text in texts]
    likeness = process.cdist(words, words, scorer=fuzz.ratio, dtype=np.uint8)
    order, pull = list[int](), likeness.mean(axis=0)
    for _ in texts:
        order.append(chosen := int(pull.argmax()))
        # Half of the pull fades at each step. A text that is placed stays at minus infinity.
        pull = pull / 2 + likeness[chosen]
        pull[chosen] = -np.inf
    return order


def _piled(question: Question, answers: Sequence[Answer]) -> list[Pile]:
    piled = defaultdict[tuple[Gist, Marking, bool], list[Answer]](list)
    for answer in answers:
        if gist := gist_of(question, answer.student.id):
            # Only a blank answer has an automatic mark.
            gist = gist if answer.grade.auto is None else BLANK
            piled[gist, answer.marking, answer.is_held].append(answer)
    return [Pile(gist, members) for (gist, *_), members in piled.items()]


def _checked(marking: Marking, rubric: Rubric) -> Marking:
    if marking.items and marking.typed is not None:
        raise Problem("An answer has items or a typed mark, and not both.")
    if len(applied := rubric.among(marking.items)) < len(set(marking.items)):
        raise Problem("An item that you gave has been removed from the rubric.")
    ids = tuple(sorted(item.id for item in applied))
    return Marking(ids, points(marking.typed, rubric.top), marking.comment.strip())


class Piles:
    def __init__(self, question: Question, gradebook: Gradebook) -> None:
        self._question, self._gradebook = question, gradebook
        self.rubric = StoredRubric(question, gradebook)

    def holding(self, ids: Collection[str]) -> list[Pile]:
        """Of these answers alone."""
        return _piled(self._question, [answer for answer in self.rubric.answers() if answer.id in ids])

    def in_order(self) -> list[Pile]:
        piles = _piled(self._question, self.rubric.answers())
        gists = sorted({pile.gist for pile in piles}, key=lambda gist: gist.digest)
        order = like_with_like(tuple(gist.text for gist in gists))
        ranks = {gists[index]: rank for rank, index in enumerate(order)}
        return sorted(piles, key=lambda pile: (pile.is_blank, ranks[pile.gist]))

    def give(self, ids: Collection[str], seen: str, marking: Marking, author: str) -> Pile:
        """To all these answers, or to none. Sending it again, after a lost reply, changes nothing."""
        with self._gradebook.transaction():
            rubric, piles = self.rubric.read(), self.holding(ids)
            marking = _checked(marking, rubric)
            if len(piles) != 1 or len(piles[0].answers) != len(set(ids)):
                raise Problem("One of these answers, or its mark, changed while you were marking it.")
            (pile,) = piles
            if seen != pile.state:
                if not seen.startswith(pile.gist.digest):
                    raise Problem("The answer changed while you were marking it.")
                if pile.first.marking != marking or pile.first.is_held:
                    raise Problem(f"{pile.first.author or 'Someone'} marked it in the meantime.")
                return pile
            for answer in pile.answers:
                markings.give(self._question, self._gradebook, rubric, answer, marking, author)
            (pile,) = self.holding(ids)
        refresh_penalties(self._question.assignment, self._gradebook, [a.student.id for a in pile.answers])
        return pile
