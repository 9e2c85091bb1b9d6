"""What a check holds in place of an object that stays in the sandbox."""

from collections.abc import Callable
from typing import Any

from ..sandbox.codec import Handle
from ..sandbox.operations import SPECIAL

# Is given the name of an operation, then its arguments, of which the stand-in is the first.
Forward = Callable[[str, tuple[Any, ...], dict[str, Any]], Any]


class StandIn:
    """Forwards calls, attributes, items, iteration and operators. `==` is judged here, as by `expect`."""

    __slots__ = ("_forward", "_handle")

    def __init__(self, handle: Handle, forward: Forward) -> None:
        object.__setattr__(self, "_handle", handle)
        object.__setattr__(self, "_forward", forward)

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return StandIn
        # NumPy, pickle and pytest look for these on whatever they meet.
        if name.startswith(("__array", "__reduce", "__dict__", "__dataclass_fields__", "__attrs", "_pytest")):
            raise AttributeError(name)
        return ask(self, "getattr", name)

    def __setattr__(self, name: str, value: Any) -> None:
        ask(self, "setattr", name, value)

    def __eq__(self, other: object) -> bool:
        from .compare import close

        return self is other or close(self, other)

    def __hash__(self) -> int:
        return id(self)

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        """A failure of the check's must not be swallowed."""
        ask(self, "__exit__", None, None, None)


def handle_of(stand_in: StandIn) -> Handle:
    handle: Handle = object.__getattribute__(stand_in, "_handle")
    return handle


def ask(stand_in: StandIn, operation: str, /, *args: Any, **kwargs: Any) -> Any:
    return object.__getattribute__(stand_in, "_forward")(operation, (stand_in, *args), kwargs)


def _forwarding(operation: str) -> Callable[..., Any]:
    return lambda self, /, *args, **kwargs: ask(self, operation, *args, **kwargs)


for _name in SPECIAL.keys() - vars(StandIn).keys():
    setattr(StandIn, _name, _forwarding(_name))


def replaced(value: Any, change: Callable[[Any], Any]) -> Any:
    """A value just read from a reply, with each of its leaves changed."""
    if isinstance(value, list):
        value[:] = (replaced(item, change) for item in value)
        return value
    if isinstance(value, dict):
        return {change(key): replaced(item, change) for key, item in value.items()}
    return set(map(change, value)) if isinstance(value, set) else change(value)
