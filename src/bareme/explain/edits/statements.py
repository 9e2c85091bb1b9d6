"""Edits of whole statements: one is changed, dropped, moved, or added."""

import ast
from collections.abc import Iterator

from .operators import arithmetic_for
from .source import EVIDENT, LIKELY, LOOPS, POSSIBLE, REMOTE, Edit, Source

SIZED = ("sequence", "array", "text", "mapping")
BLOCKS = (*LOOPS, ast.If, ast.With)


def is_stub_line(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.unparse(node)


def _last(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _previous(source: Source, node: ast.stmt) -> ast.stmt | None:
    for block in (getattr(source.parents[node], name, []) for name in ("body", "orelse")):
        if node in block[1:] and block[block.index(node) - 1] in source.parents:
            return block[block.index(node) - 1]  # type: ignore[no-any-return]
    return None


def _result(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """A value that is printed, lost, or returned when it should be raised."""
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), args)) | ast.Return(ast.Call(ast.Name("print"), args)):
            if source.clues.gives_none and args:
                for value in dict.fromkeys([", ".join(map(source.of, args)), source.of(args[-1])]):
                    yield source.replace(node, f"return {value}", EVIDENT, "print")
        case ast.Return(value=ast.Call(func=ast.Name(id=name)) | ast.Name(id=name)) if "Error" in name:
            yield source.replace(node, source.of(node).replace("return", "raise", 1), EVIDENT, "raise")
        case ast.Return(value=None):
            for value in _results(source, node):
                yield source.replace(node, f"return {value}", LIKELY, "returned")
        case ast.Expr(value=value) if not isinstance(value, ast.Constant) or isinstance(value.value, int):
            if source.clues.gives_none:
                yield source.replace(node, f"return {source.of(value)}", EVIDENT, "return")
            if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
                yield source.replace_between(value.left, value.comparators[0], "=", EVIDENT, "operator")
            read = [each.id for each in ast.walk(value) if isinstance(each, ast.Name)]
            for name in [name for name in read if name in source.variables(node)][:2]:
                yield source.replace(node, f"{name} = {source.of(value)}", POSSIBLE, "lost")
        case ast.Assign(targets=[target], value=ast.Call(func=ast.Attribute(value=owner)) as call):
            if source.of(target) == source.of(owner):
                yield source.replace(node, source.of(call), LIKELY, "in_place")


def _assignment(source: Source, node: ast.stmt) -> Iterator[Edit]:
    if isinstance(node, ast.AugAssign):
        for other, rank in (*arithmetic_for(source, node.op), ("", POSSIBLE)):
            yield source.replace_between(node.target, node.value, f"{other}=", rank, "operator")
        if source.may_be(node.target, "array", "sequence"):
            value = ast.unparse(ast.BinOp(node.target, node.op, node.value))
            yield source.replace(node, f"{source.of(node.target)} = {value}", LIKELY, "copy")
    elif isinstance(node, ast.Assign) and source.around(node, (*LOOPS, ast.ClassDef)):
        yield source.replace_between(node.targets[-1], node.value, "+=", LIKELY, "operator")


def _keyword(source: Source, node: ast.stmt) -> Iterator[Edit]:
    start, line = source.start(node), node.lineno
    swaps = {"break": ["continue"], "continue": ["break"], "while": ["if"], "elif": ["if"], "if": ["while"]}
    if isinstance(_previous(source, node), ast.If):
        swaps["if"] = ["elif", "while"]
    if isinstance(node, (ast.Break, ast.Continue, ast.While, ast.If)):
        word = next((word for word in swaps if source.text.startswith(word, start)), "")
        for other in swaps.get(word, []):
            yield Edit(POSSIBLE, "keyword", line, start, start + len(word), other)


def _dropped(source: Source, node: ast.stmt) -> Iterator[Edit]:
    if is_stub_line(node):
        yield source.replace(node, "pass", EVIDENT, "stub")
    elif not isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Pass, *LOOPS)):
        is_small = _last(node) - node.lineno < 2 and not source.of(node).startswith("print")
        if is_small and source.around(node, ast.FunctionDef):
            text = "" if source.of(node).startswith("elif") else "pass"
            yield source.replace(node, text, POSSIBLE, "needless")


