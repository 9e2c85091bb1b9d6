"""What is kept of a marked cell whose assertions are judged again outside the sandbox."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Assertion:
    """`code` is the same judgement, with `value(site)` for all that only the notebook can evaluate.

    `judges` are the library functions that it calls, by site. If it `is_certain`, its cell always runs it.
    """

    name: str
    place: str
    code: str
    judges: tuple[tuple[int, str], ...] = ()
    is_certain: bool = False


@dataclass(frozen=True)
class Watched:
    """`trees` are by grade id: the cell's own code, rewritten, and that of the helpers that it calls.

    Of the `total` of its assertions, some are `confirmed` on the teacher's solution. That solution may use
    `agreeable` objects on purpose, such as `mock.ANY`.
    """

    trees: dict[str, bytes]
    assertions: tuple[Assertion, ...]
    total: int
    confirmed: int = 0
    agreeable: tuple[str, ...] = ()
