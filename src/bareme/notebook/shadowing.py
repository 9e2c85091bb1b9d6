"""Keeps a locked cell's function for the teacher's code, where a student has written one of the same name."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from .cells import Repaired
from .statements import SCOPES, Statement, parse, renamed_at

PLACEHOLDER = re.compile(r"\bNotImplementedError\b|^\s*(pass|\.\.\.)\s*\Z", re.MULTILINE)


def _gives(statement: Statement, name: str) -> bool:
    node = statement.node
    if isinstance(node, SCOPES):
        return not (isinstance(node, ast.FunctionDef) and PLACEHOLDER.search(ast.unparse(node)))
    return isinstance(node, ast.ImportFrom) or (isinstance(node, ast.Assign) and name in statement.defines)


def _uses(statement: Statement, name: str) -> Iterator[ast.Name]:
    """None, where it is also a parameter or a local variable."""
    nodes = list(ast.walk(statement.node))
    found = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
    stores = [node for node in found if not isinstance(node.ctx, ast.Load)]
    is_own = isinstance(statement.node, ast.Assign) and name in statement.defines
    if len(stores) <= is_own and not any(isinstance(node, ast.arg) and node.arg == name for node in nodes):
        yield from found


def _kept_apart(source: str, name: str) -> str:
    """The cell with its own `name` called otherwise. Students still find it under the old one."""
    private, statements = f"_given_{name}", parse(source).statements
    lines = renamed_at(source, [use for s in statements for use in _uses(s, name)], private).split("\n")
    for node in (statement.node for statement in reversed(statements) if name in statement.binds):
        added = f"{name} = {private}"
        if isinstance(node, ast.ImportFrom):
            imported = next(alias.name for alias in node.names if (alias.asname or alias.name) == name)
            added = ast.unparse(ast.ImportFrom(node.module, [ast.alias(imported, private)], node.level))
        elif isinstance(node, SCOPES):
            lines[node.lineno - 1] = re.sub(rf"\b{name}\b", private, lines[node.lineno - 1], count=1)
        lines.insert(node.end_lineno or node.lineno, added)
    return "\n".join(lines)


def with_teachers_functions(cells: list[Repaired], graded: Collection[str]) -> list[Repaired]:
    """The teacher's other cells are there to call a name that students are asked for, so they still do."""
    code = {index: parse(cell.source, index) for index, cell in enumerate(cells) if cell.is_run}
    slots = {index: slot for index in code if (slot := cells[index].slot)}
    locked = [index for index, slot in slots.items() if slot.is_locked and not slot.is_marked]
    students = (s for i, parsed in code.items() if cells[i].rank is not None for s in parsed.statements)
    written = {name for statement in students for name in statement.defines | statement.imports}
    asked = {*graded}.union(*(parse(slot.released).binds for slot in slots.values() if slot.is_answer))
    cells = list(cells)
    for name in sorted(written & set[str]().union(*(code[index].binds for index in locked))):
        giving = [s for index in locked for s in code[index].statements if name in s.binds]
        places = sorted({s.cell for s in giving} if name in asked else locked)
        is_called = any(name in code[index].reads for index in places)
        if is_called and all(_gives(statement, name) for statement in giving):
            for index in places:
                cells[index] = replace(cells[index], source=_kept_apart(cells[index].source, name))
    return cells
