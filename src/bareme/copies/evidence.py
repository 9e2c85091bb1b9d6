"""What two works share, in words and line by line."""

from collections.abc import Iterator
from dataclasses import dataclass

from .likeness import Likeness, Match
from .parts import Part
from .shapes import Trait
from .works import Text, Work

LEAST_SCORE_TO_TELL = 0.3


@dataclass(frozen=True)
class Line:
    """Lines that match have the same `passage`, from 1, in both works. The others have 0."""

    text: str
    passage: int


@dataclass(frozen=True)
class Shown:
    """A cell or a script in which the student wrote something."""

    title: str
    is_code: bool
    lines: list[Line]


def _others(count: int) -> str:
    return f"{count} other student{'s' * (count > 1)}" if count else "no other student"


def _title(work: Work, part: Part) -> str:
    return part.name or next(text.title for text, parts in work.texts.items() if part in parts)


def _told(likeness: Likeness, work: Work, other: Work, match: Match) -> str:
    part, shared = match.part, match.part.traits & other.traits
    rarest = min(shared, key=lambda each: (len(likeness.holders[each]), each))
    met = (likeness.works[index] for index in likeness.holders[rarest])
    count = sum(third not in (work, other) and shared <= third.traits for third in met)
    alike = sum(piece.traits[0] in shared for piece in part.pieces)
    if part.kind != "code":
        words = "comments" if part.kind == "comments" else "wording"
        what = f"the same {words}" if match.share == 1 else f"{match.share:.0%} of the {words} in common"
    elif match.share == 1:
        what = "the same code, names and layout aside"
    else:
        what = f"{alike} of {len(part.pieces)} statements alike"
    return f"{_title(work, part)}: {what}; shared with {_others(count)}."


def evidence(likeness: Likeness, work: Work, other: Work) -> Iterator[str]:
    """Mistakes first, then the parts that count most."""
    for each in likeness.shared_mistakes(work, other):
        mistake, count = work.mistakes[each], len(likeness.holders[each]) - 2
        yield f"{mistake.question}: both {mistake.how}; shared with {_others(count)}."
    matches = likeness.matches(work, other) or likeness.matches(other, work)
    for rank, match in enumerate(sorted(matches, key=lambda match: -match.score)):
        if match.score >= LEAST_SCORE_TO_TELL or not rank:
            is_ours = match.part in work.parts
            yield _told(likeness, *((work, other) if is_ours else (other, work)), match)


def _shown(text: Text, parts: list[Part], passages: dict[Trait, int], counted: set[Part]) -> Shown:
    numbers: dict[int, int] = {}
    for piece in (piece for part in parts if part in counted for piece in part.pieces):
        if passage := next((passages[each] for each in reversed(piece.traits) if each in passages), 0):
            numbers = dict.fromkeys(piece.lines, passage) | numbers
    lines = [Line(line, numbers.get(number, 0)) for number, line in enumerate(text.source.split("\n"), 1)]
    return Shown(text.title, text.is_code, lines)


def side_by_side(likeness: Likeness, work: Work, other: Work) -> tuple[list[Shown], list[Shown]]:
    """A passage is what one function, or one text, of the first work shares with the second."""
    ours, theirs = (
        [match for match in likeness.matches(*pair) if match.score >= LEAST_SCORE_TO_TELL]
        for pair in ((work, other), (other, work))
    )
    passages: dict[Trait, int] = {}
    for number, match in enumerate(ours, 1):
        passages = dict.fromkeys(match.part.traits & other.traits, number) | passages
    counted = {match.part for match in (*ours, *theirs)}
    left, right = (
        [_shown(text, parts, passages, counted) for text, parts in each.texts.items()]
        for each in (work, other)
    )
    return left, right
