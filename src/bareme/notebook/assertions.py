"""Splits each assertion of a cell in two: the values that the notebook gives, and the judgement on them."""

import ast
import copy
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from ..grading.safe_functions import METHODS, is_an_assertion
from ..grading.watched import Assertion
from ..sandbox.witness import NAME
from .statements import SCOPES

# The judge that a call's function is, or nothing.
Resolver = Callable[[ast.expr], str]

SINGLETONS = (None, True, False)
UNWATCHABLE = (ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)
TOLERANCES = (ast.Add, ast.Mult, ast.Div, ast.BitAnd, ast.BitOr)


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _is_a_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and any(node.value is each for each in SINGLETONS)


def _names(node: ast.expr) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _root(node: ast.expr) -> str:
    while isinstance(node, (ast.Call, ast.Attribute, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


class _Splitter:
    """`split` gives two versions of an expression: one that tells the witness its values, and one that
    reads them back. Only comparisons and judges are left in the second, so it can do no harm.
    """

    def __init__(self, name: str, resolve: Resolver) -> None:
        self._name, self._resolve, self._sites = name, resolve, 0
        self.judges: list[tuple[int, str]] = []

    def is_a_judgement(self, node: ast.expr) -> bool:
        match node:
            case ast.Compare(ops=operators, comparators=others):
                pairs = zip(operators, others, strict=True)
                return all(_is_a_singleton(o) or not isinstance(op, (ast.Is, ast.IsNot)) for op, o in pairs)
            case ast.BoolOp() | ast.UnaryOp() | ast.BinOp(op=ast.Sub()):
                return True
            case ast.BinOp(left=left, op=operator, right=right):
                return isinstance(operator, TOLERANCES) and any(map(self.is_a_judgement, (left, right)))
            case ast.Call(func=function) if self._resolve(function):
                return True
            case ast.Call(func=ast.Attribute(value=receiver, attr=method)) if method in METHODS:
                return method == "equals" or self.is_a_judgement(receiver)
            case ast.ListComp(elt=item, generators=loops) | ast.GeneratorExp(elt=item, generators=loops):
                # A loop is put in front of these, so the first one would no longer see such a name.
                hides_a_name = _names(loops[0].iter) & set[str]().union(
                    *(_names(each.target) for each in loops)
                )
                return self.is_a_judgement(item) and not (
                    hides_a_name or any(each.is_async for each in loops)
                )
        return False

    def _told(self, method: str, node: ast.expr) -> tuple[ast.expr, int]:
        self._sites += 1
        arguments = [ast.Constant(self._name), ast.Constant(self._sites), node]
        function = ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load())
        return ast.Call(function, arguments, []), self._sites

    def split(self, node: ast.expr) -> tuple[ast.expr, ast.expr]:
        if isinstance(node, ast.Constant):
            return node, node
        if not (self.is_a_judgement(node) or isinstance(node, (ast.List, ast.Tuple, ast.Starred))):
            told, site = self._told("value", node)
            return told, _expression(f"value({site})")
        inside: Any = copy.copy(node)
        outside: Any = copy.copy(node)
        if isinstance(node, (ast.ListComp, ast.GeneratorExp)):
            self._split_loop(inside, outside)
        elif isinstance(node, ast.Call):
            self._split_call(inside, outside)
        else:
            self._split_fields(inside, outside, node._fields)
        return inside, outside

    def _split_fields(self, inside: ast.AST, outside: ast.AST, fields: Collection[str]) -> None:
        for field in fields:
            value = getattr(inside, field, None)
            if isinstance(value, ast.expr):
                told, read = self.split(value)
                setattr(inside, field, told)
                setattr(outside, field, read)
            elif isinstance(value, list) and value and isinstance(value[0], ast.expr):
                pairs = [self.split(each) for each in value]
                setattr(inside, field, [told for told, _ in pairs])
                setattr(outside, field, [read for _, read in pairs])

    def _split_call(self, inside: ast.Call, outside: ast.Call) -> None:
        if judge := self._resolve(inside.func):
            inside.func, site = self._told("function", inside.func)
            outside.func = _expression(f"judge[{site}]")
            self.judges.append((site, judge))
        else:
            inside.func, outside.func = copy.copy(inside.func), copy.copy(inside.func)
            self._split_fields(inside.func, outside.func, ["value"])
        self._split_fields(inside, outside, ["args"])
        keywords = [(keyword.arg, *self.split(keyword.value)) for keyword in inside.keywords]
        inside.keywords = [ast.keyword(name, told) for name, told, _ in keywords]
        outside.keywords = [ast.keyword(name, read) for name, _, read in keywords]

    def _split_loop(self, inside: ast.GeneratorExp, outside: ast.GeneratorExp) -> None:
        """Outside, only the number of turns matters. A loop must also be seen to start: `all` may not be."""
        start, start_site = self._told("value", ast.Constant(True))
        turn, turn_site = self._told("value", ast.Constant(True))
        *loops, last = inside.generators
        once = ast.comprehension(ast.Name("__once__", ast.Store()), _expression("(0,)"), [start], 0)
        inside.generators = [once, *loops, ast.comprehension(last.target, last.iter, [*last.ifs, turn], 0)]
        model = _expression(f"[0 for _ in (0,) if value({start_site}) for _ in turns({turn_site})]")
        outside.generators = vars(model)["generators"]
        self._split_fields(inside, outside, ["elt"])


class Found(NamedTuple):
    """An assertion, or nothing for one that cannot be judged outside, and the statements that it lies in."""

    assertion: Assertion | None
    within: tuple[ast.AST, ...]


class Watcher(ast.NodeTransformer):
    """Rewrites the statements of a cell so that they report to the witness.

    `asked` are the names of the answers. Any other value that is asserted bare was judged elsewhere.
    """

    def __init__(self, cell: str, resolve: Resolver, asked: Collection[str]) -> None:
        self._cell, self._resolve, self._asked = cell, resolve, asked
        self._within: list[ast.AST] = []
        self.found: list[Found] = []

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr):
            return node
        self._within.append(node)
        super().generic_visit(node)
        return self._within.pop()

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        return self._watched(node, "test", "assert ")

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        is_one = isinstance(node.value, ast.Call) and is_an_assertion(self._resolve(node.value.func))
        return self._watched(node, "value", "") if is_one else node

    def _watched(self, node: ast.stmt, field: str, keyword: str) -> ast.stmt:
        name, claim = f"{self._cell}:{len(self.found)}", getattr(node, field)
        splitter, within = _Splitter(name, self._resolve), tuple(self._within)
        definitions = [each for each in within if isinstance(each, SCOPES)]
        if (
            not (splitter.is_a_judgement(claim) or _root(claim) in self._asked)
            or any(isinstance(each, UNWATCHABLE) for each in ast.walk(node))
            or (definitions and isinstance(definitions[-1], ast.ClassDef))
        ):
            self.found.append(Found(None, within))
            return node
        inside, outside = splitter.split(claim)
        setattr(node, field, ast.copy_location(inside, claim))
        place, code = f"line {node.lineno} of the cell {self._cell}", keyword + ast.unparse(outside)
        self.found.append(Found(Assertion(name, place, code, tuple(splitter.judges)), within))
        watch = ast.Call(ast.Name(NAME, ast.Load()), [ast.Constant(name)], [])
        return ast.copy_location(ast.With([ast.withitem(watch)], [node]), node)
