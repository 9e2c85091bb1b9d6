"""The slow libraries that a teacher's notebooks import, which are then loaded once and not per student."""

import re
from collections.abc import Iterator

from ..course.assignment import Assignment

# Known to work in a fork, and to choose no backend for Matplotlib as they load.
SLOW = "pandas|scipy|sklearn|sympy|statsmodels|networkx|PIL|nose|unittest|pytest|numpy"
ALWAYS_LOADED = {"numpy", "numpy.typing"}
IMPORT = re.compile(rf"^[ \t]*import +((?:{SLOW})\b[\w.]*)", re.MULTILINE)
FROM_IMPORT = re.compile(rf"^[ \t]*from +((?:{SLOW})\b[\w.]*) +import +([\w, ]*)", re.MULTILINE)


def _imported(code: str) -> Iterator[str]:
    yield from IMPORT.findall(code)
    for module, names in FROM_IMPORT.findall(code):
        yield module
        if "." not in module:
            yield from (f"{module}.{name.split()[0]}" for name in names.split(",") if name.strip())


def likely_imports(assignment: Assignment) -> tuple[str, ...]:
    """Some may prove to be functions, or not to be installed."""
    cells = [slot.source for each in assignment.templates for slot in each.slots if slot.type == "code"]
    code = "\n".join([assignment.reference, *cells]).replace("np.testing", "\nimport numpy.testing ")
    wanted = set(_imported(code)) - ALWAYS_LOADED
    return tuple(sorted(n for n in wanted if n.partition(".")[0] not in assignment.settings.forbidden))
