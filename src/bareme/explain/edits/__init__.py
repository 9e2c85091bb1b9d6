"""The small edits that may mend a student's definition. Nothing here runs it."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from . import calls, names, omissions, operators, statements
from .source import LIKELY, POSSIBLE, Clues, Edit, Source

EXPRESSION_RULES = (*operators.RULES, *names.RULES, *calls.RULES, *omissions.RULES)
REPEATED_KINDS = ("comparison", "operator", "variable", "bound", "axis", "function", "constant")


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


def edits_of(text: str, clues: Clues) -> list[Edit]:
    """Only code that a failing call has run is edited."""
    source, edits = Source(text, clues), list[Edit]()
    for node in source.nodes:
        if isinstance(node, ast.stmt):
            edits += (edit for rule in statements.RULES for edit in rule(source, node))
        elif isinstance(node, ast.expr) and source.has_run(node):
            edits += (edit for rule in EXPRESSION_RULES for edit in rule(source, node))
    return [*edits, *_repeated(source, edits)]
