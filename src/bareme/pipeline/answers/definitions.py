"""The student's own definitions behind a graded name, as text that can be edited and put back."""

import ast
from dataclasses import dataclass, replace

from ...explain.edits.syntax import syntax_error
from ...notebook.cells import Repaired
from ...notebook.needs import Needs
from ...notebook.statements import MAGIC_LINE, Statement, first_line

LONGEST_DEFINITION = 8_000


@dataclass(frozen=True)
class Definition:
    """`text` is whole lines of a cell, from its line `first`. `stub` is that cell as it was released."""

    name: str
    cell: int
    first: int
    text: str
    stub: str


def stub_of(cell: Repaired) -> str:
    slot = cell.slot or cell.origin
    return slot.released if slot else ""


def _definition(name: str, statement: Statement, cell: Repaired) -> Definition | None:
    node = statement.node
    if cell.rank is None or not isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Assign)):
        return None
    first = first_line(node)
    text = "".join(f"{line}\n" for line in cell.source.split("\n")[first - 1 : node.end_lineno])
    if len(text) > LONGEST_DEFINITION or "\r" in text.replace("\r\n", "") or syntax_error(text):
        return None
    return Definition(name, statement.cell, first, text, stub_of(cell))


def definitions_of(name: str, needs: Needs) -> list[Definition]:
    """Its own and its helpers', in the notebook's order. Another graded name answers for itself."""
    found, seen, waiting = [], {name, *needs.graded}, [name]
    while waiting:
        for statement in needs.providers(current := waiting.pop())[-1:]:
            waiting += statement.reads - seen
            seen |= statement.reads
            if current in statement.defines:
                found.append(_definition(current, statement, needs.cells[statement.cell]))
    return sorted(filter(None, found), key=lambda definition: (definition.cell, definition.first))


def code_of(name: str, needs: Needs) -> str:
    """The statements that it needs, as they were written, less those of the other graded names."""
    seen, waiting, kept = {name, *needs.graded}, [name, "*"], set[Statement]()
    while waiting:
        for statement in needs.providers(waiting.pop()):
            waiting += statement.reads - seen
            seen |= statement.reads
            kept.add(statement)
    texts = []
    for statement in sorted(kept, key=lambda statement: (statement.cell, statement.node.lineno)):
        node, lines = statement.node, needs.cells[statement.cell].source.split("\n")
        texts.append("\n".join(lines[first_line(node) - 1 : node.end_lineno]))
    return "\n\n".join(dict.fromkeys(texts))[:LONGEST_DEFINITION]


def unreadable_cell(name: str, needs: Needs) -> tuple[int, SyntaxError] | None:
    """The cell that should define `name`, if Python cannot read it and no other cell does."""
    providing = {statement.cell for statement in needs.providers(name)}
    for index, parsed in reversed(needs.parsed.items()):
        cell = needs.cells[index]
        is_broken = not parsed.statements or not all(statement.compiled for statement in parsed.statements)
        is_replaced = any(not needs.cells[other].is_blank for other in providing - {index})
        if cell.rank is not None and name in parsed.binds and is_broken and not is_replaced:
            error = syntax_error(cell.source)
            return (index, error) if error and not MAGIC_LINE.match(error.text or "") else None
    return None


def with_source(cells: list[Repaired], index: int, source: str) -> list[Repaired]:
    return [*cells[:index], replace(cells[index], source=source), *cells[index + 1 :]]


def with_texts(
    cells: list[Repaired], definitions: list[Definition], texts: tuple[str, ...]
) -> list[Repaired]:
    """From the last to the first, so that no edit moves the lines of the next."""
    for definition, text in reversed(list(zip(definitions, texts, strict=True))):
        if text != definition.text:
            lines, start = cells[definition.cell].source.split("\n"), definition.first - 1
            lines[start : start + definition.text.count("\n")] = text.removesuffix("\n").split("\n")
            cells = with_source(cells, definition.cell, "\n".join(lines))
    return cells
