"""Edits that put one variable, or one item, in the place of another."""

import ast
import difflib
import math
import re
from collections.abc import Iterator

from .source import EVIDENT, LIKELY, POSSIBLE, REMOTE, Edit, Source

IMPORTS = {
    **{name: f"from math import {name}" for name in dir(math)},
    **{name: f"from random import {name}" for name in ("randint", "choice", "shuffle", "sample")},
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict", "deque")},
    **{name: f"import {name}" for name in ("math", "random", "itertools", "heapq", "copy", "csv", "re")},
    "np": "import numpy as np",
    "pd": "import pandas as pd",
}
NEAR = 0.7
NUMBERS = ("integer", "real")
CONTAINERS = ("sequence", "array")


def _unknown(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A name that does not exist is changed wherever it stands, as one edit."""
    if not (isinstance(node, ast.Name) and node.id in source.clues.unknown_names):
        return
    if node.id in IMPORTS and (function := source.around(node, ast.FunctionDef)):
        first = function.body[0].lineno
        line = source.margin(first) + IMPORTS[node.id]
        yield source.replace_lines(first, first - 1, [line], EVIDENT, "import", node.lineno)
    start, variables = source.start(node), source.variables(node)
    known = sorted({*source.clues.global_names, "True", "False", "None", "len", "range", "sum", "max", "min"})
    members = [f"self.{node.id}"] if source.around(node, ast.ClassDef) else []
    near = difflib.get_close_matches(node.id, {*known, *variables} - {node.id}, 2, NEAR)
    for other in (*members, *(near if {"True", "False", "None"} & {*near} else [*near, *variables])):
        text = re.sub(rf"(?<![\w.]){node.id}\b", other, source.text[start:])
        yield Edit(EVIDENT, "name", node.lineno, start, len(source.text), text)


def _variable(source: Source, node: ast.expr) -> Iterator[Edit]:
    if not (isinstance(node, ast.Name) and node.id in source.variables(node)):
        return
    parent, sorts, rank = source.parents[node], source.clues.exact_sorts, POSSIBLE
    if isinstance(node.ctx, ast.Store):
        if not isinstance(parent, (ast.Assign, ast.AugAssign)):
            return
        rank = POSSIBLE if node.id in source.unread else REMOTE
    is_suspect = node.lineno in source.clues.error_lines or isinstance(parent, (ast.Return, ast.For))
    for other in filter(node.id.__ne__, source.variables(node)):
        pair = {sorts[name] for name in (node.id, other) if name in sorts}
        if len(pair) < 2 or pair == set(NUMBERS):
            yield source.replace(node, other, rank, "variable")
        elif isinstance(node.ctx, ast.Load) and is_suspect:
            yield source.replace(node, other, REMOTE, "variable")
    if source.around(node, ast.ClassDef) and f"self.{node.id}" in source.text:
        yield source.replace(node, f"self.{node.id}", LIKELY, "variable")


def _count(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A length where a count is due, or the reverse."""
    if isinstance(node, ast.Call) and source.of(node.func) == "len":
        for name in source.parameters(node, "integer"):
            yield source.replace(node, name, POSSIBLE, "bound")
    elif (
        source.sort(node) == "integer"
        and getattr(getattr(source.parents[node], "func", None), "id", "") == "range"
    ):
        for name in source.variables(node, *CONTAINERS):
            yield source.replace(node, f"len({name})", POSSIBLE, "bound")


def _attribute(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.Attribute) and source.of(node.value) == "self":
        for other in dict.fromkeys(re.findall(r"\bself\.\w+", source.text)):
            if other != source.of(node):
                yield source.replace(node, other, POSSIBLE, "variable")


def _fixed_value(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A constant where a variable or a length is due, or the reverse."""
    parent = source.parents[node]
    lengths = [f"len({name})" for name in source.parameters(node, *CONTAINERS, "text")]
    is_fixed = isinstance(node, ast.Constant) or source.of(node) in ("[]", "()")
    if isinstance(parent, ast.Return) and (
        is_fixed or isinstance(node, ast.Name) or source.sort(node) == "integer"
    ):
        others = ["False", "True", *source.variables(node, "other")]
        if source.of(node) not in ("True", "False"):
            others = [*lengths, "0", "[]", *(others[:2] + source.variables(node) if is_fixed else [])]
        for other in others:
            if other != source.of(node):
                yield source.replace(node, other, POSSIBLE, "returned")
    elif isinstance(node, ast.Constant) and source.sort(node) in NUMBERS:
        rank = REMOTE if node.value in (0, 1) else POSSIBLE
        for other in (*source.variables(node, *NUMBERS), *lengths):
            yield source.replace(node, other, rank, "constant")
        if isinstance(parent, ast.Assign):
            for name in source.parameters(node, *CONTAINERS):
                yield source.replace(node, f"{name}[0]", POSSIBLE, "start")


def _item(source: Source, node: ast.expr) -> Iterator[Edit]:
    """An index for its item, a whole for its part, or the reverse."""
    parent = source.parents[node]
    if not isinstance(getattr(node, "ctx", None), ast.Load):
        return
    if isinstance(node, ast.Subscript):
        yield source.replace(node, source.of(node.value), POSSIBLE, "item")
        if isinstance(node.slice, ast.Name):
            yield source.replace(node, node.slice.id, POSSIBLE, "item")
        if isinstance(node.slice, ast.Tuple) and len(node.slice.elts) == 2:
            row, column = map(source.of, node.slice.elts)
            yield source.replace(node.slice, f"{column}, {row}", LIKELY, "order")
    if not isinstance(node, (ast.Name, ast.Subscript)) or isinstance(parent, (ast.Attribute, ast.Subscript)):
        return
    text = source.of(node)
    if isinstance(node, ast.Name) and node.id not in source.variables(node):
        return
    if source.may_be(node, "sequence") and not source.has_arrays:
        rank = POSSIBLE if isinstance(parent, ast.Compare) else REMOTE
        yield from (source.replace(node, f"{text}[{index}]", rank, "item") for index in (0, 1))
    if source.sort(node) in CONTAINERS and getattr(parent, "test", None) is not node:
        for count in source.parameters(node, "integer"):
            yield source.replace(node, f"{text}[:{count}]", REMOTE, "item")
        if isinstance(parent, (ast.Compare, ast.BinOp)):
            yield source.replace(node, f"len({text})", REMOTE, "item")
    if source.sort(node) == "integer" and isinstance(parent, (ast.Compare, ast.Call, ast.Assign, ast.List)):
        for whole in source.parameters(node, *CONTAINERS):
            yield source.replace(node, f"{whole}[{text}]", REMOTE, "item")


RULES = (_unknown, _variable, _count, _attribute, _fixed_value, _item)
