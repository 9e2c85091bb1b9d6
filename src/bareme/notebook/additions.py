"""What a student wrote outside the answer cells: code in a given cell, or words that may be an answer."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from .cells import Repaired, squeezed
from .statements import Statement, first_line, parse
from .template import Slot

# A comment or a string of several words.
PROSE = re.compile(r"""^[ \t]*(#|"|').*\w\W+\w+\W+\w|^[ \t]*(\"\"\"|''')""", re.MULTILINE)
SENTENCE = 40


def added_lines(slot: Slot, source: str) -> str:
    known = {squeezed(line).lstrip("#") for text in slot.versions for line in text.split("\n")} | {""}
    return "\n".join(line for line in source.split("\n") if squeezed(line).lstrip("#") not in known)


def _cut_down(source: str, keeps: Callable[[Statement], bool], also: Collection[str] = ()) -> str:
    """The lines of the statements that it `keeps`, and those that are `also` wanted."""
    lines, numbers = source.split("\n"), set[int]()
    for node in (statement.node for statement in parse(source).statements if keeps(statement)):
        first = first_line(node)
        numbers.update(range(first, (node.end_lineno or first) + 1))
    return "\n".join(line for number, line in enumerate(lines, 1) if number in numbers or line in also)


def added_code(slot: Slot, source: str, other_cells: Iterable[str]) -> str:
    """Lines added to a given cell are kept. Of a test, or a cell that was rewritten, only new names are."""
    given = set[str]().union(*(parse(text).binds for text in slot.versions))
    lines, added = source.split("\n"), added_lines(slot, source).split("\n")
    present = {"", *map(squeezed, lines)}
    if not slot.is_marked and any(
        present.issuperset(map(squeezed, text.split("\n"))) for text in slot.versions
    ):
        magics = [line for line in added if line.startswith(("%", "!"))]
        return _cut_down(source, lambda s: lines[s.node.lineno - 1] in added and not s.binds & given, magics)
    taken = given.union(*(parse(other).binds for other in other_cells))
    return _cut_down(source, lambda s: bool(s.imports - given or (s.binds and not s.binds & taken)))


def _prose(cell: Repaired) -> str:
    """The student's words, in a cell that is no answer."""
    text = "" if cell.slot else added_lines(cell.origin, cell.source) if cell.origin else cell.source
    is_code = cell.type == "code" and text and parse(cell.source).statements and not PROSE.search(text)
    return "" if is_code else text


def maybe_written_elsewhere(cells: list[Repaired], has_other_prose: bool) -> Iterator[Repaired]:
    """A blank answer is no zero while a sentence of the student's stands anywhere, or a word nearby."""
    start = next((index for index, cell in enumerate(cells) if cell.slot), 0)
    prose = {index: len(text) for index, cell in enumerate(cells) if index > start and (text := _prose(cell))}
    marked = [-1, *(i for i, cell in enumerate(cells) if cell.slot and cell.slot.is_marked), len(cells)]
    for before, index, after in zip(marked, marked[1:], marked[2:], strict=False):
        is_written = any(size >= SENTENCE or before < place < after for place, size in prose.items())
        if cells[index].is_blank and (is_written or has_other_prose):
            yield cells[index]
