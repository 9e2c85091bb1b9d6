"""What is left of a statement once its names, its layout and its place are taken away."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

BUILTINS = frozenset(dir(builtins))
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
UNREAD = {*BLOCKS, "ctx", "annotation", "returns", "type_comment", "kind", "type_params"}
MIRRORED = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
COMMUTATIVE = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr, ast.And, ast.Or, ast.Eq, ast.NotEq)

Trait = int


def trait(*parts: object) -> Trait:
    """The same in every run, unlike `hash`."""
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=7).digest())


def is_text(node: ast.AST) -> bool:
    """A docstring, or any constant that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@dataclass
class Shape:
    """A statement, or the first line of a block.

    `outline` is the same for `a += 1` and `a = 1 + a`, or for `a < b` and `b > a`. `form` tells them apart.
    `size` counts its operations and their operands.
    """

    lines: range
    place: tuple[str, ...]
    outline: str = ""
    form: str = ""
    size: int = 0
    names: list[str] = field(default_factory=list)
    binds: list[str] = field(default_factory=list)


class _Reader:
    """Only the names that are `known` to all, such as `len`, say something about a statement."""

    def __init__(self, shape: Shape, known: Collection[str], own_attributes: Collection[str]) -> None:
        self.shape, self.known, self.own_attributes = shape, known, own_attributes

    def _variable(self, name: str, is_bound: bool) -> tuple[str, str]:
        self.shape.names.append(name)
        self.shape.binds += [name] * is_bound
        return "_", "_"

    def _join(self, label: str, parts: Iterable[object], in_any_order: bool = False) -> tuple[str, str]:
        read = [self.read(part) for part in parts]
        self.shape.size += len(read)
        outlines, forms = [outline for outline, _ in read], [form for _, form in read]
        return (
            f"{label}({','.join(sorted(outlines) if in_any_order else outlines)})",
            f"{label}({','.join(forms)})",
        )

    def read(self, node: object) -> tuple[str, str]:
        """The outline and the form."""
        match node:
            case ast.Name(id=name) if name in self.known:
                return name, name
            case ast.Name(id=name):
                return self._variable(name, isinstance(node.ctx, ast.Store))
            case ast.Constant(value=value):
                text = hex(value) if type(value) is int else repr(value)
                return text, text
            case list():
                return self._join("", node)
            case ast.arg(arg=name):
                return self._variable(name, True)
            case ast.Attribute(value=ast.Name(id=name), attr=attr) if name in self.known:
                return self._join(f".{attr}", [ast.Name("", ast.Load())])
            case ast.Attribute(attr=attr):
                return self._join("." if attr in self.own_attributes else f".{attr}", [node.value])
            case ast.Call(func=ast.Name(id=name)) if name not in self.known:
                return self._join("Call", [node.func, *node.args, *(k.value for k in node.keywords)])
            case ast.Call():
                return self._join("Call", [node.func, *node.args, *sorted(node.keywords, key=_keyword)])
            case ast.BinOp(op=op):
                return self._join(type(op).__name__, [node.left, node.right], isinstance(op, COMMUTATIVE))
            case ast.BoolOp(op=op):
                return self._join(type(op).__name__, node.values, True)
            case ast.Compare(ops=[op], comparators=[right]) if type(op) in MIRRORED:
                outline, form = self._join(MIRRORED[type(op)].__name__, [right, node.left])
                return outline, f"mirrored {form}"
            case ast.Compare(ops=[op], comparators=[right]):
                return self._join(type(op).__name__, [node.left, right], isinstance(op, COMMUTATIVE))
            case ast.AugAssign(target=target):
                outline, form = self._join("Assign", [target, ast.BinOp(target, node.op, node.value)])
                return outline, f"in place {form}"
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                return self._join("Assign", [target, node.value])
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                return self._join("def", [node.args, node.decorator_list])
            case ast.ClassDef():
                return self._join("class", node.bases)
            case ast.ExceptHandler():
                return self._join("except", [node.type])
            case ast.Global() | ast.Nonlocal():
                return self._join("global", [])
            case ast.Lambda() | ast.IfExp():
                return self._join(type(node).__name__, ast.iter_child_nodes(node))
            case ast.AST():
                parts = (value for name, value in ast.iter_fields(node) if name not in UNREAD)
                return self._join(type(node).__name__, parts)
        return str(node), str(node)


def _keyword(keyword: ast.keyword) -> str:
    return keyword.arg or ""


def _own_lines(node: ast.AST) -> range:
    """Those of a block stop before its body."""
    located = node.pattern if isinstance(node, ast.match_case) else node
    first, last = getattr(located, "lineno", 1), getattr(located, "end_lineno", 1)
    if body := getattr(node, "body", None):
        last = max(first, body[0].lineno - 1)
    return range(first, last + 1)


def _walk(
    nodes: Iterable[ast.AST], place: tuple[str, ...], known: Collection[str], attributes: Collection[str]
) -> Iterator[Shape]:
    for node in nodes:
        if is_text(node) or isinstance(node, (ast.Pass, ast.Import, ast.ImportFrom)):
            continue
        shape = Shape(_own_lines(node), place)
        shape.outline, shape.form = _Reader(shape, known, attributes).read(node)
        yield shape
        for block in BLOCKS:
            inside = (*place, f"{block} of {shape.outline}")
            yield from _walk(getattr(node, block, ()), inside, known, attributes)


def shapes_of(nodes: list[ast.stmt], known: frozenset[str]) -> list[Shape]:
    bound, attributes = set(), set()
    for node in (node for statement in nodes for node in ast.walk(statement)):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                bound.add(name)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                attributes.add(name)
            case ast.ClassDef(body=body):
                attributes.update(each.name for each in body if isinstance(each, ast.FunctionDef))
    return list(_walk(nodes, (), known - bound, attributes))


def traits_of(shapes: list[Shape]) -> list[tuple[Trait, ...]]:
    """For each statement, from the loosest to the strictest: what it does, where, and to which variables.

    A variable is known by the statements that give it a value, in whatever order.
    """
    origins: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for shape in shapes:
        for rank, name in enumerate(shape.binds):
            origins[name].add((shape.outline, rank))
    roles = {name: trait(sorted(found)) for name, found in origins.items()}
    traits: list[tuple[Trait, ...]] = []
    for shape in shapes:
        used = [roles.get(name, 0) for name in shape.names]
        repeats = [shape.names.index(name) for name in shape.names]
        traits.append(
            (
                trait(shape.outline),
                trait(shape.outline, shape.place[-1:]),
                trait(shape.outline, sorted(used)),
                trait(shape.form, repeats, used, shape.place),
            )
        )
    return traits
