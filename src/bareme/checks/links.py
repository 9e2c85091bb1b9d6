"""Arguments that do not travel: the sandbox's own objects, the reference's classes, a check's functions."""

import ast
import inspect
import linecache
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from ..sandbox.messages import Link
from .literals import exactly
from .modules import PACKAGES
from .stand_in import StandIn, handle_of


def _package(value: Any) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]


def _is_importable(function: FunctionType) -> bool:
    module = sys.modules.get(function.__module__)
    return _package(function) not in PACKAGES and getattr(module, function.__qualname__, None) is function


@cache
def _source(file: str, code: CodeType) -> str:
    """Among the lambdas of one line, it is the smallest that holds all of this code."""
    starts = [(line, column) for line, _, column, end in code.co_positions() if end]
    around = [
        node
        for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
        if isinstance(node, (ast.Lambda, ast.FunctionDef))
        if code.co_firstlineno in (each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        if all(
            (node.lineno, node.col_offset) <= at <= (node.end_lineno, node.end_col_offset) for at in starts
        )
    ]
    for node in around:
        if isinstance(node, ast.FunctionDef):
            node.decorator_list = []
    return min(map(ast.unparse, around), key=len, default="")


def _written(function: FunctionType) -> tuple[str, str]:
    """Its text and its setup, unless it needs more of the grader than plain values."""
    file = function.__globals__.get("__file__", "")
    source = "" if _package(function) == "reference" else _source(file, function.__code__)
    outer = inspect.getclosurevars(function)
    setup = [
        f"import {value.__name__} as {name}"
        if inspect.ismodule(value) and value.__name__.partition(".")[0] not in PACKAGES
        else (text := exactly(value)) and f"{name} = {text}"
        for name, value in {**outer.globals, **outer.nonlocals}.items()
    ]
    if not (source and all(setup)):
        return "", ""
    is_lambda = function.__name__ == "<lambda>"
    return source if is_lambda else function.__name__, "\n".join(map(str, setup + [source] * (not is_lambda)))


def link_to(value: Any, lent: dict[str, Callable[..., Any]]) -> Link | None:
    """A function that stays with the check is added to `lent`."""
    if type(value) is StandIn:
        return Link("object", handle_of(value).place)
    if isinstance(value, type) and _package(value) == "reference":
        return Link("name", (value.__module__, value.__name__))
    if isinstance(value, type) and _package(value) == "graders":
        raise TypeError(
            f"{value.__name__} cannot reach the sandbox: define it in the notebook and reference/"
        )
    if isinstance(value, FunctionType) and not _is_importable(value):
        key = next((key for key, function in lent.items() if function is value), f"#{len(lent)}")
        lent[key] = value
        return Link("function", key, *_written(value))
    return None
