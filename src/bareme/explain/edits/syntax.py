"""Edits of a cell that Python cannot read."""

import ast
import re
import warnings
from collections.abc import Iterator

from .source import EVIDENT, Edit

HEADER = re.compile(r"\s*(def|class|if|elif|else|for|while|try|except|with)\b")
INDENT = "    "
LONGEST_CELL = 20_000


def syntax_error(cell: str) -> SyntaxError | None:
    """Compiling finds more than parsing does, such as a `return` outside any function."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return None
    return None


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _indented(lines: list[str], at: int) -> Iterator[tuple[int, list[str]]]:
    """Each mended cell, with the index of its first changed line."""
    last_return = max((i for i, line in enumerate(lines) if line.lstrip().startswith("return")), default=at)
    top = max((i for i in range(at) if lines[i].startswith("def ")), default=at)
    flush = next((i for i in range(top + 1, at) if lines[i][:1].strip() not in ("", "#")), at)
    for start, end in dict.fromkeys([(flush, last_return + 1), (flush, len(lines)), (at, last_return + 1)]):
        yield start, [INDENT + line if start <= i < end else line for i, line in enumerate(lines)]
    above = [_margin(line) for line in reversed(lines[:at]) if line.strip()]
    for margin in dict.fromkeys([*above[:1], *(each + INDENT for each in above[:1]), *above]):
        yield at, [*lines[:at], margin + lines[at].lstrip(), *lines[at + 1 :]]
    yield at, [line.expandtabs(len(INDENT)) for line in lines]


def _punctuated(line: str) -> Iterator[str]:
    code = line.partition("#")[0].rstrip()
    body, colon = code.removesuffix(":"), ":" * bool(HEADER.match(code))
    yield from (body + closing + colon for closing in ("", ")", "]"))
    yield re.sub(r"[)\]](:?)$", r"\1", code)
    yield re.sub(r"(?<![=!<>])=(?!=)", "==", code)
    yield code.replace("=<", "<=").replace("=>", ">=").replace("else if", "elif")


def mended_cells(cell: str, error: SyntaxError) -> Iterator[Edit]:
    """Edits of the whole cell, after each of which it can be read."""
    lines = cell.split("\n")
    at = min(error.lineno or 1, len(lines)) - 1
    found = [("indentation", start, mended) for start, mended in _indented(lines, at)]
    for index in (at, at - 1)[: at + 1]:
        found += [
            ("syntax", index, [*lines[:index], new, *lines[index + 1 :]]) for new in _punctuated(lines[index])
        ]
    seen = {cell}
    for kind, index, mended in found if len(cell) < LONGEST_CELL else ():
        if (text := "\n".join(mended)) not in seen and not syntax_error(text):
            yield Edit(EVIDENT, kind, index + 1, 0, len(cell), text)
        seen.add(text)
