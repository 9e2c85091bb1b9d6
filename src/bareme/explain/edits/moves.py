"""Edits that move statements: to another margin, across a loop's first line, or past each other."""

import ast
from collections.abc import Iterator

from .source import EVIDENT, LIKELY, LOOPS, POSSIBLE, REMOTE, Edit, Source, last_line

BLOCKS = (*LOOPS, ast.If, ast.With)
MOST_MOVED = 3


def _at(source: Source, first: int, last: int, margin: str, rank: int) -> Edit:
    return source.replace_lines(first, last, source.moved(first, last, margin), rank, "indentation", first)


def _outwards(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """The end of a block, from this statement on."""
    before, following = source.siblings(node)
    first, last, holder = node.lineno, last_line([node, *following][-1]), source.parents[node]
    while isinstance(holder, BLOCKS) and last_line(holder) == last and len(following) < MOST_MOVED:
        margin = source.margin(holder.lineno)
        if before:
            is_early = isinstance(node, ast.Return) and isinstance(holder, LOOPS)
            yield _at(source, first, last, margin, EVIDENT if is_early else LIKELY)
        elif isinstance(holder, LOOPS) and source.lines[first - 2].strip().startswith("else"):
            yield source.replace_lines(
                first - 1, last, source.moved(first, last, margin), EVIDENT, "early", first
            )
        holder = source.parents[holder]


def _inwards(source: Source, node: ast.stmt) -> Iterator[Edit]:
    before, following = source.siblings(node)
    inner = before[-1] if before else None
    while isinstance(inner, BLOCKS) and not isinstance(node, LOOPS):
        inner = (getattr(inner, "orelse", None) or inner.body)[-1]
        for last in [node, *following][:MOST_MOVED]:
            yield _at(source, node.lineno, last_line(last), source.margin(inner.lineno), POSSIBLE)


def _across_loop(source: Source, loop: ast.stmt) -> Iterator[Edit]:
    """A variable is set once where it should be at each turn, or the reverse."""
    if not isinstance(loop, LOOPS):
        return
    top, outside = loop.body[0].lineno, source.margin(loop.lineno)
    for before in source.siblings(loop)[0][-MOST_MOVED:]:
        if isinstance(before, ast.Assign):
            lines = source.lines[last_line(before) : top - 1]
            lines += source.moved(before.lineno, last_line(before), source.margin(top))
            yield source.replace_lines(before.lineno, top - 1, lines, POSSIBLE, "place", before.lineno)
    for inside in loop.body[:2]:
        if isinstance(inside, ast.Assign) and len(loop.body) > 1:
            lines = source.moved(inside.lineno, last_line(inside), outside)
            lines += source.lines[loop.lineno - 1 : inside.lineno - 1]
            yield source.replace_lines(loop.lineno, last_line(inside), lines, LIKELY, "place", inside.lineno)


def _with_previous(source: Source, node: ast.stmt) -> Iterator[Edit]:
    for before in source.siblings(node)[0][-1:]:
        top, last = before.lineno, last_line(node)
        if not isinstance(node, ast.Return):
            lines = source.lines[node.lineno - 1 : last] + source.lines[top - 1 : node.lineno - 1]
            yield source.replace_lines(top, last, lines, REMOTE, "place", top)
        if isinstance(before, ast.Assign) and isinstance(node, ast.Assign):
            one, other = source.of(before.targets[0]), source.of(node.targets[0])
            if one in source.of(node.value):
                line = (
                    f"{source.margin(top)}{one}, {other} = {source.of(before.value)}, {source.of(node.value)}"
                )
                yield source.replace_lines(top, last, [line], POSSIBLE, "overwritten", top)


RULES = (_outwards, _inwards, _across_loop, _with_previous)
