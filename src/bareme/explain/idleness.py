"""Tells an attempt from an idle answer, which earns nothing however near it is to a right one."""

import ast
import contextlib
from collections.abc import Callable, Iterator

from .edits.statements import is_stub_line
from .observing import Observation, is_idle_result

WORK = (
    ast.BinOp,
    ast.AugAssign,
    ast.Compare,
    ast.BoolOp,
    ast.Subscript,
    ast.Call,
    ast.comprehension,
    ast.For,
)
CONTROL = (ast.For, ast.While, ast.If, ast.IfExp, ast.comprehension)
IDLE_CALLS = ("print", "list", "dict", "set", "tuple")


def _heading(statement: ast.stmt) -> str:
    return ast.unparse(statement).partition("\n")[0]


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _own_nodes(child)


def _written(definition: str, stub: str) -> list[ast.stmt]:
    """The statements that are the student's own."""
    given = set()
    with contextlib.suppress(SyntaxError):
        given = {_heading(node) for node in ast.walk(ast.parse(stub)) if isinstance(node, ast.stmt)}
    statements = (node for node in ast.walk(ast.parse(definition)) if isinstance(node, ast.stmt))
    ignored = (ast.FunctionDef, ast.ClassDef, ast.Raise, ast.Pass)
    return [node for node in statements if not isinstance(node, ignored) and _heading(node) not in given]


def _is_work(node: ast.AST) -> bool:
    return isinstance(node, WORK) and getattr(getattr(node, "func", None), "id", "") not in IDLE_CALLS


def is_idle(definition: str, stub: str, observations: Callable[[], list[Observation]] = list) -> bool:
    """It computes nothing; or it runs straight to zeros, a constant, or one of its arguments."""
    written = _written(definition, stub)
    nodes = [node for statement in written for node in _own_nodes(statement)]
    if definition.startswith("class"):
        return not any(isinstance(node, (ast.Attribute, *WORK)) for node in nodes)
    if not any(map(_is_work, nodes)):
        return True
    is_straight = not any(isinstance(node, CONTROL) for node in nodes)
    return is_straight and sum(map(_is_work, nodes)) <= 3 and is_idle_result(observations())


def has_code_under_stub_line(definition: str) -> bool:
    blocks = (node.body for node in ast.walk(ast.parse(definition)) if isinstance(node, ast.FunctionDef))
    return any(is_stub_line(statement) for body in blocks for statement in body[:-1])
