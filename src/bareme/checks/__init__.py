"""All that the author of a grader imports."""

from .answer import expect_unchanged
from .compare import as_array, close, expect, unpack
from .declare import check, mistake
from .failure import fail, passes
from .shrinking import shrinks
from .variants import one_change_each

__all__ = [
    "as_array",
    "check",
    "close",
    "expect",
    "expect_unchanged",
    "fail",
    "mistake",
    "one_change_each",
    "passes",
    "shrinks",
    "unpack",
]
