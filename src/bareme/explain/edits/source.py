"""A definition as text and as a tree, with what is known of how it ran."""

import ast
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

# How soon an edit is tried.
EVIDENT, LIKELY, POSSIBLE, REMOTE = range(4)

SIZED = ("sequence", "array", "text", "mapping")
LOOPS = (ast.For, ast.While)
TIGHT = (ast.Name, ast.Constant, ast.Call, ast.Attribute, ast.Subscript, ast.List, ast.ListComp, ast.Dict)
BINDING = (ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Starred)
SIMPLE = re.compile(r"[\w.]+(\([^()]*\)|\[[^\[\]]*\])?")
LITERALS: dict[type, str] = {
    **dict.fromkeys((ast.List, ast.ListComp, ast.Tuple), "sequence"),
    **dict.fromkeys((ast.Dict, ast.DictComp, ast.Set, ast.SetComp, ast.Lambda, ast.GeneratorExp), "other"),
    ast.JoinedStr: "text",
}


class Edit(NamedTuple):
    """Puts `text` between two offsets. Lines count from the start of the definition."""

    rank: int
    kind: str
    line: int
    start: int
    end: int
    text: str
    other_line: int = 0

    def apply(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]


@dataclass(frozen=True)
class Clues:
    """What the failing calls showed. `exact_sorts` are `sandbox.tracing`'s, and `sorts` their first word."""

    lines_run: frozenset[int]
    sorts: Mapping[str, str] = field(default_factory=dict)
    exact_sorts: Mapping[str, str] = field(default_factory=dict)
    errors: frozenset[str] = frozenset()
    error_lines: frozenset[int] = frozenset()
    unknown_names: frozenset[str] = frozenset()
    global_names: frozenset[str] = frozenset()
    gives_none: bool = False
    has_empty_argument: bool = False
    line_that_empty_stops: int = 0
    has_zero_argument: bool = False
    modifies: bool = False


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _children(node: ast.AST) -> Iterator[ast.AST]:
    """Annotations and decorators are left alone, and so are f-strings, whose offsets are unreliable."""
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        yield from node.body[ast.get_docstring(node, clean=False) is not None :]
    elif not isinstance(node, (ast.JoinedStr, ast.Raise, ast.Assert)):
        annotation = getattr(node, "annotation", None)
        yield from (child for child in ast.iter_child_nodes(node) if child is not annotation)


