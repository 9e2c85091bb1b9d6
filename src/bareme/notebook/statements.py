"""A cell as top-level Python statements, with the names that each binds and reads. Nothing here is run."""

import __future__

import ast
import marshal
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType

WRAPPER = re.compile(r"\A(\s*)%%(?:time|timeit|capture|prun)\b.*")
TIMED_LINE = re.compile(r"(\s*)%time\s+(.*)")
MAGIC_LINE = re.compile(r"(\s*)(?:[%!?](?!%)|[\w, ]+=\s*[%!]|[\w.]+\?{1,2}\s*$|pip3? install )")
IDLE_LINE = re.compile(r"\s*(%matplotlib|[%!]?pip3? install|%config InlineBackend)")
# Each line of IPython's costs another reading of its cell.
MOST_MAGICS, MOST_REREAD = 50, 500_000
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
EXPRESSION_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
TOO_MUCH = (ValueError, RecursionError, MemoryError)


def _root_name(node: ast.expr) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


class Statement:
    """`defines`, `imports` and `assigns` are the names that it binds; `alters` those it changes in place."""

    def __init__(self, node: ast.stmt, cell: int) -> None:
        self.node, self.cell = node, cell
        self.defines: set[str] = set()
        self.imports: set[str] = set()
        self.assigns: set[str] = set()
        self.alters: set[str] = set()
        waiting: list[ast.AST] = [node]
        while waiting:
            waiting += self._visit(waiting.pop())
        self.binds = self.defines | self.imports | self.assigns

    def _visit(self, node: ast.AST) -> list[ast.AST]:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                self.defines.add(name)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                self.defines.add(name)
            case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
                self.imports.update(alias.asname or alias.name.partition(".")[0] for alias in aliases)
            case ast.Name(id=name, ctx=ast.Store()):
                self.assigns.add(name)
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                self.alters.add(_root_name(node))
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                self.alters.add(_root_name(method))
            case _ if not isinstance(node, (ast.Expr, ast.Assert, *EXPRESSION_SCOPES)):
                return list(ast.iter_child_nodes(node))
        return []

    @cached_property
    def _code(self) -> CodeType | None:
        # Annotations are left unevaluated: a type hint must not cost a function its marks.
        flags = __future__.annotations.compiler_flag
        try:
            with warnings.catch_warnings(action="ignore"):
                code: CodeType = compile(
                    ast.Module([self.node], []), filename(self.cell), "exec", flags, True
                )
        except (SyntaxError, *TOO_MUCH):
            return None
        return code

    @property
    def compiled(self) -> bytes:
        """Nothing, for what only a notebook can run, such as `await`."""
        return marshal.dumps(self._code) if self._code else b""

    @cached_property
    def reads(self) -> set[str]:
        """Every global name that it uses, now or when a function that it defines is called."""
        names = {node.id for node in ast.walk(self.node) if isinstance(node, ast.Name)}
        return names.intersection(_global_names(self._code)) if self._code else names

    @property
    def is_alias(self) -> bool:
        return isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Name)

    @property
    def is_a_print(self) -> bool:
        match self.node:
            case ast.Expr(
                value=ast.Call(func=ast.Name(id="print" | "display")) | ast.Constant() | ast.Name()
            ):
                return True
        return False

    @property
    def is_harmless(self) -> bool:
        """A definition, an import or a constant: what is kept of a cell that hung or crashed."""
        if isinstance(self.node, (ast.Assign, ast.AnnAssign)) and not self.defines:
            return not any(isinstance(node, (ast.Call, *EXPRESSION_SCOPES)) for node in ast.walk(self.node))
        return isinstance(self.node, (*SCOPES, ast.Import, ast.ImportFrom, ast.Assign, ast.Pass))


@dataclass(frozen=True)
class Parsed:
    """`unread` is the text that is not Python, and so may do anything: magics, or all of a broken cell."""

    statements: list[Statement]
    unread: str

    @cached_property
    def binds(self) -> set[str]:
        written = re.findall(r"^(?:def +|class +|(?=\w+ *=))(\w+)", self.unread, re.MULTILINE)
        return {*written, *(name for statement in self.statements for name in statement.binds)}

    @cached_property
    def touches(self) -> set[str]:
        return self.binds.union(*(statement.alters for statement in self.statements))

    @cached_property
    def reads(self) -> set[str]:
        return set(re.findall(r"\w+", self.unread)).union(*(statement.reads for statement in self.statements))


def filename(cell: int) -> str:
    return f"<cell {cell}>"


def renamed_at(source: str, uses: Iterable[ast.Name], new: str) -> str:
    """Python counts columns in bytes, and may misplace a name that stands in an f-string."""
    lines = source.encode().split(b"\n")
    for use in sorted(uses, key=lambda use: -use.col_offset):
        line, start = lines[use.lineno - 1], use.col_offset
        if line.startswith(old := use.id.encode(), start):
            lines[use.lineno - 1] = line[:start] + new.encode() + line[start + len(old) :]
    return b"\n".join(lines).decode()


@lru_cache(maxsize=256)
def parse(source: str, cell: int = 0) -> Parsed:
    """Passes over IPython's lines. Line numbers stay the student's."""
    lines, unread = WRAPPER.sub(r"\1", source).split("\n"), ""
    for _ in range(1 + min(MOST_MAGICS, MOST_REREAD // (len(source) + 1))):
        try:
            with warnings.catch_warnings(action="ignore"):
                return Parsed([Statement(node, cell) for node in ast.parse("\n".join(lines)).body], unread)
        except TOO_MUCH:
            break
        except SyntaxError as error:
            line = lines[index := min(error.lineno or 1, len(lines)) - 1]
            if timed := TIMED_LINE.match(line):
                lines[index] = timed[1] + timed[2]
            elif magic := MAGIC_LINE.match(line):
                lines[index] = magic[1] + "pass"
                unread += "" if IDLE_LINE.match(line) else f"{line}\n"
            else:
                break
    return Parsed([], source)


def first_line(node: ast.stmt | ast.expr) -> int:
    """That of its first decorator, if it has any."""
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
