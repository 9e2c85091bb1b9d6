"""Cuts a cell into the parts that are compared: each function, the code around them, and the words."""

import ast
import contextlib
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..notebook.statements import SCOPES, TOO_MUCH, parse
from .shapes import BUILTINS, Trait, is_text, shapes_of, trait, traits_of

Kind = Literal["code", "text", "comments"]
WORDS_IN_A_ROW = 4
MOST_BROKEN_LINES = 2000
COMMENT = re.compile(r"""(?:[^#'"]|'[^']*'|"[^"]*")*+#(.*)""")
SENTENCE_END = re.compile(r"[.!?](?:\s|$)")
ACCENT = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Piece:
    """A statement, or a few words in a row. Its first trait is the loosest. Lines count from 1."""

    lines: range
    traits: tuple[Trait, ...]
    size: int = 2


@dataclass(frozen=True)
class Part:
    """`name` is that of a function or a class, or else empty."""

    kind: Kind
    name: str
    pieces: tuple[Piece, ...]

    @cached_property
    def traits(self) -> frozenset[Trait]:
        return frozenset(each for piece in self.pieces for each in piece.traits)

    @cached_property
    def size(self) -> int:
        return sum(piece.size for piece in self.pieces)

    def without(self, given: frozenset[Trait]) -> "Part":
        return Part(self.kind, self.name, tuple(p for p in self.pieces if p.traits[0] not in given))


def _phrases(lines: Iterable[tuple[int, str]]) -> Iterator[Piece]:
    """Whatever their case, accents and line breaks. None spans two sentences, which may be swapped."""
    row: list[tuple[int, str]] = []
    for number, line in lines:
        plain = ACCENT.sub("", unicodedata.normalize("NFKD", line.casefold()))
        for rank, sentence in enumerate(SENTENCE_END.split(plain)):
            if rank or not line.strip() or (row and row[-1][0] < number - 1):
                row = []
            for word in re.findall(r"\w+", sentence):
                row = [*row[1 - WORDS_IN_A_ROW :], (number, word)]
                if len(row) == WORDS_IN_A_ROW:
                    yield Piece(range(row[0][0], number + 1), (trait([word for _, word in row]),))


def _alone(text: str, number: int) -> list[ast.stmt]:
    """A line, read as a statement or as the head of a block, whether or not it has its colon."""
    for attempt in (text, f"{text.rstrip(':')}: pass"):
        with contextlib.suppress(SyntaxError, *TOO_MUCH), warnings.catch_warnings(action="ignore"):
            return ast.increment_lineno(ast.parse(attempt), number - 1).body
    return []


def _line_by_line(source: str) -> list[ast.stmt]:
    """What can be read of a cell that is not valid Python, nested by its indentation."""
    top: list[ast.stmt] = []
    blocks = [(-1, top)]
    for number, line in enumerate(source.expandtabs().split("\n")[:MOST_BROKEN_LINES], 1):
        depth = len(line) - len(line.lstrip())
        for node in _alone(re.sub(r"^el(?=if\b)", "", line.strip()), number):
            blocks = [block for block in blocks if block[0] < depth]
            blocks[-1][1].append(node)
            if body := getattr(node, "body", None):
                blocks.append((depth, body))
    return top


def _remarks(source: str, nodes: list[ast.stmt]) -> Iterator[tuple[int, str]]:
    """The lines of comments and docstrings."""
    texts = [each for node in nodes for each in [node, *getattr(node, "body", [])[:1]] if is_text(each)]
    quoted = {number for text in texts for number in range(text.lineno, (text.end_lineno or 0) + 1)}
    for number, line in enumerate(source.split("\n"), 1):
        if number in quoted:
            yield number, line
        elif "#" in line and (comment := COMMENT.match(line)):
            yield number, comment[1]


def _code(name: str, nodes: list[ast.stmt], known: frozenset[str]) -> Part:
    try:
        shapes = shapes_of(nodes, known)
    except RecursionError:
        shapes = []
    pieces = (Piece(s.lines, traits, s.size) for s, traits in zip(shapes, traits_of(shapes), strict=True))
    return Part("code", name, tuple(pieces))


def parts_of(source: str, is_code: bool, given_names: frozenset[str] = frozenset()) -> list[Part]:
    """`given_names` are the teacher's, which no one can rename."""
    if not is_code:
        return [Part("text", "", tuple(_phrases(enumerate(source.split("\n"), 1))))]
    parsed = parse(source)
    nodes = [statement.node for statement in parsed.statements] or _line_by_line(source)
    imported = {a.name for node in nodes if isinstance(node, ast.ImportFrom) for a in node.names}
    known = (BUILTINS - parsed.binds) | given_names | imported
    scopes = [node for node in nodes if isinstance(node, SCOPES)]
    parts = [_code(node.name, [node], known) for node in scopes]
    parts.append(_code("", [node for node in nodes if not isinstance(node, SCOPES)], known))
    has_code = any(part.pieces for part in parts)
    return [*parts, Part("comments" if has_code else "text", "", tuple(_phrases(_remarks(source, nodes))))]
