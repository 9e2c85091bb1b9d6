"""What of an assignment can move a mark. Comments, layout and wording cannot."""

import ast
import warnings

from ..notebook.template import Template

DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def of_code(source: str | bytes, docstrings_matter: bool = False) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        lines = (source if isinstance(source, str) else repr(source)).split("\n")
        return "\n".join(
            line.rstrip() for line in lines if line.strip() and not line.lstrip().startswith("#")
        )
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            node.msg = None
        elif isinstance(node, DOCUMENTED) and (text := ast.get_docstring(node)) is not None:
            node.body = node.body[not (docstrings_matter and ">>>" in text) :]
    # Unlike a dump of the tree, this reads the same under a later Python.
    return ast.unparse(tree)


def of_file(name: str, content: bytes) -> bytes:
    return of_code(content).encode() if name.endswith(".py") else content


def of_notebook(template: Template) -> list[object]:
    """Students' own versions of the stubs and of the unlocked cells are run, so yours do not count."""
    found: list[object] = [template.name]
    for slot in template.slots:
        code = of_code(slot.source, docstrings_matter=True) if slot.is_locked and slot.type == "code" else ""
        if code or slot.is_marked or slot.is_answer:
            found.append((slot.grade_id, slot.is_answer, slot.is_manual, slot.points, slot.is_skipped, code))
    return found
