"""An assignment's rubrics as a plain file, from which next year's marking starts.

It is Markdown among the graders: students never get that folder, and no fingerprint reads such a file.
"""

import re
from pathlib import Path

from ... import files
from ...course.assignment import Assignment
from ...errors import Problem
from .question import MOST_ITEMS, Item, Question, Rubric, checked_item

HEADING = re.compile(r"^## +(.*)$", re.MULTILINE)
ITEM = re.compile(r"[-*] +(\S+) *(.*)")
STARTS = {"Start from 0.": False, "Start from full marks.": True}


def kept_file(assignment: Assignment) -> Path:
    return assignment.course.root / "graders" / assignment.name / "rubric.md"


def _sections(assignment: Assignment) -> tuple[str, dict[str, str]]:
    """What comes before the first question, and the text under each."""
    if not (path := kept_file(assignment)).is_file():
        return f"# Rubrics of {assignment.name}", {}
    try:
        title, *rest = (text.strip() for text in HEADING.split(path.read_text("utf-8-sig")))
    except UnicodeDecodeError:
        raise Problem(f"{path} is not in UTF-8: save it so.") from None
    return title, dict(zip(rest[::2], rest[1::2], strict=True))


def read_kept(question: Question) -> Rubric:
    starts_full, items = False, list[Item]()
    section = _sections(question.assignment)[1].get(question.name, "")
    for line in filter(None, map(str.strip, section.split("\n"))):
        try:
            if line in STARTS:
                starts_full = STARTS[line]
            elif not (found := ITEM.fullmatch(line)):
                raise Problem("Write an item on one line, as “- +0.5 Its comment”.")
            elif len(items) == MOST_ITEMS:
                raise Problem(f"A rubric has {MOST_ITEMS} items at most.")
            else:
                items.append(checked_item(found[1], found[2], question.top))
        except Problem as problem:
            raise Problem(f"Mend “{line[:80]}” in {kept_file(question.assignment)}. {problem}") from None
    return Rubric(question.top, starts_full, tuple(items))


def _section(rubric: Rubric) -> str:
    start = next(words for words, is_full in STARTS.items() if is_full == rubric.starts_full)
    return "\n".join([start, "", *(f"- {item}" for item in rubric.items)])


def is_kept(question: Question, rubric: Rubric) -> bool:
    try:
        kept = read_kept(question)
    except Problem:
        return False
    return not (kept.items or rubric.items) or _section(kept) == _section(rubric)


def keep(assignment: Assignment, rubrics: dict[Question, Rubric]) -> None:
    """What the file holds on other questions stays."""
    title, sections = _sections(assignment)
    for question, rubric in rubrics.items():
        if rubric.items or question.name in sections:
            sections[question.name] = _section(rubric)
    texts = [title, *(f"## {name}\n\n{text}" for name, text in sections.items())]
    files.write(kept_file(assignment), "\n\n".join(texts) + "\n")
