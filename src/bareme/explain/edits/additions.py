"""Edits that add a statement."""

import ast
from collections.abc import Iterator

from .source import LIKELY, LOOPS, POSSIBLE, REMOTE, SIZED, Edit, Source, last_line

CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.Call)


def results(source: Source, node: ast.stmt) -> list[str]:
    """What a function might return there."""
    lengths = [f"len({name})" for name in source.parameters(node, *SIZED)]
    return [*reversed(source.variables(node)), *lengths, "False", "True", "0", "-1", "[]"]


def _body(source: Source, node: ast.FunctionDef) -> list[ast.stmt]:
    return [statement for statement in node.body if statement in source.parents] or node.body


def _ending(source: Source, node: ast.stmt) -> Iterator[Edit]:
    if not isinstance(node, ast.FunctionDef) or isinstance(node.body[-1], ast.Return):
        return
    body, last, clues = _body(source, node), last_line(node), source.clues
    line = last_line(next((s for s in reversed(body) if not isinstance(s, (ast.Expr, ast.Pass))), body[-1]))
    for value in results(source, node) + ["self"] * bool(source.around(node, ast.ClassDef)):
        if clues.gives_none or clues.errors:
            lines, rank = (
                [f"{source.margin(body[0].lineno)}return {value}"],
                LIKELY if clues.gives_none else REMOTE,
            )
            yield source.replace_lines(last + 1, last, lines, rank, "ending", line)


def _opening(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """A special case, a copy of an argument, or a first value."""
    if not isinstance(node, ast.FunctionDef):
        return
    top, clues = _body(source, node)[0].lineno, source.clues

    def first(text: str, rank: int, kind: str, line: int) -> Edit:
        return source.replace_lines(top, top - 1, [source.margin(top) + text], rank, kind, line)

    for name in source.parameters(node, *SIZED):
        line = clues.line_that_empty_stops
        for value in ("0", "False", "True", "[]", "None", "1", name) if clues.has_empty_argument else ():
            kind = "empty_stops" if line else "empty"
            yield first(f"if len({name}) == 0: return {value}", POSSIBLE, kind, line or node.lineno)
        if clues.modifies:
            yield first(f"{name} = {name}.copy()", POSSIBLE, "shared", top)
    for name in source.parameters(node, "integer") if clues.has_zero_argument else ():
        for value in ("0", "1", "[]", "False", "True"):
            yield first(f"if {name} == 0: return {value}", POSSIBLE, "zero", node.lineno)
    for name in sorted(clues.unknown_names):
        for value in ("0", "False", "[]", "True", "1", "''", "{}"):
            yield first(f"{name} = {value}", LIKELY, "unset", min(clues.error_lines, default=top))


def _unshared(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """A container that is made once, as a default value or in a class, is made for each call instead."""
    if not isinstance(node, ast.FunctionDef):
        return
    top, owner = _body(source, node)[0].lineno, source.around(node, ast.ClassDef)
    added = [
        (f"{parameter.arg} = {parameter.arg}.copy()", "default", default.lineno)
        for parameter, default in zip(node.args.args[::-1], node.args.defaults[::-1], strict=False)
        if isinstance(default, CONTAINERS)
    ]
    for each in owner.body if owner and node.name == "__init__" else ():
        if isinstance(each, ast.Assign) and isinstance(each.value, CONTAINERS):
            added.append((f"self.{ast.unparse(each)}", "class_attribute", each.lineno))
    for text, kind, line in added:
        yield source.replace_lines(top, top - 1, [source.margin(top) + text], LIKELY, kind, line)


def _in_a_block(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """A loop that is not left, a counter that stands still, a record that is not kept."""
    added = []
    if isinstance(node, ast.If) and source.around(node, LOOPS):
        added.append("break")
        if isinstance(node.test, ast.Compare):
            sides = [node.test.left, node.test.comparators[0]]
            for kept, seen in (sides, sides[::-1]):
                if isinstance(kept, ast.Name) and not isinstance(seen, ast.Constant):
                    added.append(f"{kept.id} = {source.of(seen)}")
    elif isinstance(node, ast.While):
        read = {each.id for each in ast.walk(node.test) if isinstance(each, ast.Name)}
        counters = [name for name in source.variables(node, "integer") if name in read]
        added += [f"{name} {sign}= 1" for name in counters for sign in "+-"]
    if isinstance(node, (ast.If, ast.While)) and not isinstance(node.body[-1], (ast.Return, ast.Break)):
        last, margin = last_line(node.body[-1]), source.margin(node.body[0].lineno)
        for text in added:
            yield source.replace_lines(last + 1, last, [margin + text], POSSIBLE, "missing", node.lineno)


RULES = (_ending, _opening, _unshared, _in_a_block)