def _moved(source: Source, node: ast.stmt) -> Iterator[Edit]:
    first, last = node.lineno, _last(node)

    def at(margin: str, rank: int, start: int = first) -> Edit:
        return source.replace_lines(
            start, last, source.moved(start, last, margin), rank, "indentation", start
        )

    holder = source.parents[node]
    while isinstance(holder, BLOCKS) and _last(holder) == last:
        is_early = isinstance(node, ast.Return) and isinstance(holder, LOOPS)
        if (before := _previous(source, node)) or getattr(source.parents[node], "orelse", []) != [node]:
            if before:
                yield at(source.margin(holder.lineno), EVIDENT if is_early else LIKELY)
        elif isinstance(holder, LOOPS) and source.lines[first - 2].strip().startswith("else"):
            lines = source.moved(first, last, source.margin(holder.lineno))
            yield source.replace_lines(first - 1, last, lines, EVIDENT, "early", first)
        holder = source.parents[holder]
    inner = before = _previous(source, node)
    while isinstance(inner, BLOCKS):
        inner = (getattr(inner, "orelse", None) or inner.body)[-1]
        yield at(source.margin(inner.lineno), POSSIBLE)
    if isinstance(node, LOOPS):
        yield from _across_loop(source, node)
    if before and not isinstance(node, ast.Return):
        lines = source.lines[first - 1 : last] + source.lines[before.lineno - 1 : first - 1]
        yield source.replace_lines(before.lineno, last, lines, REMOTE, "place", before.lineno)


def _across_loop(source: Source, loop: ast.For | ast.While) -> Iterator[Edit]:
    """A variable is set once where it should be at each turn, or the reverse."""
    top, outside = loop.body[0].lineno, source.margin(loop.lineno)
    before = _previous(source, loop)
    while isinstance(before, ast.Assign):
        lines = source.lines[_last(before) : top - 1]
        lines += source.moved(before.lineno, _last(before), source.margin(top))
        yield source.replace_lines(before.lineno, top - 1, lines, POSSIBLE, "place", before.lineno)
        before = _previous(source, before)
    for inside in loop.body[:2]:
        if isinstance(inside, ast.Assign) and len(loop.body) > 1:
            lines = source.moved(inside.lineno, _last(inside), outside)
            lines += source.lines[loop.lineno - 1 : inside.lineno - 1]
            yield source.replace_lines(loop.lineno, _last(inside), lines, LIKELY, "place", inside.lineno)


def _results(source: Source, node: ast.stmt) -> list[str]:
    lengths = [f"len({name})" for name in source.parameters(node, *SIZED)]
    return [*reversed(source.variables(node)), *lengths, "False", "True", "0", "-1", "[]"]


def _added_to_function(source: Source, node: ast.stmt) -> Iterator[Edit]:
    if not isinstance(node, ast.FunctionDef):
        return
    body = [statement for statement in node.body if statement in source.parents] or node.body
    top, last, margin = body[0].lineno, _last(node), source.margin(body[0].lineno)
    if not isinstance(body[-1], ast.Return) and (source.clues.gives_none or source.clues.errors):
        line = _last(next((s for s in reversed(body) if not isinstance(s, (ast.Expr, ast.Pass))), body[-1]))
        for value in _results(source, node) + ["self"] * bool(source.around(node, ast.ClassDef)):
            rank = LIKELY if source.clues.gives_none else REMOTE
            yield source.replace_lines(last + 1, last, [f"{margin}return {value}"], rank, "ending", line)
    for name in source.parameters(node, *SIZED):
        if source.clues.has_empty_argument:
            for value in ("0", "False", "True", "[]", "None", "1", name):
                lines = [f"{margin}if len({name}) == 0: return {value}"]
                yield source.replace_lines(top, top - 1, lines, POSSIBLE, "empty", top)
        if source.clues.modifies:
            yield source.replace_lines(
                top, top - 1, [f"{margin}{name} = {name}.copy()"], POSSIBLE, "shared", top
            )


def _added_to_block(source: Source, node: ast.stmt) -> Iterator[Edit]:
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
        added += [
            f"{name} {sign}= 1" for name in source.variables(node, "integer") if name in read for sign in "+-"
        ]
    if isinstance(node, (ast.If, ast.While)) and not isinstance(node.body[-1], (ast.Return, ast.Break)):
        last, margin = _last(node.body[-1]), source.margin(node.body[0].lineno)
        for text in added:
            yield source.replace_lines(last + 1, last, [margin + text], POSSIBLE, "missing", node.lineno)


def _of_code_that_ran(source: Source, node: ast.stmt) -> Iterator[Edit]:
    if source.has_run(node):
        for rule in (_result, _assignment, _keyword, _dropped, _added_to_function, _added_to_block):
            yield from rule(source, node)


RULES = (_of_code_that_ran, _moved)