class Source:
    def __init__(self, text: str, clues: Clues) -> None:
        self.text, self.clues, self.lines = text, clues, text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes: list[ast.AST] = []
        self._visit(ast.parse(text))
        self._variables: dict[ast.AST | None, list[str]] = {}
        self.has_arrays = "array" in clues.sorts.values()
        self.numpy = "np" if re.search(r"\bnp\.", text) else ""

    def _visit(self, node: ast.AST) -> None:
        self.nodes.append(node)
        for child in _children(node):
            self.parents[child] = node
            self._visit(child)

    def around(self, node: ast.AST, kinds: Any) -> Any:
        """The nearest node of these kinds that holds `node`, if there is one."""
        parent = self.parents.get(node)
        return parent if parent is None or isinstance(parent, kinds) else self.around(parent, kinds)

    def siblings(self, node: ast.stmt) -> tuple[list[ast.stmt], list[ast.stmt]]:
        """The statements of its block, before it and after it."""
        for name in ("body", "orelse"):
            block = [each for each in getattr(self.parents[node], name, []) if each in self.parents]
            if node in block:
                return block[: block.index(node)], block[block.index(node) + 1 :]
        return [], []

    @cached_property
    def unread(self) -> set[str]:
        """Variables and parameters that nothing reads, which is seldom meant."""
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        bound.update(
            a.arg for node in self.nodes if isinstance(node, ast.FunctionDef) for a in node.args.args
        )
        return bound - {name.id for name in names if isinstance(name.ctx, ast.Load)} - {"_", "self"}

    def has_run(self, node: ast.expr | ast.stmt) -> bool:
        """A class's own statements run when it is defined, where no one is watching."""
        statement = node if isinstance(node, ast.stmt) else self.around(node, ast.stmt)
        lines = range(statement.lineno, (node.end_lineno or 0) + 1)
        return not self.clues.lines_run.isdisjoint(lines) or isinstance(self.parents[statement], ast.ClassDef)

    def parameters(self, node: ast.AST, *sorts: str) -> list[str]:
        function = node if isinstance(node, ast.FunctionDef) else self.around(node, ast.FunctionDef)
        return self._of_sorts([a.arg for a in function.args.args] if function else [], sorts)

    def variables(self, node: ast.AST, *sorts: str) -> list[str]:
        """Those of the function that holds `node`. One whose sort is unknown may be of any."""
        function = node if isinstance(node, ast.FunctionDef) else self.around(node, ast.FunctionDef)
        if function not in self._variables:
            inside = list(ast.walk(function or self.nodes[0]))
            found = [each.arg for each in inside if isinstance(each, ast.arg)]
            found += [n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
            self._variables[function] = [name for name in dict.fromkeys(found) if name not in ("_", "self")]
        return self._of_sorts(self._variables[function], sorts)

    def _of_sorts(self, names: list[str], sorts: tuple[str, ...]) -> list[str]:
        return [name for name in names if not sorts or self.clues.sorts.get(name, sorts[0]) in sorts]

    def sort(self, node: ast.expr) -> str:
        """Nothing, where it cannot be told."""
        match node:
            case ast.Name(id=name):
                return self.clues.sorts.get(name, "")
            case ast.Constant(value=value):
                return {int: "integer", float: "real", str: "text"}.get(type(value), "other")
            case ast.Call(func=ast.Name(id="len" | "int")):
                return "integer"
            case ast.Compare() | ast.BoolOp() if not self.has_arrays:
                return "other"
            case ast.BinOp(left=left, right=right, op=ast.Add() | ast.Sub()):
                return self.sort(left) if self.sort(left) == self.sort(right) else ""
        return LITERALS.get(type(node), "")

    def may_be(self, node: ast.expr, *sorts: str) -> bool:
        return self.sort(node) in ("", *sorts)

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        return self._starts[line - 1] + (column if text.isascii() else len(text.encode()[:column].decode()))

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def tight(self, node: ast.AST) -> str:
        """Its text, fit to be an operand."""
        return self.of(node) if isinstance(node, TIGHT) else f"({self.of(node)})"

    def margin(self, line: int) -> str:
        text = self.lines[line - 1]
        return text[: len(text) - len(text.lstrip())]

    def replace(self, node: Any, text: str, rank: int, kind: str) -> Edit:
        parent = self.parents.get(node)
        is_bound = isinstance(parent, BINDING) or (isinstance(parent, ast.Subscript) and parent.value is node)
        is_enclosed = self.text[self.start(node) - 1] + self.text[self.end(node)] == "()"
        if is_bound and not is_enclosed and not SIMPLE.fullmatch(text):
            text = f"({text})"
        return Edit(rank, kind, node.lineno, self.start(node), self.end(node), text)

    def replace_between(self, left: Any, right: Any, text: str, rank: int, kind: str) -> Edit:
        """Replace the operator that stands between two nodes."""
        start, end = self.end(left), self.start(right)
        if found := re.search(r"[^\s()\\]+( +(in|not)\b)?", self.text[start:end]):
            start, end = start + found.start(), start + found.end()
        return Edit(rank, kind, self.text.count("\n", 0, start) + 1, start, end, text)

    def replace_lines(self, first: int, last: int, lines: list[str], rank: int, kind: str, line: int) -> Edit:
        """With `last` just before `first`, the lines are inserted."""
        text = "".join(f"{each}\n" for each in lines)
        return Edit(rank, kind, line, self._starts[first - 1], self._starts[last], text)

    def moved(self, first: int, last: int, margin: str) -> list[str]:
        """These lines, with the first one at that margin."""
        old = self.margin(first)
        return [margin + line.removeprefix(old) for line in self.lines[first - 1 : last]]
