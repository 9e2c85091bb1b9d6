"""The rule that a function leaves its arguments as it found them."""

from collections.abc import Callable

from ..language import _
from ..sandbox.messages import EARLIER_RESULT
from .answer import Answer
from .declare import check
from .failure import Failure, Modified


def expect_unchanged(answer: Answer) -> None:
    """Fail if any call so far, in any check, has changed its arguments or an earlier call's result."""
    answer.history.case.pure = False
    if not answer.history.modification:
        return
    call, argument = answer.history.modification
    names: dict[int | str, str] = {} if call.operation else dict(enumerate(answer.parameters))
    name = str(names.get(argument, argument))[:40]
    failure: Failure = Modified(_("After this call, the argument {name} no longer has its value.", name=name))
    if argument == EARLIER_RESULT:
        failure = Failure(
            _(
                "This call changes the result of the previous one: your function reuses an object. "
                "Is it made in its body, or before, as a default value for instance?"
            )
        )
    failure.call = call
    raise failure


def unchanged(marks: float) -> Callable[[Answer], None]:
    """The whole of a supporting check, as in `test_arguments = unchanged(0.5)`."""

    def test_arguments(answer: Answer) -> None:
        expect_unchanged(answer)

    test_arguments.__doc__ = _("The arguments are not modified.")
    return check(marks, supporting=True)(test_arguments)
