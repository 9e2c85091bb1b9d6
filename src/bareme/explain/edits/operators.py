"""Edits of comparisons, arithmetic, constants and bounds."""

import ast
from collections.abc import Iterator

from .source import EVIDENT, LIKELY, POSSIBLE, REMOTE, Edit, Source

# The first of each is the likeliest.
COMPARISONS: dict[type, tuple[str, ...]] = {
    ast.Lt: ("<=", ">", ">=", "==", "!="),
    ast.LtE: ("<", ">=", ">", "==", "!="),
    ast.Gt: (">=", "<", "<=", "!=", "=="),
    ast.GtE: (">", "<=", "<", "==", "!="),
    ast.Eq: ("!=", "<=", ">=", "<", ">", "in"),
    ast.NotEq: ("==", "<", ">", "<=", ">=", "not in"),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
    ast.Is: ("==", "is not"),
    ast.IsNot: ("!=", "is"),
}
ARITHMETIC: dict[type, tuple[str, ...]] = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+",),
    ast.Mult: ("/", "+", "**", "@"),
    ast.Div: ("//", "*"),
    ast.FloorDiv: ("/", "%"),
    ast.Mod: ("//",),
    ast.Pow: ("*",),
    ast.MatMult: ("*",),
    ast.BitXor: ("**",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
}
COUNTING = ("range", "randint", "randrange", "arange", "integers")


def arithmetic_for(source: Source, operator: ast.operator) -> Iterator[tuple[str, int]]:
    for place, other in enumerate(ARITHMETIC.get(type(operator), ())):
        if other != "@" or source.has_arrays:
            yield other, POSSIBLE if place else LIKELY


def _comparison(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Compare):
        return
    operands = [node.left, *node.comparators]
    for left, operator, right in zip(operands, node.ops, operands[1:], strict=False):
        if source.of(right) in ("[]", "()", "''", '""') and len(node.ops) == 1:
            sign = "==" if isinstance(operator, (ast.Eq, ast.Is)) else "!="
            yield source.replace(node, f"len({source.of(left)}) {sign} 0", EVIDENT, "emptiness")
        for place, other in enumerate(COMPARISONS[type(operator)]):
            yield source.replace_between(left, right, other, LIKELY if place else EVIDENT, "comparison")
    if len(node.ops) == 1 and isinstance(right, ast.Constant) and type(right.value) is int:
        # `n >= 2` is `n > 1`, whose edits it would otherwise miss.
        step = {ast.GtE: -1, ast.Lt: -1, ast.Gt: 1, ast.LtE: 1}.get(type(operator))
        for other in ("==", "!=") if step else ():
            text = f"{source.tight(left)} {other} {right.value + (step or 0)}"
            yield source.replace(node, text, LIKELY, "comparison")


def _condition(source: Source, node: ast.expr) -> Iterator[Edit]:
    parent = source.parents[node]
    match node:
        case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=operand):
            yield source.replace(node, source.tight(operand), LIKELY, "condition")
        case ast.BoolOp(op=operator, values=values):
            word, other = ("and", "or") if isinstance(operator, ast.And) else ("or", "and")
            yield source.replace_between(values[0], values[1], other, LIKELY, "condition")
            for dropped in values:
                kept = f" {word} ".join(source.tight(value) for value in values if value is not dropped)
                yield source.replace(node, kept, POSSIBLE, "condition")
        case ast.Name() | ast.Call() | ast.Subscript() | ast.Attribute():
            if getattr(parent, "test", None) is node or isinstance(parent, (ast.BoolOp, ast.Return)):
                rank = REMOTE if isinstance(parent, ast.Return) else LIKELY
                yield source.replace(node, f"not {source.of(node)}", rank, "condition")


