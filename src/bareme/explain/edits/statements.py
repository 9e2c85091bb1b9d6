"""Edits of whole statements: one is changed, or dropped."""

import ast
from collections.abc import Iterator

from .additions import results
from .operators import arithmetic_for
from .source import EVIDENT, LIKELY, LOOPS, POSSIBLE, Edit, Source, last_line


def is_stub_line(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.unparse(node)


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
            for value in results(source, node):
                yield source.replace(node, f"return {value}", LIKELY, "returned")
        case ast.Expr(value=value) if not isinstance(value, ast.Constant) or isinstance(value.value, int):
            if source.clues.gives_none:
                yield source.replace(node, f"return {source.of(value)}", EVIDENT, "return")
            if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
                yield source.replace_between(value.left, value.comparators[0], "=", EVIDENT, "operator")
            read = [each.id for each in ast.walk(value) if isinstance(each, ast.Name)]
            for name in [name for name in read if name in source.variables(node)][:2]:
                rank = POSSIBLE if isinstance(value, ast.Call) else EVIDENT
                yield source.replace(node, f"{name} = {source.of(value)}", rank, "lost")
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
    if any(isinstance(before, ast.If) for before in source.siblings(node)[0][-1:]):
        swaps["if"] = ["elif", "while"]
    if isinstance(node, (ast.Break, ast.Continue, ast.While, ast.If)):
        word = next((word for word in swaps if source.text.startswith(word, start)), "")
        for other in swaps.get(word, []):
            yield Edit(POSSIBLE, "keyword", line, start, start + len(word), other)


def _dropped(source: Source, node: ast.stmt) -> Iterator[Edit]:
    if is_stub_line(node):
        yield source.replace(node, "pass", EVIDENT, "stub")
    elif not isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Pass, *LOOPS)):
        is_small = last_line(node) - node.lineno < 2 and not source.of(node).startswith("print")
        if is_small and source.around(node, ast.FunctionDef):
            text = "" if source.of(node).startswith("elif") else "pass"
            yield source.replace(node, text, POSSIBLE, "needless")


RULES = (_result, _assignment, _keyword, _dropped)
