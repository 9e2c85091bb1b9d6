"""Reads, in the teacher's solved notebook, which assertions could be confirmed from outside the sandbox."""

import ast
import pickle
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from ..grading.safe_functions import judge_named
from ..grading.watched import Watched
from .assertions import Found, Watcher
from .cells import Repaired
from .statements import TOO_MUCH, parse


class _Names:
    """A name is a library's only if nothing in the notebook binds it to anything else."""

    def __init__(self, cells: list[Repaired]) -> None:
        self._meanings: dict[str, set[str]] = defaultdict(set)
        self._starred: list[str] = []
        for cell in (cell for cell in cells if cell.is_run):
            for statement in parse(cell.source).statements:
                is_given = cell.rank is None
                for name in statement.defines | statement.assigns:
                    self._meanings[name].add("")
                # A student's local variables are out of any assertion's sight.
                for node in ast.walk(statement.node) if is_given else [statement.node]:
                    self._note(node)

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    package = alias.name.partition(".")[0]
                    self._meanings[alias.asname or package].add(alias.name if alias.asname else package)
            case ast.ImportFrom(module=module, names=[ast.alias(name="*")]):
                self._starred.append(str(module))
            case ast.ImportFrom(module=module, names=aliases):
                for alias in aliases:
                    self._meanings[alias.asname or alias.name].add(f"{module}.{alias.name}")
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name):
                self._meanings[name].add("")

    def _dotted(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self._dotted(node.value)}.{node.attr}"
        if not isinstance(node, ast.Name):
            return ""
        starred = (f"{module}.{node.id}" for module in reversed(self._starred))
        meanings = self._meanings.get(node.id) or {next(filter(judge_named, starred), f"builtins.{node.id}")}
        return next(iter(meanings)) if len(meanings) == 1 else ""

    def judge(self, function: ast.expr) -> str:
        return judge_named(self._dotted(function))


def _tree(source: str) -> ast.Module:
    """Empty, for a cell with magics. IPython drops a cell's opening blank lines."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source.lstrip("\n"))
    except (SyntaxError, *TOO_MUCH):
        return ast.Module([], [])


def _called(statements: Iterable[ast.stmt]) -> set[str]:
    calls = (s.value for s in statements if isinstance(s, ast.Expr) and isinstance(s.value, ast.Call))
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)}


def _is_certain(within: tuple[ast.AST, ...], called: Collection[str]) -> bool:
    """At the top of the cell, or of a function that the cell calls there and that cannot leave early."""
    match within:
        case (ast.FunctionDef(name=name) as function,):
            return name in called and not any(isinstance(node, ast.Return) for node in ast.walk(function))
    return not within


def _owner(found: Found) -> str:
    return getattr(found.within[0], "name", "") if found.within else ""


def watched_cells(cells: list[Repaired], marked: Collection[str], in_modules: set[str]) -> dict[str, Watched]:
    """By grade id, those of the `marked` cells that have an assertion, or that call a helper that has one."""
    names = _Names(cells)
    asked = in_modules.union(*(parse(c.source).binds for c in cells if c.is_run and c.rank is not None))
    locked = {c.slot.grade_id: c.source for c in cells if c.is_run and c.slot and c.slot.is_locked}
    used = set[str]().union(*(parse(source).reads for cell, source in locked.items() if cell in marked))
    helpers: dict[str, tuple[str, list[Found]]] = {}
    trees, watched = {}, {}
    for cell, source in locked.items():
        tree, watcher = _tree(source), Watcher(cell, names.judge, asked)
        called = _called(tree.body)
        tree.body = [
            watcher.visit(node) if cell in marked or getattr(node, "name", "") in used else node
            for node in tree.body
        ]
        trees[cell] = pickle.dumps(ast.fix_missing_locations(tree))
        borrowed = [
            helpers[name] for name in sorted(parse(source).reads - parse(source).binds) if name in helpers
        ]
        for name in parse(source).binds:
            helpers[name] = cell, [found for found in watcher.found if _owner(found) == name]
        found = [*watcher.found, *(each for _, its_own in borrowed for each in its_own)]
        if found and cell in marked:
            homes = [cell, *(home for home, its_own in borrowed if its_own)]
            assertions = (replace(a, is_certain=_is_certain(within, called)) for a, within in found if a)
            watched[cell] = Watched({home: trees[home] for home in homes}, tuple(assertions), len(found))
    return watched
