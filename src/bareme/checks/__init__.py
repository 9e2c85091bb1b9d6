"""All that the author of a grader imports."""

from .arrays import as_array, unpack
from .compare import close, expect
from .declare import cases, check, mistake
from .failure import fail, passes
from .shrinking import shrinks
from .unchanged import expect_unchanged, unchanged
from .variants import one_change_each

__all__ = [
    "as_array",
    "cases",
    "check",
    "close",
    "expect",
    "expect_unchanged",
    "fail",
    "mistake",
    "one_change_each",
    "passes",
    "shrinks",
    "unchanged",
    "unpack",
]
