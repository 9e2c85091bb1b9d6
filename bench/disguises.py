"""What a student does to a copy so that it does not look like one."""

import ast
import random
from collections.abc import Collection

NAMES = "acc aux buf cur elem item out res tmp val".split()  # noqa: SIM905
REMARKS = ("go through the values", "check the condition", "update", "the result", "special case")


def _rename(tree: ast.Module, kept: Collection[str], chance: random.Random) -> None:
    own = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
    own |= {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
    new = {name: f"{chance.choice(NAMES)}{rank}" for rank, name in enumerate(sorted(own - set(kept)))}
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if (name := getattr(node, field, None)) in new:
                setattr(node, field, new[name])


def _are_independent(first: ast.stmt, second: ast.stmt) -> bool:
    if isinstance(first, ast.FunctionDef) and isinstance(second, ast.FunctionDef):
        return first.name != second.name
    names = [{n.id for n in ast.walk(each) if isinstance(n, ast.Name)} for each in (first, second)]
    return isinstance(first, ast.Assign) and isinstance(second, ast.Assign) and not names[0] & names[1]


def _reorder(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            for place in range(len(body) - 1):
                if _are_independent(body[place], body[place + 1]):
                    body[place : place + 2] = body[place + 1], body[place]


def _rewrite(tree: ast.Module, chance: random.Random) -> None:
    """Turns half of the comparisons round, and adds an idle line to each function."""
    mirrors = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
    for node in list(ast.walk(tree)):
        match node:
            case ast.Compare(ops=[op], comparators=[right]) if type(op) in mirrors and chance.random() < 0.5:
                node.left, node.ops, node.comparators = right, [mirrors[type(op)]()], [node.left]
            case ast.FunctionDef(body=body):
                body.insert(chance.randrange(len(body)), ast.parse(f"idle = {chance.randrange(999)}").body[0])


def disguised(source: str, kept: Collection[str], chance: random.Random, is_rewritten: bool = False) -> str:
    """Renamed, save the names that are `kept`; reordered, commented and laid out anew."""
    tree = ast.parse(source)
    _rename(tree, kept, chance)
    _reorder(tree)
    if is_rewritten:
        _rewrite(tree, chance)
    lines = []
    for line in ast.unparse(tree).split("\n"):
        code = line.lstrip(" ")
        indent = " " * ((len(line) - len(code)) // 2)
        lines += [f"{indent}# {chance.choice(REMARKS)}", ""] * (chance.random() < 0.3) + [indent + code]
    return "\n".join(lines)
