"""Edits of a call: the function, its arguments, its axis, its brackets."""

import ast
import itertools
from collections.abc import Iterator

from .source import EVIDENT, LIKELY, POSSIBLE, REMOTE, Edit, Source

CONFUSED = """min max | argmin argmax | max argmax | min argmin | minimum maximum | max maximum | sum mean
    | mean median | sum len | sum cumsum | sum prod | std var | any all | floor ceil | int round | int float
    | zeros ones | zeros empty | zeros_like ones_like | sort argsort | log log2 log10 | log exp | sin cos
    | hstack vstack column_stack | dot outer | append extend | append add | remove pop | index count
    | keys values items | lower upper | lstrip rstrip strip | randint randrange | sorted reversed
    | sort reverse | list tuple set | pop popleft | append appendleft | nlargest nsmallest | find rfind"""
FAMILIES = [family.split() for family in CONFUSED.split("|")]
BUILT_IN = {"min", "max", "sum", "len", "any", "all", "int", "round", "float", "sorted", "reversed"}
BUILT_IN |= {"list", "tuple", "set"}
ALONG_AN_AXIS = {"sum", "mean", "max", "min", "argmax", "argmin", "std", "var", "prod", "any", "all", "norm"}
ALONG_AN_AXIS |= {"median", "sort", "argsort", "cumsum", "concatenate", "stack"}


def name_of(call: ast.Call) -> str:
    return str(getattr(call.func, "id", "") or getattr(call.func, "attr", ""))


def _with_arguments(source: Source, call: ast.Call, arguments: list[str], rank: int, kind: str) -> Edit:
    text = f"({', '.join(arguments)})"
    return Edit(rank, kind, call.lineno, source.end(call.func), source.end(call), text)


def _function(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name, end = name_of(node), source.end(node.func)
    for other in dict.fromkeys(other for family in FAMILIES if name in family for other in family):
        if isinstance(node.func, ast.Name) and name in BUILT_IN and other not in BUILT_IN:
            other = source.numpy and f"{source.numpy}.{other}"
        if other and other != name:
            yield Edit(LIKELY, "function", node.lineno, end - len(name), end, other)
    if node.args and not isinstance(source.parents[node], ast.Expr):
        yield source.replace(node, source.of(node.args[0]), POSSIBLE, "extra")
    elif isinstance(node.func, ast.Attribute) and not node.args:
        yield source.replace(node, source.of(node.func.value), POSSIBLE, "extra")
    if name in ("sort", "reverse") and isinstance(node.func, ast.Attribute) and not node.args:
        items, options = source.of(node.func.value), "".join(f", {source.of(k)}" for k in node.keywords)
        copy = f"sorted({items}{options})" if name == "sort" else f"{items}[::-1]"
        if isinstance(source.parents[node], ast.Expr):
            yield source.replace(node, f"{items} = {copy}", LIKELY, "copy")
        else:
            yield source.replace(node, copy, EVIDENT, "in_place")


def _arguments(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Call) or name_of(node) == "print":
        return
    name, plain = name_of(node), [source.of(argument) for argument in node.args]
    named = {keyword.arg: source.of(keyword) for keyword in node.keywords}
    for one, other in itertools.combinations(range(min(len(plain), 5)), 2):
        swapped = plain[:]
        swapped[one], swapped[other] = plain[other], plain[one]
        yield _with_arguments(source, node, [*swapped, *named.values()], POSSIBLE, "order")
    for dropped in named:
        kept = [text for key, text in named.items() if key != dropped]
        yield _with_arguments(
            source, node, plain + kept, LIKELY, "axis" if dropped == "axis" else "arguments"
        )
    added = []
    if name in ("sort", "sorted") and "reverse" not in named:
        added += [("reverse=True", "arguments")]
    if name in ALONG_AN_AXIS and source.has_arrays and isinstance(node.func, ast.Attribute):
        axes = ["axis=0", "axis=1", "axis=1, keepdims=True"]
        added += [(option, "axis") for option in (["keepdims=True"] if "axis" in named else axes)]
    if name in ("std", "var"):
        added += [("ddof=1", "arguments")]
    if name == "pop" and not plain:
        added += [("0", "arguments")]
    if name in ("min", "max") and len(plain) == 1 and plain[0].isidentifier() and not named:
        added += [(f"key={plain[0]}.get", "arguments")]
    if name in source.clues.global_names:
        added += [(other, "arguments") for other in source.parameters(node) if other not in plain]
    for option, kind in added:
        yield _with_arguments(source, node, [*plain, *named.values(), option], LIKELY, kind)
    if name == "range" and len(plain) == 1:
        yield _with_arguments(source, node, ["1", *plain], LIKELY, "bound")
        yield _with_arguments(source, node, ["1", f"{plain[0]} + 1"], POSSIBLE, "bound")
        for counter in source.variables(node, "integer"):
            yield _with_arguments(source, node, [counter, *plain], POSSIBLE, "bound")
    elif len(plain) > 1 or (name == "pop" and plain):
        yield _with_arguments(source, node, [*plain[:-1], *named.values()], REMOTE, "arguments")


def _iterated(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A loop over the items where their positions are meant, or the reverse."""
    if getattr(source.parents[node], "iter", None) is not node:
        return
    inner = node
    while isinstance(inner, ast.Call) and name_of(inner) in ("range", "len", "enumerate") and inner.args:
        inner = inner.args[-1]
    items = source.of(inner)
    others = [f"range({items})"] if source.may_be(inner, "integer") else []
    if source.sort(inner) != "integer":
        others += [f"range(len({items}))", items, f"enumerate({items})"]
    if source.sort(inner) == "mapping":
        others += [f"{items}.items()", f"{items}.values()"]
    for other in others:
        if other != source.of(node):
            yield source.replace(node, other, LIKELY, "loop")
    if isinstance(node, ast.Name):
        yield source.replace(node, f"list({items})", LIKELY, "copy")
        yield source.replace(node, f"{items}[1:]", POSSIBLE, "loop")
    yield source.replace(node, f"reversed({source.of(node)})", REMOTE, "loop")


def _brackets(source: Source, node: ast.expr) -> Iterator[Edit]:
    if "TypeError" in source.clues.errors:
        if isinstance(node, ast.Subscript) and isinstance(node.value, (ast.Attribute, ast.Name)):
            yield source.replace(
                node, f"{source.of(node.value)}({source.of(node.slice)})", LIKELY, "brackets"
            )
        elif isinstance(node, ast.Call) and name_of(node) in source.variables(node) and len(node.args) == 1:
            yield source.replace(node, f"{name_of(node)}[{source.of(node.args[0])}]", EVIDENT, "brackets")
    is_called = getattr(source.parents[node], "func", None) is node
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and not is_called:
        if node.attr == "T":
            yield source.replace(node, source.of(node.value), LIKELY, "shape")
        elif node.attr != "shape" and not isinstance(source.parents[node], ast.Attribute):
            yield source.replace(node, f"{source.of(node)}()", POSSIBLE, "brackets")


RULES = (_function, _arguments, _iterated, _brackets)
