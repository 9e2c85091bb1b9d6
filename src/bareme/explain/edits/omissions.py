"""Edits that add what a value lacks: a copy, a factor, a term, a last step, the right order."""

import ast
import itertools
import re
from collections.abc import Iterator

from .source import LIKELY, POSSIBLE, REMOTE, Edit, Source

NUMERIC = ("integer", "real", "array")


def _is_a_result(source: Source, node: ast.expr) -> bool:
    """Whether a statement assigns it or returns it, alone or in a tuple."""
    parent = source.parents[node]
    if isinstance(parent, ast.Tuple):
        return _is_a_result(source, parent)
    if isinstance(parent, ast.Call):
        return getattr(parent.func, "attr", "") == "append" and node in parent.args
    return isinstance(parent, (ast.Assign, ast.AugAssign, ast.Return)) and parent.value is node


def _is_a_term(source: Source, node: ast.expr) -> bool:
    parent = source.parents[node]
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, (ast.Add, ast.Sub))


def _copy(source: Source, node: ast.expr) -> Iterator[Edit]:
    is_shared = isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)) and _is_a_result(source, node)
    if is_shared and source.may_be(node, "sequence", "array", "mapping"):
        yield source.replace(
            node, f"{source.of(node)}.copy()", LIKELY if source.sort(node) else REMOTE, "copy"
        )
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "asarray":
        yield source.replace(node, f"{source.of(node)}.copy()", LIKELY, "copy")


def _shape(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not (source.has_arrays and source.may_be(node, "array")):
        return
    parent, text = source.parents[node], source.tight(node)
    is_multiplied = isinstance(getattr(parent, "op", None), ast.MatMult) or (
        isinstance(parent, ast.Call) and getattr(parent.func, "attr", "") == "dot" and node in parent.args
    )
    if is_multiplied or (_is_a_result(source, node) and isinstance(parent, ast.Return)):
        yield source.replace(node, f"{text}.T", LIKELY if source.clues.errors else POSSIBLE, "shape")
    elif isinstance(parent, ast.BinOp):
        yield source.replace(node, f"{text}[:, None]", POSSIBLE if source.clues.errors else REMOTE, "shape")


def _numeric_step(source: Source, node: ast.expr) -> Iterator[Edit]:
    is_result, text = _is_a_result(source, node), source.tight(node)
    if isinstance(node, (ast.Constant, ast.Tuple)) or not source.may_be(node, *NUMERIC):
        return
    is_computing = source.has_arrays or "real" in source.clues.sorts.values()
    is_returned = isinstance(source.parents[node], ast.Return)
    if not (is_returned or (is_computing and (is_result or _is_a_term(source, node)))):
        if is_result and isinstance(node, ast.BinOp):
            yield source.replace(node, f"abs({source.of(node)})", REMOTE, "step")
            yield source.replace(node, f"{text} ** 2", REMOTE, "step")
        return
    steps = [f"{text} ** 2", f"abs({source.of(node)})"]
    if source.numpy:
        steps += [f"{source.numpy}.log({source.of(node)})"]
    if is_result:
        steps += [f"{text} ** 0.5", f"1 - {text}"]
        yield source.replace(node, f"-{text}", POSSIBLE, "sign")
    if is_result and source.numpy:
        steps += [f"{source.numpy}.{name}({source.of(node)})" for name in ("mean", "sum")]
    yield from (source.replace(node, step, POSSIBLE if is_returned else REMOTE, "step") for step in steps)
    lengths = [f"len({name})" for name in source.parameters(node, "sequence", "array")[:2]]
    counts = [name for name in source.variables(node, "integer") if name in source.clues.sorts]
    factors = [f"{text} / {divisor}" for divisor in (*counts, *lengths, 2)]
    factors += [f"{factor} * {text}" for factor in (2, *source.parameters(node, "real"))]
    yield from (source.replace(node, factor, REMOTE, "factor") for factor in factors)
    if is_result and is_computing:
        for name in dict.fromkeys([*sorted(source.unread), *source.parameters(node, "real")]):
            yield source.replace(node, f"{source.of(node)} + {name}", REMOTE, "factor")


def _term(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A weighted term, such as a penalty, whose weight the formula does not read."""
    if isinstance(node, ast.BinOp) and _is_a_result(source, node):
        known, words = source.clues.sorts, re.findall(r"\w+", source.of(node))
        weights = [name for name in source.parameters(node, "real") if name in known and name not in words]
        arrays = [name for name in source.parameters(node, "array") if name in known]
        for factor, weight, array in itertools.product(("", "2 * "), weights, arrays):
            yield source.replace(node, f"{source.of(node)} + {factor}{weight} * {array}", REMOTE, "term")


def _conversion(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not _is_a_result(source, node) or isinstance(node, (ast.Constant, ast.Tuple, ast.Compare)):
        return
    parent, text = source.parents[node], source.of(node)
    if isinstance(parent, ast.AugAssign) and "TypeError" in source.clues.errors:
        yield from (source.replace(node, other, LIKELY, "type") for other in (f"[{text}]", f"str({text})"))
    if isinstance(parent, ast.AugAssign) and source.sort(parent.target) == "sequence":
        yield source.replace(node, f"({text},)", LIKELY, "type")
    if isinstance(parent, ast.Return) and source.may_be(node, "sequence", "array", "other", "text"):
        yield source.replace(node, f"{source.tight(node)}[::-1]", POSSIBLE, "step")
        yield source.replace(node, f"list({text})", REMOTE, "type")
        if isinstance(node, ast.Call):
            yield source.replace(node, f"{text}[0]", REMOTE, "item")
    if isinstance(node, (ast.Subscript, ast.Name)) and "text" in source.clues.sorts.values():
        yield source.replace(node, f"float({text})", REMOTE, "type")


def _swapped_variables(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp) and not isinstance(source.parents[node], ast.BinOp):
        text, sorts = source.of(node), source.clues.exact_sorts
        names = [name for name in dict.fromkeys(re.findall(r"\w+", text)) if name in sorts]
        for one, other in itertools.combinations(names, 2):
            if sorts[one] == sorts[other]:
                swap = {one: other, other: one}
                pieces = [swap.get(piece) or piece for piece in re.split(r"(\w+)", text)]
                yield source.replace(node, "".join(pieces), REMOTE, "order")


def _swapped_pair(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.Tuple) and 1 < len(node.elts) < 5:
        for one, other in zip(node.elts, node.elts[1:], strict=False):
            start, end = source.start(one), source.end(other)
            yield Edit(POSSIBLE, "order", one.lineno, start, end, f"{source.of(other)}, {source.of(one)}")


RULES = (_copy, _shape, _numeric_step, _term, _conversion, _swapped_variables, _swapped_pair)
