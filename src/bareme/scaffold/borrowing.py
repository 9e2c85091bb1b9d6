"""Rewrites a student's answer so that it can stand in a grader as a mistake. Nothing here is run."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection, Iterable

from ..course.assignment import Assignment
from ..course.extracting import kind_of
from ..notebook.statements import SCOPES, Statement

WORD = re.compile(r"[^\W_]{3,}")
BARE_NAME = re.compile(r"(?<![\w.])\w+")


class _Plain(ast.NodeTransformer):
    """Drops docstrings, and type hints, whose names the answer may never have imported."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        if getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return node


def _rename(node: ast.AST, old: str, new: str) -> None:
    if isinstance(node, (ast.FunctionDef, ast.Lambda)):
        if old in {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}:
            return
    elif isinstance(node, ast.Name) and node.id == old:
        node.id = new
    elif isinstance(node, ast.Global):
        node.names = [new if name == old else name for name in node.names]
    elif isinstance(node, ast.alias) and (node.asname or node.name) == old:
        node.asname = new
    for child in ast.iter_child_nodes(node):
        is_method = isinstance(node, ast.ClassDef)
        if isinstance(child, SCOPES) and child.name == old and not is_method:
            child.name = new
        _rename(child, old, new)


def _without_names(code: str, names: Iterable[str], assignment: Assignment) -> str:
    """A word that Python or the teacher uses is no one's name."""
    known = [*keyword.kwlist, *dir(builtins), *WORD.findall(assignment.reference)]
    private = {word.casefold() for name in names for word in WORD.findall(name)}
    private -= {word.casefold() for word in known}
    return WORD.sub(lambda word: "someone" if word[0].casefold() in private else word[0], code)


def _import(module: str, names: Collection[str]) -> list[ast.stmt]:
    return [ast.ImportFrom(module, [ast.alias(name) for name in sorted(names)], 0)] if names else []


def _with_own_imports(body: list[ast.stmt], assignment: Assignment) -> list[ast.stmt]:
    """Other graded names come from the reference, and `import *` gives only the names that are used."""
    reference, starred, kept = f"reference.{assignment.name}", "", []
    modules = {module.path.removesuffix(".py").replace("/", ".") for module in assignment.modules}
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.module in modules:
            node.module = reference
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            starred = node.module or ""
        else:
            kept.append(node)
    statements = [Statement(node, 0) for node in kept]
    free = {name for each in statements for name in each.reads} - set(dir(builtins))
    free -= {name for each in statements for name in each.binds}
    graded = free & assignment.functions.keys()
    return [*_import(starred, free - graded if starred else ()), *_import(reference, graded), *kept]


def _is_the_same(node: ast.stmt, grader: str) -> bool:
    """As what the grader has under that name. An exception is known by its name, so it must keep it."""
    match node:
        case ast.Import(names=aliases):
            return not any(alias.asname for alias in aliases)
        case ast.ImportFrom(module=str(module)):
            return module.startswith("reference.")
        case ast.ClassDef(body=[ast.Pass()]):
            return f"\n{ast.unparse(node)}\n" in re.sub("(?m)^# ", "", grader) + "\n"
    return False


def _make_room(tree: ast.Module, grader: str, key: str, own: str) -> None:
    """What the answer imports or defines must not replace a name of the grader's."""
    imported = {ast.dump(node) for node in ast.parse(grader).body if not isinstance(node, SCOPES)}
    tree.body = [
        node for node in tree.body if ast.dump(node) not in imported or not Statement(node, 0).imports
    ]
    taken = set(BARE_NAME.findall(grader)) - {own}
    for node in list(tree.body):
        for name in set() if _is_the_same(node, grader) else Statement(node, 0).binds & taken:
            _rename(tree, name, f"{name}_{key.rpartition('_')[2]}")


def as_mistake(code: str, name: str, assignment: Assignment, key: str, private: Iterable[str]) -> list[str]:
    """Top-level statements, of which one defines `key`. They hold no comment, and no `private` word."""
    tree = ast.parse(_without_names(ast.unparse(_Plain().visit(ast.parse(code))), private, assignment))
    tree.body = _with_own_imports(tree.body, assignment)
    grader = assignment.sources[assignment.grader_path(name)].decode()
    _make_room(tree, grader, key, name)
    last = next((node for node in reversed(tree.body) if name in Statement(node, 0).binds), None)
    if isinstance(last, SCOPES):
        _rename(tree, name, key)
        return list(map(ast.unparse, tree.body))
    _rename(tree, name, value := f"{name}_of_{key}")
    if kind_of(name, assignment.reference) == "variable":
        wrapper = f"def {key}():\n    return {value}"
    else:
        wrapper = f"def {key}(*args, **kwargs):\n    return {value}(*args, **kwargs)"
    return [*map(ast.unparse, tree.body), wrapper]
