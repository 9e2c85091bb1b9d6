"""The small edits that may mend a student's definition. Nothing here runs it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

from . import additions, calls, moves, names, omissions, operators, statements
from .source import LIKELY, POSSIBLE, Clues, Edit, Source

EXPRESSION_RULES = (*operators.RULES, *names.RULES, *calls.RULES, *omissions.RULES)
STATEMENT_RULES = (*statements.RULES, *additions.RULES)
REPEATED_KINDS = ("comparison", "operator", "bound", "axis", "function", "constant", "emptiness")
# A special case would also hide a fault that has a line of its own.
LAST_RESORTS = ("empty", "empty_stops", "zero", "unset", "term")
PLENTIFUL = ("variable", "constant", "item", "one")
WORD = re.compile(r"\w+")


def _repeated(source: Source, edits: list[Edit]) -> Iterator[Edit]:
    """One slip that was made twice, as in the updates of a weight and of a bias."""
    alike = defaultdict(list)
    for edit in edits:
        if edit.kind in REPEATED_KINDS and edit.rank <= LIKELY:
            alike[edit.kind, source.text[edit.start : edit.end], edit.text].append(edit)
    for first, second in (sorted(pair, key=lambda e: e.start) for pair in alike.values() if len(pair) == 2):
        if first.end <= second.start:
            text = first.text + source.text[first.end : second.start] + second.text
            yield first._replace(rank=POSSIBLE, end=second.end, text=text, other_line=second.line)


def _promoted(source: Source, edit: Edit) -> Edit:
    """An edit that puts a forgotten variable to use is a likely one."""
    if edit.rank > LIKELY and edit.kind in ("variable", "factor", "term", "item", "constant"):
        added = {*WORD.findall(edit.text)} - {*WORD.findall(source.text[edit.start : edit.end])}
        return edit._replace(rank=edit.rank - 1) if added & source.unread else edit
    return edit


def edits_of(text: str, clues: Clues) -> list[Edit]:
    """The likeliest first. Only code that a failing call has run is changed, though any may be moved."""
    source, edits = Source(text, clues), list[Edit]()
    for node in source.nodes:
        if isinstance(node, ast.stmt):
            rules = (*STATEMENT_RULES, *moves.RULES) if source.has_run(node) else moves.RULES
            edits += (edit for rule in rules for edit in rule(source, node))
        elif isinstance(node, ast.expr) and source.has_run(node):
            edits += (edit for rule in EXPRESSION_RULES for edit in rule(source, node))
    edits = [_promoted(source, edit) for edit in (*edits, *_repeated(source, edits))]
    return sorted(
        edits,
        key=lambda e: (e.rank, e.kind in LAST_RESORTS, e.line not in clues.error_lines, e.kind in PLENTIFUL),
    )