def _regrouped(source: Source, node: ast.BinOp) -> Iterator[str]:
    def joined(left: ast.expr, operator: ast.operator, right: ast.expr) -> ast.BinOp:
        return ast.BinOp(left, operator, right)

    if isinstance(left := node.left, ast.BinOp):
        yield ast.unparse(joined(left.left, left.op, joined(left.right, node.op, node.right)))
    if isinstance(right := node.right, ast.BinOp):
        yield ast.unparse(joined(joined(node.left, node.op, right.left), right.op, right.right))


def _arithmetic(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield source.replace(node, source.of(node.operand), LIKELY, "sign")
    if not isinstance(node, ast.BinOp):
        return
    left, right = node.left, node.right
    for other, rank in arithmetic_for(source, node.op):
        yield source.replace_between(left, right, other, rank, "operator")
    for kept, dropped in ((left, right), (right, left)):
        if source.of(dropped) == "1" and isinstance(node.op, (ast.Add, ast.Sub)):
            yield source.replace(node, source.of(kept), LIKELY, "bound" if kept is left else "formula")
        elif not isinstance(kept, ast.Constant):
            yield source.replace(node, source.of(kept), POSSIBLE, "formula")
    is_joining = isinstance(node.op, ast.Add) and all(
        source.may_be(side, "sequence", "text") for side in (left, right)
    )
    if (is_joining and not source.has_arrays) or not isinstance(node.op, (ast.Add, ast.Mult)):
        yield source.replace(node, ast.unparse(ast.BinOp(right, node.op, left)), POSSIBLE, "order")
    for text in _regrouped(source, node):
        yield source.replace(node, text, POSSIBLE, "parentheses")


def _is_a_bound(source: Source, node: ast.expr) -> bool:
    match source.parents[node]:
        case ast.Slice():
            return True
        case ast.Subscript(slice=index):
            return index is node
        case ast.Tuple() as indices:
            return getattr(source.parents[indices], "slice", None) is indices
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=arguments):
            return name in COUNTING and node in arguments
    return False


def _constant(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant):
        return
    value, kind = node.value, "bound" if _is_a_bound(source, node) else "constant"
    if getattr(source.parents[node], "arg", "") == "axis":
        kind = "axis"
    if isinstance(value, bool):
        yield source.replace(node, str(not value), LIKELY, kind)
    elif isinstance(value, (int, float)):
        near = (value - 1, value + 1) if value % 1 == 0 else (value * 2, value / 2)
        for other in dict.fromkeys((*near, 0, 1)):
            if other != value:
                yield source.replace(node, repr(other), LIKELY if other in near else POSSIBLE, kind)
        if value == 0 and isinstance(source.parents[node], ast.Assign):
            for other_text in ("float('inf')", "-float('inf')"):
                yield source.replace(node, other_text, POSSIBLE, "start")


def _off_by_one(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, (ast.Constant, ast.Slice)) or not source.may_be(node, "integer"):
        return
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    if _is_a_bound(source, node):
        rank, kind = LIKELY, "bound"
    elif source.sort(node) and isinstance(source.parents[node], (ast.Compare, ast.Return, ast.Assign)):
        rank, kind = POSSIBLE, "one"
    elif source.sort(node) and isinstance(source.parents[node], (ast.Call, ast.BinOp)):
        rank, kind = REMOTE, "one"
    else:
        return
    for sign in "+-":
        yield source.replace(node, f"{source.of(node)} {sign} 1", rank, kind)


def _slice(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.Slice) and not node.step:
        lower, upper = (source.of(bound) if bound else "" for bound in (node.lower, node.upper))
        others = [
            f"{upper}:{lower}",
            f"{lower}:",
            f":{upper}",
            f"{lower or 1}:{upper}",
            f"{lower}:{upper or -1}",
        ]
        for other in dict.fromkeys(others):
            if other != f"{lower}:{upper}":
                yield source.replace(node, other, POSSIBLE, "bound")


RULES = (_comparison, _condition, _arithmetic, _constant, _off_by_one, _slice)
