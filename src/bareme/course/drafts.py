"""A mistake that was drafted from a student's code. It stays a comment until the teacher has read it."""

import ast
import re
from collections.abc import Iterator

from ..checks.declare import UNWORDED
from .assignment import Assignment
from .extracting import mistake_decorators

WARNING = """# A student wrote this, and mistakes run outside the sandbox, with your rights.
# Read it, word it, choose what it keeps, and only then uncomment it."""
COMMENTED = re.compile(r"^# *(?:def|class) (mistake_[0-9a-f]{6})\b", re.MULTILINE)


def key_of(group_id: str) -> str:
    return f"mistake_{group_id}"


def declared(statements: list[str], key: str, keeps: float, grader: str) -> str:
    """The statements, with `@mistake` above the one that defines `key`."""
    decorator = (
        f'@mistake(\n    "{UNWORDED} say what is wrong.",\n'
        f'    "{UNWORDED} ask a question that helps to mend it.",\n    keeps={keeps:g},\n)\n'
    )
    imports = (node for node in ast.parse(grader).body if isinstance(node, ast.ImportFrom))
    if not any(alias.name == "mistake" for node in imports for alias in node.names):
        statements = ["from bareme.checks import mistake", *statements]
    defining = re.compile(rf"^(def|class) {key}\b", re.MULTILINE)
    texts = (decorator * bool(defining.search(text)) + text for text in statements)
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(f"\n\n{t}\n\n" if "\n" in t else t for t in texts)).strip()


def commented(code: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in f"{WARNING}\n{code}".splitlines())


def unworded(grader: str) -> dict[str, int]:
    """The line of each live mistake that still has a placeholder."""
    return {
        key: decorator.lineno
        for key, decorator in mistake_decorators(grader).items()
        if any(str(getattr(node, "value", "")).startswith(UNWORDED) for node in ast.walk(decorator))
    }


def left_to_do(assignment: Assignment, function: str) -> Iterator[str]:
    path = assignment.grader_path(function)
    grader = assignment.sources.get(path, b"").decode()
    for draft in COMMENTED.finditer(grader):
        line = grader.count("\n", 0, draft.start()) + 1
        yield f"{path}:{line}: {draft[1]} is a draft: read its code, word it, then uncomment it"
    for key, line in unworded(grader).items():
        yield f"{path}:{line}: {key} is told to no student until you replace each “{UNWORDED}” sentence"
