"""Cuts definitions out of the teacher's Python files, and renames or replaces them."""

import ast
import re
from collections.abc import Collection
from functools import cache
from typing import Literal

from ..notebook.statements import SCOPES, first_line, renamed_at

COURSE_IMPORT = re.compile(r"from (graders|reference|bareme)\b")
FUTURE = re.compile(r"^from __future__ import .*\n?", re.MULTILINE)


def _is_mistake(decorator: ast.expr) -> bool:
    return ast.unparse(decorator).startswith("mistake(")


def mistake_decorators(grader: str) -> dict[str, ast.expr]:
    definitions = (node for node in ast.parse(grader).body if isinstance(node, SCOPES))
    return {node.name: each for node in definitions for each in node.decorator_list if _is_mistake(each)}


def _lines_of(node: ast.stmt | ast.expr) -> range:
    first = first_line(node)
    return range(first - 1, node.end_lineno or first)


def _binds(node: ast.stmt) -> set[str]:
    if isinstance(node, SCOPES):
        return {node.name}
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _reads(node: ast.AST) -> set[str]:
    """A function's parameters are its own."""
    names = {node.id} if isinstance(node, ast.Name) else set()
    names = names.union(*map(_reads, ast.iter_child_nodes(node)))
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        names -= {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}
    # An annotation that names a class before it exists is only allowed by `from __future__`.
    is_annotated = getattr(node, "annotation", None) or getattr(node, "returns", None)
    return names | {"annotations"} if is_annotated else names


@cache
def _statements(module: str) -> list[tuple[set[str], set[str], str]]:
    """For each top-level statement: the names that it binds, those that it reads, and its text."""
    lines, found = module.split("\n"), []
    for node in ast.parse(module).body:
        numbers = set(_lines_of(node))
        if isinstance(node, SCOPES):
            numbers.difference_update(*map(_lines_of, filter(_is_mistake, node.decorator_list)))
            node.decorator_list = [each for each in node.decorator_list if not _is_mistake(each)]
        if not COURSE_IMPORT.match(text := "\n".join(lines[number] for number in sorted(numbers))):
            found.append((_binds(node), _reads(node), text))
    return found


def joined(*pieces: str) -> str:
    """Pieces of code as one, which `from __future__` must open."""
    code = "\n\n\n".join(piece.strip() for piece in pieces if piece.strip())
    futures = dict.fromkeys(line.strip() for line in FUTURE.findall(code))
    return "\n".join([*futures, FUTURE.sub("", code)])


def extract(module: str, names: Collection[str], given: Collection[str] = ()) -> str:
    """The statements that define `names`, with all that they need except what is `given`."""
    needed, size = set(names), 0
    while len(needed) > size:
        size = len(needed)
        for binds, reads, _ in _statements(module):
            if binds & needed:
                needed |= reads - set(given)
    texts = dict.fromkeys(text for binds, _, text in _statements(module) if binds & needed)
    return joined("".join(f"\n\n\n{text}" if "\n" in text else f"\n{text}" for text in texts))


def defines(name: str, code: str) -> bool:
    return bool(re.search(rf"^((async +)?def +|class +)?{re.escape(name)}\b", code, re.MULTILINE))


def kind_of(name: str, code: str) -> Literal["function", "class", "variable"]:
    if re.search(rf"^class +{name}\b", code, re.MULTILINE):
        return "class"
    return "function" if re.search(rf"^(async +)?def +{name}\b", code, re.MULTILINE) else "variable"


def with_uses_renamed(code: str, old: str, new: str) -> str:
    uses = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name) and node.id == old]
    return renamed_at(code, uses, new)


def renamed(code: str, old: str, new: str) -> str:
    """Rename a function or a class."""
    if kind_of(old, code) == "class":
        return re.sub(rf"^class +{old}\b", f"class {new}", with_uses_renamed(code, old, new), flags=re.M)
    return re.sub(rf"(?<![\w.]){old}(?=\()", new, code)


def with_definition(module: str, name: str, code: str) -> str:
    """The module, with `code` in place of its own last definition of `name`.

    What the module has already is not repeated: two exception classes of one name would not be the same.
    """
    body, lines = ast.parse(module).body, module.split("\n")
    place = [node for node in body if name in _binds(node)][-1]
    above = {ast.dump(node) for node in body if node.lineno < place.lineno}
    new = code.split("\n")
    for node in reversed(ast.parse(code).body):
        if ast.dump(node) in above:
            del new[_lines_of(node).start : _lines_of(node).stop]
    lines[_lines_of(place).start : _lines_of(place).stop] = ["\n".join(new).strip()]
    return joined("\n".join(lines)) + "\n"
